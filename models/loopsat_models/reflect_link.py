"""Reflect Link: the loop bounces off every triangle, and crosses itself only where it is told."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from loopsat.authoring import (
    DOWN,
    INK,
    LEFT,
    PAPER,
    RIGHT,
    UP,
    Board,
    Claim,
    Codes,
    Composer,
    Composition,
    CrossingLoop,
    Direction,
    Drawing,
    Genre,
    Measures,
    Notation,
    Overlay,
    Polygon,
    Position,
    Puzzle,
    Quantity,
    Rule,
    Shape,
    Stroke,
    Symmetry,
    Text,
    Tokens,
    Vocabulary,
    all_of,
    step,
)
from loopsat_models.crossings import Crossings
from loopsat_models.runs import RunLines, adding_up

CORNERS = {"sw": (UP, RIGHT), "se": (UP, LEFT), "ne": (DOWN, LEFT), "nw": (DOWN, RIGHT)}
"""For the corner that a triangle fills, the loop's two exits. In links they are 1 to 4."""


class Triangle(NamedTuple):
    corner: str
    number: int | None = None


CROSSING = "crossing"
Mark = Triangle | str


def _triangle(digit: int, number: int) -> Triangle:
    return Triangle([*CORNERS][digit - 1], number or None)


def _digit(triangle: Triangle) -> int:
    return [*CORNERS].index(triangle.corner) + 1


def _from_code(code: str) -> Mark:
    return CROSSING if code == "5" else _triangle(int(code[0]) % 5, int(code[1:], 16))


def _code(clue: Mark) -> str:
    if not isinstance(clue, Triangle):
        return "5"
    number = clue.number or 0
    return f"{_digit(clue) + 5 * (number > 15)}{number:x}"


_GRID: dict[Mark, str] = {Triangle(c): f"{c} {c[::-1]} {{}}{c} {{}}{c[::-1]}" for c in CORNERS}
_GRID = {clue: f"{tokens} {tokens.upper()}" for clue, tokens in _GRID.items()} | {CROSSING: "+"}
_PENPA: dict[Mark, str] = {
    Triangle(corner): f"tri:{n} tri:{n}+{{}}"
    for n, corner in enumerate(("nw", "sw", "se", "ne"), 1)
}
_FILE: dict[Mark, str] = {_triangle(n, 0): f"{n} {n}0 {n}-2 {n}{{}}" for n in range(1, 5)}


class _CrossingComposer(Composer):
    share, may_be_symmetric = 0.06, True

    def shapes(self, puzzle: Puzzle[Mark], site: Position) -> bool:
        return puzzle.clues[site] == CROSSING

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Mark] | None:
        has_room = all(step(cell, way) in work.puzzle for way in Direction)
        return work.puzzle.with_clues({cell: CROSSING}) if has_room else None


class Mirrors(Measures[Mark]):
    name = "triangle"
    rules = {
        CROSSING: "The loop crosses itself on every +.",
        "triangle": "It turns in every cell with a triangle, by the two open sides. A number "
        "counts that cell and those of the two straight lines from it, as far as their next turns.",
    }
    complaint = "its lines take in {found} cells, not {number}"
    placement, composer = Overlay[Mark]({Triangle("sw"): 1}, looks_far=True), _CrossingComposer()
    notation = Notation(grid=Tokens(_GRID), penpa=Tokens(_PENPA | {CROSSING: "line:nsew"}))

    def claims(self, board: Vocabulary, cell: Position, clue: Mark) -> Iterator[Claim]:
        if not isinstance(clue, Triangle):
            lines = all_of(board.line(cell, way) for way in Direction)
            yield CROSSING, lines, "the loop must cross itself here"
            return
        exits = [board.line(cell, way) for way in CORNERS[clue.corner]]
        others = [~board.line(cell, way.opposite) for way in CORNERS[clue.corner]]
        yield self.name, all_of(exits + others), "the loop must bounce off the triangle"

    def measure(self, board: Vocabulary, cell: Position, clue: Mark) -> Quantity:
        return board.arms(cell) + 1

    def clue_rules(self, board: Board[Mark], cell: Position, clue: Mark) -> list[Rule]:
        if not (self.is_plain and isinstance(clue, Triangle) and clue.number):
            return super().clue_rules(board, cell, clue)
        (bounce,) = super().clue_rules(board, cell, Triangle(clue.corner))
        one, other = (RunLines(board, cell, way) for way in CORNERS[clue.corner])
        lengths = adding_up(one, other, clue.number - 1, [])
        return [Rule(self.name, cell, [*bounce.clauses, *lengths])]

    def kind(self, clue: Mark) -> str:
        return self.name if isinstance(clue, Triangle) else CROSSING

    def true_clues(self, puzzle: Puzzle[Mark], answer: Drawing, cell: Position) -> Sequence[Mark]:
        numbered = super().true_clues(puzzle, answer, cell)
        return [*numbered, *(Triangle(c.corner) for c in numbered[:1] if isinstance(c, Triangle))]

    def transformed(self, clue: Mark, symmetry: Symmetry) -> Mark:
        if not isinstance(clue, Triangle):
            return clue
        exits = set(map(symmetry.direction, CORNERS[clue.corner]))
        return clue._replace(corner=next(at for at, ways in CORNERS.items() if set(ways) == exits))

    def is_clue(self, clue: object) -> bool:
        if not isinstance(clue, Triangle):
            return clue == CROSSING
        is_length = type(clue.number) is int and clue.number > 0
        return clue.corner in CORNERS and (clue.number is None or is_length)

    def label(self, clue: Mark) -> str:
        if not isinstance(clue, Triangle):
            return "+"
        return "◣◢◥◤"[[*CORNERS].index(clue.corner)] + str(clue.number or "")

    def draw(self, clue: Mark) -> Sequence[Shape]:
        if not isinstance(clue, Triangle):
            return [Stroke(((-x, -y), (x, y)), 0.22, sharp=True) for x, y in ((0.36, 0), (0, 0.36))]
        (down, _), (_, right) = CORNERS[clue.corner]
        x, y, text = -right / 2, -down / 2, str(clue.number or "")
        shapes: list[Shape] = [Polygon(((x, y), (-x, y), (x, -y)), INK)]
        size = 0.42 if len(text) < 2 else 0.33
        return shapes + ([Text((0.42 * x, 0.5 * y), text, size, PAPER, bold=True)] if text else [])


class ReflectLink(Genre[Mark]):
    name, title = "reflect-link", "Reflect Link"
    line = CrossingLoop()
    parts = Mirrors(), Crossings(lambda clue: clue == CROSSING, "a +")
    example = "reflect/6/6/g13b36b46e5a405b55i"
    usual_clue_share = 0.18
    notation = Notation(
        link_names=("reflect",),
        link=Codes("5|[1-4][0-9a-f]|[6-9][0-9a-f]{2}", _from_code, _code, first_blank="a"),
        pzprv3=Tokens(_FILE | {CROSSING: "+"}),
    )

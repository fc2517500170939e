"""Reflect Link: the loop bounces off every triangle, and crosses itself only where it is told."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from loopsat.authoring import (
    DOWN,
    INK,
    LEFT,
    PAPER,
    RIGHT,
    UP,
    Board,
    Clause,
    Codes,
    CrossingLoop,
    Direction,
    Drawing,
    Genre,
    Notation,
    Polygon,
    Position,
    Puzzle,
    Rule,
    Shape,
    Stroke,
    Symmetry,
    Text,
    Violation,
)
from loopsat_models.crossings import PLAIN_CELL, check_no_crossings, no_crossings, plain_cells
from loopsat_models.runs import Run, adding_up, arm_lengths

CORNERS = {"sw": (UP, RIGHT), "se": (UP, LEFT), "ne": (DOWN, LEFT), "nw": (DOWN, RIGHT)}
"""For the corner that a triangle fills, the loop's two exits. In links they are 1 to 4."""


class Triangle(NamedTuple):
    corner: str
    number: int | None = None


CROSSING = "crossing"
Mark = Triangle | str


class ReflectLink(Genre[Mark]):
    name = "reflect-link"
    title = "Reflect Link"
    line = CrossingLoop()
    rules = {
        CROSSING: "The loop crosses itself on every +.",
        PLAIN_CELL: "It crosses itself only on a +.",
        "triangle": "It turns in every cell with a triangle, by the two open sides. A number "
        "counts that cell and those of the two straight lines from it, as far as their next turns.",
    }
    example = "reflect/6/6/g13b36b46e5a405b55i"
    usual_clue_share = 0.18
    clues_stand_alone = False

    @cached_property
    def notation(self) -> Notation[Mark]:
        return Notation(
            link_names=("reflect",),
            link=Codes("5|[1-4][0-9a-f]|[6-9][0-9a-f]{2}", _from_code, _code, first_blank="a"),
            grid=_GridMarks(),
            pzprv3=_FileMarks(),
        )

    def board_rules(self, board: Board[Mark]) -> Iterator[Rule]:
        return no_crossings(board, plain_cells(board.puzzle))

    def clue_rules(self, board: Board[Mark], cell: Position, clue: Mark) -> Iterator[Rule]:
        if not isinstance(clue, Triangle):
            yield Rule(CROSSING, cell, [(board.line(cell, way),) for way in Direction])
            return
        exits = CORNERS[clue.corner]
        clauses: list[Clause] = [(board.line(cell, way),) for way in exits]
        clauses += [(-board.line(cell, way.opposite),) for way in exits]
        if clue.number:
            one, other = (Run(board, cell, way) for way in exits)
            clauses += adding_up(one, other, clue.number - 1, [])
        yield Rule("triangle", cell, clauses)

    def check(self, puzzle: Puzzle[Mark], drawing: Drawing) -> Iterator[Violation]:
        yield from check_no_crossings(drawing, plain_cells(puzzle))
        for cell, clue in puzzle.clues.items():
            exits, cells = set(drawing.exits(cell)), sum(arm_lengths(drawing, cell)) + 1
            if not isinstance(clue, Triangle):
                if len(exits) < 4:
                    yield Violation(CROSSING, cell, "the loop must cross itself here")
            elif exits != set(CORNERS[clue.corner]):
                yield Violation("triangle", cell, "the loop must bounce off the triangle")
            elif clue.number not in (None, cells):
                yield Violation(
                    "triangle", cell, f"its lines take in {cells} cells, not {clue.number}"
                )

    def transformed(self, clue: Mark, symmetry: Symmetry) -> Mark:
        if not isinstance(clue, Triangle):
            return clue
        exits = set(map(symmetry.direction, CORNERS[clue.corner]))
        return clue._replace(corner=next(at for at, ways in CORNERS.items() if set(ways) == exits))

    def is_clue(self, clue: object) -> bool:
        if not isinstance(clue, Triangle):
            return clue == CROSSING
        return clue.corner in CORNERS and (
            clue.number is None or (type(clue.number) is int and clue.number > 0)
        )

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


class _GridMarks:
    """Any number, and then the corner."""

    def read(self, token: str) -> Mark | None:
        if match := re.fullmatch("([1-9][0-9]{0,2})?([ns][ew]|[ew][ns])", token.lower()):
            corner = match[2] if match[2] in CORNERS else match[2][::-1]
            return Triangle(corner, int(match[1] or 0) or None)
        return CROSSING if token == "+" else None

    def write(self, clue: Mark) -> str:
        return f"{clue.number or ''}{clue.corner}" if isinstance(clue, Triangle) else "+"


class _FileMarks:
    """The corner's digit, and then any number."""

    def read(self, token: str) -> Mark | None:
        if match := re.fullmatch("([1-4])(?:-2|([0-9]{0,3}))", token):  # -2 is a "?"
            return _triangle(int(match[1]), int(match[2] or 0))
        return CROSSING if token == "+" else None

    def write(self, clue: Mark) -> str:
        return f"{_digit(clue)}{clue.number or ''}" if isinstance(clue, Triangle) else "+"

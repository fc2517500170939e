"""Yajilin: one loop through all the cells that are neither clues nor shaded."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import count, islice
from math import comb, log

from loopsat.authoring import (
    DOWN,
    GREY,
    LEFT,
    RIGHT,
    UP,
    Board,
    Direction,
    Drawing,
    Genre,
    GridArrows,
    KanpenArrows,
    Label,
    Notation,
    Occupancy,
    PenpaArrows,
    Position,
    Puzzle,
    Pzprv3Arrows,
    Rule,
    Shape,
    Symmetry,
    Violation,
    exactly,
    place_name,
    tile,
)
from loopsat_models import shading
from loopsat_models.arrows import NUMBERS, Arrow, is_arrow
from loopsat_models.shading_patterns import PATTERNS

DIRECTIONS = (UP, DOWN, LEFT, RIGHT)


class Yajilin(Genre[Arrow]):
    name = "yajilin"
    title = "Yajilin"
    rules = {
        **shading.RULES,
        "arrow": "A number counts the shaded cells in the direction of its arrow, past other "
        "clues, up to the edge of the board.",
    }
    flags = {"o": shading.OUTSIDE}
    example = "yajilin/6/6/20d21b42i40c21l11"
    patterns = PATTERNS
    usual_clue_share = 0.11
    usual_what_ifs = 2
    placement = Occupancy(Arrow(), mix={Arrow(n, UP): 0.5**n for n in range(10)}, looks_far=True)
    notation = Notation(
        link_names=("yajilin", "yajirin"),
        link=NUMBERS,
        display_flags="b",
        shading=True,
        grid=GridArrows(NUMBERS),
        stand_ins=dict.fromkeys("#*", Arrow()),
        well_known=True,
        pzprv3=Pzprv3Arrows(NUMBERS),
        penpa=PenpaArrows(NUMBERS),
        penpa_tag="yajilin",
        kanpen=KanpenArrows[Arrow](NUMBERS),
    )

    def shading(self, board: Board[Arrow]) -> Mapping[Position, int]:
        return board.vacant()

    def board_rules(self, board: Board[Arrow]) -> Iterator[Rule]:
        return shading.rules(board, board.puzzle.clues)

    def clue_rules(self, board: Board[Arrow], cell: Position, clue: Arrow) -> Iterator[Rule]:
        if clue.number is not None and clue.direction:
            seen = [*filter(None, map(board.shading.get, board.puzzle.ray(cell, clue.direction)))]
            yield Rule("arrow", cell, counts=[exactly(clue.number, seen)])

    def check(self, puzzle: Puzzle[Arrow], drawing: Drawing) -> Iterator[Violation]:
        yield from shading.check(puzzle, drawing, puzzle.clues)
        for cell, (number, direction) in puzzle.clues.items():
            if number is not None and direction:
                seen = _shaded_beyond(puzzle, drawing, cell, direction)
                if seen != number:
                    yield Violation("arrow", cell, f"the arrow says {number} but sees {seen}")

    def true_clues(self, puzzle: Puzzle[Arrow], answer: Drawing, cell: Position) -> Sequence[Arrow]:
        views = []
        for direction in DIRECTIONS:
            ray = _ray(puzzle.width, puzzle.height, cell, direction)
            shaded, free = len(ray & answer.shaded), len(ray) - len(puzzle.clues.keys() & ray)
            if free:  # else the arrow would say nothing
                views.append((-_surprise(shaded, free), shaded, direction))
        return [Arrow(shaded, direction) for _, shaded, direction in sorted(views)]

    def kind(self, clue: Arrow) -> str:
        return str(clue.number)

    def restated(self, clue: Arrow, truths: Sequence[Arrow]) -> Arrow | None:
        blind = clue._replace(number=0) if clue.direction else clue
        return next((truth for truth in truths if truth.direction == clue.direction), blind)

    def pattern(self, puzzle: Puzzle[Arrow], reasons: Sequence[Label], bare: bool) -> str | None:
        names, cells = {name for name, _ in reasons}, [cell for _, cell in reasons if cell]
        if names == {shading.APART}:
            return "a free cell next to a shaded cell is on the loop"
        is_zero = "arrow" in names and puzzle.clues[cells[0]].number == 0
        return f"the 0 at {place_name(cells[0])} clears its ray" if is_zero else None

    def transformed(self, clue: Arrow, symmetry: Symmetry) -> Arrow:
        return clue.transformed(symmetry)

    def is_clue(self, clue: object) -> bool:
        return is_arrow(clue)

    def label(self, clue: Arrow) -> str:
        return clue.label()

    def draw(self, clue: Arrow) -> Sequence[Shape]:
        return tile(GREY) + clue.shapes()


def _shaded_beyond(
    puzzle: Puzzle[Arrow], drawing: Drawing, cell: Position, direction: Direction
) -> int:
    (row, column), (down, right) = cell, direction
    beyond = zip(count(row + down, down), count(column + right, right))
    room = {UP: row, DOWN: puzzle.height - row, LEFT: column, RIGHT: puzzle.width - column}
    return len(drawing.shaded.intersection(islice(beyond, room[direction])))


@lru_cache(maxsize=8192)
def _ray(width: int, height: int, cell: Position, direction: Direction) -> frozenset[Position]:
    return frozenset(Puzzle(Yajilin.name, width, height).ray(cell, direction))


@cache
def _surprise(shaded: int, free: int) -> float:
    """How unlikely a count is if about one free cell in six is shaded, for each cell that it sees.

    Otherwise the longest ray would always win, though it tells a solver next to nothing.
    """
    chance = comb(free, shaded) * (1 / 6) ** shaded * (5 / 6) ** (free - shaded)
    return -log(chance) / (free + 6)

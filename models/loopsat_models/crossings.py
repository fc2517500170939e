"""What the genres on ice share: crossings, sliding, and the order in which links list sides."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from loopsat.authoring import (
    DOWN,
    GREY,
    RIGHT,
    TRUE,
    Board,
    Claim,
    Direction,
    Drawing,
    Fact,
    Label,
    Part,
    Position,
    Puzzle,
    Rule,
    Shape,
    Stroke,
    Violation,
    Vocabulary,
    all_of,
    place_name,
    side,
    step,
    tile,
)

PLAIN_CELL, ICE = "plain cell", "ice"
ICE_RULE = "Grey cells are ice, where the line never turns."
ICE_IN_PENPA = "cell:blue cell:grey"


class Crossings(Part[Any]):
    """The line crosses itself only on some clues."""

    clues_stand_alone = False

    def __init__(self, allows: Callable[[object], bool], words: str) -> None:
        self._allows, self.rules = allows, {PLAIN_CELL: f"It crosses itself only on {words}."}

    def _plain_cells(self, puzzle: Puzzle[Any]) -> Iterator[Position]:
        return (cell for cell in puzzle.cells() if not self._allows(puzzle.clues.get(cell)))

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        for cell in self._plain_cells(board.puzzle):
            absent = [-board.line(cell, way) for way in Direction]
            if TRUE not in absent:
                yield Rule(PLAIN_CELL, cell, list(combinations(absent, 3)))

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        for cell in self._plain_cells(puzzle):
            if len(drawing.exits(cell)) == 4:
                yield Violation(PLAIN_CELL, cell, "the line cannot cross itself here")

    def wording(
        self, puzzle: Puzzle[Any], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, cell = rule
        if name != PLAIN_CELL or cell is None:
            return None
        return f"{place_name(cell)} has two lines, and the loop cannot cross itself there"


def is_ice(clue: object) -> bool:
    return clue == ICE or getattr(clue, "is_icy", False)


CROSSINGS_ON_ICE = Crossings(is_ice, "ice")


def ice_shapes(puzzle: Puzzle[Any], cell: Position) -> list[Shape]:
    """A cell of ice, with a thick edge on each side where its patch ends."""
    banks = (way for way in Direction if not is_ice(puzzle.clues.get(step(cell, way))))
    ends = ((((x + y) / 2, (y + x) / 2), ((x - y) / 2, (y - x) / 2)) for y, x in banks)
    return [*tile(GREY), *(Stroke(points, 0.07) for points in ends)]


def sliding(board: Vocabulary, cell: Position) -> Claim:
    onward = (board.line(cell, way).implies(board.line(cell, way.opposite)) for way in Direction)
    return ICE, all_of(onward), "the line cannot turn on ice"


def upright_sides(board: Puzzle[Any], outer: bool = False) -> list[Position]:
    """The vertical sides, row by row. With `outer`, those on the border too."""
    columns = range(-outer, board.width - 1 + outer)
    return [side((row, column), RIGHT) for row in range(board.height) for column in columns]


def level_sides(board: Puzzle[Any], outer: bool = False) -> list[Position]:
    rows = range(-outer, board.height - 1 + outer)
    return [side((row, column), DOWN) for row in rows for column in range(board.width)]

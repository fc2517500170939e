"""Where a line may cross itself, and ice, on which it cannot turn."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from loopsat.authoring import TRUE, Board, Direction, Drawing, Position, Puzzle, Rule, Violation

PLAIN_CELL, ICE = "plain cell", "ice"
ICE_RULES = {
    ICE: "Grey cells are ice, where the line never turns.",
    PLAIN_CELL: "It crosses itself only on ice.",
}


def no_crossings(board: Board[Any], cells: Iterable[Position]) -> Iterator[Rule]:
    for cell in cells:
        absent = [-board.line(cell, way) for way in Direction]
        if TRUE not in absent:
            yield Rule(PLAIN_CELL, cell, list(combinations(absent, 3)))


def check_no_crossings(drawing: Drawing, cells: Iterable[Position]) -> Iterator[Violation]:
    for cell in cells:
        if len(drawing.exits(cell)) == 4:
            yield Violation(PLAIN_CELL, cell, "the line cannot cross itself here")


def ice_of(puzzle: Puzzle[Any]) -> list[Position]:
    return [cell for cell, clue in puzzle.clues.items() if clue == ICE]


def plain_cells(puzzle: Puzzle[Any]) -> list[Position]:
    return [cell for cell in puzzle.cells() if cell not in puzzle.clues]


def straight_on_ice(board: Board[Any], cell: Position) -> Rule:
    onward = [(-board.line(cell, way), board.line(cell, way.opposite)) for way in Direction]
    return Rule(ICE, cell, onward)


def check_ice(puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
    for cell in filter(drawing.turns, ice_of(puzzle)):
        yield Violation(ICE, cell, "the line cannot turn on ice")
    yield from check_no_crossings(drawing, plain_cells(puzzle))

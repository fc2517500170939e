"""The rule that the loop goes everywhere, with its plain checker."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from loopsat.authoring import Board, Drawing, Position, Puzzle, Rule, Violation

FULL_LOOP = "full loop"


def grid_points(puzzle: Puzzle[Any]) -> Iterator[Position]:
    return product(range(puzzle.height + 1), range(puzzle.width + 1))


def visit_all(board: Board[Any], positions: Iterable[Position]) -> Rule:
    return Rule(FULL_LOOP, None, [(board.visits(position),) for position in positions])


def check_all_visited(
    drawing: Drawing, positions: Iterable[Position], line: str = "loop"
) -> Iterator[Violation]:
    for position in positions:
        if not drawing.visits(position):
            yield Violation(FULL_LOOP, position, f"the {line} must pass here")

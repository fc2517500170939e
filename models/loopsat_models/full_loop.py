"""The rule that the line goes everywhere that it may."""

from collections.abc import Iterator
from typing import Any

from loopsat.authoring import Board, Drawing, Part, Puzzle, Rule, Violation, Vocabulary

FULL_LOOP = "full loop"


class FullLoop(Part[Any]):
    fills_board = True

    def __init__(self, text: str) -> None:
        self.rules = {FULL_LOOP: text}

    def repeats(self, other: Part[Any]) -> bool:
        return isinstance(other, FullLoop)

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        yield Rule(FULL_LOOP, None, [(-vacant,) for vacant in board.vacant().values()])

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        board = Vocabulary(puzzle)
        missed = {*board.positions}.difference(drawing.neighbours, board.genre.blocked(puzzle))
        for position in sorted(missed):
            yield Violation(FULL_LOOP, position, f"the {board.genre.line.noun} must pass here")


EVERY_CELL = FullLoop("The loop visits every cell.")
EVERY_POINT = FullLoop("The loop visits every grid point.")

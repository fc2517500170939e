"""Straight runs of the loop: as literals for constraints, and measured for checkers."""

from itertools import count, takewhile
from typing import Any

from loopsat.authoring import FALSE, Board, Clause, Direction, Drawing, Position, step


class Run:
    """The straight line that may leave a cell in one direction.

    A statement about it is a list of literals that all hold, so it needs no variable of its own.
    """

    def __init__(self, board: Board[Any], cell: Position, direction: Direction) -> None:
        lines = (board.line(cell, direction, distance) for distance in count())
        self.lines = list(takewhile(lambda line: line != FALSE, lines))
        self.room = len(self.lines)

    def at_least(self, length: int) -> list[int]:
        return self.lines[:length] if length <= self.room else [FALSE]

    def exactly(self, length: int) -> list[int]:
        return self.at_least(length) + [-line for line in self.lines[length : length + 1]]


def never(*statements: list[int]) -> Clause:
    """These do not all hold."""
    return [-literal for statement in statements for literal in statement]


def run_length(drawing: Drawing, cell: Position, direction: Direction) -> int:
    length = 0
    while drawing.has_line(cell, direction):
        cell, length = step(cell, direction), length + 1
    return length

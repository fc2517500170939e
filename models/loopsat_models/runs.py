"""Straight runs of the loop: as literals for constraints, and measured for checkers."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

from loopsat.authoring import FALSE, LEFT, UP, Board, Clause, Direction, Drawing, Position, step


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

    def ends_by(self, length: int) -> list[int]:
        return [-line for line in self.lines[length : length + 1]]

    def exactly(self, length: int) -> list[int]:
        return self.at_least(length) + self.ends_by(length)


def never(*statements: list[int]) -> Clause:
    """These do not all hold."""
    return [-literal for statement in statements for literal in statement]


def adding_up(one: Run, other: Run, total: int, given: list[int]) -> Iterator[Clause]:
    """The lengths of two runs add up to a total, provided that some `given` literals hold."""
    for length in range(min(one.room, total + 1) + 1):
        if (rest := total - length) < other.room:
            yield never(
                list(dict.fromkeys(given + one.at_least(length) + other.at_least(rest + 1)))
            )
        for short in range(min(other.room + 1, rest)):
            ended = one.ends_by(length) + other.ends_by(short)
            if not any(-literal in given for literal in ended):
                yield never(given, ended)


def equally_long(one: Run, other: Run, given: list[int]) -> Iterator[Clause]:
    """The same for two runs of one length, which may be none."""
    for long, short in (one, other), (other, one):
        for length in range(min(long.room, short.room + 1)):
            yield never(given, long.at_least(length + 1), short.ends_by(length))


def axes(board: Board[Any], cell: Position) -> list[tuple[Run, Run]]:
    """The two runs from a cell along its row, and the two along its column."""
    return [(Run(board, cell, way), Run(board, cell, way.opposite)) for way in (LEFT, UP)]


def run_length(drawing: Drawing, cell: Position, direction: Direction) -> int:
    length = 0
    while drawing.has_line(cell, direction):
        cell, length = step(cell, direction), length + 1
    return length


def arm_lengths(drawing: Drawing, cell: Position) -> list[int]:
    return [run_length(drawing, cell, direction) for direction in drawing.exits(cell)]

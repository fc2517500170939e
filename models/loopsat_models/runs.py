"""Straight runs of the loop: for clauses that are written by hand."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import Any

from loopsat.authoring import FALSE, LEFT, UP, Board, Clause, Direction, Position


class RunLines:
    """The literals of the straight line that may leave a cell in one direction.

    Its methods return lists of literals that must all hold, so it needs no variable of its own.
    """

    def __init__(
        self, board: Board[Any], cell: Position, direction: Direction, longest: float = inf
    ) -> None:
        """Lines more than two steps beyond the `longest` length of interest are left out."""
        self.lines: list[int] = []
        while (line := board.line(cell, direction, len(self.lines))) != FALSE:
            self.lines.append(line)
            if len(self.lines) > longest + 1:
                break
        self.room = len(self.lines)

    def at_least(self, length: int) -> list[int]:
        return self.lines[:length] if length <= self.room else [FALSE]

    def exactly(self, length: int) -> list[int]:
        return self.at_least(length) + [-line for line in self.lines[length : length + 1]]

    def ends(self, given: list[int], below: int) -> dict[int, list[int]]:
        """Each length at which the run may end despite the `given` lines, with the next line."""
        ends = {k: [line] for k, line in enumerate(self.lines[:below]) if line not in given}
        return ends | {self.room: []}


def never(*statements: list[int]) -> Clause:
    """The clause which says that the lists of literals do not all hold."""
    return [-literal for statement in statements for literal in statement]


def adding_up(one: RunLines, other: RunLines, total: int, given: list[int]) -> Iterator[Clause]:
    """The lengths of two runs add up to a total, provided that some `given` literals hold."""
    unless = [-literal for literal in given]
    ends, other_ends = one.ends(given, below=total), other.ends(given, below=total)
    for length in range(min(one.room, total + 1) + 1):
        if (rest := total - length) < other.room:
            too_long = one.lines[:length] + other.lines[: rest + 1]
            yield unless + [-line for line in too_long if line not in given]
        for short in range(min(rest, other.room + 1) if length in ends else 0):
            if short in other_ends:
                yield unless + ends[length] + other_ends[short]


def axes(
    board: Board[Any], cell: Position, longest: float = inf
) -> list[tuple[RunLines, RunLines]]:
    """The two runs from a cell along its row, and the two along its column."""
    run = partial(RunLines, board, cell, longest=longest)
    return [(run(way), run(way.opposite)) for way in (LEFT, UP)]

"""Positions, directions and the symmetries of a rectangle."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from itertools import product
from math import ceil, floor
from typing import Any, NamedTuple, TypeVar, cast

T = TypeVar("T")

Position = tuple[int, int]
"""A cell or a grid point, as zero-based (row, column).

A clue on a side stands halfway between two cells, so one of its numbers ends in a half.
On a corner, both do.
"""

Segment = tuple[Position, Position]
"""The unit line between two neighbouring positions, the smaller one first."""


class Direction(tuple[int, int], Enum):
    """A step, as (rows down, columns right)."""

    UP = (-1, 0)
    DOWN = (1, 0)
    LEFT = (0, -1)
    RIGHT = (0, 1)

    @property
    def opposite(self) -> Direction:
        return DIRECTIONS[-self[0], -self[1]]

    @property
    def across(self) -> tuple[Direction, Direction]:
        """The two directions at right angles to this one."""
        return DIRECTIONS[self[1], self[0]], DIRECTIONS[-self[1], -self[0]]


UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
DIRECTIONS: dict[tuple[int, int], Direction] = {direction: direction for direction in Direction}


@lru_cache(maxsize=32)
def positions(rows: int, columns: int) -> tuple[Position, ...]:
    """All positions, row by row. The tuples are cached, so they are quick to get and to compare."""
    return tuple(product(range(rows), range(columns)))


def step(position: Position, direction: Direction, distance: int = 1) -> Position:
    return position[0] + direction[0] * distance, position[1] + direction[1] * distance


def beside(position: Position) -> tuple[Position, ...]:
    """The positions one step up, down, left and right."""
    row, column = position
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def window(centres: Iterable[Position], radius: int) -> set[Position]:
    """The positions within `radius` rows and columns of any centre, even those off the board."""
    reach = range(-radius, radius + 1)
    return {(row + r, column + c) for row, column in centres for r in reach for c in reach}


def segment(a: Position, b: Position) -> Segment:
    return (a, b) if a < b else (b, a)


def heading(start: Position, end: Position) -> Direction:
    """The way from a position to its neighbour."""
    return DIRECTIONS[end[0] - start[0], end[1] - start[1]]


def side(cell: Position, direction: Direction) -> Position:
    """The place halfway from a cell to its neighbour, where a clue on that side stands."""
    (row, column), (down, right) = cell, direction
    return cast(Position, (row + down / 2, column) if down else (row, column + right / 2))


def outline(wall: Segment) -> Segment:
    """The grid line between two neighbouring cells, either of which may be off the board."""
    (top, left), (row, column) = wall
    return (row, column), (top + 1, left + 1)


def flanks(line: Segment) -> Segment:
    """The two cells beside a grid line."""
    start, (row, column) = line
    return (row - 1, column - 1), start


@lru_cache(maxsize=4096)
def cell_sides(cell: Position) -> tuple[Segment, ...]:
    """The grid lines round a cell: top, bottom, left and right."""
    row, column = cell
    right, below, far = (row, column + 1), (row + 1, column), (row + 1, column + 1)
    return (cell, right), (below, far), (cell, below), (right, far)


def is_side(place: Position) -> bool:
    """Whether a place is on a side or a corner, and not in the middle of a cell."""
    return bool(place[0] % 1 or place[1] % 1)


def cells_at(place: Position) -> Segment:
    """The two cells that a side parts, of which one may be off the board.

    Given a cell, this returns that cell twice.
    """
    row, column = place
    return (floor(row), floor(column)), (ceil(row), ceil(column))


def cells_round(place: Position) -> list[Position]:
    """The one cell at a centre, the two at a side, or the four at a corner."""
    rows, columns = (range(floor(number), ceil(number) + 1) for number in place)
    return [*product(rows, columns)]


def place_name(position: Position) -> str:
    """The name people see: r1c1 is the top left."""
    if not is_side(position):
        return f"r{position[0] + 1}c{position[1] + 1}"
    before, after = cells_at(position)
    is_first = min(before) < 0
    names = zip(position, ("top", "left") if is_first else ("bottom", "right"))
    sides = [name for number, name in names if number % 1]
    part = f"{'-'.join(sides)} corner" if len(sides) == 2 else sides[0]
    return f"the {part} of {place_name(after if is_first else before)}"


class Symmetry(NamedTuple):
    """One of the eight ways to turn or mirror a board: flip first, then transpose."""

    flip_rows: bool
    flip_columns: bool
    transpose: bool

    def position(self, position: Position, rows: int, columns: int) -> Position:
        row = rows - 1 - position[0] if self.flip_rows else position[0]
        column = columns - 1 - position[1] if self.flip_columns else position[1]
        return (column, row) if self.transpose else (row, column)

    def direction(self, direction: Direction) -> Direction:
        return DIRECTIONS[self.position(direction, 1, 1)]

    def clue(self, clue: T) -> T:
        """The clue on the turned board. A direction turns, as does a named tuple's `direction`."""
        value: Any = clue
        if isinstance(value, Direction):
            value = self.direction(value)
        elif isinstance(clue, tuple) and isinstance(getattr(clue, "direction", None), Direction):
            value = value._replace(direction=self.direction(value.direction))
        return cast(T, value)


SYMMETRIES = tuple(Symmetry(*choice) for choice in product((False, True), repeat=3))

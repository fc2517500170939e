"""A board as shapes. Its top-left corner is (0, 0), and a cell has side 1."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import INK, Circle, Point, Polygon, Shape, Stroke, Text, corners, moved
from loopsat.modelling.registry import genre_of

GRID_COLOUR = "#8c8c8c"
GRID_WEIGHT, FRAME_WEIGHT, DOT_RADIUS = 0.025, 0.08, 0.06


def board_shapes(
    puzzle: Puzzle[Any], under: Iterable[Shape] = (), over: Iterable[Shape] = (), pen: float = 1
) -> list[Shape]:
    """The board, back to front, with what is painted `under` its grid and drawn `over` it.

    A line is drawn across a plain clue, but passes behind one that has to be read. `pen`
    multiplies the weight of the grid.
    """
    genre = genre_of(puzzle)
    tiles: list[Shape] = []
    plain: list[Shape] = []
    lettered: list[Shape] = []
    for cell, clue in puzzle.clues.items():
        shapes = genre.draw(clue)
        layer = lettered if any(isinstance(shape, Text) for shape in shapes) else plain
        for shape in shapes:
            (tiles if _fills_cell(shape) else layer).append(moved(shape, *centre(cell)))
    ruling = (_dots if genre.on_grid_lines else _grid)(puzzle.width, puzzle.height, pen)
    return [*tiles, *under, *ruling, *_walls(puzzle, pen), *plain, *over, *lettered]


def centre(cell: Position) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def _walls(puzzle: Puzzle[Any], pen: float) -> Iterator[Shape]:
    for (top, left), (row, column) in puzzle.walls:
        yield Stroke(((column, row), (left + 1, top + 1)), FRAME_WEIGHT * pen)


def _fills_cell(shape: Shape) -> bool:
    return isinstance(shape, Polygon) and all(abs(x) == abs(y) == 0.5 for x, y in shape.points)


@lru_cache(maxsize=8)
def _dots(width: int, height: int, pen: float) -> tuple[Shape, ...]:
    return tuple(
        Circle((x, y), DOT_RADIUS * pen, INK) for y in range(height + 1) for x in range(width + 1)
    )


def _grid(width: int, height: int, pen: float) -> Iterator[Shape]:
    for x in range(1, width):
        yield Stroke(((x, 0), (x, height)), GRID_WEIGHT * pen, GRID_COLOUR)
    for y in range(1, height):
        yield Stroke(((0, y), (width, y)), GRID_WEIGHT * pen, GRID_COLOUR)
    yield Stroke(corners(0, 0, width, height), FRAME_WEIGHT * pen, sharp=True)

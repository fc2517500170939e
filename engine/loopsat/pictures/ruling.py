"""The bare board: its grid or its dots, its frame, its holes and its given lines."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from loopsat.core.geometry import Position, Segment, cell_sides, flanks
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import INK, Circle, Colour, Point, Shape, Stroke, corners
from loopsat.modelling.registry import genre_named
from loopsat.modelling.terrain import line_positions, missing_gaps

GRID_COLOUR, HATCH_COLOUR = "#8c8c8c", "#b4b4b4"
GRID_WEIGHT, FRAME_WEIGHT, DOT_RADIUS, GIVEN_WEIGHT = 0.025, 0.08, 0.06, 0.2


def centre(cell: Position) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


def clue_centre(puzzle: Puzzle[Any], cell: Position) -> Point:
    """That of a large cell is its middle, if it is a rectangle."""
    if cell in puzzle.large_cells.number:
        rows, columns = map(set, zip(*(cells := puzzle.large_cells.at(cell))))
        if len(rows) * len(columns) == len(cells):
            return min(columns) + len(columns) / 2, min(rows) + len(rows) / 2
    return centre(cell)


def ruling(puzzle: Puzzle[Any], pen: float) -> tuple[Sequence[Shape], Sequence[Shape]]:
    """The frame, which lies over any walls, and the rest, which lies under them."""
    line, width, height = genre_named(puzzle.genre).line, puzzle.width, puzzle.height
    hatching = [stroke for hole in sorted(puzzle.holes) for stroke in _hatching(hole, pen)]
    if line.on_points:
        return (), [*_grid_through_centres(puzzle, pen), *hatching]
    if not (puzzle.holes or puzzle.large_cells):
        if line.on_grid_lines:
            return (), _dots(width, height, pen)
        frame = Stroke(corners(0, 0, width, height), FRAME_WEIGHT * pen, sharp=True)
        return [frame], [*_grid(width, height, pen)]
    sides = {side for cell in puzzle.cells() for side in cell_sides(cell)}
    sides -= missing_gaps(puzzle, True).keys()
    grid = [_stroke(side, 0, GRID_WEIGHT * pen, GRID_COLOUR) for side in sorted(sides)]
    if line.on_grid_lines:  # dots alone would not show the cells
        dots = (Circle((x, y), DOT_RADIUS * pen, INK) for y, x in line_positions(puzzle, True))
        return (), [*hatching, *grid, *dots]
    border = (side for side in sorted(sides) if not all(cell in puzzle for cell in flanks(side)))
    return [_stroke(side, 0, FRAME_WEIGHT * pen, INK) for side in border], [*hatching, *grid]


def given_marks(puzzle: Puzzle[Any], pen: float) -> Iterator[Shape]:
    """A given line is wider than the answer's, so that it still shows beneath it."""
    inset = 0 if genre_named(puzzle.genre).line.on_grid_lines else 0.5
    for line in sorted(puzzle.given.lines):
        yield _stroke(line, inset, GIVEN_WEIGHT, INK)
    for (top, left), (bottom, right) in sorted(puzzle.given.crosses):
        x, y = (left + right) / 2 + inset, (top + bottom) / 2 + inset
        for slope in 0.13, -0.13:
            yield Stroke(((x - 0.13, y - slope), (x + 0.13, y + slope)), 0.06 * pen)


def _stroke(line: Segment, inset: float, weight: float, colour: Colour) -> Shape:
    return Stroke(tuple((column + inset, row + inset) for row, column in line), weight, colour)


def _hatching(hole: Position, pen: float) -> Iterator[Shape]:
    top, left = hole
    for shift in (-0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75):
        low, high = max(0, shift), min(1, 1 + shift)
        ends = (left + low, top + high), (left + high, top + low)
        yield Stroke(ends, GRID_WEIGHT * pen, HATCH_COLOUR)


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


def _grid_through_centres(puzzle: Puzzle[Any], pen: float) -> Iterator[Shape]:
    rows, columns = range(puzzle.height), range(puzzle.width)
    for line in (
        *([(r, c) for r in rows] for c in columns),
        *([(r, c) for c in columns] for r in rows),
    ):
        for is_on_board, cells in groupby(line, puzzle.__contains__):
            first, *_, last = [*cells] * 2
            if is_on_board:
                yield Stroke((centre(first), centre(last)), GRID_WEIGHT * pen, GRID_COLOUR)

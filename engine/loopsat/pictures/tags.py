"""Small labels on a board, each put where it covers the least."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist, floor
from typing import Any

from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import PAPER, Circle, Colour, Point, Polygon, Shape, Text, moved
from loopsat.modelling.registry import genre_of
from loopsat.pictures.ruling import clue_centre

Disc = tuple[Point, float]

SIZE = 0.24
_STEPS = 0, 0.24, -0.24, 0.4, -0.4
_OFFSETS = sorted(product(_STEPS, _STEPS), key=lambda offset: dist(offset, (0, 0)))


class Tags:
    """No two overlap, and none covers a clue, if there is room near what it names."""

    def __init__(self, puzzle: Puzzle[Any], colour: Colour) -> None:
        self._puzzle, self._colour = puzzle, colour
        self._taken: list[Disc] = []

    def keep_clear(self, point: Point) -> None:
        self._taken.append((point, 0.08))

    def tag(self, text: str, anchors: Iterable[Point]) -> list[Shape]:
        """Beside one of the `anchors`, and beside the first if that is as good."""
        radius = 0.1 + 0.035 * len(text)
        best: list[tuple[float, bool, int, Point]] = []
        for anchor in anchors:
            discs = [*self._clues_near(anchor), *(d for d in self._taken if dist(d[0], anchor) < 1)]
            for far, (right, down) in enumerate(_OFFSETS):
                point = anchor[0] + right, anchor[1] + down
                overlap = sum(max(radius + size - dist(point, at), 0) for at, size in discs)
                best.append((round(overlap, 2), far > 8, len(best), point))
            if min(best)[:2] == (0, False):
                break
        *_, point = min(best)
        self._taken.append((point, radius))
        return [Circle(point, radius, PAPER), Text(point, text, SIZE, self._colour, bold=True)]

    def _clues_near(self, point: Point) -> Iterator[Disc]:
        puzzle, (x, y) = self._puzzle, point
        halves = (range(floor(2 * value) - 3, floor(2 * value) + 3) for value in (y, x))
        for row, column in product(*halves):
            place: Any = tuple(half / 2 if half % 2 else half // 2 for half in (row, column))
            for shape in genre_of(puzzle).draw_at(puzzle, place) if place in puzzle.clues else ():
                yield from discs_of(moved(shape, *clue_centre(puzzle, place)))


def discs_of(shape: Shape) -> Iterator[Disc]:
    """Roughly what it covers. A plain tile says the same wherever a tag lies on it."""
    if isinstance(shape, Circle):
        yield shape.centre, shape.radius
    elif isinstance(shape, Text):
        (x, y), half = shape.centre, 0.28 * shape.size * len(shape.text)
        shift = {"start": half, "middle": 0, "end": -half}[shape.anchor]
        yield (x + shift, y), max(half, 0.36 * shape.size)
    elif not isinstance(shape, Polygon) or dist(min(shape.points), max(shape.points)) < 1.2:
        yield from ((point, 0.05) for point in shape.points)

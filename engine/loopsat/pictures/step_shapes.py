"""A step's reason as shapes: the marks that it rests on, its area and colours, and its chain."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from loopsat.core.geometry import Position, heading
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import PAPER, Circle, Point, Polygon, Shape, Stroke, Text, corners
from loopsat.deduction.steps import Fact, Step, breach_of, link_letter
from loopsat.modelling.registry import genre_named

HALO, AREA, CHAIN, BREACH = "#ffe066", "#d3f0d8", "#7b2cbf", "#c92a2a"
SIDES = "#cfe3fa", "#f9d3e3"
KEY = (
    "New marks are bold or hatched. A step's clues are boxed, the marks that it rests on are "
    "yellow, and its area is green. Squares with a + and a - are on the two sides of the loop. "
    "Lettered marks in purple are its chain, and a diamond is where that breaks a rule. A tie "
    "joins two gaps, and says how many are lines."
)
_HOW_MANY = {
    "exactly one": "1",
    "both or neither": "0/2",
    "at least one": "1/2",
    "at most one": "0/1",
}


class StepShapes:
    def __init__(self, puzzle: Puzzle[Any], step: Step) -> None:
        self._puzzle, self._step = puzzle, step
        self._inset = 0 if genre_named(puzzle.genre).line.on_grid_lines else 0.5

    def _spot(self, position: Position) -> Point:
        return position[1] + self._inset, position[0] + self._inset

    def _middle(self, positions: Iterable[Position]) -> Point:
        xs, ys = zip(*map(self._spot, positions))
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def _patch(self, middle: Point, colour: str, reach: float = 0.5) -> Shape:
        (x, y), width, height = middle, self._puzzle.width, self._puzzle.height
        right, bottom = min(x + reach, width + 0.2), min(y + reach, height + 0.2)
        return Polygon(
            corners(max(x - reach, -0.2), max(y - reach, -0.2), right, bottom)[:4], colour
        )

    def _chevron(self, arc: Sequence[Position], size: float) -> tuple[Point, ...]:
        (x, y), (down, right) = self._middle(arc), heading(arc[0], arc[1])
        corners = (-0.5, -1), (0.5, 0), (-0.5, 1)
        return tuple(
            (x + size * (a * right + b * down), y + size * (a * down + b * right))
            for a, b in corners
        )

    def tints(self) -> Iterator[Shape]:
        yield from (self._patch(self._spot(at), AREA) for at in self._step.area)
        for colour, squares in zip(SIDES, self._step.colours):
            for row, column in squares:
                yield self._patch(self._middle([(row, column), (row + 1, column + 1)]), colour)

    def halos(self) -> Iterator[Shape]:
        for kind, at in self._step.premises:
            if kind == "line":
                yield Stroke(tuple(map(self._spot, at)), 0.36, HALO)
            elif kind == "shaded":
                yield self._patch(self._spot(at[0]), HALO, 0.6)
            elif kind == "heading":
                yield Stroke(self._chevron(at, 0.2), 0.14, HALO)
            elif kind not in ("inside", "outside"):
                yield Circle(self._middle(at), 0.19, HALO)

    def chain(self) -> Iterator[Shape]:
        step = self._step
        for sign, squares in zip("-+", step.colours):
            for row, column in squares:
                x, y = self._middle([(row, column), (row + 1, column + 1)])
                yield Text((x + 0.24, y - 0.24), sign, 0.34, CHAIN, bold=True)
        letters: list[Shape] = []
        for index, link in enumerate(step.chain):
            facts = [
                fact for fact in link.conclusions if index == 0 or fact not in step.conclusions
            ]
            marks = [fact for fact in facts if len(fact.at) > 1 or fact.kind == "shaded"] or facts
            for fact in marks:
                yield from self._mark(fact)
                if len(fact.at) < 4:
                    x, y = self._middle(fact.at)
                    letters += _tag((x + 0.2, y - 0.2), link_letter(index))
        yield from letters
        if breach := breach_of(step):
            at, is_cell = breach
            x, y = (at[1] + 0.5, at[0] + 0.5) if is_cell else self._spot(at)
            points = (x - 0.5, y), (x, y - 0.5), (x + 0.5, y), (x, y + 0.5)
            yield Stroke((*points, points[0]), 0.07, BREACH)

    def _mark(self, fact: Fact) -> Iterator[Shape]:
        x, y = self._middle(fact.at)
        if fact.kind == "line":
            yield Stroke(tuple(map(self._spot, fact.at)), 0.07, CHAIN)
        elif fact.kind in ("no line", "off loop"):
            yield from (
                Stroke(((x - 0.1, y - d), (x + 0.1, y + d)), 0.05, CHAIN) for d in (0.1, -0.1)
            )
        elif fact.kind == "shaded":
            yield Polygon(corners(x - 0.28, y - 0.28, x + 0.28, y + 0.28)[:4], CHAIN)
        elif fact.kind == "heading":
            yield Stroke(self._chevron(fact.at, 0.14), 0.05, CHAIN)
        elif fact.kind in _HOW_MANY:
            yield Stroke((self._middle(fact.at[:2]), self._middle(fact.at[2:])), 0.04, CHAIN)
            yield from _tag((x, y + 0.28 * (len(set(fact.at)) == 4)), _HOW_MANY[fact.kind])
        else:
            yield Circle((x, y), 0.11, PAPER, CHAIN, 0.05)


def _tag(middle: Point, text: str) -> list[Shape]:
    return [
        Circle(middle, 0.1 + 0.025 * len(text), PAPER),
        Text(middle, text, 0.24, CHAIN, bold=True),
    ]

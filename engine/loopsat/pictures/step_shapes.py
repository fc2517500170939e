"""A step's reason as shapes: the marks that it rests on, its area and colours, and its chain."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from loopsat.core.geometry import Position, heading
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import PAPER, Circle, Point, Polygon, Shape, Stroke, corners
from loopsat.deduction.steps import Step, breach_of, link_letter
from loopsat.modelling.facts import Fact
from loopsat.modelling.registry import genre_named
from loopsat.pictures.tags import Tags

HALO, AREA, CHAIN, BREACH = "#ffe066", "#d3f0d8", "#7b2cbf", "#c92a2a"
SIDES = "#cfe3fa", "#f9d3e3"
KEY = (
    "New marks are doubled, bold or hatched. A step's clues are boxed, the marks that it rests on "
    "have a halo, and its area is tinted. Squares with a + are on one side of the loop, and "
    "those with a - on the other. Lettered marks are its chain, and a diamond is where that breaks "
    "a rule. A tie joins two gaps, and says how many are lines: 1, at least one (1+), at most one "
    "(0-1), or both or neither (0,2). An arrowhead gives the direction of the line."
)
_HOW_MANY = {
    "exactly one": "1",
    "both or neither": "0,2",
    "at least one": "1+",
    "at most one": "0-1",
}


class StepShapes:
    def __init__(self, puzzle: Puzzle[Any], step: Step) -> None:
        self._puzzle, self._step = puzzle, step
        self._inset = 0 if genre_named(puzzle.genre).line.on_grid_lines else 0.5
        self._tags = Tags(puzzle, CHAIN)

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

    def directions(self, colour: str) -> Iterator[Shape]:
        arcs = (at for kind, at in self._step.conclusions if kind == "heading")
        return (Stroke(self._chevron(arc, 0.2), 0.07, colour) for arc in arcs)

    def chain(self) -> Iterator[Shape]:
        """With the signs of the two sides, and the breach."""
        signs, links = self.lettering()
        yield from (shape for marks, _ in links for mark in marks for shape in mark)
        yield from (*signs, *(shape for _, tags in links for shape in tags))
        if point := self.breach():
            x, y = point
            points = (x - 0.5, y), (x, y - 0.5), (x + 0.5, y), (x, y + 0.5)
            yield Stroke((*points, points[0]), 0.07, BREACH)

    def breach(self) -> Point | None:
        if not (found := breach_of(self._step)):
            return None
        at, is_cell = found
        return (at[1] + 0.5, at[0] + 0.5) if is_cell else self._spot(at)

    def lettering(self) -> tuple[list[Shape], list[tuple[list[list[Shape]], list[Shape]]]]:
        """The signs of the sides; and for each link, the marks of its conclusions, and its tags."""
        step, tags = self._step, self._tags
        shown = [self._shown(link, is_first=link is step.chain[0]) for link in step.chain]
        for fact in (*step.conclusions, *(fact for facts in shown for fact in facts)):
            if len(fact.at) < 4:
                tags.keep_clear(self._middle(fact.at))
        links = []
        for index, (link, facts) in enumerate(zip(step.chain, shown)):
            marks = [[*self._mark(fact)] if fact in facts else [] for fact in link.conclusions]
            letter, ties = link_letter(index), [fact for fact in facts if fact.kind in _HOW_MANY]
            texts = [(f"{letter}:{_HOW_MANY[tie.kind]}", [tie]) for tie in ties]
            texts = texts or [(letter, facts)] * bool(facts)
            places = ((text, [self._middle(fact.at) for fact in near]) for text, near in texts)
            links.append((marks, [shape for each in places for shape in tags.tag(*each)]))
        signs = [
            shape
            for sign, squares in zip("-+", step.colours)
            for row, column in squares
            for shape in tags.tag(sign, [self._middle([(row, column), (row + 1, column + 1)])])[1:]
        ]
        return signs, links

    def _shown(self, link: Step, is_first: bool) -> list[Fact]:
        facts = [f for f in link.conclusions if is_first or f not in self._step.conclusions]
        return [fact for fact in facts if len(fact.at) > 1 or fact.kind == "shaded"] or facts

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
        else:
            yield Circle((x, y), 0.11, PAPER, CHAIN, 0.05)

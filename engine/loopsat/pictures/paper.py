"""Pages of paper: trim sizes, margins and page numbers. Lengths are in points."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from loopsat.core.errors import InputError, quoted
from loopsat.core.shapes import Text
from loopsat.pictures.figure import Figure, strips
from loopsat.pictures.lettering import shortened
from loopsat.pictures.sheet import FAINT, Layer, Sheet, column

MM = 72 / 25.4
PAPERS = {"a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in"}
SHORTEST_SIDE, LONGEST_SIDE = 100 * MM, 1000 * MM

_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72, "pt": 1}
_NUMBER, _UNIT = r"([0-9]{0,6}\.?[0-9]{1,6})", f"({'|'.join(_UNITS)})"
_STEP_CELL = 4.5 * MM  # the least at which steps share a row


class Paper(NamedTuple):
    """With a `gutter` it is bound: the inner margin is that much wider, and pages face."""

    width: float
    height: float
    gutter: float | None = None

    @property
    def _margin(self) -> float:
        return min(max(0.085 * min(self.width, self.height), 10 * MM), 17 * MM)

    @property
    def inner_margin(self) -> float:
        return self._margin + (self.gutter or 0)

    @property
    def room(self) -> tuple[float, float]:
        """The width and height inside the margins."""
        margins = 2 * self._margin
        return self.width - margins - (self.gutter or 0), self.height - margins - 5 * MM

    def page(self, body: Sheet, number: int, title: str | None) -> Sheet:
        """Given a `title`, its foot has that and the number, which stands at the outer edge."""
        is_verso = self.gutter is not None and number % 2 == 0
        left, width = self._margin + (0 if is_verso else self.gutter or 0), self.room[0]
        layers = body.at(left, self._margin)
        if title is not None:
            y = self.height - self._margin + 2 * MM
            words = [shortened(title, width - 15 * MM, 8), str(number)]
            first, last = words[::-1] if is_verso else words
            foot = (
                Text((left, y), first, 8, FAINT, "start"),
                Text((left + width, y), last, 8, FAINT, "end"),
            )
            layers.append(Layer(foot))
        return Sheet(self.width, self.height, layers)

    def packed(self, parts: Iterable[Sheet], gap: float = 0) -> Iterator[list[Sheet]]:
        """The parts that go on each page, one below another."""
        group: list[Sheet] = []
        free = self.room[1]
        for part in (part for part in parts if part.height):
            height = part.height * self._shrinkage(part)
            if group and height > free:
                yield group
                group, free = [], self.room[1]
            group.append(part)
            free -= height + gap
        yield group

    def body(self, parts: Sequence[Sheet], gap: float = 0) -> Sheet:
        return column((part.scaled(self._shrinkage(part)) for part in parts), gap)

    def _shrinkage(self, part: Sheet) -> float:
        width, height = self.room
        return min(width / max(part.width, width), height / max(part.height, height))


def paper_named(name: str) -> Paper:
    text = "".join(name.lower().split())
    match = re.fullmatch(f"{_NUMBER}{_UNIT}?[x\u00d7]{_NUMBER}{_UNIT}", PAPERS.get(text, text))
    if not match:
        known = ", ".join(PAPERS)
        raise InputError(f"unknown paper {quoted(name)}; use {known}, or a size such as 6x9in")
    sides = float(match[1]) * _UNITS[match[2] or match[4]], float(match[3]) * _UNITS[match[4]]
    if not SHORTEST_SIDE <= min(sides) <= max(sides) <= LONGEST_SIDE:
        limits = f"{SHORTEST_SIDE / MM:g} to {LONGEST_SIDE / MM:g} mm"
        raise InputError(f"each side of the paper must be {limits}, so {name} will not do")
    return Paper(*sides)


def length_of(text: str) -> float:
    if match := re.fullmatch(_NUMBER + _UNIT, "".join(text.lower().split())):
        return float(match[1]) * _UNITS[match[2]]
    raise InputError(f"write a length such as 8mm, 0.25in or 18pt, not {quoted(text)}")


def step_pages(figure: Figure, weight: float, paper: Paper, title: str) -> Iterator[Sheet]:
    width, columns = paper.room[0], max(figure.puzzle.width, 7) + 2
    across = max(1, min(3, int(width / (columns * _STEP_CELL))))
    cell, gap = width / (across * columns), 2 * MM
    parts = (part.scaled(cell) for part in strips(figure, weight, across, size=8 / cell))
    for number, group in enumerate(paper.packed(parts, gap), 1):
        yield paper.page(paper.body(group, gap), number, title)

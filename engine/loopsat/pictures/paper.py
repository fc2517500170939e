"""Pages of paper. Lengths are in points."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from loopsat.core.shapes import Text
from loopsat.pictures.figure import Figure, strips
from loopsat.pictures.lettering import shortened
from loopsat.pictures.sheet import FAINT, Layer, Sheet, column

MM = 72 / 25.4
_SIDE, _TOP, _BOTTOM = 17 * MM, 17 * MM, 22 * MM
_STEP_CELL = 4.5 * MM  # the least at which steps share a row


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def room(self) -> tuple[float, float]:
        """The width and height inside the margins."""
        return self.width - 2 * _SIDE, self.height - _TOP - _BOTTOM

    def pages(self, bodies: Iterable[Sheet], title: str) -> Iterator[Sheet]:
        """Each body on a page, with the title and the page's number at its foot."""
        y, title = self.height - 13 * MM, shortened(title, self.room[0] - 15 * MM, 8)
        for number, body in enumerate(bodies, 1):
            foot = [
                Text((_SIDE, y), title, 8, FAINT, "start"),
                Text((self.width - _SIDE, y), str(number), 8, FAINT, "end"),
            ]
            yield Sheet(self.width, self.height, [*body.at(_SIDE, _TOP), Layer(foot)])

    def filled(self, parts: Iterable[Sheet], gap: float) -> Iterator[Sheet]:
        """The parts one below another, in as many bodies as it takes."""
        width, height = self.room
        body = Sheet(0, 0)
        for part in (part for part in parts if part.height):
            fitted = part.scaled(min(1, width / part.width, height / part.height))
            if body.height and body.height + gap + fitted.height > height:
                yield body
                body = Sheet(0, 0)
            body = column([body, fitted], gap)
        yield body


PAPERS = {"a4": Paper(210 * MM, 297 * MM), "letter": Paper(612, 792)}


def step_bodies(figure: Figure, weight: float, paper: Paper) -> Iterator[Sheet]:
    width, columns = paper.room[0], max(figure.puzzle.width, 7) + 2
    across = max(1, min(3, int(width / (columns * _STEP_CELL))))
    cell = width / (across * columns)
    parts = strips(figure, weight, across, size=8 / cell)
    return paper.filled((part.scaled(cell) for part in parts), 2 * MM)

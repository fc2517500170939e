"""Rectangles of shapes, and putting them together."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from math import ceil, inf
from typing import NamedTuple, TypeGuard

from loopsat.core.shapes import INK, Circle, Colour, Shape, Stroke, Text
from loopsat.pictures.lettering import wrapped

FAINT = "#5f5f5f"
LEADING = 1.45


class Layer(NamedTuple):
    """Shapes that are scaled by `zoom`, with their origin put at (x, y)."""

    shapes: Sequence[Shape]
    x: float = 0
    y: float = 0
    zoom: float = 1


class Sheet(NamedTuple):
    """A picture, a page, or a part of one."""

    width: float
    height: float
    layers: Sequence[Layer] = ()

    def at(self, left: float, top: float) -> list[Layer]:
        return [Layer(shapes, x + left, y + top, zoom) for shapes, x, y, zoom in self.layers]

    def scaled(self, by: float) -> "Sheet":
        layers = [Layer(shapes, x * by, y * by, zoom * by) for shapes, x, y, zoom in self.layers]
        return Sheet(self.width * by, self.height * by, layers)

    def padded(self, margin: float) -> "Sheet":
        return Sheet(self.width + 2 * margin, self.height + 2 * margin, self.at(margin, margin))

    def indented(self, by: float) -> "Sheet":
        return Sheet(self.width + by, self.height, self.at(by, 0))

    def thickened(self, thinnest: float) -> "Sheet":
        """All lines of a layer gain alike, so that a wall stays heavier than the grid."""
        layers = []
        for layer in self.layers:
            lines = [shape.weight for shape in layer.shapes if _is_a_line(shape)]
            # A little more, since a PDF's numbers are rounded.
            if (gain := 1.005 * thinnest / layer.zoom - min(lines, default=inf)) > 0:
                shapes = [
                    s._replace(weight=s.weight + gain) if _is_a_line(s) else s for s in layer.shapes
                ]
                layer = layer._replace(shapes=shapes)
            layers.append(layer)
        return self._replace(layers=layers)

    @property
    def smallest_type(self) -> float:
        texts = (
            (s, layer.zoom) for layer in self.layers for s in layer.shapes if isinstance(s, Text)
        )
        return min((text.size * zoom for text, zoom in texts if text.text), default=inf)

    def pixels(self, scale: float) -> tuple[int, int]:
        return ceil(round(self.width * scale, 3)), ceil(round(self.height * scale, 3))


def _is_a_line(shape: Shape) -> TypeGuard[Stroke | Circle]:
    return isinstance(shape, Stroke) or (isinstance(shape, Circle) and bool(shape.outline))


def below(space: float, sheet: Sheet) -> Sheet:
    return Sheet(sheet.width, sheet.height + space, sheet.at(0, space)) if sheet.height else sheet


def column(parts: Iterable[Sheet], gap: float) -> Sheet:
    """One below another, leaving out the empty ones."""
    kept = [part for part in parts if part.height]
    tops = list(accumulate((part.height + gap for part in kept), initial=0.0))
    layers = [layer for part, top in zip(kept, tops) for layer in part.at(0, top)]
    return Sheet(max((part.width for part in kept), default=0), max(tops[-1] - gap, 0), layers)


def row(parts: Sequence[Sheet], gap: float) -> Sheet:
    lefts = list(accumulate((part.width + gap for part in parts), initial=0.0))
    layers = [layer for part, left in zip(parts, lefts) for layer in part.at(left, 0)]
    return Sheet(lefts[-1] - gap, max(part.height for part in parts), layers)


def rows(parts: Iterable[Sheet], across: int, gap: float) -> Iterator[Sheet]:
    rest = iter(parts)
    while some := list(islice(rest, across)):
        yield row(some, gap)


def paragraph(
    text: str, width: float, size: float, colour: Colour = INK, bold: bool = False, most: int = 12
) -> Sheet:
    lines = [
        Text((0, (number + 0.5) * LEADING * size), line, size, colour, "start", bold)
        for number, line in enumerate(wrapped(text, width, size, most, bold))
    ]
    return Sheet(width, len(lines) * LEADING * size, [Layer(lines)])

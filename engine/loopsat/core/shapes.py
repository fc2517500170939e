"""What every picture is made of, and the marks that clues are drawn with.

Lengths are in cells; x runs right and y down. A mark is centred on (0, 0).
"""

from math import cos, radians, sin
from typing import Literal, NamedTuple

from loopsat.core.geometry import Direction, Position

Point = tuple[float, float]

Colour = str
"""As #rrggbb."""

INK, PAPER, GREY = "#000000", "#ffffff", "#d0d0d0"


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: Colour | None = None
    outline: Colour | None = None
    weight: float = 0.04


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour


class Stroke(NamedTuple):
    """A line through points, closed if it ends where it began. It is rounded unless `sharp`."""

    points: tuple[Point, ...]
    weight: float
    colour: Colour = INK
    sharp: bool = False


class Text(NamedTuple):
    """`centre` is halfway up a digit, at the part of the line that `anchor` names."""

    centre: Point
    text: str
    size: float
    colour: Colour = INK
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    italic: bool = False


Shape = Circle | Polygon | Stroke | Text


def moved(shape: Shape, x: float, y: float) -> Shape:
    if isinstance(shape, Circle | Text):
        return shape._replace(centre=(shape.centre[0] + x, shape.centre[1] + y))
    return shape._replace(points=tuple((a + x, b + y) for a, b in shape.points))


def corners(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    """The way round a rectangle, back to where it began."""
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def disc(fill: Colour) -> list[Shape]:
    return [Circle((0, 0), 0.33, fill, INK)]


def tile(fill: Colour) -> list[Shape]:
    return [Polygon(((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)), fill)]


def frame() -> list[Shape]:
    return [Stroke(corners(-0.5, -0.5, 0.5, 0.5), 0.06, sharp=True)]


def crescent() -> list[Shape]:
    """A disc with a bite out of its upper left. The two arcs meet at its horns."""
    horns = (radians(-75), radians(165))
    angles = [horns[0] + (horns[1] - horns[0]) * k / 24 for k in range(25)]
    outer = [(0.33 * cos(angle), 0.33 * sin(angle)) for angle in angles]
    (x0, y0), (x1, y1) = outer[0], outer[-1]
    chord = [(x0 + (x1 - x0) * k / 24, y0 + (y1 - y0) * k / 24) for k in range(25)]
    inner = [(0.55 * x + 0.45 * u, 0.55 * y + 0.45 * v) for (x, y), (u, v) in zip(outer, chord)]
    return [Polygon((*outer, *inner[::-1]), INK)]


def corner_numeral(text: str) -> list[Shape]:
    """A small number at the top left, on a white patch so that it shows on a shaded cell."""
    size = 0.46 if len(text) < 2 else 0.36
    patch = corners(-0.45, -0.45, -0.41 + 0.62 * size * len(text), -0.43 + 0.8 * size)[:4]
    return [Polygon(patch, PAPER), Text((-0.43, -0.44 + 0.4 * size), text, size, anchor="start")]


def numeral(text: str, colour: Colour = INK, size: float = 0.6) -> list[Shape]:
    return [Text((0, 0), text, size * min(1, 2 / max(len(text), 1)), colour)]


def arrow_numeral(text: str, direction: Direction | None, colour: Colour = INK) -> list[Shape]:
    """A number with an arrow: above it if the arrow is horizontal, or else to its right."""
    if direction is None:
        return numeral(text, colour)
    down, right = direction
    x, y = (0.27, 0.0) if down else (0.0, -0.27)

    def at(along: float, across: float) -> tuple[float, float]:
        return x + along * right + across * down, y + along * down + across * right

    size = 0.55 * min(1, 1.5 / len(text))
    return [
        Text((-x * 0.45, -y * 0.5), text, size, colour),
        Stroke((at(-0.3, 0), at(0.15, 0)), 0.045, colour),
        Polygon((at(0.34, 0), at(0.1, 0.1), at(0.1, -0.1)), colour),
    ]


def pointer(
    direction: Direction, colour: str, tail: float, tip: float, width: float
) -> list[Shape]:
    """An arrow along the middle of a cell. Its head is `width` to either side."""
    down, right = direction
    neck, shaft = tip - 1.3 * width, width / 3.2
    half = [(tail, shaft), (neck, shaft), (neck, width)]
    outline = [*half, (tip, 0), *((along, -across) for along, across in reversed(half))]
    return [
        Polygon(tuple((a * right + b * down, a * down + b * right) for a, b in outline), colour)
    ]


def bar(place: Position, weight: float) -> list[Shape]:
    """A stroke along a side, from end to end."""
    x, y = (0.5, 0) if place[0] % 1 else (0, 0.5)
    return [Stroke(((-x, -y), (x, y)), weight)]

"""Shapes as SVG."""

from collections.abc import Iterable
from html import escape

from loopsat.core.shapes import PAPER, Circle, Point, Polygon, Shape, Stroke, Text
from loopsat.pictures.lettering import DIGIT_MIDDLE, legible
from loopsat.pictures.sheet import Sheet

FONTS = "Helvetica, Arial, sans-serif"

# Some programs lay text out badly at a size below 1, so it is set large and scaled down.
_TEXT_SIZE = 20


def svg_document(sheet: Sheet, scale: float, title: str) -> str:
    """`scale` is in pixels to a unit of the sheet."""
    width, height = sheet.pixels(scale)
    size = f'width="{width}" height="{height}"'
    box = f'viewBox="0 0 {width} {height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {box} role="img">',
        f"<title>{escape(legible(title))}</title>",
        f'<rect {size} fill="{PAPER}"/>',
    ]
    for shapes, x, y, zoom in sheet.layers:
        place = f"translate({_number(x * scale)} {_number(y * scale)})"
        lines += [f'<g transform="{place} scale({zoom * scale:g})">', svg_elements(shapes), "</g>"]
    return "\n".join([*lines, "</svg>\n"])


def svg_elements(shapes: Iterable[Shape]) -> str:
    """A group with one element for each shape, in the shapes' own units."""
    style = f'fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="{FONTS}"'
    style += f' font-size="{_TEXT_SIZE}" text-anchor="middle"'
    return "\n".join([f"<g {style}>", *map(svg_element, shapes), "</g>"])


def svg_element(shape: Shape) -> str:
    match shape:
        case Circle((x, y), radius, fill, outline, weight):
            paint = _paint("fill", fill) + _paint("stroke", outline)
            paint += f' stroke-width="{_number(weight)}"' if outline else ""
            return f'<circle cx="{_number(x)}" cy="{_number(y)}" r="{_number(radius)}"{paint}/>'
        case Polygon(points, fill):
            return f'<path d="{_path(points)}Z"{_paint("fill", fill)}/>'
        case Stroke(points, weight, colour, sharp):
            path = _path(points[:-1]) + "Z" if points[0] == points[-1] else _path(points)
            paint = f'{_paint("stroke", colour)} stroke-width="{_number(weight)}"'
            paint += ' stroke-linecap="square" stroke-linejoin="miter"' if sharp else ""
            return f'<path d="{path}"{paint}/>'
        case Text((x, y), text, size, colour, anchor, bold, italic):
            place = f"translate({_number(x)} {_number(y + DIGIT_MIDDLE * size)})"
            style = _paint("fill", colour) + (' font-weight="bold"' if bold else "")
            style += ' font-style="italic"' if italic else ""
            style += f' text-anchor="{anchor}"' if anchor != "middle" else ""
            scale = f"scale({size / _TEXT_SIZE:.4g})"
            return f'<text transform="{place} {scale}"{style}>{escape(legible(text))}</text>'


def _paint(attribute: str, colour: str | None) -> str:
    return f' {attribute}="{escape(colour)}"' if colour else ""


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")

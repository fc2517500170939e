"""A puzzle solved step by step on a book's pages, in grey. Lengths are in points."""

from collections.abc import Iterator

from loopsat.core.shapes import PAPER, Circle, Colour, Polygon, Shape, Text
from loopsat.deduction.explanation import Explanation
from loopsat.pictures.figure import kind_of, strips
from loopsat.pictures.gallery import Item, least_cell
from loopsat.pictures.panel import Panel, arrow_room, overhang
from loopsat.pictures.print_limits import SMALLEST_TYPE
from loopsat.pictures.sheet import Sheet, below
from loopsat.pictures.views import figure_of

_TYPE = 8
_LEAST_CELL, _LEAST_WITH_LETTERS, _LARGEST_CELL = 14, 19, 26
_PALEST = 0xE0  # a tint of under 10% may not print


def tutorial(
    item: Item, number: int, path: Explanation, width: float, weight: float
) -> Iterator[Sheet]:
    puzzle, marking, figure = item.puzzle, item.key and item.key.marking, figure_of(path)
    last = [Panel(puzzle, item.answer, f"The key is {item.key}.", marking=marking)] * bool(marking)
    figure = figure._replace(
        heading=f"Puzzle {number}, step by step: {kind_of(puzzle)}",
        panels=[Panel(puzzle, caption="The puzzle."), *figure.panels, *last],
    )
    has_letters = any(step.chain or any(step.colours) for step in path.steps)
    least = max(least_cell(puzzle), _LEAST_WITH_LETTERS if has_letters else _LEAST_CELL)
    cells = max(puzzle.width, 7) + 0.8 + 2 * overhang(puzzle) + arrow_room(marking)[0]

    def cell_with(across: int) -> float:
        return min((width - 3 * _TYPE * (across - 1)) / (across * cells), max(least, _LARGEST_CELL))

    across = max((n for n in (2, 3) if cell_with(n) >= least), default=1)
    cell = cell_with(across)
    first, *others, legend = strips(figure, weight, across, size=_TYPE / cell)
    for strip in first, legend, *others:
        layers = [
            layer._replace(shapes=[_printable(shape, cell) for shape in layer.shapes])
            for layer in strip.layers
        ]
        spare = max(width - first.width * cell, 0)
        yield below(_TYPE, strip._replace(layers=layers).scaled(cell)).indented(spare / 2)


def _printable(shape: Shape, cell: float) -> Shape:
    if isinstance(shape, Circle):
        fill, outline = shape.fill and _grey(shape.fill), shape.outline and _grey(shape.outline)
        return shape._replace(fill=fill, outline=outline)
    if isinstance(shape, Polygon):
        return shape._replace(fill=_grey(shape.fill))
    if isinstance(shape, Text) and cell >= _LEAST_CELL:  # below that, larger type would overlap
        shape = shape._replace(size=max(shape.size, 1.005 * SMALLEST_TYPE / cell))
    return shape._replace(colour=_grey(shape.colour))


def _grey(colour: Colour) -> Colour:
    red, green, blue = bytes.fromhex(colour[1:])
    lightness = min(round(0.3 * red + 0.59 * green + 0.11 * blue), _PALEST)
    return PAPER if colour == PAPER else f"#{bytes([lightness] * 3).hex()}"

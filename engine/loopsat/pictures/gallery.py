"""A book's numbered boards, in rows on its pages. Lengths are in points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import INK, Shape, Stroke, Text, corners
from loopsat.core.words import credit
from loopsat.modelling.registry import genre_of
from loopsat.pictures.figure import kind_of
from loopsat.pictures.lettering import shortened, text_width
from loopsat.pictures.panel import Panel, overhang, panel_shapes
from loopsat.pictures.paper import MM, Paper
from loopsat.pictures.ruling import GRID_COLOUR, GRID_WEIGHT
from loopsat.pictures.sheet import FAINT, Layer, Sheet

LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 20: (4, 5)}
"""For each number of boards a page, how many go across and down on upright paper."""

SMALLEST_CELL = 2.5 * MM
_HEADER, _FOOT = 11 * MM, 5 * MM
_MAT = 0.5  # in cells, between a board of dots and its frame
_SMALL_PRINT = 7


class Item(NamedTuple):
    """A puzzle with its only answer."""

    puzzle: Puzzle[Any]
    answer: Answer
    level: str = ""


class Style(NamedTuple):
    """A page takes as many boards as it can, up to `most`, with cells no smaller than `cosy` and
    clues whose type is no smaller than `legible`."""

    name: str
    most: int
    cosy: float
    legible: float
    gap: float
    text_size: float

    @property
    def caption(self) -> float:
        return 2 * self.text_size


PUZZLES = Style("Puzzle", 6, 5.4 * MM, 7.5, 13 * MM, 9)
ANSWERS = Style("Answer", 20, 3.2 * MM, 4.2, 7 * MM, 7.5)


class Spread(NamedTuple):
    """The `items` on one page, by index, sized as if it had so many `slots`.

    With a `top`, they share the page with words, which end there.
    """

    style: Style
    items: range
    slots: int
    top: float = 0


def printed_board(panel: Panel, weight: float) -> Sheet:
    """In cells. Dots get a frame, or those of neighbouring boards would read as one grid."""
    puzzle, mat = panel.puzzle, _mat(panel.puzzle)
    on_dots = genre_of(puzzle).line.on_grid_lines
    width, height = puzzle.width + 2 * mat, puzzle.height + 2 * mat
    frame = [Stroke(corners(0, 0, width, height), GRID_WEIGHT, GRID_COLOUR)] * on_dots
    shapes = panel_shapes(panel, weight, in_black=True)
    return Sheet(width, height, [Layer(frame), Layer(shapes, mat, mat)])


def _mat(puzzle: Puzzle[Any]) -> float:
    return _MAT * genre_of(puzzle).line.on_grid_lines + overhang(puzzle)


@dataclass(frozen=True)
class Gallery:
    paper: Paper
    largest_cell: float
    weight: float

    def check_fit(self, puzzle: Puzzle[Any], per_page: int | None) -> None:
        if (cell := self._cell(puzzle, PUZZLES, per_page or 1)) < SMALLEST_CELL:
            remedy = "put fewer on a page" if (per_page or 1) > 1 else "use larger paper"
            raise InputError(
                f"a {puzzle.width}x{puzzle.height} board is too large for the book: its cells "
                f"would be {cell / MM:.2f} mm, and the least is {SMALLEST_CELL / MM:g}; {remedy}"
            )

    def spreads(
        self, items: Sequence[Item], span: range, style: Style, per_page: int | None, taken: float
    ) -> Iterator[Spread]:
        """The first is what fits below words that have `taken` some height, and may be empty."""
        while span:
            slots = per_page or self._most_slots(
                [items[i].puzzle for i in span[: style.most]], style
            )
            lost_rows = ceil(max(taken - _HEADER, 0) / (self._slot(style, slots)[1] + style.gap))
            count = max(0, slots - lost_rows * self._shape(slots)[0])
            yield Spread(style, span[:count], slots, taken)
            span, taken = span[count:], 0

    def _most_slots(self, puzzles: Sequence[Puzzle[Any]], style: Style) -> int:
        least = [max(style.cosy, style.legible / _smallest_type(puzzle)) for puzzle in puzzles]
        roomy = (
            slots
            for slots in LAYOUTS
            if slots <= style.most
            and all(self._cell(p, style, slots) >= cell for p, cell in zip(puzzles[:slots], least))
        )
        return max(roomy, default=1)

    def _shape(self, slots: int) -> tuple[int, int]:
        across, down = LAYOUTS[slots]
        return (down, across) if self.paper.width > self.paper.height else (across, down)

    def _slot(self, style: Style, slots: int) -> tuple[float, float]:
        (across, down), (width, height), gap = self._shape(slots), self.paper.room, style.gap
        return (width + gap) / across - gap, (height - _HEADER - _FOOT + gap) / down - gap

    def _cell(self, puzzle: Puzzle[Any], style: Style, slots: int) -> float:
        (width, height), mats = self._slot(style, slots), 2 * _mat(puzzle)
        return min(width / (puzzle.width + mats), (height - style.caption) / (puzzle.height + mats))

    def header(self, spread: Spread) -> Sheet:
        name, first, last = spread.style.name, spread.items[0] + 1, spread.items[-1] + 1
        heading = f"{name}s {first}\u2013{last}" if last > first else f"{name} {first}"
        width = self.paper.room[0]
        rule = Stroke(((0, 6 * MM), (width, 6 * MM)), 0.5, FAINT)
        words = Text((0, 2 * MM), heading, 11, INK, "start", bold=True)
        return Sheet(width, _HEADER, [Layer([words, rule])])

    def boards(
        self, items: Sequence[Item], spread: Spread, other_pages: Mapping[int, int]
    ) -> Iterator[Layer]:
        """`other_pages` has the page of each puzzle's answer, or of each answer's puzzle."""
        style, (width, height) = spread.style, self._slot(spread.style, spread.slots)
        for slot, index in enumerate(spread.items):
            down, across = divmod(slot, self._shape(spread.slots)[0])
            board = self._board(items[index], index + 1, other_pages[index], spread)
            left = across * (width + style.gap) + (width - board.width) / 2
            yield from board.at(left, max(spread.top, _HEADER) + down * (height + style.gap))

    def _board(self, item: Item, number: int, other_page: int, spread: Spread) -> Sheet:
        style, puzzle, solved = spread.style, item.puzzle, spread.style is ANSWERS
        cell = min(self._cell(puzzle, style, spread.slots), self.largest_cell)
        panel = Panel(puzzle, item.answer) if solved else Panel(puzzle)
        board, size = printed_board(panel, self.weight).scaled(cell), style.text_size
        caption = "" if solved else f"{kind_of(puzzle)} {item.level.capitalize()}"
        width = max(board.width, 22 * MM, text_width(f"{number}     {caption}", size))
        width, bottom = min(width, self._slot(style, spread.slots)[0]), style.caption + board.height
        words: list[Shape] = [Text((0, size / 2), str(number), 1.3 * size, INK, "start", bold=True)]
        if solved:
            words.append(Text((width, 0.6 * size), f"p. {other_page}", _SMALL_PRINT, FAINT, "end"))
        else:
            words += _caption(item, text_width(f"{number} ", 1.3 * size, True) + 3, width, size)
            words += _foot(puzzle, f"Answer: p. {other_page}", width, bottom)
        return Sheet(width, bottom, [Layer(words), *board.at(0, style.caption)])


def _smallest_type(puzzle: Puzzle[Any]) -> float:
    draw_at = genre_of(puzzle).draw_at
    shapes = (shape for place in puzzle.clues for shape in draw_at(puzzle, place))
    return min((shape.size for shape in shapes if isinstance(shape, Text)), default=1)


def _caption(item: Item, left: float, right: float, size: float) -> list[Shape]:
    """The kind shrinks rather than be cut short, as it names the rules in force."""
    level = shortened(item.level.capitalize(), 0.42 * right, size)
    kind, room = kind_of(item.puzzle), right - left - text_width(f" {level}", size)
    y = 0.6 * size
    return [
        Text((left, y), kind, min(size, max(room, 1) / text_width(kind, 1)), FAINT, "start"),
        Text((right, y), level, size, INK, "end"),
    ]


def _foot(puzzle: Puzzle[Any], reference: str, width: float, top: float) -> Iterator[Shape]:
    """A long title gives way, and the author then gets a line of their own."""
    size = _SMALL_PRINT
    room, lines = width - text_width(f"  {reference}", size), [credit(puzzle)]
    if text_width(lines[0], size) > room:
        lines = [puzzle.title, puzzle.author and f"by {puzzle.author}"]
    yield Text((width, top + 8), reference, size, FAINT, "end")
    for y, line, most in zip((top + 8, top + 17), lines, (room, width)):
        if line and most > 2 * size:
            yield Text((0, y), shortened(line, most, size), size, FAINT, "start")

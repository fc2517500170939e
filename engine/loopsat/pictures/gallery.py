"""A book's numbered boards, in rows on its pages. Lengths are in points."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from loopsat.core.answer import Answer, Sketch
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import INK, Shape, Stroke, Text, corners
from loopsat.core.words import counted, credit
from loopsat.modelling.answer_key import AnswerKey, Marking
from loopsat.modelling.registry import genre_named
from loopsat.pictures.figure import kind_of
from loopsat.pictures.lettering import shortened, text_width, wrapped
from loopsat.pictures.panel import Panel, arrow_room, overhang, panel_shapes, with_arrows
from loopsat.pictures.paper import MM, Paper
from loopsat.pictures.print_limits import SMALLEST_TYPE
from loopsat.pictures.ruling import GRID_COLOUR, GRID_WEIGHT
from loopsat.pictures.sheet import FAINT, Layer, Sheet

LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 20: (4, 5)}
"""For each number of boards a page, how many go across and down on upright paper."""

SMALLEST_CELL = 2.5 * MM
_HEADER, _FOOT = 11 * MM, 5 * MM
_MAT = 0.5  # in cells, between a board of dots and its frame
_SMALL_LINE = 9  # from one line of small print to the next


class Item(NamedTuple):
    """A puzzle with its only answer. Its `points` are shown in place of its level."""

    puzzle: Puzzle[Any]
    answer: Answer
    level: str = ""
    key: AnswerKey | None = None
    points: int | None = None

    @property
    def marking(self) -> Marking | None:
        return self.key.marking if self.key else None

    @property
    def label(self) -> str:
        return self.level.capitalize() if self.points is None else counted(self.points, "point")


class Section(NamedTuple):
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


PUZZLES = Section("Puzzle", 6, 5.4 * MM, 7.5, 13 * MM, 9)
ANSWERS = Section("Answer", 20, 3.2 * MM, SMALLEST_TYPE, 7 * MM, 7.5)


class Spread(NamedTuple):
    """The `items` on one page, by index, sized as if it had so many `slots`.

    With a `top`, they share the page with words, which end there.
    """

    section: Section
    items: range
    slots: int
    top: float = 0


def printed_board(panel: Panel, weight: float) -> Sheet:
    """In cells. Dots get a frame, or those of neighbouring boards would read as one grid."""
    puzzle, mat = panel.puzzle, _mat(panel.puzzle)
    on_dots = genre_named(puzzle.genre).line.on_grid_lines
    width, height = puzzle.width + 2 * mat, puzzle.height + 2 * mat
    frame = [Stroke(corners(0, 0, width, height), GRID_WEIGHT, GRID_COLOUR)] * on_dots
    shapes = panel_shapes(panel, weight, in_black=True)
    return with_arrows(Sheet(width, height, [Layer(frame), Layer(shapes, mat, mat)]), mat, panel)


def _mat(puzzle: Puzzle[Any]) -> float:
    return _MAT * genre_named(puzzle.genre).line.on_grid_lines + overhang(puzzle)


def least_cell(puzzle: Puzzle[Any], type_size: float = SMALLEST_TYPE) -> float:
    """The side of a cell at which every clue has type of that size, even after rounding."""
    draw_at = genre_named(puzzle.genre).draw_at
    shapes = (shape for place in puzzle.clues for shape in draw_at(puzzle, place))
    return 1.005 * type_size / min((s.size for s in shapes if isinstance(s, Text)), default=1)


@dataclass(frozen=True)
class Gallery:
    """`crowding` is the share of a section's most boards that a page may take."""

    paper: Paper
    largest_cell: float
    weight: float
    page_headings: bool = True
    crowding: float = 1

    def check_fit(self, puzzle: Puzzle[Any], per_page: int | None) -> None:
        if (cell := self._cell(Item(puzzle, Answer(())), PUZZLES, per_page or 1)) < SMALLEST_CELL:
            remedy = "put fewer on a page" if (per_page or 1) > 1 else "use larger paper"
            raise InputError(
                f"a {puzzle.width}x{puzzle.height} board is too large for the book: its cells "
                f"would be {cell / MM:.2f} mm, and the least is {SMALLEST_CELL / MM:g}; {remedy}"
            )

    def spreads(
        self,
        items: Sequence[Item],
        span: range,
        section: Section,
        per_page: int | None,
        taken: float,
    ) -> Iterator[Spread]:
        """The first is what fits below words that have `taken` some height, and may be empty."""
        while span:
            slots = per_page or self._most_slots(items, span[: section.most], section)
            pitch = self._slot(section, slots)[1] + section.gap
            lost_rows = ceil(max(taken - self._header, 0) / pitch)
            count = max(0, slots - lost_rows * self._shape(slots)[0])
            yield Spread(section, span[:count], slots, taken)
            span, taken = span[count:], 0

    def _most_slots(self, items: Sequence[Item], span: range, section: Section) -> int:
        least = {i: max(section.cosy, least_cell(items[i].puzzle, section.legible)) for i in span}

        def fits(index: int, slots: int) -> bool:
            caption = _caption_width(items[index], index + 1, SMALLEST_TYPE) * (section is PUZZLES)
            cell = self._cell(items[index], section, slots)
            return cell >= least[index] and caption <= self._slot(section, slots)[0]

        allowed = (slots for slots in LAYOUTS if slots <= round(self.crowding * section.most))
        return max((n for n in allowed if all(fits(index, n) for index in span[:n])), default=1)

    @property
    def _header(self) -> float:
        return _HEADER * self.page_headings

    def _shape(self, slots: int) -> tuple[int, int]:
        across, down = LAYOUTS[slots]
        return (down, across) if self.paper.width > self.paper.height else (across, down)

    def _slot(self, section: Section, slots: int) -> tuple[float, float]:
        (across, down), (width, height), gap = self._shape(slots), self.paper.room, section.gap
        return (width + gap) / across - gap, (height - self._header - _FOOT + gap) / down - gap

    def _cell(self, item: Item, section: Section, slots: int) -> float:
        (width, height), puzzle = self._slot(section, slots), item.puzzle
        left, top = (2 * _mat(puzzle) + room for room in arrow_room(item.marking))
        height -= section.caption + _SMALL_LINE * len(_key_lines(item, width)) * (
            section is ANSWERS
        )
        return min(width / (puzzle.width + left), height / (puzzle.height + top))

    def header(self, spread: Spread) -> Sheet:
        name, first, last = spread.section.name, spread.items[0] + 1, spread.items[-1] + 1
        heading = f"{name}s {first}\u2013{last}" if last > first else f"{name} {first}"
        width = self.paper.room[0]
        rule = Stroke(((0, 6 * MM), (width, 6 * MM)), 0.75, FAINT)
        words = Text((0, 2 * MM), heading, 11, INK, "start", bold=True)
        return Sheet(width, self._header, [Layer([words, rule])] * self.page_headings)

    def boards(
        self, items: Sequence[Item], spread: Spread, other_pages: Mapping[int, int]
    ) -> Iterator[Layer]:
        """`other_pages` has the page of each puzzle's answer, or of each answer's puzzle."""
        section, (width, height) = spread.section, self._slot(spread.section, spread.slots)
        for slot, index in enumerate(spread.items):
            down, across = divmod(slot, self._shape(spread.slots)[0])
            board = self._board(items[index], index + 1, other_pages.get(index), spread)
            left = across * (width + section.gap) + (width - board.width) / 2
            yield from board.at(left, max(spread.top, self._header) + down * (height + section.gap))

    def _board(self, item: Item, number: int, other_page: int | None, spread: Spread) -> Sheet:
        section, solved = spread.section, spread.section is ANSWERS
        cell = min(self._cell(item, section, spread.slots), self.largest_cell)
        panel = Panel(item.puzzle, item.answer if solved else Sketch(), marking=item.marking)
        board, size = printed_board(panel, self.weight).scaled(cell), section.text_size
        widest, bottom = self._slot(section, spread.slots)[0], section.caption + board.height
        key = _key_lines(item, widest) * solved
        wanted = (
            [text_width(line, SMALLEST_TYPE) for line in key]
            if solved
            else [_caption_width(item, number, size)]
        )
        width = min(max(board.width, 22 * MM, *wanted), widest)
        words: list[Shape] = [Text((0, size / 2), str(number), 1.3 * size, INK, "start", bold=True)]
        if solved:
            page = Text((width, 0.6 * size), f"p. {other_page}", SMALLEST_TYPE, FAINT, "end")
            words += [page] * bool(other_page)
            words += [
                Text((0, bottom + k * _SMALL_LINE), line, SMALLEST_TYPE, INK, "start")
                for k, line in enumerate(key, 1)
            ]
        else:
            words += _caption(item, _number_width(number), width, size)
            words += _foot(item, f"Answer: p. {other_page}" * bool(other_page), width, bottom)
        return Sheet(width, bottom, [Layer(words), *board.at(0, section.caption)])


def _key_lines(item: Item, width: float) -> list[str]:
    key = f"Key: {', '.join(item.key.entries)}" if item.key else ""
    return wrapped(key, width, SMALLEST_TYPE, len(key))


def _number_width(number: int) -> float:
    return text_width(f"{number} ", 1.3 * PUZZLES.text_size, True) + 3


def _caption_width(item: Item, number: int, kind_size: float) -> float:
    label = text_width(f" {item.label}", PUZZLES.text_size)
    return _number_width(number) + text_width(kind_of(item.puzzle), 1.005 * kind_size) + label


def _caption(item: Item, left: float, right: float, size: float) -> list[Shape]:
    """The kind is never cut short, as it names the rules. It shrinks, and then takes two lines."""
    label = shortened(item.label, 0.42 * right, size)
    kind, room = kind_of(item.puzzle), max(right - left - text_width(f" {label}", size), 1)
    lines, fitting, y = [kind], min(size, room / text_width(kind, 1)), 0.6 * size
    if fitting < SMALLEST_TYPE and len(two := wrapped(kind, room, SMALLEST_TYPE, 3)) == 2:
        lines, fitting = two, SMALLEST_TYPE
    return [
        *(
            Text(
                (left, y + (k - (len(lines) - 1) / 2) * _SMALL_LINE), line, fitting, FAINT, "start"
            )
            for k, line in enumerate(lines)
        ),
        Text((right, y), label, size, INK, "end"),
    ]


def _foot(item: Item, reference: str, width: float, top: float) -> Iterator[Shape]:
    """A long title gives way, and the author then gets a line of their own."""
    size, puzzle = SMALLEST_TYPE, item.puzzle
    reference = ", ".join(filter(None, [item.marking and f"Key: {item.marking.kind}", reference]))
    room, lines = width - text_width(f"  {reference}", size), [credit(puzzle)]
    if text_width(lines[0], size) > room:
        lines = [puzzle.title, puzzle.author and f"by {puzzle.author}"]
    if reference:
        yield Text((width, top + 8), reference, size, FAINT, "end")
    for y, line, most in zip((top + 8, top + 8 + _SMALL_LINE), lines, (room, width)):
        if line and most > 2 * size:
            yield Text((0, y), shortened(line, most, size), size, FAINT, "start")

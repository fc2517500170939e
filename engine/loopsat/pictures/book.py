"""A book: the title and rules, the puzzles, and their answers. Lengths are in points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import INK, Shape, Stroke, Text
from loopsat.core.words import credit, listed
from loopsat.formats.pieces import read_puzzle
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named
from loopsat.pictures.figure import kind_of, rules_that_apply
from loopsat.pictures.lettering import shortened, text_width
from loopsat.pictures.panel import Panel, panel_shapes
from loopsat.pictures.paper import MM, Paper
from loopsat.pictures.sheet import FAINT, Layer, Sheet, column, paragraph, row
from loopsat.solving.method import Method
from loopsat.solving.verdict import decide

LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 20: (4, 5)}
"""For each number of boards a page, how many go across and down."""

SMALLEST_CELL = 2.5 * MM
_HEADER = 12 * MM


class Item(NamedTuple):
    """A puzzle with its only answer."""

    puzzle: Puzzle[Any]
    answer: Answer
    level: str = ""


class _Section(NamedTuple):
    """A page takes as many boards as it can, up to `most`, with cells no smaller than `cosy`."""

    name: str
    most: int
    cosy: float
    gap: float
    text_size: float

    @property
    def caption(self) -> float:
        return 2 * self.text_size


_PUZZLES = _Section("Puzzle", 6, 5.4 * MM, 13 * MM, 9)
_ANSWERS = _Section("Answer", 20, 3.3 * MM, 7 * MM, 7.5)


@dataclass(frozen=True)
class Book:
    paper: Paper
    largest_cell: float
    weight: float
    per_page: int | None = None

    def check_fit(self, puzzle: Puzzle[Any]) -> None:
        if (cell := self._cell(puzzle, _PUZZLES, self.per_page or 1)) < SMALLEST_CELL:
            remedy = "lower --per-page" if (self.per_page or 1) > 1 else "render it by itself"
            raise InputError(
                f"a {puzzle.width}x{puzzle.height} board is too large for the book: its cells "
                f"would be {cell / MM:.2f} mm, and the least is {SMALLEST_CELL / MM:g}; {remedy}"
            )

    def pages(self, items: Sequence[Item], title: str) -> Iterator[Sheet]:
        """Made one at a time, so that a long book's shapes are never all in memory."""
        puzzles = list(self._split(items, _PUZZLES, self.per_page))
        answers = list(self._split(items, _ANSWERS, None))

        def bodies() -> Iterator[Sheet]:
            yield from front_matter([item.puzzle for item in items], title, self.paper, self.weight)
            for section, split in (_PUZZLES, puzzles), (_ANSWERS, answers):
                for first, slots in split:
                    yield self._body(section, items[first : first + slots], first + 1, slots)

        return self.paper.pages(bodies(), title)

    def _split(
        self, items: Sequence[Item], section: _Section, fixed: int | None
    ) -> Iterator[tuple[int, int]]:
        """For each page, the index of its first board and how many places it has."""
        first = 0
        while first < len(items):
            roomy = (
                slots
                for slots in LAYOUTS
                if slots <= section.most
                and all(
                    self._cell(item.puzzle, section, slots) >= section.cosy
                    for item in items[first : first + slots]
                )
            )
            slots = fixed or max(roomy, default=1)
            yield first, slots
            first += slots

    def _slot(self, section: _Section, slots: int) -> tuple[float, float]:
        (across, down), (width, height) = LAYOUTS[slots], self.paper.room
        gap = section.gap
        return (width + gap) / across - gap, (height - _HEADER + gap) / down - gap

    def _cell(self, puzzle: Puzzle[Any], section: _Section, slots: int) -> float:
        width, height = self._slot(section, slots)
        return min(width / puzzle.width, (height - section.caption) / puzzle.height)

    def _body(self, section: _Section, items: Sequence[Item], first: int, slots: int) -> Sheet:
        page_width, page_height = self.paper.room
        name, last = section.name, first + len(items) - 1
        heading = f"{name}s {first}\u2013{last}" if last > first else f"{name} {first}"
        rule = Stroke(((0, 6 * MM), (page_width, 6 * MM)), 0.5, FAINT)
        layers = [Layer([Text((0, 2 * MM), heading, 11, INK, "start", bold=True), rule])]
        width, height = self._slot(section, slots)
        for index, item in enumerate(items):
            down, across = divmod(index, LAYOUTS[slots][0])
            board = self._board(section, item, first + index, slots)
            left = across * (width + section.gap) + (width - board.width) / 2
            layers += board.at(left, _HEADER + down * (height + section.gap))
        return Sheet(page_width, page_height, layers)

    def _board(self, section: _Section, item: Item, number: int, slots: int) -> Sheet:
        puzzle, solved, size = item.puzzle, section is _ANSWERS, section.text_size
        cell = min(self._cell(puzzle, section, slots), self.largest_cell)
        board_width = cell * puzzle.width
        width = min(max(board_width, 50 * MM * (not solved)), self._slot(section, slots)[0])
        words: list[Shape] = [Text((0, size / 2), str(number), 1.3 * size, INK, "start", bold=True)]
        if not solved:
            words += _caption(item, text_width(f"{number} ", 1.3 * size, True) + 3, width, size)
        panel = Panel(puzzle, item.answer) if solved else Panel(puzzle)
        shapes = panel_shapes(panel, self.weight, in_black=True)
        layers = [Layer(words), Layer(shapes, 0, section.caption, cell)]
        if not solved and (by := shortened(credit(puzzle), width, 7.5)):
            below = section.caption + cell * puzzle.height + 9
            layers.append(Layer([Text((0, below), by, 7.5, FAINT, "start")]))
        return Sheet(width, section.caption + cell * puzzle.height, layers)


def _caption(item: Item, left: float, right: float, size: float) -> list[Shape]:
    """The kind shrinks rather than be cut short, as it names the rules in force."""
    level = shortened(item.level.capitalize(), 0.42 * right, size)
    kind, room = kind_of(item.puzzle), right - left - text_width(f" {level}", size)
    y = 0.6 * size
    return [
        Text((left, y), kind, min(size, room / text_width(kind, 1)), FAINT, "start"),
        Text((right, y), level, size, INK, "end"),
    ]


_GAP = 7 * MM


def default_title(puzzles: Sequence[Puzzle[Any]]) -> str:
    titles = [genre.title for genre in _genres(puzzles)]
    return listed(titles) if len(titles) <= 2 else "Loop puzzles"


def front_matter(
    puzzles: Sequence[Puzzle[Any]], title: str, paper: Paper, weight: float
) -> Iterator[Sheet]:
    width, genres = paper.room[0], _genres(puzzles)
    summary = f"{len(puzzles)} puzzles, each with exactly one answer. The answers are at the back."
    if len(puzzles) == 1:
        summary = "One puzzle, with exactly one answer. The answer is at the back."
    head = [
        Sheet(width, (40 if len(genres) == 1 else 4) * MM),
        paragraph(title, width, 32 if len(title) < 50 else 20, bold=True, most=4),
        paragraph(summary, width, 11, FAINT),
        Sheet(width, 5 * MM, [Layer([Stroke(((0, 4 * MM), (width, 4 * MM)), 1.5, sharp=True)])]),
    ]
    sections = [_section(genre, puzzles, width, weight, len(genres) == 1) for genre in genres]
    return paper.filled([column(head, 2 * MM), *sections], 10 * MM)


def _rules_in_force(genre: Genre[Any], puzzles: Sequence[Puzzle[Any]]) -> list[str]:
    """With the rule of each flag that appears."""
    own = [puzzle for puzzle in puzzles if puzzle.genre == genre.name]
    clues = {clue for puzzle in own for clue in puzzle.clues.values()}
    flagged = sorted({genre.flags[letter] for puzzle in own for letter in puzzle.flags})
    return [
        *rules_that_apply(genre, clues),
        *(f"In puzzles marked “{name}”: {genre.rules[name]}" for name in flagged),
    ]


def _genres(puzzles: Sequence[Puzzle[Any]]) -> list[Genre[Any]]:
    return list(dict.fromkeys(genre_named(puzzle.genre) for puzzle in puzzles))


def _section(
    genre: Genre[Any], puzzles: Sequence[Puzzle[Any]], width: float, weight: float, alone: bool
) -> Sheet:
    """A genre that has the page to itself gets a large example, below its rules."""
    example = _example(genre, weight, (56 if alone else 33) * MM)
    room, size = (width, 11) if alone else (width - example.width - _GAP, 9)
    rules = [
        row(
            [
                paragraph(f"{number}.", 1.6 * size, size, FAINT),
                paragraph(text, room - 1.6 * size, size),
            ],
            0,
        )
        for number, text in enumerate(_rules_in_force(genre, puzzles), 1)
    ]
    heading = paragraph(f"How to play {genre.title}", width, 1.3 * size, bold=True)
    words = column(rules, size / 2)
    body = column([words, example], 10 * MM) if alone else row([words, example], _GAP)
    return column([heading, body], size)


def _example(genre: Genre[Any], weight: float, side: float) -> Sheet:
    puzzle = read_puzzle(genre.example, genre.name)
    answer = decide(puzzle, Method.choose(), Budget(None)).solutions[0]
    boards = []
    for panel in Panel(puzzle, caption="Example"), Panel(puzzle, answer, "Its answer"):
        board = Sheet(
            puzzle.width, puzzle.height, [Layer(panel_shapes(panel, weight, in_black=True))]
        )
        caption = paragraph(panel.caption, side, 8, FAINT)
        boards.append(column([board.scaled(side / puzzle.width), caption], 2 * MM))
    return row(boards, side / 6)

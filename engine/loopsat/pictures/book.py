"""A book's pages in order: front matter, chapters and answers. Lengths are in points."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from loopsat.core.shapes import INK, Colour, Stroke, Text
from loopsat.core.words import listed
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named
from loopsat.pictures.gallery import ANSWERS, PUZZLES, Gallery, Item, Spread
from loopsat.pictures.lettering import LONGEST_TEXT, text_width, wrapped
from loopsat.pictures.paper import MM
from loopsat.pictures.rule_sheet import heading_of, rule_sheet
from loopsat.pictures.sheet import FAINT, LEADING, Layer, Sheet, column, paragraph

_TEXT = 10
_BLANK = Sheet(0, 0)


class Chapter(NamedTuple):
    title: str
    text: str = ""
    items: Sequence[Item] = ()
    per_page: int | None = None


class Imprint(NamedTuple):
    """What the title page and its back say, beside the title."""

    subtitle: str = ""
    author: str = ""
    copyright: str = ""


class Bookmark(NamedTuple):
    """It is a line of the contents too. `depth` is 0 for a chapter."""

    title: str
    page: int
    depth: int = 0


class _Page(NamedTuple):
    """With no `running_title`, it shows no number either."""

    words: Sheet
    running_title: str | None
    spread: Spread | None = None


class Book:
    """With no `imprint` it is a booklet, whose one chapter opens with a title page."""

    def __init__(
        self, gallery: Gallery, title: str, chapters: Sequence[Chapter], imprint: Imprint | None
    ) -> None:
        self._gallery, self._paper, self._width = gallery, gallery.paper, gallery.paper.room[0]
        self.title, self.imprint = title, imprint
        self.items = [item for chapter in chapters for item in chapter.items]
        # The contents come before the pages that they number, so those are counted twice.
        self._lay_out(chapters, [])
        if imprint:
            front = self._front_matter(imprint)
            self._lay_out(chapters, front)
            self._pages[: len(front)] = self._front_matter(imprint)
            self._pages += [_Page(_BLANK, None)] * (len(self._pages) % 2)  # a leaf has two sides
        self.length = len(self._pages)
        self.puzzle_pages, self.answer_pages = (
            {
                index: number
                for number, (_, _, spread) in enumerate(self._pages, 1)
                for index in (spread.items if spread and spread.style is style else ())
            }
            for style in (PUZZLES, ANSWERS)
        )

    def pages(self) -> Iterator[Sheet]:
        """Drawn one at a time, so that a long book's boards are never all in memory."""
        for number, (words, running_title, spread) in enumerate(self._pages, 1):
            layers = list(words.layers)
            if spread:
                others = self.answer_pages if spread.style is PUZZLES else self.puzzle_pages
                layers += self._gallery.boards(self.items, spread, others)
            if running_title is not None and number % 2 == 0:
                running_title = self.title
            yield self._paper.page(Sheet(*self._paper.room, layers), number, running_title)

    def _lay_out(self, chapters: Sequence[Chapter], front: Sequence[_Page]) -> None:
        self._pages = list(front)
        self.bookmarks: list[Bookmark] = []
        self._rule_pages: dict[Genre[Any], int] = {}
        first = 0
        for chapter in chapters:
            self._add_words(chapter)
            span = range(first, first := first + len(chapter.items))
            taken = self._pages[-1].words.height + 10 * MM if self.imprint else self._paper.height
            self._add(self._gallery.spreads(self.items, span, PUZZLES, chapter.per_page, taken))
        self.bookmarks.append(Bookmark("Answers", len(self._pages) + 1))
        answers = self._gallery.spreads(self.items, range(first), ANSWERS, None, 0)
        self._add(answers, "Answers" if self.imprint else None)

    def _add(self, spreads: Iterable[Spread], running_title: str | None = None) -> None:
        for spread in spreads:
            if spread.top:
                self._pages[-1] = self._pages[-1]._replace(spread=spread)
            else:
                running_title = running_title or self._pages[-1].running_title
                self._pages.append(_Page(self._gallery.header(spread), running_title, spread))

    def _add_words(self, chapter: Chapter) -> None:
        """A genre's rules stand in the first chapter that has it."""
        width, genres, is_booklet = self._width, _genres(chapter.items), self.imprint is None
        puzzles, large = [item.puzzle for item in self.items], is_booklet and len(genres) == 1
        sheets = {
            genre: _below(7 * MM, rule_sheet(genre, puzzles, width, self._gallery.weight, large))
            for genre in genres
            if genre not in self._rule_pages
        }
        earlier = [f"{g.title} on page {self._rule_pages[g]}" for g in genres if g not in sheets]
        drop = 0.15 * self._paper.room[1] if large and width > 150 * MM else 0
        parts = [
            _below(drop, self._heading(chapter.title, 32 if is_booklet else 20)),
            *self._prose(chapter.text, FAINT if is_booklet else INK),
            *self._prose(f"For the rules, see {listed(earlier)}." if earlier else "", FAINT),
            *sheets.values(),
        ]
        self.bookmarks.append(Bookmark(chapter.title, len(self._pages) + 1))
        for group in self._paper.packed(parts):
            self._pages.append(_Page(self._paper.body(group), chapter.title))
            for genre in (g for g, sheet in sheets.items() if any(sheet is part for part in group)):
                self._rule_pages[genre] = len(self._pages)
                self.bookmarks.append(Bookmark(heading_of(genre), len(self._pages), 1))

    def _heading(self, title: str, size: float) -> Sheet:
        width = self._width
        size = min(size, width / 12 if len(title) < 50 else width / 24)
        rule = Stroke(((0.75, 2 * MM), (width - 0.75, 2 * MM)), 1.5, sharp=True)
        words = paragraph(title, width, size, bold=True, most=8)
        return column([words, Sheet(width, 3 * MM, [Layer([rule])])], 0)

    def _prose(self, text: str, colour: Colour, size: float = _TEXT) -> Iterator[Sheet]:
        """Line by line, so that it can run over pages. A blank line ends a paragraph."""
        for block in re.split(r"\n\s*\n", text):
            for number, line in enumerate(wrapped(block, self._width, size, LONGEST_TEXT)):
                yield _below(0 if number else 0.7 * size, _line(line, self._width, size, colour))

    def _front_matter(self, imprint: Imprint) -> list[_Page]:
        paper, (width, height) = self._paper, self._paper.room
        title = [
            _below(0.22 * height, self._heading(self.title, 36)),
            _below(4 * MM, paragraph(imprint.subtitle, width, 14, FAINT)),
            _below(14 * MM, paragraph(imprint.author, width, 14)),
        ]
        notice = "\n\n".join([*imprint.copyright.splitlines(), summary(self.items)])
        backs = [paper.body(group) for group in paper.packed(self._prose(notice, INK, 8))]
        contents = [self._heading("Contents", 20), *map(self._entry, self.bookmarks)]
        return [
            _Page(paper.body([column(title, 0)]), None),
            *(_Page(_below(height - back.height, back), None) for back in backs),
            *(_Page(paper.body(group), "Contents") for group in paper.packed(contents)),
        ]

    def _entry(self, bookmark: Bookmark) -> Sheet:
        title, page, depth = bookmark
        size, colour, indent = (_TEXT - 1, FAINT, 5 * MM) if depth else (_TEXT + 1, INK, 0)
        room = self._width - indent - text_width(" 00000", size)
        words = paragraph(title, room, size, colour).indented(indent)
        y = words.height - LEADING * size / 2
        number = Layer([Text((self._width, y), str(page), size, colour, "end")])
        entry = Sheet(self._width, words.height, [*words.layers, number])
        return _below(0 if depth else 3 * MM, entry)


def summary(items: Sequence[Item]) -> str:
    if len(items) == 1:
        return "One puzzle, with exactly one answer. The answer is at the back."
    return f"{len(items)} puzzles, each with exactly one answer. The answers are at the back."


def default_title(items: Sequence[Item]) -> str:
    titles = [genre.title for genre in _genres(items)]
    return listed(titles) if len(titles) <= 2 else "Loop puzzles"


def _genres(items: Sequence[Item]) -> list[Genre[Any]]:
    return list(dict.fromkeys(genre_named(item.puzzle.genre) for item in items))


def _line(text: str, width: float, size: float, colour: Colour) -> Sheet:
    words = Text((0, LEADING * size / 2), text, size, colour, "start")
    return Sheet(width, LEADING * size, [Layer([words])])


def _below(space: float, sheet: Sheet) -> Sheet:
    return Sheet(sheet.width, sheet.height + space, sheet.at(0, space)) if sheet.height else sheet

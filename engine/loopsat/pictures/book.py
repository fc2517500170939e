"""A book's pages in order: front matter, chapters and answers. Lengths are in points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from loopsat.core.shapes import INK, Colour, Stroke, Text
from loopsat.core.words import counted, listed
from loopsat.deduction.explanation import Explanation
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named
from loopsat.pictures.gallery import ANSWERS, PUZZLES, Gallery, Item, Spread
from loopsat.pictures.lettering import text_width
from loopsat.pictures.paper import MM
from loopsat.pictures.print_limits import SMALLEST_TYPE, THINNEST_LINE
from loopsat.pictures.rule_sheet import heading_of, rule_sheet
from loopsat.pictures.sheet import FAINT, LEADING, Layer, Sheet, below, column, paragraph
from loopsat.pictures.tutorial import tutorial

_TEXT = 10
_BLANK = Sheet(0, 0)


class Chapter(NamedTuple):
    """Its `text` is Markdown. A `tutorial` is the solving path of its first puzzle."""

    title: str
    text: str = ""
    items: Sequence[Item] = ()
    per_page: int | None = None
    tutorial: Explanation | None = None


class Imprint(NamedTuple):
    """What the title page and its back say, beside the title."""

    subtitle: str = ""
    author: str = ""
    copyright: str = ""


class Edition(NamedTuple):
    """With no `imprint` it is a booklet, whose one chapter opens with a title page."""

    title: str
    imprint: Imprint | None = None
    answers: bool = True
    page_references: bool = True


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
    """`measure` is a `Typesetter`'s. Once its pages are drawn, it knows those with `small_type`."""

    def __init__(
        self,
        gallery: Gallery,
        edition: Edition,
        chapters: Sequence[Chapter],
        measure: Callable[[str, bool, bool], float],
    ) -> None:
        self._gallery, self.paper, self._width = gallery, gallery.paper, gallery.paper.room[0]
        self.edition, self._measure = edition, measure
        self.items = [item for chapter in chapters for item in chapter.items]
        self.small_type: dict[int, float] = {}
        # The contents come before the pages that they number, so those are counted twice.
        self._lay_out(chapters, [])
        if imprint := edition.imprint:
            front = self._front_matter(imprint)
            self._lay_out(chapters, front)
            self._pages[: len(front)] = self._front_matter(imprint)
            self._pages += [_Page(_BLANK, None)] * (len(self._pages) % 2)  # a leaf has two sides
        self.length = len(self._pages)

    def pages(self) -> Iterator[Sheet]:
        """Drawn one at a time, so that a long book's boards are never all in memory."""
        for number, (words, running_title, spread) in enumerate(self._pages, 1):
            layers = list(words.layers)
            if spread:
                others = self.answer_pages if spread.section is PUZZLES else self.puzzle_pages
                shown = others if self.edition.page_references else {}
                layers += self._gallery.boards(self.items, spread, shown)
            if running_title is not None and number % 2 == 0:
                running_title = self.edition.title
            page = self.paper.page(Sheet(*self.paper.room, layers), number, running_title)
            if page.smallest_type < SMALLEST_TYPE - 1e-6:
                self.small_type[number] = page.smallest_type
            yield page.thickened(THINNEST_LINE)

    def _lay_out(self, chapters: Sequence[Chapter], front: Sequence[_Page]) -> None:
        self._pages = list(front)
        self.bookmarks: list[Bookmark] = []
        self.puzzle_pages: dict[int, int] = {}
        self.answer_pages: dict[int, int] = {}
        self._rule_pages: dict[Genre[Any], int] = {}
        first, is_booklet = 0, self.edition.imprint is None
        for chapter in chapters:
            self._add_words(chapter, first)
            span = range(first + bool(chapter.tutorial), first := first + len(chapter.items))
            taken = self.paper.height if is_booklet else self._pages[-1].words.height + 10 * MM
            self._add(self._gallery.spreads(self.items, span, PUZZLES, chapter.per_page, taken))
        if self.edition.answers:
            self.bookmarks.append(Bookmark("Answers", len(self._pages) + 1))
            answers = self._gallery.spreads(self.items, range(first), ANSWERS, None, 0)
            self._add(answers, None if is_booklet else "Answers")

    def _add(self, spreads: Iterable[Spread], running_title: str | None = None) -> None:
        for spread in spreads:
            if spread.top:
                self._pages[-1] = self._pages[-1]._replace(spread=spread)
            else:
                running_title = running_title or self._pages[-1].running_title
                self._pages.append(_Page(self._gallery.header(spread), running_title, spread))
            pages = self.puzzle_pages if spread.section is PUZZLES else self.answer_pages
            pages |= dict.fromkeys(spread.items, len(self._pages))

    def _add_words(self, chapter: Chapter, first: int) -> None:
        """A genre's rules stand in the first chapter that has it. `first` is its first item."""
        width, weight, genres = self._width, self._gallery.weight, _genres(chapter.items)
        is_booklet = self.edition.imprint is None
        puzzles, large = [item.puzzle for item in self.items], is_booklet and len(genres) == 1
        sheets = {
            genre: below(7 * MM, rule_sheet(genre, puzzles, width, weight, large))
            for genre in genres
            if genre not in self._rule_pages
        }
        earlier = [f"{g.title} on page {self._rule_pages[g]}" for g in genres if g not in sheets]
        drop = 0.15 * self.paper.room[1] if large and width > 150 * MM else 0
        path = chapter.tutorial
        steps = [*tutorial(chapter.items[0], first + 1, path, width, weight)] if path else []
        parts = [
            below(drop, self._heading(chapter.title, 32 if is_booklet else 20)),
            *self._prose(chapter.text, FAINT if is_booklet else INK),
            *self._plain(f"For the rules, see {listed(earlier)}." if earlier else "", FAINT),
            *sheets.values(),
            *self._prose(_key_instructions(chapter.items), INK, _TEXT - 1),
            *steps,
        ]
        self.bookmarks.append(Bookmark(chapter.title, len(self._pages) + 1))
        for group in self.paper.packed(parts):
            self._pages.append(_Page(self.paper.body(group), chapter.title))
            here = {id(part) for part in group}
            for genre in (genre for genre, sheet in sheets.items() if id(sheet) in here):
                self._rule_pages[genre] = len(self._pages)
                self.bookmarks.append(Bookmark(heading_of(genre), len(self._pages), 1))
            if steps and id(steps[0]) in here:
                self.puzzle_pages[first] = len(self._pages)

    def _heading(self, title: str, size: float) -> Sheet:
        width = self._width
        size = max(min(size, width / 12 if len(title) < 50 else width / 24), SMALLEST_TYPE)
        rule = Stroke(((0.75, 2 * MM), (width - 0.75, 2 * MM)), 1.5, sharp=True)
        words = paragraph(title, width, size, bold=True, most=8)
        return column([words, Sheet(width, 3 * MM, [Layer([rule])])], 0)

    def _prose(self, markdown: str, colour: Colour, size: float = _TEXT) -> Iterator[Sheet]:
        from loopsat.pictures.prose import Typesetter  # which SVG must do without

        return Typesetter(self._measure, self._width, size, colour).sheets(markdown)

    def _plain(self, text: str, colour: Colour, size: float = _TEXT) -> Iterator[Sheet]:
        from loopsat.pictures.prose import literal

        return self._prose(literal(text), colour, size)

    def _front_matter(self, imprint: Imprint) -> list[_Page]:
        paper, (width, height) = self.paper, self.paper.room
        title = [
            below(0.22 * height, self._heading(self.edition.title, 36)),
            below(4 * MM, paragraph(imprint.subtitle, width, 14, FAINT)),
            below(14 * MM, paragraph(imprint.author, width, 14)),
        ]
        lines = [*imprint.copyright.splitlines(), summary(self.items, self.edition.answers)]
        backs = [
            paper.body(group) for group in paper.packed(self._plain("\n\n".join(lines), INK, 8))
        ]
        contents = [self._heading("Contents", 20), *map(self._entry, self.bookmarks)]
        return [
            _Page(paper.body([column(title, 0)]), None),
            *(_Page(below(height - back.height, back), None) for back in backs),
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
        return below(0 if depth else 3 * MM, entry)


def summary(items: Sequence[Item], answers: bool = True) -> str:
    points = sum(item.points or 0 for item in items)
    worth = f" They are worth {counted(points, 'point')} in all." * bool(points and items[1:])
    if len(items) == 1:
        return "One puzzle, with exactly one answer." + " The answer is at the back." * answers
    where = " The answers are at the back." * answers
    return f"{len(items)} puzzles, each with exactly one answer.{worth}{where}"


def default_title(items: Sequence[Item]) -> str:
    titles = [genre.title for genre in _genres(items)]
    return listed(titles) if len(titles) <= 2 else "Loop puzzles"


def _genres(items: Sequence[Item]) -> list[Genre[Any]]:
    return list(dict.fromkeys(genre_named(item.puzzle.genre) for item in items))


def _key_instructions(items: Sequence[Item]) -> str:
    texts = (f"**Key: {m.kind}.** {m.instruction(i.puzzle)}" for i in items if (m := i.marking))
    return "\n\n".join(dict.fromkeys(texts))

"""From figures and books to the bytes of a file, within each format's limits."""

from collections.abc import Iterator, Sequence
from math import floor, sqrt
from os import PathLike
from pathlib import Path
from typing import Any

from loopsat.core.errors import InputError, missing_extra, quoted
from loopsat.pictures.book import Book, Chapter, Edition, default_title, summary
from loopsat.pictures.figure import MAX_PDF_CELLS, Figure, check_amount, kind_of, picture
from loopsat.pictures.gallery import LAYOUTS, Gallery, Item
from loopsat.pictures.lettering import shortened
from loopsat.pictures.panel import LINE_WEIGHT
from loopsat.pictures.paper import MM, paper_named, step_pages
from loopsat.pictures.sheet import Sheet
from loopsat.pictures.svg import svg_document

FORMATS = ("svg", "png", "pdf")
CELL, SMALLEST_CELL, LARGEST_CELL = 40, 4, 1000  # pixels
MAX_PIXELS, MAX_PIXELS_A_SIDE = 50_000_000, 19_200  # the side is PDF's 200 inches
POINTS = 72 / 96  # in a pixel

Rendered = tuple[bytes, tuple[str, ...]]
"""A file's contents, and warnings."""


def format_for(output: Path | None, to: str | None) -> str:
    suffix = output.suffix[1:].lower() if output else "svg"
    if to is not None and to not in FORMATS:
        raise InputError(f"unknown picture format {quoted(to)}; use svg, png or pdf")
    if to is None and suffix not in FORMATS:
        raise InputError(f"{output} should end in .svg, .png or .pdf; or give the format with --to")
    if to and output and suffix in FORMATS and suffix != to:
        raise InputError(f"{output} is no name for a file of {to.upper()}")
    return to or suffix


def check_per_page(per_page: int | None) -> None:
    if per_page is not None and per_page not in LAYOUTS:
        raise InputError(f"boards a page must be one of {', '.join(map(str, LAYOUTS))}")


class Printer:
    """It refuses bad settings, and a missing extra, before any work is done."""

    def __init__(
        self,
        to: str,
        cell: float | None = None,
        line: float | None = None,
        title: str = "",
        paper: str = "a4",
        per_page: int | None = None,
        font: str | PathLike[str] | None = None,
        gutter: float | None = None,
    ) -> None:
        if isinstance(cell, str) or isinstance(line, str):
            raise InputError("give the cell and the line as numbers of pixels")
        if cell is not None and not SMALLEST_CELL <= cell <= LARGEST_CELL:
            raise InputError(
                f"a cell must be {SMALLEST_CELL} to {LARGEST_CELL} pixels, not {cell:g}"
            )
        self._weight = LINE_WEIGHT if line is None else line / (cell or CELL)
        if not 0.01 <= self._weight <= 0.4:
            least, most = (share * (cell or CELL) for share in (0.01, 0.4))
            raise InputError(f"the line must be {least:g} to {most:g} pixels at this cell size")
        check_per_page(per_page)
        self.to, self._cell, self._title = to, cell, shortened(title, 200, 1)
        pages, self.per_page = paper_named(paper)._replace(gutter=gutter), per_page
        self.gallery = Gallery(pages, cell * POINTS if cell else 12 * MM, self._weight)
        if to != "svg":
            try:
                from loopsat.pictures import pdf, prose  # noqa: F401
            except ModuleNotFoundError:
                raise missing_extra(to.upper(), "print") from None
            self._press = pdf.Press(None if font is None else Path(font))

    def booklet(self, items: Sequence[Item]) -> Rendered:
        title = self._title or default_title(items)
        chapter = Chapter(title, summary(items), items, self.per_page)
        return self.book(self.laid_out(Edition(title), [chapter], self.gallery))

    def laid_out(self, edition: Edition, chapters: Sequence[Chapter], gallery: Gallery) -> Book:
        return Book(gallery, edition, chapters, self._press.fonts.width)

    def book(self, book: Book, is_bare: bool = False) -> Rendered:
        """A bare PDF has no bookmarks, and does not say who made it."""
        title, imprint, *_ = book.edition
        about: Any = (
            ("", "", (), "")
            if is_bare
            else (title, imprint.author if imprint else "", book.bookmarks)
        )
        return self._press.pdf(book.pages(), *about), self._press.fonts.take_warnings()

    def pictures(self, figures: Sequence[Figure]) -> Rendered:
        title = self._title or ", ".join(dict.fromkeys(kind_of(f.puzzle) for f in figures))
        warnings: list[str] = []
        if self.to == "pdf":
            check_amount(figures, MAX_PDF_CELLS)
            data = self._press.pdf(self._pages(figures, title, warnings), title)
        else:
            sheet = picture(figures, self._weight, self._title)
            if self.to == "svg":
                return svg_document(sheet, self._cell or CELL, title).encode(), ()
            data = self._press.png(sheet, self._fitting_cell(sheet, warnings))
        return data, (*warnings, *self._press.fonts.take_warnings())

    def _pages(self, figures: Sequence[Figure], title: str, warnings: list[str]) -> Iterator[Sheet]:
        """Steps flow over pages of paper. Anything else gets a page of its own size."""
        for figure in figures:
            if figure.flows:
                yield from step_pages(figure, self._weight, self.gallery.paper, title)
            else:
                sheet = picture([figure], self._weight, self._title)
                yield sheet.scaled(self._fitting_cell(sheet, warnings) * POINTS)

    def _fitting_cell(self, sheet: Sheet, warnings: list[str]) -> float:
        largest = MAX_PIXELS_A_SIDE / max(sheet.width, sheet.height)
        limit = f"{MAX_PIXELS_A_SIDE:,} pixels a side"
        if self.to == "png":
            largest = min(largest, sqrt(MAX_PIXELS / (sheet.width * sheet.height)))
            limit += f" and {MAX_PIXELS:,} in all"
        wanted, largest = self._cell or CELL, floor(largest)
        if wanted <= largest:
            return wanted
        if self._cell or largest < 3 * SMALLEST_CELL:
            width, height = sheet.pixels(wanted)
            remedy = f"a cell of at most {largest}" if largest >= SMALLEST_CELL else "fewer boards"
            raise InputError(
                f"the picture would be {width}x{height} pixels, and {self.to.upper()} is limited "
                f"to {limit}: use {remedy}, or SVG"
            )
        warnings.append(f"cells were scaled down to {largest} pixels, to stay within {limit}")
        return largest

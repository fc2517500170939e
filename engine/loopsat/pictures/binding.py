"""Laying a book out until a printer would take it, and what then still stands in the way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import ceil

from loopsat.core.words import listed
from loopsat.pictures.book import Book
from loopsat.pictures.gallery import Gallery
from loopsat.pictures.paper import MM
from loopsat.pictures.print_limits import (
    FEWEST_PAGES,
    SMALLEST_TYPE,
    least_inner_margin,
    most_pages,
)

_CROWDINGS = 2 / 3, 1 / 3, 1 / 5, 1 / 10, 1 / 20


def bound(
    lay_out: Callable[[Gallery], Book], gallery: Gallery, may_widen: bool, for_kdp: bool
) -> Book:
    """The gutter grows with the pages if it `may_widen`. For KDP, a thin book is spread out."""
    book = lay_out(gallery)
    if for_kdp and book.length < FEWEST_PAGES:
        airy = (lay_out(replace(gallery, crowding=crowding)) for crowding in _CROWDINGS)
        book = next((each for each in airy if each.length >= FEWEST_PAGES), book)
    while may_widen and (lack := _lack_of_gutter(book)):
        wider = book.paper._replace(gutter=(book.paper.gutter or 0) + lack)
        book = lay_out(replace(gallery, paper=wider))
    return book


def _lack_of_gutter(book: Book) -> float:
    """In whole millimetres, with a little over for the outer half of a board's frame."""
    return max(0, ceil((least_inner_margin(book.length) + 1.5 - book.paper.inner_margin) / MM)) * MM


def obstacles(book: Book, for_kdp: bool) -> Iterator[str]:
    """Those of a book that has been drawn."""
    if pages := [*map(str, book.small_type)]:
        where = listed(pages if len(pages) <= 8 else [*pages[:7], f"{len(pages) - 7} more"])
        yield (
            f"type is under {SMALLEST_TYPE} pt, down to {min(book.small_type.values()):.1f}, on "
            f"page{'s' * (len(pages) > 1)} {where}: use larger paper or smaller boards, or leave "
            "out per_page and cell"
        )
    if lack := _lack_of_gutter(book):
        yield f"{book.length} pages need {lack / MM:.0f} mm more gutter: widen it, or leave it out"
    if for_kdp and book.length < FEWEST_PAGES:
        yield (
            f"KDP needs {FEWEST_PAGES} pages, and the book has {book.length}; fewer boards to a "
            "page would not fill them, so add puzzles or text"
        )
    if for_kdp and book.length > (most := most_pages(book.paper.width, book.paper.height)):
        yield f"KDP binds at most {most} pages of this size, and the book has {book.length}"

"""What a printer asks of a book. The figures are Amazon KDP's, for a paperback on white paper.

Lengths are in points.
"""

INCH = 72
THINNEST_LINE, SMALLEST_TYPE = 0.75, 7
FEWEST_PAGES = 24

_INNER_MARGINS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}  # inches, up to so many pages
_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.69)


def least_inner_margin(pages: int) -> float:
    return INCH * next((inches for most, inches in _INNER_MARGINS.items() if pages <= most), 0.875)


def most_pages(width: float, height: float) -> int:
    """Wide books hold fewer."""
    inches = round(width / INCH, 2)
    if inches >= 8.5:
        return 590
    return 828 if inches < 8.25 else 780 if height > 11 * INCH else 800


def trim_problem(width: float, height: float) -> str | None:
    sides = zip((width, height), (_WIDTHS, _HEIGHTS))
    if all(least <= round(side / INCH, 2) <= most for side, (least, most) in sides):
        return None
    return "KDP prints pages {:g} to {:g} inches wide, and {:g} to {:g} high".format(
        *_WIDTHS, *_HEIGHTS
    )

"""The boards and words that show one puzzle or result, and how they are laid out."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.core.words import credit
from loopsat.deduction.steps import chain_lines
from loopsat.modelling import terrain
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named, in_usual_form
from loopsat.pictures.panel import Panel, labels, overhang, panel_shapes, with_arrows
from loopsat.pictures.sheet import FAINT, Layer, Sheet, column, paragraph, rows
from loopsat.pictures.step_shapes import CHAIN

MAX_CELLS, MAX_PDF_CELLS = 400_000, 4_000_000
"""In all the boards of one picture, and of one PDF that is not a book."""

MARGIN = 0.5
_MOST_LINKS = 12
_LABEL_ROOM = 0.8
_NARROWEST_TEXT = 7
_REGIONS = "Thick lines are walls, which divide the board into regions."
_DOT_KEY = "The dots are numbered. A cell is named after the dot at its top left."


class Figure(NamedTuple):
    """`numbered` asks for row and column numbers, as its words name places.

    A figure that `flows` may run over several pages.
    """

    puzzle: Puzzle[Any]
    panels: Sequence[Panel]
    notes: Sequence[str] = ()
    numbered: bool = False
    flows: bool = False
    heading: str = ""
    names_cells: bool = False
    """Whether its words name only cells, even where the line runs along grid lines."""


def kind_of(puzzle: Puzzle[Any]) -> str:
    genre = genre_named((puzzle := in_usual_form(puzzle)).genre)
    size = f"{genre.title} {puzzle.width}\u00d7{puzzle.height}"
    return ", ".join([size, *(genre.flags[letter] for letter in sorted(puzzle.flags))])


def rules_that_apply(
    genre: Genre[Any], puzzles: Sequence[Puzzle[Any]], flags: Iterable[str] = ()
) -> list[str]:
    """The rule sheet, without any rule that is named after a clue which never appears."""
    clues = {clue for puzzle in puzzles for clue in puzzle.clues.values()}
    of_boards = {
        text: None for puzzle in puzzles for text in terrain.rules_in_force(puzzle).values()
    }
    idle = {text for name, text in genre.rules.items() if genre.is_clue(name) and name not in clues}
    line, *rules = (text for text in genre.rules_in_force(flags).values() if text not in idle)
    return [line, *[_REGIONS] * bool(genre.layout), *rules, *of_boards]


def check_amount(figures: Sequence[Figure], most: int = MAX_CELLS) -> None:
    cells = sum(len(f.panels) * f.puzzle.width * f.puzzle.height for f in figures)
    if cells > most:
        raise too_many_cells(sum(len(figure.panels) for figure in figures), cells)


def too_many_cells(boards: int, cells: int) -> InputError:
    return InputError(
        f"these {boards:,} boards have {cells:,} cells, and the limit is {MAX_CELLS:,}, or "
        f"{MAX_PDF_CELLS:,} in a PDF: draw fewer puzzles, or choose a range with --steps"
    )


def picture(figures: Sequence[Figure], weight: float, title: str = "") -> Sheet:
    """One figure has its boards side by side. Several go across, each with its boards below."""
    check_amount(figures)
    size = max(map(_text_size, figures))
    inset = any(figure.numbered for figure in figures)
    blocks = []
    for figure in figures:
        across = _across(len(figure.panels)) if len(figures) == 1 else 1
        blocks.append(column(strips(figure, weight, across, size, inset), size))
    body = column(rows(blocks, _across(len(blocks)), 4 * size), 3 * size)
    heading = paragraph(title, max(body.width, _NARROWEST_TEXT), 1.5 * size, bold=True, most=3)
    return column([heading, body], size).padded(MARGIN)


def strips(
    figure: Figure, weight: float, across: int, size: float = 0, inset: bool = False
) -> Iterator[Sheet]:
    """A figure from top to bottom, in the pieces that a page break may come between. Each is
    drawn only when asked for, so that the shapes of many pages are never all in memory.

    `inset` leaves room for numbers that it does not have, to line up with a figure that has them.
    """
    indent = _LABEL_ROOM * (inset or figure.numbered)
    size = size or _text_size(figure)
    panels = (_captioned(panel, figure, indent, weight, size) for panel in figure.panels)
    boards = rows(panels, across, 3 * size)
    first = next(boards)
    width = max(first.width - indent, _NARROWEST_TEXT)
    heading = [
        paragraph(figure.heading, width, 1.25 * size, bold=True, most=2),
        paragraph(credit(figure.puzzle), width, size, FAINT, most=3),
    ]
    notes = [paragraph(note, width, size) for note in figure.notes]
    on_grid_lines = genre_named(figure.puzzle.genre).line.on_grid_lines
    if figure.numbered and on_grid_lines and not figure.names_cells:
        notes.append(paragraph(_DOT_KEY, width, size, FAINT))
    yield column([column(heading, 0).indented(indent), first], size)
    for part in boards:
        yield column([Sheet(0, (1 if indent else 3) * size), part], 0)
    yield column(notes, size / 3).indented(indent)


def _captioned(panel: Panel, figure: Figure, room: float, weight: float, size: float) -> Sheet:
    puzzle = panel.puzzle
    shapes = panel_shapes(panel, weight) + (
        labels(puzzle, figure.names_cells) if figure.numbered else []
    )
    edge = overhang(puzzle)
    size_in_all = puzzle.width + room + 2 * edge, puzzle.height + room + 2 * edge
    inset = room + edge
    board = with_arrows(Sheet(*size_in_all, [Layer(shapes, inset, inset)]), inset, panel)
    if not panel.caption:
        return board
    width = max(puzzle.width, _NARROWEST_TEXT)
    texts = [paragraph(panel.caption, width, size, most=40)]
    links = list(chain_lines(panel.step)) if panel.step else []
    if len(links) <= _MOST_LINKS:  # a longer chain is only drawn
        texts += [paragraph(link, width, 0.9 * size, CHAIN, most=6) for link in links]
    return column([board, column(texts, size / 4).indented(room)], size)


def _text_size(figure: Figure) -> float:
    """Words grow with the board, since a large board is seen from further away."""
    return max(0.36, figure.puzzle.width / 32)


def _across(count: int) -> int:
    return count if count <= 3 else min(ceil(sqrt(count)), 4)

"""Lines of text as a rectangle of cells, however they were typed or saved."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import MAX_SIDE, check_size
from loopsat.formats.grid.rows import (
    BLANKS,
    DELIMITERS,
    LONGEST_ROW,
    LONGEST_TOKEN,
    OUTSIDE_LIMITS,
    is_common_clue,
    is_gap,
    rough_cells,
    stated_size,
)

_MARKDOWN_RULE = re.compile(r"(?=.*\|)[|:\s]*(?:-{3}-*+[|:\s]*+)+")


class Table(NamedTuple):
    """A rectangle of cells, in which `tokens` has those that are not blank.

    It `has_open_edges` if its blanks are empty cells and it has no size line, so that nothing shows
    where the board ends.
    """

    width: int
    height: int
    tokens: dict[Position, str]
    has_open_edges: bool = False


def read_table(lines: Sequence[str], is_token: Callable[[str], bool] = lambda _: False) -> Table:
    """The table in some rows, which may stand under a size line.

    A row with no separator has a character to a cell, except where `is_token` knows a longer token.
    """
    lines = _without_markdown(lines)
    filled = [line for line in lines if not is_gap(line)]
    if len(filled) > 5 * MAX_SIDE or any(len(line) > LONGEST_ROW for line in filled):
        raise InputError(OUTSIDE_LIMITS)
    start = next((i for i, line in enumerate(filled) if any(rough_cells(line))), len(filled))
    if start + 1 < len(filled) and (size := stated_size(filled[start])):
        try:
            rows = _split(filled[start + 1 :], is_token, one_wide=size[1] == 1)
            margin = next(i for i, cell in enumerate(rough_cells(filled[start])) if cell)
            rows = rows if any(any(row[:margin]) for row in rows) else [r[margin:] for r in rows]
            return _sized(rows, *size)
        except InputError:
            if not _could_be_a_row(filled[start], filled[start + 1]):
                raise
    rows = _without_margins(_split(filled, is_token))
    if _marks_blanks(rows) and all(map(all, _trimmed(rows))):
        rows = _trimmed(rows)
    table = _rectangle(rows)
    if doubt := _gap_doubt(lines, table) or _title_doubt(rows[0], table):
        raise InputError(f"{doubt}; put a size line (rows, then columns) right above each grid")
    return table._replace(has_open_edges=any("" in row for row in rows))


def _without_markdown(lines: Sequence[str]) -> Sequence[str]:
    """A Markdown table as plain rows. Its header is dropped if that is empty or just A, B, C."""
    rule = next((index for index, line in enumerate(lines) if _MARKDOWN_RULE.fullmatch(line)), 0)
    if not rule:
        return lines
    table = filter(str.strip, [lines[rule - 1], *lines[rule + 1 :]])
    rows = [
        [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]
        for line in table
    ]
    header = rows[0]
    if header == [
        "",
        *map(str, range(1, len(header))),
    ]:  # `_without_margins` deals with a numbering
        return [*map("|".join, rows)]
    if not any(header) and len(rows) == len(header):
        raise InputError(
            "the table's empty header could be a row: write - in it, or A, B and so on"
        )
    if "".join(header) in ("", ascii_uppercase[: len(header)]):
        del rows[0]
    return [*lines[: rule - 1], *("|".join(cell or "-" for cell in row) for row in rows)]


def _without_margins(rows: list[list[str]]) -> list[list[str]]:
    """The rows without a title's underline, or a spreadsheet's numbering of rows and columns."""
    if len(rows) < 3 or not all(rows):
        return rows
    top, *rest = rows
    marks_below = BLANKS.intersection(cell for row in rest for cell in row)
    if (
        len(set(top)) == 1
        and top[0] in BLANKS - {"."}
        and marks_below
        and top[0] not in marks_below
    ):
        return rest
    edges = top[1:], [row[0] for row in rest]
    if top[0] or not all(edge == [str(n + 1) for n in range(len(edge))] for edge in edges):
        return rows
    if is_common_clue(str(max(map(len, edges)))):
        raise InputError(
            "the first row and column could be clues or a numbering; remove the numbering, or "
            "add a size line"
        )
    return [row[1:] for row in rest]


def _title_doubt(top: list[str], table: Table) -> str:
    """A doubt if the first row looks like a title, and the board would be square without it."""
    text = "".join(top)
    is_word = text.isalpha() and len(text) == len(top) > 2
    is_label = "" in top and text == top[0] != ""
    if table.height == table.width + 1 and (is_word or is_label):
        return f"{text!r} could be a title or the first row"
    return ""


def _could_be_a_row(line: str, below: str) -> bool:
    cells = rough_cells(line)
    return len(cells) == len(rough_cells(below)) and all(map(is_common_clue, filter(None, cells)))


def _gap_doubt(lines: Sequence[str], table: Table) -> str:
    """A doubt if blank lines among the rows could be more than spacing."""
    runs = [len(list(run)) for is_blank, run in groupby(lines, is_gap) if not is_blank]
    if len(runs) < 2 or max(runs) == 1:  # there is no blank line, or one after every row
        return ""
    would_be_square = table.height + len(runs) - 1 == table.width
    could_be_two_grids = sum(length > 1 for length in runs) > 1
    if would_be_square or could_be_two_grids:
        return f"the blank line after row {runs[0]} could be an empty row, or part two grids"
    return ""


def _split(
    lines: Sequence[str], is_token: Callable[[str], bool], one_wide: bool = False
) -> list[list[str]]:
    uses = {d: sum(d in line for line in lines) for d in DELIMITERS}
    delimiter = max(uses, key=uses.__getitem__)
    if not uses[delimiter] or (delimiter == "\t" and any(map(_has_spaced_cells, lines))):
        rows = [line.replace('"', " ").split() for line in lines if line.strip()]
        if all(len(row) == 1 for row in rows) and not one_wide:
            return [_run_together(row[0], is_token) for row in rows]
        return rows
    try:
        rows = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
    except csv.Error as error:
        raise InputError(f"the grid cannot be split into cells: {error}") from None
    if not any(cell.strip() for row in rows for cell in row[1:]) and any(
        _has_spaced_cells(row[0]) and len(row[0].split()) > 2 for row in rows
    ):  # a typed grid, pasted into the first column of a spreadsheet
        return [row[0].split() for row in rows if row[0].strip()]
    return [[_tidy(cell) for cell in row] for row in rows]


def _has_spaced_cells(line: str) -> bool:
    return re.search(r"\S +\S", line) is not None


def _tidy(cell: str) -> str:
    """Spreadsheets guard text with an apostrophe, and may give whole numbers decimals."""
    cell = re.sub(r"(?<=[0-9])[.,]0+$", "", cell.strip(" \t\"'"))
    return re.sub(r"^(\d+) (\D)$|^(\D) (\d+)$", r"\1\2\3\4", cell)  # "2 >" is "2>"


def _run_together(text: str, is_token: Callable[[str], bool]) -> list[str]:
    """The cells of a row that has no separators. The longest token that fits is taken."""
    cells: list[str] = []
    at = 0
    while at < len(text) and len(cells) <= MAX_SIDE:
        longer = () if text[at] in BLANKS else range(LONGEST_TOKEN, 1, -1)
        cells.append(next(filter(is_token, (text[at : at + n] for n in longer)), text[at]))
        at += len(cells[-1])
    return cells


def _marks_blanks(rows: list[list[str]]) -> bool:
    return any(cell in BLANKS for row in rows for cell in row)


def _trimmed(rows: list[list[str]]) -> list[list[str]]:
    """The rows without empty rows, or empty columns at the sides.

    This is for grids whose blanks have a mark such as -, where empty cells are only spacing.
    """
    rows = [row for row in rows if any(row)]
    used = [column for row in rows for column, cell in enumerate(row) if cell]
    first, last = min(used), max(used)
    return [row[first : last + 1] for row in rows]


def _sized(rows: list[list[str]], height: int, width: int) -> Table:
    check_size(width, height)
    if _marks_blanks(rows) and len(_trimmed(rows)) >= min(height, width):
        trimmed = _trimmed(rows)
        if {len(trimmed), max(map(len, trimmed))} == {height, width} or len(rows) != height:
            rows = trimmed
    if height != width == len(rows) and all(len(row) == height for row in rows):
        return _table(rows, height)  # the size line has them the other way round
    while len(rows) > height and not any(rows[-1]):
        rows.pop()
    if _may_be_ragged(rows):
        rows += [[""]] * (height - len(rows))
    if len(rows) != height:
        raise InputError(f"the size line says {height} rows, but the grid has {len(rows)}")
    return _table([row if any(row[width:]) else row[:width] for row in rows], width)


def _rectangle(rows: list[list[str]]) -> Table:
    if not rows:
        raise InputError("the grid has no rows")
    lengths = [len(row) for row in rows]
    width = max(lengths) if _may_be_ragged(rows) else max(lengths, key=lengths.count)
    return _table(rows, width)


def _may_be_ragged(rows: list[list[str]]) -> bool:
    """Spreadsheets may leave out the empty cells at the end of a row, and empty last rows."""
    return any("" in row for row in rows) and not _marks_blanks(rows)


def _table(rows: list[list[str]], width: int) -> Table:
    check_size(width, len(rows))
    ragged = _may_be_ragged(rows)
    for number, row in enumerate(rows, 1):
        if len(row) > width or (len(row) < width and not ragged):
            raise InputError(f"row {number} of the grid has {len(row)} cells, not {width}")
    tokens = {
        (r, c): cell
        for r, row in enumerate(rows)
        for c, cell in enumerate(row)
        if cell and cell not in BLANKS
    }
    return Table(width, len(rows), tokens)

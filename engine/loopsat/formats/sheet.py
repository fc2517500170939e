"""Spreadsheets with a puzzle in each row. A column's role is told from its name, if it has one.

A row is "masked" once `one_liners` has put a MASK in place of each of its links.
"""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, NamedTuple
from unicodedata import normalize

from loopsat.formats.format import Lines, Piece, pieces_in_line
from loopsat.formats.grid.blocks import blocks
from loopsat.formats.grid.puzzle import cut_grids
from loopsat.formats.grid.rows import DELIMITERS, as_rows, is_comment, is_prose, rough_cells
from loopsat.formats.registry import MASK, begins_puzzle, document_at, one_liners
from loopsat.modelling.registry import genre_called

Warn = Callable[[int, str], None]
"""A function that takes the number of a line, and a warning about it."""

FORMULA_STARTS = ("=", "+", "-", "@")
MOST_LINES_ABOVE = 30  # above the first puzzle
MOST_LINES_IN_A_ROW = 1000
# A line that starts with # or //, unless that is a row's first cell, as in "#1,..." or "#,...".
COMMENT = re.compile(rf"\s*(?:#(?![0-9])|//(?!\w+\.\w))(?! *+[0-9]++ *+[{DELIMITERS}]|[,;|])")

# A column's name has a word for its role, and otherwise only filler. The first role wins.
_ROLES = {
    "title": "title titel titre título titolo タイトル 題名",
    "author": "author authors setter by creator constructor designer submitter autor auteur autore "
    "作者",
    "surname": "surname",
    "handle": "handle username discord",
    "genre": "genre type",
    "link": "link links url urls penpa puzz pzv リンク",
    "name": "name",
    "id": "id",
    "level": "level",
    "puzzle": "puzzle grid board",
}
_FILLER = """name puzzle your the of to s or set made created submitted what is please paste enter
here handle username discord"""
_ASIDE = re.compile(r"\([^)]*\)?")
_ADDRESS = re.compile(r"://|^www\.|\w\.[a-z]{2,9}/|[a-z]/\d\w*/")
_SIZE_OR_DATE = re.compile(r"(?i)\d\s*(?:x|T|[ap]m)|\d:\d\d.*|^(?:\d\d?\W\w+|\w+ \d\d?,)\W\d{4}")


class Header(NamedTuple):
    """`roles` has a key of `_ROLES`, or "", for each column. With no header row it is empty."""

    delimiter: str
    roles: list[str]


def plain_text(cell: str) -> str:
    """A cell's text without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip().startswith(FORMULA_STARTS) else cell


def header_ahead(lines: Lines, warn: Warn) -> Header | None:
    """The header of the sheet that begins here, or None if no sheet does.

    The header's line is taken from the stream, with any titles and notes above it.
    """
    above = list(islice(lines.until(lambda line: not _is_preamble(line)), MOST_LINES_ABOVE))
    below = list(islice(lines.until(), 1))
    first_row = one_liners(below[0][1])[1] if below else ""
    headers = [(_header(line, first_row), index) for index, (_, line) in enumerate(above, 1)]
    ranked = [(len(set(header.roles)), index, header) for header, index in headers if header]
    _, taken, header = max(ranked, default=(0, 0, None))
    if header is None and (found := _puzzle_column(first_row)):
        header, above = Header(found[0], []), [each for each in above if _is_entry(each[1])]
    for number, line in above[: taken - 1 if header and any(header.roles) else taken]:
        if _is_entry(line):
            warn(number, "skipped this row, which is a heading or has no puzzle")
    lines.put_back(*above[taken:], *below)
    return header


def cut_sheet(lines: Lines, header: Header, warn: Warn) -> Iterator[Piece]:
    """The rows below a header and any grids among them, as far as a document or another sheet."""

    def ends(line: str) -> bool:
        found, masked = one_liners(line)
        if document_at(line):
            return True
        if found:  # a row with another delimiter begins another sheet
            return header.delimiter not in line and _puzzle_column(masked) is not None
        return _header(line, "") is not None

    first = [] if header.roles else [lines.take()]
    for is_loose, run in groupby(chain(first, lines.until(ends)), lambda row: _is_loose(row[1])):
        loose = list(run) if is_loose else []
        grids = (map(rough_cells, block.rows) for block in blocks(loose) if block.is_grid)
        # Rows that fill just one column are no grid, but unused rows that were numbered in advance.
        if any(len({i for row in grid for i, c in enumerate(row) if c}) > 1 for grid in grids):
            yield from cut_grids(Lines(loose, begins_puzzle))
            continue
        for number, line in (row for row in loose or run if not _is_empty(row[1])):
            yield from _row_pieces(number, _whole_row(line, lines, header.delimiter), header, warn)


def _row_pieces(number: int, row: str, header: Header, warn: Warn) -> Iterator[Piece]:
    found, masked = one_liners(row)
    cells = _cells(masked, header.delimiter)
    labelled = list(zip([*header.roles, *[""] * len(cells)], cells))
    # Where the row reaches a column of puzzles, no other column holds its puzzle.
    named = [role for role in ("link", "puzzle") if role in header.roles[: len(cells)]]
    columns = [role for role, cell in labelled for _ in range(cell.count(MASK))]
    chosen = [each for each, role in zip(found, columns) if role in named or not named]
    texts = {role: _shown(cell) for role, cell in reversed(labelled) if _shown(cell)}
    if named and not chosen:  # the column may hold a grid or a file
        text = texts.pop(named[-1] if "\n" in texts.get(named[-1], "") else named[0], "")
    else:
        text = next(filter(_ADDRESS.search, cells), "")
    fields = _fields_by_role(texts, header.roles) if any(header.roles) else _guessed_fields(cells)
    if others := tuple(each[0] for each in found if each not in chosen):
        fields["others"] = others
    if chosen:
        yield from (piece._replace(entry_fields=fields) for piece in pieces_in_line(number, chosen))
    elif text and (len(cells) > 1 or "\n" in text or _ADDRESS.search(text)):
        yield Piece(number, text, entry_fields=fields)
    elif found or sum(map(bool, cells)) > 1:
        yield Piece(number, problem="this row has no puzzle", entry_fields=fields)
    elif not (header.roles and "".join(cells).isdigit()):
        warn(number, "skipped this row, which has no puzzle")


def _fields_by_role(texts: dict[str, str], roles: Sequence[str]) -> dict[str, Any]:
    """The fields of an `Entry`, from the text of each role's cell.

    A column called "puzzle" or "name" gives the title if no column is called that. A "name" that is
    not the title gives the author, if no column is called that.
    """
    title = next((role for role in ("title", "puzzle", "name") if role in texts), "title")
    name = "name" if "author" not in roles and title != "name" else "author"
    author = " ".join(texts[role] for role in (name, "surname") if role in texts)
    fields = {"title": texts.get(title), "author": author or texts.get("handle")}
    fields |= {key: texts.get(key) for key in ("id", "level")}
    stated = texts.get("genre", "")
    if stated and (genre := genre_called(stated)):
        fields["genre"] = genre.name
    elif re.fullmatch(r"\S+\+\S+", stated):  # a mistyped variant, to be refused when it is read
        fields["genre"] = stated
    else:
        fields["kind"] = stated
    return {key: _tidied(text) for key, text in fields.items() if text}


def _guessed_fields(cells: Sequence[str]) -> dict[str, Any]:
    """With no header to go by, the first words are the title and the next the author."""
    words = (
        _tidied(cell)
        for cell in map(_shown, cells)
        if re.search(r"[^\W\d_]", _SIZE_OR_DATE.sub("", cell[:200]))
        and not (_ADDRESS.search(cell) or re.search(r"\w@\w", cell) or genre_called(cell))
    )
    return dict(zip(("title", "author"), words))


def _shown(cell: str) -> str:
    """A masked cell's text. A cell with a link has none, unless the link is named: [Reed](...)."""
    label = cell[1:].rpartition("](")[0] if MASK in cell and cell[0] == "[" else cell
    return "" if re.search(f"(?i){MASK}|^(play|solve|open|link|here|click here)$", label) else label


def _tidied(cell: str) -> str:
    return " ".join(normalize("NFC", plain_text(cell)).split())


def _header(line: str, first_row: str) -> Header | None:
    """The line as a header, if it is one. `first_row` is the masked row that would come under it.

    If that row shows no column of puzzles, the line must name such a column itself.
    """
    delimiter, column = _puzzle_column(first_row) or (max(DELIMITERS, key=line.count), None)
    cells = _cells(line, delimiter)
    roles = [*map(_role, cells)]
    if column is not None and any(cells[column : column + 1]):
        is_header = roles[column] in ("link", "puzzle") or _is_entry(line)
    else:
        is_plain = len(set(roles) - {""}) > 1 or (column is None and MASK in first_row)
        is_header = ("link" in roles or "puzzle" in roles) and is_plain and not _is_empty(line)
    unknown = " ".join(_ASIDE.sub("", cell) for cell, role in zip(cells, roles) if not role)
    return Header(delimiter, roles) if is_header and not _ADDRESS.search(unknown) else None


def _role(name: str) -> str:
    name = _ASIDE.sub(" ", name.lower()[:100]).replace("_", " ").replace("last name", "surname")
    name = re.sub(r"puzzle name|name of \w* ?puzzle", "title", name)
    name = re.sub("(?:your|full|first) name", "author", name)
    words = set(re.findall(r"\w+", name))
    for role, names in _ROLES.items():
        if not words.isdisjoint(names.split()) and words <= {*_FILLER.split(), *names.split()}:
            return role
    return ""


def _is_entry(line: str) -> bool:
    """Whether a line is more than a title, and may have been meant to hold a puzzle."""
    has_cells = _filled(line, max(DELIMITERS, key=line.count)) > 1
    return (has_cells or bool(_ADDRESS.search(line))) and not _is_empty(line)


def _is_loose(line: str) -> bool:
    """Whether a line could belong to a text grid: a row with no words, or a title above one."""
    if begins_puzzle(line) or leaves_cell_open(line):
        return False
    return not (_is_entry(line) and re.search(r"[^\W\d_]{3}|\w{5}", " ".join(as_rows(line))))


def _is_preamble(line: str) -> bool:
    """Whether a line could stand above a sheet's first puzzle, and is no row of a text grid."""
    if begins_puzzle(line):
        return False
    return (
        _is_empty(line) or is_prose(line.lstrip(DELIMITERS)) or any(map(_role, rough_cells(line)))
    )


def _is_empty(line: str) -> bool:
    """A comment counts as empty, and so does the rule under a Markdown header."""
    if is_comment(line) and (COMMENT.match(line) or not re.search(f"[{DELIMITERS}]", line)):
        return not begins_puzzle(line)
    return re.fullmatch(rf'(?:[\s"{DELIMITERS}]|:?-{{3}}-*+:?)*', line[:9999]) is not None


def _puzzle_column(masked: str) -> tuple[str, int] | None:
    """The delimiter that gives a puzzle a cell of its own, and that cell's column."""
    for delimiter in (d for d in DELIMITERS if d in masked):
        for column, cell in enumerate(_cells(masked, delimiter)):
            if MASK in cell and not re.search(rf"[\s{DELIMITERS}]", cell.rpartition("](")[2]):
                has_more = _shown(cell) or _filled(masked, delimiter) > masked.count(MASK)
                return (delimiter, column) if has_more else None
    return None


def _filled(row: str, delimiter: str) -> int:
    return sum(map(bool, _cells(row, delimiter)))


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a cell past the module's limit of 128 kB
        cells = row.split(delimiter)
    return [cell.strip() for cell in cells]


def leaves_cell_open(line: str, delimiters: str = DELIMITERS) -> bool:
    """Whether a line ends inside a quoted cell. A quote opens a cell only at its start."""
    opening = rf'(?:^|[{delimiters}]) *+"(?>(?:[^"]++|"")*)("?)'
    return '"' in line and "" in re.findall(opening, line)


def _whole_row(line: str, lines: Lines, delimiter: str) -> str:
    """A line, and those that follow as far as the end of a quoted cell with line breaks in it."""
    if not leaves_cell_open(line, delimiter):
        return line
    taken = []
    for number, more in islice(lines.until(), MOST_LINES_IN_A_ROW):
        taken.append((number, more))
        if not re.match(rf'(?>(?:[^"]++|"")*)(?:$|" *(?:$|[{delimiter}]))', more):
            break  # a quote in the middle of a cell closes nothing
        if not leaves_cell_open(f'"{more}', delimiter):
            return "\n".join([line, *(more for _, more in taken)])
    lines.put_back(*taken)  # the quote was a stray one
    return line.replace('"', "")

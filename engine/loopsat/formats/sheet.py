"""Spreadsheets with a puzzle in each row. Their columns are known by their names, if at all."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from loopsat.formats.format import Lines, Piece
from loopsat.formats.grid.rows import DELIMITERS, is_comment, is_prose, rough_cells
from loopsat.formats.registry import MASK, begins_puzzle, document_at, one_liners
from loopsat.modelling.registry import genre_called

Warn = Callable[[int, str], None]
"""It is given the number of a line, and a warning."""

FORMULA_STARTS = ("=", "+", "-", "@")
MOST_LINES_ABOVE = 30  # above the first puzzle
MOST_LINES_IN_A_ROW = 1000

# A column's name has a word for its role, and otherwise only filler. The first role wins.
_ROLES = {
    "title": "title titel titre título titolo タイトル 題名",
    "author": "author setter by creator constructor submitter autor auteur autore 作者",
    "genre": "genre type",
    "link": "link url penpa puzz pzv リンク",
    "name": "name",
    "id": "id",
    "level": "level",
    "puzzle": "puzzle grid board",
}
_FILLER = frozenset(
    ["name", "puzzle", "your", "the", "of", "to", "s", "or", "set", "made", "created", "submitted"]
)
_ADDRESS = re.compile(r"://|^www\.|\w@\w")


class Header(NamedTuple):
    delimiter: str
    roles: list[str]


def plain_text(cell: str) -> str:
    """A cell's text without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip().startswith(FORMULA_STARTS) else cell


def is_row(line: str) -> bool:
    """Whether a line has a puzzle in a cell of its own, and something else in another."""
    return _layout(one_liners(line)[1]) is not None


def header_ahead(lines: Lines) -> Header | None:
    """The header of a sheet that begins here. It is taken, with any titles and notes above it.

    A sheet with no header gets one that names no column.
    """
    above = list(islice(lines.until(lambda line: not _is_preamble(line)), MOST_LINES_ABOVE))
    below = list(islice(lines.until(), 1))
    first_row = one_liners(below[0][1])[1] if below else ""
    headers = [(_header(line, first_row), index) for index, (_, line) in enumerate(above, 1)]
    ranked = [(len(set(header.roles)), index, header) for header, index in headers if header]
    _, taken, header = max(ranked, default=(0, 0, None))
    if header is None and (layout := _layout(first_row)):
        header = Header(layout[0], [])
        above = [(n, line) for n, line in above if _filled(line, layout[0]) > 1 or "://" in line]
    lines.put_back(*above[taken:], *below)
    return header


def cut_sheet(lines: Lines, header: Header, warn: Warn) -> Iterator[Piece]:
    """The rows below a header, as far as a line that is no row of this sheet."""

    def ends(line: str) -> bool:
        if one_liners(line)[0]:
            return bool(document_at(line)) or (header.delimiter not in line and is_row(line))
        if document_at(line) or _header(line, ""):
            return True
        return not (header.delimiter in line or _is_empty(line) or _ADDRESS.search(line))

    first = [] if header.roles else [lines.take()]
    for number, line in chain(first, lines.until(ends)):
        if not _is_empty(line):
            yield from _row_pieces(number, _whole_row(line, lines), header, warn)


def _row_pieces(number: int, row: str, header: Header, warn: Warn) -> Iterator[Piece]:
    found, masked = one_liners(row)
    cells = _cells(masked, header.delimiter)
    labelled = list(zip([*header.roles, *[""] * len(cells)], cells))
    columns = [role for role, cell in labelled for _ in range(cell.count(MASK))]
    chosen = [each for each, role in zip(found, columns) if role in ("link", "puzzle")] or found
    if len(chosen) < len(found):
        warn(number, "skipped a second puzzle, which is not in the column of puzzles")
    texts = {role: cell for role, cell in reversed(labelled) if cell and MASK not in cell}
    # With no link in it, the column of puzzles may hold a grid or a file.
    text = "" if found else texts.pop("link" if "link" in header.roles else "puzzle", "")
    text = text or next((cell for cell in cells if "://" in cell), "")
    about = _labelled(texts, header.roles) if any(header.roles) else _unlabelled(cells)
    for part, (link, format) in enumerate(chosen, len(chosen) > 1):
        yield Piece(number, link, format, part=part, about=about)
    if chosen:
        return
    if text:
        yield Piece(number, text, about=about)
    elif sum(map(bool, cells)) > 1:
        yield Piece(number, problem="this row has no puzzle", about=about)
    elif not "".join(cells).isdigit():
        warn(number, "skipped this row, which has no puzzle")


def _labelled(texts: dict[str, str], roles: Sequence[str]) -> dict[str, str]:
    """A column called "name" or "puzzle" holds whichever of title and author has no other."""
    title = next((role for role in ("title", "puzzle", "name") if role in texts), "title")
    author = "name" if "author" not in roles and title != "name" else "author"
    genre = genre_called(texts["genre"]) if "genre" in texts else None
    about = {"title": title, "author": author, "id": "id", "level": "level"}
    about = {key: _tidied(texts[role]) for key, role in about.items() if role in texts}
    return about | ({"genre": genre.name} if genre else {})


def _unlabelled(cells: Sequence[str]) -> dict[str, str]:
    """With no header to go by, the first words are the title and the next the author."""
    words = (
        _tidied(cell)
        for cell in cells
        if re.search(r"[^\W\d_]", re.sub(r"(?i)\d\s*(?:x|T|Z|[ap]m)", "", cell))  # no size or date
        and not (MASK in cell or _ADDRESS.search(cell) or genre_called(cell))
    )
    return dict(zip(("title", "author"), words))


def _tidied(cell: str) -> str:
    return " ".join(normalize("NFC", plain_text(cell)).split())


def _header(line: str, first_row: str) -> Header | None:
    """`first_row` is masked. Unless it has a puzzle, only the plainest names make a header."""
    delimiter, column = _layout(first_row) or (max(DELIMITERS, key=line.count), None)
    cells = _cells(line, delimiter)
    roles = [*map(_role, cells)]
    has_puzzles = "link" in roles or "puzzle" in roles
    if column is None:
        is_header = has_puzzles and (MASK in first_row or len(set(roles) - {""}) > 1)
    else:
        above = "".join(cells[column : column + 1])
        is_header = has_puzzles or (_filled(line, delimiter) > 1 and bool(above))
    return Header(delimiter, roles) if is_header and not _ADDRESS.search(line) else None


def _role(name: str) -> str:
    name = re.sub(r"\(.*\)|_", " ", name.lower()[:100])
    name = name.replace("your name", "author").replace("puzzle name", "title")
    words = set(re.findall(r"\w+", name))
    for role, names in _ROLES.items():
        if not words.isdisjoint(names.split()) and words <= _FILLER.union(names.split()):
            return role
    return ""


def _is_preamble(line: str) -> bool:
    """Whether it could stand above a sheet's first puzzle, as no row of a grid could."""
    if begins_puzzle(line):
        return False
    return (
        _is_empty(line) or is_prose(line.lstrip(DELIMITERS)) or any(map(_role, rough_cells(line)))
    )


def _is_empty(line: str) -> bool:
    """A comment counts as empty, and so does the rule under a Markdown header."""
    is_note = is_comment(line) and not (re.search(f"[{DELIMITERS}]", line) or begins_puzzle(line))
    return (
        is_note or re.fullmatch(rf'(?:[\s"{DELIMITERS}]|:?-{{3}}-*+:?)*', line[:9999]) is not None
    )


def _layout(masked: str) -> tuple[str, int] | None:
    """The delimiter that gives a puzzle a cell of its own, and that cell's column."""
    for delimiter in filter(masked.__contains__, DELIMITERS):
        for column, cell in enumerate(_cells(masked, delimiter)):
            if MASK in cell and not re.search(rf"[\s{DELIMITERS}]", cell):
                return (
                    (delimiter, column) if _filled(masked, delimiter) > masked.count(MASK) else None
                )
    return None


def _filled(row: str, delimiter: str) -> int:
    return sum(map(bool, _cells(row, delimiter)))


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a cell past the module's limit of 128 kB
        cells = row.split(delimiter)
    return [cell.strip() for cell in cells]


def _whole_row(line: str, lines: Lines) -> str:
    """A line, and those that follow as far as the end of a quoted cell with line breaks in it."""
    if line.count('"') % 2 == 0 or not re.search(
        rf'(?:^|[{DELIMITERS}]) *"[^"]*(?:""[^"]*)*$', line
    ):
        return line
    taken, quotes = [], 1
    for number, more in islice(lines.until(), MOST_LINES_IN_A_ROW):
        taken.append((number, more))
        if (quotes := quotes + more.count('"')) % 2 == 0:
            return "\n".join([line, *(more for _, more in taken)])
    lines.put_back(*taken)  # the quote was a stray one
    return line.replace('"', "")

"""Spreadsheets with a puzzle in each row. A line with links and nothing else is such a row too."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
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
    """Whether a line has a puzzle in a cell of its own, and other cells."""
    return _layout(one_liners(line)[1]) is not None


def cut_row(lines: Lines) -> Iterator[Piece]:
    """A line with puzzles, under no header."""
    number, line = lines.take()
    found, masked = one_liners(_whole_row(line, lines))
    layout = _layout(masked)
    about = _unlabelled(_cells(masked, layout[0])) if layout else {}
    for part, (text, format) in enumerate(found, len(found) > 1):
        yield Piece(number, text, format, part=part, about=about)


def header_ahead(lines: Lines) -> Header | None:
    """The header of a sheet that begins here. It is taken, with any titles and notes above it."""
    ahead = list(islice(lines.until(lambda line: not _is_preamble(line)), MOST_LINES_ABOVE))
    following = list(islice(lines.until(), 1))
    first_row = one_liners(following[0][1])[1] if following else ""
    headers = [(_header(line, first_row), index) for index, (_, line) in enumerate(ahead)]
    ranked = [(len(set(header.roles)), index, header) for header, index in headers if header]
    _, index, header = max(ranked, default=(0, -1, None))
    lines.put_back(*ahead[index + 1 :], *following)
    return header


def cut_sheet(lines: Lines, header: Header, warn: Warn) -> Iterator[Piece]:
    """The rows below a header, as far as a line that is no row of this sheet."""

    def ends(line: str) -> bool:
        if document_at(line) or _header(line, ""):
            return True
        return not (header.delimiter in line or _is_empty(line) or one_liners(line)[0])

    for number, line in lines.until(ends):
        cells = _cells(_whole_row(line, lines), header.delimiter)
        if not _is_empty(line) or one_liners(line)[0]:
            yield from _row_pieces(number, cells, header.roles, warn)


def _row_pieces(number: int, cells: list[str], roles: list[str], warn: Warn) -> Iterator[Piece]:
    labelled = list(zip([*roles, *[""] * len(cells)], cells))
    found = [(role, *each) for role, cell in labelled for each in one_liners(cell)[0]]
    chosen = [each for each in found if each[0] in ("link", "puzzle")] or found
    if len(chosen) < len(found):
        warn(number, "skipped a second puzzle, which is not in the column of puzzles")
    texts = {role: cell for role, cell in labelled[::-1] if cell and not one_liners(cell)[0]}
    about = _labelled(texts, roles) if any(roles) else _unlabelled(cells)
    for part, (_, text, format) in enumerate(chosen, len(chosen) > 1):
        yield Piece(number, text, format, part=part, about=about)
    if chosen:
        return
    text = texts.get("link") or texts.get("puzzle") or next(filter(_ADDRESS.search, cells), "")
    if text:  # a grid or a file, perhaps
        yield Piece(number, text, about=about | {"title": texts.get("title", "")})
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
        and not (MASK in cell or _ADDRESS.search(cell) or one_liners(cell)[0] or genre_called(cell))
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
        is_header = has_puzzles or (sum(map(bool, cells)) > 1 and bool(above))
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
    is_note = is_comment(line) and not re.search(f"[{DELIMITERS}]", line)
    return (
        is_note or re.fullmatch(rf'(?:[\s"{DELIMITERS}]|:?-{{3}}-*+:?)*', line[:9999]) is not None
    )


def _layout(masked: str) -> tuple[str, int] | None:
    """The delimiter that gives a puzzle a cell of its own, and that cell's column."""
    for delimiter in filter(masked.__contains__, DELIMITERS):
        for column, cell in enumerate(_cells(masked, delimiter)):
            if MASK in cell and not re.search(rf"[\s{DELIMITERS}]", cell):
                return delimiter, column
    return None


def _cells(row: str, delimiter: str) -> list[str]:
    row = re.sub(f"{MASK}+", MASK, row)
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

"""What a loose line of text is: a gap, a comment, prose, a size line or a row of a grid."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import Any
from unicodedata import normalize

from loopsat.core.puzzle import MAX_SIDE
from loopsat.formats.genre_guess import well_known_genres
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import clue_or_none
from loopsat.modelling.registry import all_genres, find_genre

BLANKS = frozenset(".-_·・\u2010\u2013\u2014\u2212")
HOLE = "@"
DELIMITERS = "\t;,|"
_SIZE = re.compile(r'[\s,;"]*([0-9]{1,9})(?:[\s,;"|]+|\s*([xX\xd7])\s*)([0-9]{1,9})[\s,;"|]*')
_WORD = re.compile(r"[^\W\d_]{3}|\bN[or]\b|[\u3040-\u30fa\u4e00-\u9fff]")
LONGEST_TOKEN = 4
LONGEST_ROW = 40 * MAX_SIDE
OUTSIDE_LIMITS = f"the grid is outside the limits: each side must be 1 to {MAX_SIDE}"

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_ARROW_WORD = re.compile(
    rf"(?<![^\s{DELIMITERS}\"])([0-9]+|\?) ?({'|'.join(_ARROWS)})\b", re.IGNORECASE
)
_LIST = re.compile(r"\s*+(?:(?:\w++\s*+=\s*+)?\[\s*+(?:\[.*|[^][,]*+,.*\]\s*+,?\s*+)?|\]\s*+)")


def as_rows(line: str) -> list[str]:
    """The line, with arrows for their words. Lists as in Python or JSON become a row each."""
    if _LIST.fullmatch(line):
        lists = re.findall(r"\[([^][]+)\]", line)
        items = ([item.strip(" '\"") for item in row.rstrip(", ").split(",")] for row in lists)
        return [
            " ".join("-" if i in ("", "-1", "None", "null") else i for i in row) for row in items
        ]
    with_arrows = _ARROW_WORD.sub(lambda match: match[1] + _ARROWS[match[2].lower()], line)
    return [line if with_arrows == line or is_prose(with_arrows) else with_arrows]


def normalised(line: str) -> str:
    """A line with wide digits, odd spaces and invisible characters put right."""
    if line.isascii():
        return line
    return re.sub("[\u200b\ufe0e\ufe0f\ufeff]", "", normalize("NFKC", line))


def is_gap(line: str) -> bool:
    """Tabs alone are not a gap, but a row of empty cells."""
    return not line.strip() and "\t" not in line


def is_comment(line: str) -> bool:
    return line.lstrip(' \t"').startswith(("#", "//", "```")) and not _is_row_with_hash(line)


def _is_row_with_hash(line: str) -> bool:
    """Whether a line that starts with # is a row. People write # for a blocked cell.

    To take such a row for a comment would silently change the board.
    """
    cells = [cell for cell in rough_cells(line) if cell != "#"]
    names = [cell for cell in cells if cell.isdigit() or (len(cell) == 1 and cell.isalpha())]
    if names == cells and len(re.findall(rf"[^\s{DELIMITERS}]+", line)) > 2:  # the names of regions
        return True
    if _is_ruled_line(line) or not all(map(_is_cell, filter(None, cells))):
        return False
    return not BLANKS.isdisjoint(cells) or ("" in cells and any(cells))


def _is_ruled_line(line: str) -> bool:
    return not line.strip().strip("#-_")


def could_be_row(line: str, width: int) -> bool:
    """Whether what looks like a comment fits a grid this wide, with # as its first cell."""
    cells = rough_cells(line)
    is_text = _is_ruled_line(line) or is_prose(line)
    return cells[:1] == ["#"] and len(cells) == width and not is_text


def is_row_beside(line: str, neighbour: str) -> bool:
    """Whether what looks like a comment is a row of regions, as the line above or below it is.

    Names of regions can be anything, so only such a neighbour tells them from text.
    """
    cells = rough_cells(normalised(neighbour))
    names_regions = all(cells) and BLANKS.isdisjoint(cells) and not stated_size(neighbour)
    return names_regions and could_be_row(normalised(line), len(cells)) and not is_prose(neighbour)


def _could_be_names(line: str) -> bool:
    """Whether a line could be a row of regions, typed with a character to a cell and no spaces."""
    word = normalised(line).strip()
    is_word = len(word) <= MAX_SIDE and word.replace("#", "a").isalnum()
    return is_word and find_genre(word.lower()) is None


def is_row_of_names(line: str, above: str, below: str) -> bool:
    """Whether a word such as `aaab` is a row of regions, and not a title.

    Regions are connected, so most names recur next to themselves. The letters of a word do not.
    """
    if not _could_be_names(line) or not (word := normalised(line).strip()).strip("#"):
        return False
    rows = [normalised(other).strip() for other in (above, below) if _could_be_names(other)]
    rows = [row for row in rows if len(row) == len(word)]
    if word.isalpha() and word.istitle() and not any(word[0] in row for row in rows):
        return False
    beside = zip(" " + word, word[1:] + " ", *rows)
    joined = sum(name == "#" or name in around for name, around in zip(word, beside))
    return bool(rows) and 2 * joined > len(word)


def stated_size(line: str) -> tuple[int, int] | None:
    """Rows and columns, if the line could be a size line: `H W`, or `WxH`."""
    match = _SIZE.fullmatch(line) if len(line) <= LONGEST_ROW else None
    if match is None:
        return None
    first, second = int(match[1]), int(match[3])
    return (second, first) if match[2] else (first, second)


def rough_cells(line: str) -> list[str]:
    """A quick split of a row, good enough to tell rows from prose and to compare widths."""
    line = line[:LONGEST_ROW].replace('"', "")
    if re.search(f"[{DELIMITERS}]", line):
        return [cell.strip() for cell in re.split(f"[{DELIMITERS}]", line)]
    words = line.split()
    return list(words[0]) if len(words) == 1 else words


def is_prose(line: str) -> bool:
    """Whether a line is text, such as a title, and not a row of a grid.

    In doubt this says no. A title that is taken for a row gives an error, but a row that is taken
    for a title silently loses its clues.
    """
    line = line[:LONGEST_ROW]
    if not _WORD.search(line):
        return False
    words = re.findall(rf'[^\s"{DELIMITERS}]+', re.sub(r"\b\d+ x \d+\b", "size", line))
    if any(a in BLANKS and b in BLANKS for a, b in pairwise(words)):
        return False
    if len(words) == 1 and line.lstrip(' "').startswith(words[0]):
        return sum(map(_is_cell, words[0])) < 0.7 * len(words[0])
    filled = list(filter(None, rough_cells(line)))
    if re.search(f"[{DELIMITERS}]", line) and len(filled) == len(words):
        return not any(map(_is_cell, filled)) and line.lstrip(" ")[0] not in DELIMITERS
    return sum(map(_is_cell, words)) < 0.6 * len(words)


@lru_cache(1024)
def _is_cell(token: str) -> bool:
    """Whether a token is a blank or a common clue.

    A clue of several letters counts from any genre, since otherwise its row would pass for prose.
    """
    if len(token) > LONGEST_TOKEN:
        return False
    genres = all_genres() if len(token) > 1 and token.isalpha() else ()
    return token in BLANKS or is_common_clue(token) or any(is_clue(token, g) for g in genres)


def is_common_clue(token: str) -> bool:
    return bool(assumed_for([token]))


def assumed_for(tokens: Collection[str]) -> list[Genre[Any]]:
    """The well-known genres that have all these tokens."""
    distinct = set(tokens)
    return [g for g in well_known_genres() if all(is_clue(token, g) for token in distinct)]


def is_clue(token: str, genre: Genre[Any]) -> bool:
    return clue_or_none(genre.notation.grid, token) is not None

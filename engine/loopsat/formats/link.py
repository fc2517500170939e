"""puzz.link links, `HOST?[options&]GENRE/[v:/][FLAGS/]WIDTH/HEIGHT/BODY`, and Kanpen's.

None is ever fetched.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, place_name
from loopsat.core.puzzle import MAX_SIDE, Puzzle, check_size
from loopsat.formats.clues import laid_out, read_clues, required
from loopsat.formats.format import Format
from loopsat.formats.link_bodies import Bits
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import LinkBody
from loopsat.modelling.registry import find_genre, genre_named, genre_of, unknown_genre

PREFIX = "https://puzz.link/p?"
VARIANT_WARNING = (
    "the link is marked as a variant (v:), so any verdict holds for the standard rules only"
)

LINK_CHARACTER = r"""[^\s<>"'`\[\]“”‘’,;|&#?\ufffc]"""  # noqa: RUF001
SLASH = "(?:/|%(?:25)?2F)"
QUERY_START = r"(?:(?<![\w./=-])|(?<=%3F)|(?<=%26))"
_KEY = r"(?:(?<![?&])(?<!&amp;)[\w.-]*+=)?"  # as in link=masyu/..., but not in another site's query

_QUERY = re.compile(
    rf"""(?: {QUERY_START} {_KEY} [a-z][\w-]*+ {SLASH}
             (?:[\w:%-]{{1,40}}{SLASH}){{0,2}} \d+ {SLASH} \d+
           | /p(?:\.html)?\? [a-z][\w-]*+ (?!=)   # on puzz.link's own page, even with no size
         ) {LINK_CHARACTER}*""",
    re.VERBOSE | re.IGNORECASE,
)
_KANPEN = re.compile(rf"/(\w{{1,40}})\.html\?(problem|pzpr)=({LINK_CHARACTER}*)")
_BITS = Bits(True)


def read_link(link: str, _given: Genre[Any] | None = None) -> Puzzle[Any]:
    if not (match := _QUERY.search(link)):
        raise InputError("the link holds no puzzle")
    query = unquote(unquote(re.sub(r"^[\w.-]*=|.*\?", "", match[0]))).rstrip("!)")
    # Sites that rewrite a query take the puzzle for a key, and give it an empty value.
    name, *parts = re.split("[&#?]", query)[0].removesuffix("=").split("/")
    genre = find_genre(re.sub("_(edit|play)$", "", name))
    if genre is None:
        raise unknown_genre(name)

    variant = bool(parts) and parts[0].startswith("v:")
    if variant:
        del parts[0]
    letters = set(parts.pop(0)) if parts and parts[0].isalpha() else set()
    display_flags = letters.intersection(genre.notation.display_flags)
    if unknown := letters - display_flags - set(genre.flags):
        raise InputError(
            f"the link has the flag {quoted(min(unknown))}, which {genre.title} does not have; "
            "it may change the rules"
        )
    if len(parts) < 2:
        raise InputError("the link ends before the width and height of the board")
    width, height = read_side(parts[0], "width"), read_side(parts[1], "height")
    check_size(width, height)

    blank: Puzzle[Any] = Puzzle(genre.name, width, height)
    body, walls = "/".join(parts[2:]).rstrip("/"), set[Segment]()
    if genre.layout and body:
        walls, body = _read_walls(blank, body)
    if genre.layout is Layout.CLUES_OF_REGIONS:
        blank = genre.layout.divided(blank, walls)
    clues, warnings = _read_body(genre, body, _clue_places(genre, blank))
    puzzle = Puzzle(
        genre.name,
        width,
        height,
        clues,
        flags=frozenset(letters - display_flags),
        display_flags=frozenset(display_flags),
        variant=variant,
        warnings=(*([VARIANT_WARNING] if variant else []), *warnings),
    )
    return laid_out(genre, puzzle, walls)


def read_side(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"the {what} should be a number, not {quoted(text)}")
    if len(text) > 9:
        raise InputError(f"the {what} {quoted(text, 12)} is over the limit of {MAX_SIDE}")
    return int(text)


def _clue_places(genre: Genre[Any], puzzle: Puzzle[Any]) -> Sequence[Position]:
    """The cells that a link has an item for."""
    if genre.layout is Layout.CLUES_OF_REGIONS:
        return [region[0] for region in puzzle.regions]
    return puzzle.cells()


def _read_body(
    genre: Genre[Any], body: str, places: Sequence[Position]
) -> tuple[dict[Position, Any], list[str]]:
    size = len(places)
    cells: list[Any] = []
    used = 0
    try:
        for used, run in genre.notation.link.read(body):  # noqa: B007
            cells += run
            if len(cells) >= size:
                break
    except InputError as error:
        raise InputError(f"{place_name(places[len(cells)])}: {error}") from None

    warnings = []
    if len(cells) < size and (body or not isinstance(genre.notation.link, Bits)):
        first_missing = place_name(places[len(cells)])
        warnings.append(f"the link may be cut short: from {first_missing} on, cells are left blank")
    elif any(clue is not None for clue in cells[size:]):
        warnings.append("the link has a clue beyond the last cell, which was ignored")
    if used < len(body):
        warnings.append(f"ignored {quoted(body[used:])} after the last cell of the link")
    clues = {place: clue for place, clue in zip(places, cells) if clue is not None}
    return clues, warnings


def write_link(puzzle: Puzzle[Any]) -> str:
    genre = genre_of(puzzle)
    notation, clues = genre.notation, dict(puzzle.clues.items())  # quicker to ask than the proxy
    cells = list(map(clues.get, _clue_places(genre, puzzle)))
    parts = [
        notation.link_names[0],
        "v:" if puzzle.variant else "",
        "".join(sorted(puzzle.flags) + sorted(puzzle.display_flags)),
        f"{puzzle.width}/{puzzle.height}",
        (_write_walls(puzzle) if genre.layout else "") + _write_body(puzzle, cells, notation.link),
    ]
    link = PREFIX + "/".join(filter(None, parts))
    return link if link[-1].isalnum() else link + "/"  # chat programs drop a final full stop


def _write_body(puzzle: Puzzle[Any], cells: list[Any], body: LinkBody[Any]) -> str:
    try:
        return body.write(cells)
    except InputError:
        for cell, clue in puzzle.clues.items():
            try:
                body.write([clue])
            except InputError as error:
                raise InputError(f"{place_name(cell)}: {error}") from None
        raise


def _read_walls(board: Puzzle[Any], body: str) -> tuple[set[Segment], str]:
    """The walls at the start of a link's body, and the rest of it."""
    walls: set[Segment] = set()
    for gaps in _gaps(board):
        length = -(-len(gaps) // 5)
        digits, body = body[:length], body[length:]
        bits: list[bool | None] = []
        try:
            for _, five in _BITS.read(digits):
                bits += five
            if len(bits) < len(gaps):
                raise InputError("the link ends before all the walls of its regions")
        except InputError as error:
            raise InputError(f"{place_name(gaps[len(bits)][0])}: {error}") from None
        walls.update(gap for gap, bit in zip(gaps, bits) if bit)
    return walls, body


def _write_walls(puzzle: Puzzle[Any]) -> str:
    walls = set(puzzle.walls)
    return "".join(_BITS.write([gap in walls or None for gap in gaps]) for gaps in _gaps(puzzle))


def _gaps(board: Puzzle[Any]) -> tuple[list[Segment], list[Segment]]:
    """Neighbours left and right, then neighbours above and below."""
    cells = board.cells()
    return [(a, b) for a, b in pairwise(cells) if b[1]], list(zip(cells, cells[board.width :]))


def _read_kanpen(link: str, _given: Genre[Any] | None) -> Puzzle[Any]:
    """`HOST/GENRE.html?problem=HEIGHT/WIDTH/ROW/ROW/...`, or puzz.link's body after `pzpr=`."""
    name, key, data = _KANPEN.findall(link)[0]
    if key == "pzpr":
        return read_link(f"{name}/{data}")
    genre = genre_named(name)
    spelling = required(genre.notation.kanpen, genre, "a Kanpen link")
    parts = unquote(data).rstrip("/!)").split("/")
    if len(parts) < 2:
        raise InputError("the link ends before the height and width of the board")
    height, width = read_side(parts[0], "height"), read_side(parts[1], "width")
    check_size(width, height)
    if len(parts) - 2 != height:
        raise InputError(f"the link has {len(parts) - 2} rows, not {height}")
    tokens: dict[Position, str] = {}
    for row, part in enumerate(parts[2:]):
        cells = part.replace("_", " ").split()
        if len(cells) != width:
            raise InputError(f"row {row + 1} of the link has {len(cells)} cells, not {width}")
        tokens |= {(row, column): token for column, token in enumerate(cells) if token != "."}
    return Puzzle(genre.name, width, height, read_clues(genre, spelling, tokens))


LINK = Format(name="link", noun="a link", pattern=_QUERY, read=read_link, write=write_link)
KANPEN = Format(name="kanpen", noun="a Kanpen link", pattern=_KANPEN, read=_read_kanpen)

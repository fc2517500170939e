"""puzz.link links, `HOST?[options&]GENRE/[v:/][FLAGS/]WIDTH/HEIGHT/BODY`, and Kanpen's.

A link is only parsed, and never fetched.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import MAX_SIDE, Puzzle, check_size, with_doubts
from loopsat.formats.clues import laid_out, read_clues, required
from loopsat.formats.format import NO_CONTEXT, Context, Format
from loopsat.formats.link_bodies import Bits
from loopsat.formats.link_reader import WALL_BITS, LinkReader, wall_places
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import LinkBody, Scheme
from loopsat.modelling.registry import find_genre, genre_named, genre_of, unknown_genre

PREFIX = "https://puzz.link/p?"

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


def read_link(link: str, context: Context = NO_CONTEXT) -> Puzzle[Any]:
    if not (match := _QUERY.search(link)):
        raise InputError("the link holds no puzzle")
    query = unquote(unquote(re.sub(r"^(?:[\w.-]*=|.*\?)", "", match[0]))).rstrip("!)")
    # Sites that rewrite a query take the puzzle for a key, and give it an empty value.
    name, *parts = re.split("[&#?]", query)[0].removesuffix("=").split("/")
    link_name = re.sub("_(edit|play)$", "", name)
    if (named := find_genre(link_name)) is None:
        raise unknown_genre(name)
    genre = context.link_genre(named, link_name)

    variant = bool(parts) and parts[0].startswith("v:")
    if variant:
        del parts[0]
    spelling = _spelling(genre)
    letters = set(parts.pop(0)) if parts and parts[0].isalpha() else set()
    version = letters.intersection(spelling.versions if isinstance(spelling, Scheme) else "")
    display_flags = letters.intersection(genre.notation.display_flags)
    flags = letters - version - display_flags
    if unknown := flags - set(genre.base.flags):
        raise InputError(
            f"the link has the flag {quoted(min(unknown))}, which {genre.title} does not have; "
            "it may change the rules"
        )
    if len(parts) < 2:
        raise InputError("the link ends before the width and height of the board")
    width, height = read_dimension(parts[0], "width"), read_dimension(parts[1], "height")
    check_size(width, height)

    blank: Puzzle[Any] = Puzzle(genre.name, width, height)
    body = "/".join(parts[2:]).rstrip("/")
    reader = LinkReader(blank, body, min(version, default=""))
    clues = spelling.read(reader) if isinstance(spelling, Scheme) else _read_cells(genre, reader)
    if reader.rest:
        reader.warnings.append(f"ignored {quoted(reader.rest)} after the last cell of the link")
    puzzle = Puzzle(
        genre.name,
        width,
        height,
        clues,
        flags=frozenset(flags),
        display_flags=frozenset(display_flags),
        variant=variant,
        warnings=tuple(reader.warnings),
    )
    doubts = reader.doubts[:1] if body else []  # no body at all is a blank board, not a cut link
    return with_doubts(laid_out(genre, puzzle, reader.walls), *doubts)


def _spelling(genre: Genre[Any]) -> Any:
    if genre.notation.link is None:
        raise InputError(
            f"{genre.title} is not on puzz.link, so it has no links; use a grid or JSON"
        )
    return genre.notation.link


def read_dimension(text: str, what: str) -> int:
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


def _read_cells(genre: Genre[Any], reader: LinkReader) -> dict[Position, Any]:
    board, body = reader.board, _spelling(genre)
    if genre.layout and reader.rest:
        reader.take_walls()
    if genre.layout is Layout.CLUES_OF_REGIONS:
        board = genre.layout.divided(board, reader.walls)
    if isinstance(body, Bits) and not reader.rest:
        return {}
    return reader.items(body, _clue_places(genre, board))


def as_posted(puzzle: Puzzle[Any]) -> Puzzle[Any]:
    """The puzzle as puzz.link can hold it. A variant that it lacks gets the mark v:.

    Setters post such a variant under its base genre. Raises InputError if even that would lose part
    of the board or a clue.
    """
    if puzzle.has_terrain:
        raise InputError("puzz.link has no holes, large cells or given lines; use a grid or Penpa+")
    if not (genre := genre_named(puzzle.genre)).additions:
        return puzzle
    named = find_genre(genre.notation.link_names[0]) if genre.notation.link_names else None
    for cell, clue in puzzle.clues.items():
        has_own_spelling = genre.owner(clue).notation.link is genre.notation.link
        if not (has_own_spelling or genre.base.is_clue(clue)):
            where, label = place_name(cell), quoted(genre.label(clue))
            raise InputError(f"{where}: puzz.link's {genre.base.title} has no clue {label}")
    return replace(puzzle, variant=puzzle.variant or named is not genre)


def write_link(puzzle: Puzzle[Any]) -> str:
    puzzle = as_posted(puzzle)
    genre = genre_of(puzzle)
    spelling, walls = _spelling(genre), _write_walls(puzzle) if genre.layout else ""
    if isinstance(spelling, Scheme):
        version, body = spelling.versions[:1], spelling.write(puzzle, walls)
    else:
        clues = dict(puzzle.clues.items())  # a dict is quicker to look in than its read-only proxy
        cells = list(map(clues.get, _clue_places(genre, puzzle)))
        version, body = "", walls + _write_body(puzzle, cells, spelling)
    parts = [
        genre.notation.link_names[0],
        "v:" if puzzle.variant else "",
        "".join(sorted(puzzle.flags) + sorted(puzzle.display_flags)) + version,
        f"{puzzle.width}/{puzzle.height}",
        body,
    ]
    link = PREFIX + "/".join(filter(None, parts))
    return link if link[-1].isalnum() else link + "/"  # chat programs drop a final full stop


def _write_body(puzzle: Puzzle[Any], cells: list[Any], body: LinkBody[Any]) -> str:
    try:
        return body.write(cells)
    except InputError:  # find the clue at fault, so as to name its cell
        for cell, clue in puzzle.clues.items():
            try:
                body.write([clue])
            except InputError as error:
                raise InputError(f"{place_name(cell)}: {error}") from None
        raise


def _write_walls(puzzle: Puzzle[Any]) -> str:
    walls = set(puzzle.walls)
    runs = ([True if gap in walls else None for gap in run] for run in wall_places(puzzle))
    return "".join(map(WALL_BITS.write, runs))


def _read_kanpen(link: str, context: Context) -> Puzzle[Any]:
    """`HOST/GENRE.html?problem=HEIGHT/WIDTH/ROW/ROW/...`, or puzz.link's body after `pzpr=`."""
    name, key, data = _KANPEN.findall(link)[0]
    if key == "pzpr":
        return read_link(f"{name}/{data}", context)
    genre = genre_named(name)
    spelling = required(genre.notation.kanpen, genre, "a Kanpen link")
    parts = unquote(data).rstrip("/!)").split("/")
    if len(parts) < 2:
        raise InputError("the link ends before the height and width of the board")
    height, width = read_dimension(parts[0], "height"), read_dimension(parts[1], "width")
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

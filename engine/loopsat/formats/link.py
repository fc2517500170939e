"""puzz.link links: `HOST?[options&]GENRE/[v:/][FLAGS/]WIDTH/HEIGHT/BODY`. None is ever fetched."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import MAX_SIDE, Puzzle, check_size
from loopsat.formats.clues import laid_out
from loopsat.formats.link_bodies import Bits
from loopsat.formats.walls import read_walls, regions_within, write_walls
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import LinkBody
from loopsat.modelling.registry import find_genre, genre_of, unknown_genre

PREFIX = "https://puzz.link/p?"
VARIANT_WARNING = (
    "the link is marked as a variant (v:), so any verdict holds for the standard rules only"
)


def link_query(link: str) -> str:
    """The part of a link that holds the puzzle, without host, options, tracking or fragment."""
    link = link.strip().partition("#")[0]
    if "?" not in link and re.search("%3f", link, re.IGNORECASE):
        link = unquote(link)
    # Sites that rewrite a query take the puzzle for a key, and give it an empty value.
    fields = (
        field.removesuffix("=") for field in re.split(r"&(?:amp;)?|\?", link.split("?", 1)[-1])
    )
    return next((field for field in fields if field and not re.match(r"[\w.-]+=", field)), "")


def read_link(link: str) -> Puzzle[Any]:
    name, *parts = unquote(link_query(link)).split("/")
    genre = find_genre(re.sub("_(edit|play)$", "", name))
    if genre is None:
        raise unknown_genre(name) if name else InputError("the link holds no puzzle")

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
    body, doubts = "/".join(parts[2:]).rstrip("/"), list[str]()
    if genre.layout:
        walls, body = read_walls(blank, body) if body else (set(), "")
        regions, doubts = regions_within(blank, walls)
        blank = replace(blank, regions=regions)
    clues, warnings = _read_body(genre, body, _clue_places(genre, blank))
    puzzle = Puzzle(
        genre.name,
        width,
        height,
        clues,
        regions=blank.regions,
        flags=frozenset(letters - display_flags),
        display_flags=frozenset(display_flags),
        variant=variant,
        warnings=(*[VARIANT_WARNING] * variant, *doubts, *warnings),
    )
    return laid_out(genre, puzzle)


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
        "v:" * puzzle.variant,
        "".join(sorted(puzzle.flags) + sorted(puzzle.display_flags)),
        f"{puzzle.width}/{puzzle.height}",
        (write_walls(puzzle) if genre.layout else "") + _write_body(puzzle, cells, notation.link),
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

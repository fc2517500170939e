"""Our own JSON, which holds everything in a Puzzle. docs/formats.md describes it."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from enum import Enum
from itertools import pairwise
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, is_side, place_name, segment
from loopsat.core.puzzle import Puzzle, with_doubts
from loopsat.core.regions import Regions
from loopsat.formats.clues import for_board, laid_out, read_clues, required, write_clues
from loopsat.formats.format import NO_CONTEXT, Context, Format, Lines
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import LinkBody, Scheme, Spelling
from loopsat.modelling.registry import genre_named, genre_of

FORMAT_NAME = "loopsat"
VERSION = 4  # 2 added "inner_walls", 3 clues on sides, and 4 doubts and terrain
_KEYS = {"format", "version", "id", "genre", "width", "height", "clues", "regions", "flags"}
_KEYS |= {"inner_walls", "display_flags", "variant", "title", "author", "sketch", "doubts"}
_KEYS |= {"holes", "large_cells", "given"}
_KEYS_OF_RULES = "flags", "inner_walls", "variant", "holes", "large_cells", "given"
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "a boolean"}

_OPENING = re.compile(r'\s*(?:\{|\[\s*(?:\{|$|"[^"]*[/:]))')  # a list of lists is a grid

_MEMBER = re.compile(r'\s*(?:[][{},\d-]|"|null|true|false|$)')
_KEY = re.compile(r'\s*"[^"]*"\s*:')


class _LinkTokens:
    """For a genre that has no grid: each clue as the body of a link to a single cell."""

    def __init__(self, body: LinkBody[Any]) -> None:
        self._body = body

    def read(self, token: str) -> Any:
        cells = [cell for _, run in self._body.read(token) for cell in run]
        return cells[0] if cells and all(cell is None for cell in cells[1:]) else None

    def write(self, clue: Any) -> str:
        return self._body.write([clue])


def spelling_of(genre: Genre[Any]) -> Spelling[Any]:
    """How our JSON spells the genre's clues."""
    link = genre.notation.link
    tokens = None if link is None or isinstance(link, Scheme) else _LinkTokens(link)
    return required(genre.notation.grid or tokens, genre, "JSON")


def nesting(line: str) -> int:
    """How many more brackets a line of JSON opens than it closes."""
    bare = "".join(line.replace("\\\\", "").replace('\\"', "").split('"')[::2])  # outside strings
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _rest(start: str, lines: Lines) -> Iterator[str]:
    """The further lines of a JSON value that begins with the line `start`.

    A broken value may never close its brackets, so this also stops where another puzzle begins.
    """
    depth, is_list, keyed = nesting(start), start.lstrip().startswith("["), False

    def ends(line: str) -> bool:
        nested = is_list or _KEY.match(line) or (keyed and (line[:1].isspace() or line == "{"))
        return not _MEMBER.match(line) or (not nested and lines.begins_puzzle(line))

    if depth <= 0:
        return
    for _, line in lines.until(ends):
        yield line
        keyed = keyed or _KEY.match(line) is not None
        if (depth := depth + nesting(line)) <= 0:
            return


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise InputError(f"bad JSON at {line}column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("bad JSON: nested too deeply, or a number too long") from None


def is_ours(record: object) -> bool:
    return isinstance(record, dict) and record.get("format") == FORMAT_NAME


def field(record: Mapping[str, Any], key: str, kind: type, default: Any = None) -> Any:
    """The value under a key, which must be of this kind. No value, or null, gives `default`."""
    value = default if record.get(key) is None else record[key]
    if type(value) is not kind:
        raise InputError(f'the JSON needs "{key}" to be {_KINDS[kind]}')
    return value


def read_json(text: str, context: Context = NO_CONTEXT) -> Puzzle[Any]:
    record = parse_json(text)
    puzzle = read_draft(record, context)
    genre = genre_named(puzzle.genre)
    if puzzle.inner_walls:
        genre.layout.check_inner_walls(puzzle)  # before black cells rearrange the regions
    puzzle = laid_out(genre, puzzle)
    genre_of(puzzle)  # raises if the puzzle does not fit its genre
    return replace(puzzle, sketch=read_sketch(field(record, "sketch", dict, {}), puzzle))


def read_draft(record: Any, context: Context = NO_CONTEXT) -> Puzzle[Any]:
    """The board in a record, with its clues left where they were written.

    It is not checked against its genre, so the editor can use this for an unfinished draft.
    """
    _check_format(record)
    genre = context.full_genre(genre_named(field(record, "genre", str)))
    blank = _read_blank_board(record, genre)
    tokens = _read_tokens(record, genre, blank)
    display_flags = frozenset(field(record, "display_flags", str, ""))
    if unknown := display_flags.difference(genre.notation.display_flags):
        raise InputError(f"{genre.title} has no display flag {quoted(min(unknown))}")
    accepted_doubts = [str(doubt) for doubt in field(record, "doubts", list, [])]
    warnings = _unknown_key_warnings(record)
    has_regions = genre.layout or "regions" in record
    regions = _read_regions(field(record, "regions", list), blank) if has_regions else Regions()
    puzzle = replace(
        blank,
        clues=read_clues(genre, for_board(spelling_of(genre), blank), tokens),
        regions=regions,
        inner_walls=_read_segments(record, "inner_walls", blank),
        flags=frozenset(field(record, "flags", str, "")),
        display_flags=display_flags,
        variant=field(record, "variant", bool, False),
        title=field(record, "title", str, ""),
        author=field(record, "author", str, ""),
        warnings=warnings,
        as_read=bool(accepted_doubts),
    )
    return with_doubts(puzzle, *accepted_doubts)


def _check_format(record: Any) -> None:
    if not is_ours(record):
        raise InputError(f'this JSON is not a puzzle: it lacks "format": "{FORMAT_NAME}"')
    version = field(record, "version", int)
    if version > VERSION:
        raise InputError(
            f"this is version {version} of the JSON format, and this loopsat reads only up to "
            f"version {VERSION}; upgrade loopsat"
        )
    if version < 1:
        raise InputError(f"the JSON format has no version {version}")


def _read_blank_board(record: Mapping[str, Any], genre: Genre[Any]) -> Puzzle[Any]:
    """The size and the terrain, with no clues or regions."""
    whole: Puzzle[Any] = Puzzle(
        genre.name, field(record, "width", int), field(record, "height", int)
    )
    given = Sketch()
    if record.get("given"):
        given = read_sketch(field(record, "given", dict), whole)
    large = [
        _read_cells({"large_cells": cells}, "large_cells", whole)
        for cells in field(record, "large_cells", list, [])
    ]
    holes = _read_cells(record, "holes", whole)
    return replace(whole, holes=holes, large_cells=Regions(large), given=given)


def _read_tokens(
    record: Mapping[str, Any], genre: Genre[Any], blank: Puzzle[Any]
) -> dict[Position, str]:
    tokens, sides = {}, {at: at for at in genre.sites.on(blank) if is_side(at)}
    for item in field(record, "clues", list):
        if not (isinstance(item, list) and len(item) == 3 and isinstance(item[2], str)):
            raise InputError(f'a clue should be [row, column, "text"], not {quoted(item)}')
        if (site := _read_site(item[:2], blank, sides)) in tokens:
            raise InputError(f"{place_name(site)} has two clues")
        tokens[site] = item[2]
    return tokens


def _unknown_key_warnings(record: Mapping[str, Any]) -> tuple[str, ...]:
    """A key that looks like a misspelling of one that changes the rules is an error instead."""
    unknown = sorted(record.keys() - _KEYS)
    for key in unknown:
        if meant := get_close_matches(key.lower(), _KEYS_OF_RULES, 1, 0.8):
            raise InputError(f'the JSON has the key {quoted(key)}; did you mean "{meant[0]}"?')
    return tuple(f"ignored the key {quoted(key)}" for key in unknown[:5])


def _read_regions(rows: list[Any], blank: Puzzle[Any]) -> Regions:
    if len(rows) != blank.height:
        raise InputError(f'"regions" has {len(rows)} rows, not {blank.height}')
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != blank.width:
            raise InputError(f'row {number} of "regions" should list {blank.width} cells')
    names = {(row, column): rows[row][column] for row, column in blank.cells()}
    for cell, name in names.items():
        if type(name) not in (int, str):
            raise InputError(f"{place_name(cell)}: {quoted(name)} cannot name a region")
    return Regions.by_name(names)


def _read_position(item: object, puzzle: Puzzle[Any], key: str, beyond: int = 0) -> Position:
    if not (isinstance(item, list) and len(item) == 2 and all(type(n) is int for n in item)):
        raise InputError(f'"{key}" has {quoted(item)} where [row, column] should be')
    if not (0 <= item[0] < puzzle.height + beyond and 0 <= item[1] < puzzle.width + beyond):
        raise InputError(f'"{key}" has {quoted(item)}, which is off the board')
    return item[0], item[1]


def _read_cells(record: Mapping[str, Any], key: str, puzzle: Puzzle[Any]) -> frozenset[Position]:
    return frozenset(_read_position(at, puzzle, key) for at in field(record, key, list, []))


def _read_site(item: list[Any], puzzle: Puzzle[Any], sides: Mapping[Any, Position]) -> Position:
    is_numeric = all(type(number) in (int, float) for number in item)
    return (is_numeric and sides.get(tuple(item))) or _read_position(item, puzzle, "clues")


def _read_segment(ends: object, puzzle: Puzzle[Any], key: str, beyond: int) -> Segment:
    if not (isinstance(ends, list) and len(ends) == 2):
        raise InputError(f'"{key}" has {quoted(ends)} where two positions should be')
    a, b = (_read_position(end, puzzle, key, beyond) for end in ends)
    if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
        raise InputError(f'"{key}" joins {place_name(a)} to {place_name(b)}, not a neighbour')
    return segment(a, b)


def _read_segments(
    record: Mapping[str, Any], key: str, puzzle: Puzzle[Any], beyond: int = 0
) -> frozenset[Segment]:
    return frozenset(
        _read_segment(ends, puzzle, key, beyond) for ends in field(record, key, list, [])
    )


def read_sketch(record: Mapping[str, Any], puzzle: Puzzle[Any]) -> Sketch:
    """The drawing in a record. Its lines are under `lines`, `loop`, `path` or `strands`."""
    beyond = genre_named(puzzle.genre).line.on_grid_lines
    lines, crosses = (_read_segments(record, key, puzzle, beyond) for key in ("lines", "crosses"))
    shaded, unshaded = (_read_cells(record, key, puzzle) for key in ("shaded", "unshaded"))
    for strand in record, *field(record, "strands", list, []):
        if not isinstance(strand, Mapping):
            raise InputError(f'"strands" has {quoted(strand)} where an object should be')
        lines |= _read_strand(strand, puzzle)
    return Sketch(lines, shaded, crosses, unshaded)


def _read_strand(record: Mapping[str, Any], puzzle: Puzzle[Any]) -> set[Segment]:
    line = genre_named(puzzle.genre).line
    loop = field(record, "loop", list, [])
    if len(loop) > 1 and loop[0] == loop[-1]:
        loop = loop[:-1]
    steps = zip(loop, loop[1:] + loop[:1])
    closed = {_read_segment([a, b], puzzle, "loop", line.on_grid_lines) for a, b in steps}
    path = field(record, "path", list, [])
    outside = [[*end] for end in line.open_ends(puzzle) if end not in puzzle] if path else []
    inside = pairwise(at for at in path if at not in outside)
    return closed | {_read_segment([a, b], puzzle, "path", line.on_grid_lines) for a, b in inside}


def _region_rows(puzzle: Puzzle[Any]) -> list[list[int | None]]:
    number = puzzle.regions.number
    return [[number.get((r, c)) for c in range(puzzle.width)] for r in range(puzzle.height)]


def plain_data(puzzle: Puzzle[Any]) -> dict[str, Any]:
    """The board for a program that would decode neither a link nor a clue's spelling."""
    return {
        "clues": [{"cell": list(cell), "clue": _plain(c)} for cell, c in puzzle.clues.items()],
        "regions": _region_rows(puzzle) if puzzle.regions else None,
        "walls": [[*map(list, wall)] for wall in puzzle.walls],
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name.lower()
    if hasattr(value, "_asdict"):
        return {name: _plain(part) for name, part in value._asdict().items()}
    return value if isinstance(value, int | str | None) else str(value)


def _marks(sketch: Sketch) -> dict[str, Any]:
    marks = {key: getattr(sketch, key) for key in ("lines", "shaded", "crosses", "unshaded")}
    return {key: sorted(values) for key, values in marks.items() if values}


def write_json(puzzle: Puzzle[Any]) -> str:
    genre_of(puzzle)  # raises if the puzzle does not fit its genre
    return json.dumps(record_of(puzzle))


def clue_tokens(puzzle: Puzzle[Any]) -> dict[Position, str]:
    """Each clue as our JSON spells it."""
    genre = genre_named(puzzle.genre)
    return write_clues(genre, for_board(spelling_of(genre), puzzle), puzzle, "JSON")


def _lowest_version(puzzle: Puzzle[Any]) -> int:
    """The first version of the format that can hold the puzzle, so that most readers take it."""
    if puzzle.has_terrain or (puzzle.as_read and puzzle.doubts):
        return 4
    if any(map(is_side, puzzle.clues)):
        return 3
    return 2 if puzzle.inner_walls else 1


def record_of(puzzle: Puzzle[Any]) -> dict[str, Any]:
    record = {
        "format": FORMAT_NAME,
        "version": _lowest_version(puzzle),
        "genre": genre_named(puzzle.genre).name,
        "width": puzzle.width,
        "height": puzzle.height,
        "clues": [[*cell, token] for cell, token in clue_tokens(puzzle).items()],
    }
    optional = {
        "regions": puzzle.regions and _region_rows(puzzle),
        "inner_walls": sorted(puzzle.inner_walls),
        "holes": sorted(puzzle.holes),
        "large_cells": puzzle.large_cells,
        "given": _marks(puzzle.given),
        "flags": "".join(sorted(puzzle.flags)),
        "display_flags": "".join(sorted(puzzle.display_flags)),
        "variant": puzzle.variant,
        "doubts": puzzle.as_read and puzzle.doubts,
        "title": puzzle.title,
        "author": puzzle.author,
        "sketch": _marks(puzzle.sketch),
    }
    return record | {key: value for key, value in optional.items() if value}


JSON = Format(
    name="json",
    noun="JSON",
    pattern=_OPENING,
    rest=_rest,
    read=read_json,
    write=write_json,
    notation_field="",
)

"""pzprv3 files, which puzz.link saves, and the links that hold a whole file."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle, check_size
from loopsat.core.regions import Regions
from loopsat.formats.clues import laid_out, required, write_clues
from loopsat.formats.format import NO_CONTEXT, Context, Format, Lines
from loopsat.formats.json_puzzle import nesting
from loopsat.formats.link import (
    LINK_CHARACTER,
    PREFIX,
    QUERY_START,
    SLASH,
    as_posted,
    read_dimension,
    read_link,
)
from loopsat.formats.pzprv3_blocks import (
    FileReader,
    answer_blocks,
    block_tokens,
    drawn_blocks,
    rows_of,
    wall_blocks,
)
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import Scheme
from loopsat.modelling.registry import genre_named, genre_of

NOUN = "a pzprv3 file"
_HEADER = re.compile(r"pzprv3(?:\.(\d+))?")
_UNREAD_PARTS = ("TrialData", "__HISTORY__")
_TRAILER = re.compile(r"^[ \t]*(info|history):\s*(?=\{)", re.MULTILINE)

_OPENING = re.compile(r"\s*(?:v:|pzprv3(?:\.\d+)?)\s*$")
_IN_LINK = re.compile(
    rf"""{QUERY_START} (?:v(?::|%3A){SLASH})? pzprv3 (?:\.\d+)?
         (?: /[\w-]+/\d+/\d+/ (?=[^%\s]*+[ ][^%]*/)   # typed with its spaces
             (?: [\w.\#+*/ -] | (?<=\d),(?=[\d-]) | (?<=info):.* | (?<=history):.* )*
           | {SLASH} (?: {LINK_CHARACTER} | (?<=\d),(?=[\d-]) | \#(?=%20|/) )*
         )""",
    re.VERBOSE,
)
_NO_CLUE = r"\.|\d,-1,\d"  # Castle Wall spells out its blanks, with the number -1


def _rest(first: str, lines: Lines) -> Iterator[str]:
    """Nothing marks the end of a file, so it runs until something else begins."""
    taken, skipping = [first.strip()], False
    depth = 0  # of the brackets that are open in the JSON notes at the end

    def ends(line: str) -> bool:
        if depth > 0:
            return bool(_OPENING.match(line))
        if _TRAILER.match(line) or (taken == ["v:"] and _HEADER.fullmatch(line.strip())):
            return False
        after_skipped_part = skipping and not taken[-1].strip() and bool(line.strip())
        return after_skipped_part or lines.begins_puzzle(line)

    for _, line in lines.until(ends):
        skipping = skipping or line.startswith(_UNREAD_PARTS)
        depth += nesting(line) if depth > 0 or _TRAILER.match(line) else 0
        taken.append("" if re.match(r"\s*#\s*\w\w", line) else line)  # a comment
        yield taken[-1]
    # Older files end in a link to the same puzzle, which must not be read as a second puzzle.
    next(lines.until(lambda line: not _is_link_to(line, taken)), None)


def _is_link_to(link: str, file: list[str]) -> bool:
    try:
        return link.startswith("http://") and read_link(link) == read_pzprv3("\n".join(file))
    except InputError:
        return False


def read_pzprv3_link(link: str, context: Context = NO_CONTEXT) -> Puzzle[Any]:
    query = link.removeprefix(PREFIX).rstrip("!)=")
    if "/" not in query:
        query = unquote(query)
    return read_pzprv3("\n".join(map(unquote, query.split("/"))), context)


def read_pzprv3(text: str, context: Context = NO_CONTEXT) -> Puzzle[Any]:
    trailer = _TRAILER.search(text)
    body = text[: trailer.start()] if trailer else text
    lines = deque(filter(None, map(str.strip, re.split("[\n/]", body))))
    variant = bool(lines) and lines[0].startswith("v:")
    if variant:
        lines.popleft()
    if len(lines) < 4 or not (header := _HEADER.fullmatch(lines.popleft())):
        raise InputError("a pzprv3 file begins with four lines: pzprv3, genre, height and width")
    link_name = lines.popleft()
    genre = context.link_genre(genre_named(link_name), link_name)
    spelling = required(genre.notation.pzprv3, genre, NOUN)
    height, width = (
        read_dimension(lines.popleft(), "height"),
        read_dimension(lines.popleft(), "width"),
    )
    check_size(width, height)
    is_narrow = width == 1 and genre.line.is_directed  # a row of one letter would pass for a flag
    flags = frozenset() if is_narrow else _read_flags(lines, genre)
    display_flags = flags.intersection(genre.notation.display_flags)
    if unknown := flags - display_flags - set(genre.base.flags):
        raise InputError(f"{genre.title} has no flag {quoted(min(unknown))}")

    blank: Puzzle[Any] = Puzzle(genre.name, width, height)
    reader, regions = FileReader(genre, blank, lines, header[1] or ""), Regions()
    if isinstance(spelling, Scheme):
        clues = spelling.read(reader)
    else:
        if genre.layout and header[1] in (None, "0", "1"):
            read_dimension(lines.popleft() if lines else "", "count of regions")
            regions = Regions.by_name(reader.tokens("regions", blank.cells()))
        elif genre.layout:
            reader.take_walls()
        clues = reader.items("clues", spelling, blank.cells(), _NO_CLUE)
    sketch = reader.sketch(answer_blocks(genre, blank, colours=header[1] is not None))
    if lines and not lines[0].startswith(_UNREAD_PARTS):
        raise InputError(f"the pzprv3 file goes on after its last block, with {quoted(lines[0])}")
    title, author, warnings = _read_trailer(text[trailer.end() :]) if trailer else ("", "", ())
    puzzle = Puzzle(
        genre.name,
        width,
        height,
        clues,
        regions=regions,
        flags=flags - display_flags,
        display_flags=display_flags,
        variant=variant,
        title=title,
        author=author,
        warnings=warnings,
    )
    puzzle = laid_out(genre, puzzle, reader.walls)
    return replace(puzzle, sketch=genre.line.without_stubs(puzzle, sketch))


def _read_flags(lines: deque[str], genre: Genre[Any]) -> frozenset[str]:
    if genre.notation.pzprv3_style:  # such a genre has a word for its style, and no flags
        if lines and re.fullmatch("[a-z]{2,}", lines[0]):
            lines.popleft()
        return frozenset()
    letter_of = {word: letter for letter, word in genre.notation.pzprv3_flags.items()}
    letters = ""
    while lines and re.fullmatch("[a-z_,]+", lines[0], re.IGNORECASE):
        letters += "".join(letter_of.get(word, word) for word in lines.popleft().split(","))
    return frozenset(letters)


def _read_trailer(text: str) -> tuple[str, str, tuple[str, ...]]:
    """The title, the author and any warnings, from the JSON notes at the end of a file."""
    try:
        info, end = json.JSONDecoder(strict=False).raw_decode(text)
    except (ValueError, RecursionError):
        return "", "", ("ignored the notes at the end of the pzprv3 file, which are not JSON",)
    if rest := text[end:].strip():
        raise InputError(f"the pzprv3 file goes on after its notes, with {quoted(rest)}")
    metadata = info.get("metadata")
    if not isinstance(metadata, dict):
        return "", "", ()
    title, author = (metadata.get(key) for key in ("comment", "author"))
    return title if isinstance(title, str) else "", author if isinstance(author, str) else "", ()


def write_pzprv3(puzzle: Puzzle[Any]) -> str:
    if as_posted(puzzle).variant and (genre := genre_of(puzzle)).additions:
        raise InputError(
            f"{NOUN} cannot hold the rules of {genre.title}; use a link, a grid or JSON"
        )
    return _file_text(puzzle)


def _file_text(puzzle: Puzzle[Any]) -> str:
    genre = genre_of(puzzle)
    notation, spelling = genre.notation, required(genre.notation.pzprv3, genre, NOUN)
    spelled = notation.pzprv3_flags or {letter: letter for letter in genre.base.flags}
    flags = [word for flag, word in spelled.items() if flag in puzzle.flags | puzzle.display_flags]
    walls = [
        block_tokens(block, Sketch(frozenset(puzzle.walls))) for block in wall_blocks(genre, puzzle)
    ]
    parts: list[str | Mapping[Position, str]] = []
    if isinstance(spelling, Scheme):
        revision, parts = spelling.versions, [*flags, *spelling.write(puzzle, walls)]
    else:
        # Older programs cannot read revision 2, so it is written only where it is needed.
        lists_walls = genre.layout and notation.pzprv3_walls and (puzzle.inner_walls or flags)
        revision = "2" if lists_walls else "1" if genre.line.on_grid_lines else ""
        parts += [",".join(flags)] if lists_walls and notation.pzprv3_flags else flags
        parts += filter(None, [notation.pzprv3_style])
        if lists_walls:
            parts += walls
        elif genre.layout:
            numbers = {cell: str(puzzle.regions.number[cell]) for cell in puzzle.cells()}
            parts += str(len(puzzle.regions)), numbers
        parts.append(
            dict.fromkeys(puzzle.cells(), ".") | write_clues(genre, spelling, puzzle, NOUN)
        )
    header = f"pzprv3.{revision}" if revision else "pzprv3"
    lines = [header, notation.link_names[0], str(puzzle.height), str(puzzle.width)]
    # A board one cell wide has no upright sides, but pzpr expects their rows.
    empty_rows = [""] * puzzle.height if puzzle.width == 1 and isinstance(spelling, Scheme) else []
    for part in *parts, *drawn_blocks(genre, puzzle):
        lines += [part] if isinstance(part, str) else rows_of(part) or empty_rows
    notes = {"author": puzzle.author, "comment": puzzle.title}
    if pairs := [f'"{key}": {_json_text(value)}' for key, value in notes.items() if value]:
        lines.append('info:{"metadata": {' + ", ".join(pairs) + "}}")
    return "\n".join(lines)


def write_pzprv3_link(puzzle: Puzzle[Any]) -> str:
    mark = "v:/" if as_posted(puzzle).variant else ""
    lines = (quote(line, safe="") for line in _file_text(puzzle).split("\n"))
    return PREFIX + mark + "/".join(lines) + "/"


def _json_text(text: str) -> str:
    # pzpr counts braces and splits at slashes without regard to quotes.
    return re.sub("[{}/]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text))


PZPRV3 = Format(
    name="pzprv3",
    noun=NOUN,
    pattern=_OPENING,
    rest=_rest,
    read=read_pzprv3,
    write=write_pzprv3,
    notation_field="pzprv3",
)
PZPRV3_LINK = Format(
    name="pzprv3-link",
    noun="a file link",
    pattern=_IN_LINK,
    read=read_pzprv3_link,
    write=write_pzprv3_link,
    notation_field="pzprv3",
)

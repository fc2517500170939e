"""The formats, in the order in which they are tried, and what each loses in writing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.format import Context, Format
from loopsat.formats.graph_files import write_graph
from loopsat.formats.grid.puzzle import GRID, write_answer_grid
from loopsat.formats.json_puzzle import JSON, write_json
from loopsat.formats.link import KANPEN, LINK, as_posted, write_link
from loopsat.formats.penpa.reader import PENPA
from loopsat.formats.pzprv3 import PZPRV3, PZPRV3_LINK
from loopsat.formats.tatham import TATHAM, TATHAM_SAVE
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import wall_name
from loopsat.modelling.registry import genre_of, in_usual_form

# A document goes first, since it may quote a link. Of links, the loosest pattern goes last.
# Whatever none of these recognises is tried as a grid.
DOCUMENTS = (JSON, PZPRV3, TATHAM_SAVE)
ONE_LINERS = (PENPA, PZPRV3_LINK, KANPEN, LINK, TATHAM)

WRITABLE = {each.name: each for each in (LINK, PZPRV3, PZPRV3_LINK, GRID, TATHAM, PENPA, JSON)}

# MASK stands for a link that was taken out of a line. _FILLER pads it to the link's length, so that
# other links keep their columns while the search goes on. Neither occurs in ordinary text.
MASK, _FILLER = "\ufffc", "\ufff9"


def document_at(line: str) -> Format | None:
    """The format of several lines that begins with this one."""
    return next((each for each in DOCUMENTS if each.pattern.match(line)), None)


@lru_cache(maxsize=4)  # several readers ask about one line in turn
def one_liners(line: str) -> tuple[list[tuple[str, Format]], str]:
    """The links and game IDs in a line, and the line with a MASK in place of each."""
    found: dict[int, tuple[str, Format]] = {}

    def take(format: Format, match: re.Match[str]) -> str:
        found[match.start()] = match[0].strip(), format
        return MASK.ljust(len(match[0]), _FILLER)

    line = line.replace(MASK, " ")
    if re.search("[/%:#=]", line):  # this spares the rows of a grid the slow patterns
        for format in ONE_LINERS:
            line = format.pattern.sub(partial(take, format), line)
    return [found[start] for start in sorted(found)], line.replace(_FILLER, "")


def begins_puzzle(line: str) -> bool:
    return bool(document_at(line) or one_liners(line)[0])


def formats_of(genre: Genre[Any]) -> list[str]:
    """The names of the formats that the genre can be written in."""
    fields = {name: format.notation_field for name, format in WRITABLE.items()}
    return [name for name, field in fields.items() if not field or getattr(genre.notation, field)]


def write_puzzle(puzzle: Puzzle[Any], to: str) -> tuple[str, tuple[str, ...]]:
    if to not in WRITABLE:
        raise InputError(f"unknown format {quoted(to)}; loopsat writes {', '.join(WRITABLE)}")
    must_be_a_puzzle(puzzle)
    return written(puzzle, WRITABLE[to])


def written(puzzle: Puzzle[Any], format: Format) -> tuple[str, tuple[str, ...]]:
    """The puzzle's text in a format, and a warning for each thing that the format leaves out.

    The text is read back to see what was lost. To lose a clue or a rule is an InputError.
    """
    assert format.write
    puzzle = in_usual_form(puzzle)
    genre, text = genre_of(puzzle), format.write(puzzle)
    try:
        read = format.read(text, Context(genre))
        back = Context(genre).apply_to(read)
    except InputError as error:
        raise InputError(f"{format.noun} cannot hold this puzzle: {error}") from None
    if flag := min(puzzle.flags - back.flags, default=""):
        raise InputError(f"{format.noun} cannot hold the rule '{genre.flags[flag]}' (flag {flag})")
    if genre.heeds_inner_walls and (walls := puzzle.inner_walls - back.inner_walls):
        raise InputError(f"{format.noun} cannot hold {wall_name(min(walls))}, inside a region")
    if replace(back, inner_walls=puzzle.inner_walls) != puzzle:
        raise InputError(f"{format.noun} cannot hold this puzzle: it would read as another")
    warnings = [
        f"{format.noun} cannot hold {x}, so that is left out" for x in _losses(puzzle, back)
    ]
    if read.variant and genre.additions:
        warnings.append(
            f"{format.noun} cannot hold the rules of {genre.title}, and is only marked as a "
            f"variant: post them with it, and read it with --genre {genre.name}"
        )
    return text, tuple(warnings)


def _losses(puzzle: Puzzle[Any], back: Puzzle[Any]) -> Iterator[str]:
    drawn, kept = puzzle.sketch, back.sketch
    lost = {
        "walls inside a region": puzzle.inner_walls - back.inner_walls,
        f"the display flag {''.join(sorted(puzzle.display_flags))}": (
            puzzle.display_flags - back.display_flags
        ),
        "the variant mark (v:)": puzzle.variant and not back.variant,
        "the doubt about its reading": puzzle.doubts and not (back.as_read or back.variant),
        "the title": puzzle.title and not back.title,
        "the author": puzzle.author and not back.author,
        "the drawn answer": drawn and not kept,
        "the crosses and dots of the drawing": kept
        and (drawn.crosses - kept.crosses or drawn.unshaded - kept.unshaded),
        "some of the drawing's shading": kept and drawn.shaded - kept.shaded,
    }
    return (what for what, is_lost in lost.items() if is_lost)


def portable_text(puzzle: Puzzle[Any]) -> str:
    """The text that records carry as `puzzle`. It reads back as the same puzzle."""
    if isinstance(puzzle, GraphPuzzle):
        return write_graph(puzzle)
    if not (puzzle.doubts and puzzle.as_read):
        with suppress(InputError):
            if "+" not in puzzle.genre or not as_posted(puzzle).variant:
                return write_link(puzzle)
    return write_json(replace(puzzle, title="", author="", sketch=Sketch()))


def record_head(puzzle: Puzzle[Any]) -> dict[str, Any]:
    """What every record says of its puzzle."""
    return {
        "genre": puzzle.genre,
        "width": puzzle.width,
        "height": puzzle.height,
        "puzzle": portable_text(puzzle),
        "title": puzzle.title,
        "author": puzzle.author,
        "warnings": list(puzzle.warnings),
        "doubts": list(puzzle.doubts),
    }


def printed(value: Puzzle[Any] | Answer) -> str:
    """A puzzle or an answer as a grid. A puzzle that no grid can hold is a link, or JSON."""
    if isinstance(value, Answer):
        return repr(value) if value.puzzle is None else write_answer_grid(value.puzzle, value)
    with suppress(InputError):
        return write_puzzle(replace(value, sketch=Sketch()), "grid")[0]
    with suppress(InputError):
        return portable_text(value)
    return repr(value)

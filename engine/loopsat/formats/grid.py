"""Text grids: those of janko.at and puzzlekit, and those that people type or save."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import Regions
from loopsat.formats.answer_grid import answer_tokens, looks_like_an_answer, read_answer_grid
from loopsat.formats.clues import (
    clue_or_none,
    genres_mentioned,
    laid_out,
    likeliest_genre,
    read_clues,
    required,
    unread,
    write_clues,
)
from loopsat.formats.grid_layout import Block
from loopsat.formats.region_grid import halves, read_names, read_regions
from loopsat.formats.table import Table, read_table
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import Spelling
from loopsat.modelling.registry import all_genres, find_genre, genre_of

FORM = "a grid"
_KEY = re.compile(r"(puzzle|genre|title|author|by)\b[:\s,;]*(.*)", re.IGNORECASE)


def read_grid(block: Block, given: Genre[Any] | None) -> Puzzle[Any]:
    if block.section in ("solution", "areas"):
        raise InputError(f"this is a grid of the {block.section} of a puzzle, not its clues")
    named, title, author = _read_heading(block)
    genre = named or given or _genre_of_block(block, title)
    table, regions = _tables(block, genre)
    clues = read_clues(genre, _spelling(genre), table.tokens)
    warnings = [*table.warnings]
    if block.footer:
        warnings.append(f"ignored {quoted(_bare(block.footer[0]))} below the grid")
    if not (named or given) and genre not in (genres_mentioned(title) or [genre]):
        warnings.append(f"the clues are those of {genre.title}, whatever the title says")
    size = table.width, table.height
    puzzle = Puzzle(genre.name, *size, clues, regions=regions, title=title, author=author)
    puzzle = laid_out(genre, puzzle)
    if block.solution:
        try:
            puzzle = replace(puzzle, sketch=read_answer_grid(genre, puzzle, block.solution))
        except InputError as error:
            if not block.solution_is_marked:
                raise InputError(f"the second grid looks like an answer, but {error}") from None
            warnings.append(f"ignored the answer grid: {error}")
    return replace(puzzle, warnings=tuple(warnings))


def _bare(line: str) -> str:
    return line.strip(' \t,;|"')


def _read_heading(block: Block) -> tuple[Genre[Any] | None, str, str]:
    genre, found, titles = None, {}, []
    for line in map(_bare, block.heading):
        key, value = (match[1].lower(), match[2]) if (match := _KEY.fullmatch(line)) else ("", line)
        if key in ("", "puzzle", "genre") and (
            named := find_genre("-".join(value.lower().split()))
        ):
            genre = named
        elif key in ("title", "author", "by"):
            found[key] = value
        elif not block.section and not line.startswith("sep="):
            titles.append(line)
    title = found.get("title", titles[0] if titles else "")
    return genre, title, found.get("author", found.get("by", ""))


def _spelling(genre: Genre[Any]) -> Spelling[Any]:
    return required(genre.notation.grid, genre, FORM)


def _table(rows: list[str], genre: Genre[Any]) -> Table:
    spelling = _spelling(genre)
    return read_table(rows, cache(lambda token: clue_or_none(spelling, token) is not None))


def _tables(block: Block, genre: Genre[Any]) -> tuple[Table, Regions]:
    """The tokens of the clues, and the regions."""
    if not genre.layout:
        if block.areas:
            raise InputError(f"there is a grid of regions, but {genre.title} has none")
        return _table(block.rows, genre), Regions()
    if genre.layout is Layout.CLUES_BETWEEN_REGIONS and not block.areas:
        table = read_names(block.rows)
        clues = {at: t for at, t in table.tokens.items() if clue_or_none(_spelling(genre), t)}
        names = {at: at if at in clues else name for at, name in table.tokens.items()}
        return table._replace(tokens=clues), Regions.by_name(names)
    if not (grids := _two_grids(block)):
        raise InputError(
            f"{genre.title} needs a grid of clues and then one of regions, with as many rows; "
            "put a line [areas] between them, and spaces between the names of regions"
        )
    table = _table(grids[0], genre)
    return table, read_regions(grids[1], table)


def _two_grids(block: Block) -> tuple[list[str], list[str]] | None:
    return (block.rows, block.areas) if block.areas else halves(block.rows)


def _genre_of_block(block: Block, title: str) -> Genre[Any]:
    """Only a size line or a section tells a grid of regions from more rows of clues."""
    grids = _two_grids(block)
    stacked = bool(block.areas or (grids and block.size and block.height == 2 * block.size[0]))
    rows = grids[0] if grids and stacked else block.rows

    def misfits(genre: Genre[Any]) -> int:
        try:
            return unread(_spelling(genre), [*_table(rows, genre).tokens.values()])
        except InputError:  # rows with no separator split differently for each genre
            return sum(map(len, rows)) + unread(_spelling(genre), [*"".join(rows)])

    with_grids = [genre for genre in all_genres() if genre.notation.grid]
    if len(mentioned := genres_mentioned(title)) == 1 and mentioned[0].layout:
        with suppress(InputError):
            _tables(block, mentioned[0])
            return mentioned[0]
    return likeliest_genre([g for g in with_grids if bool(g.layout) == stacked], misfits, title)


def write_grid(puzzle: Puzzle[Any]) -> str:
    genre = genre_of(puzzle)
    tokens = write_clues(genre, _spelling(genre), puzzle, FORM)
    words = [*tokens.values()]
    known = [other for other in all_genres() if other.notation.well_known]
    readers = [g for g in known if g.notation.grid and not unread(g.notation.grid, words)]
    heading = [genre.name] * (looks_like_an_answer(words) or readers != [genre])

    names = {cell: str(number + 1) for cell, number in puzzle.regions.number.items()}
    if genre.layout is Layout.CLUES_BETWEEN_REGIONS:
        tokens, names = names | tokens, {}
    problem, areas = _rows(puzzle, tokens), _rows(puzzle, names) if names else []
    drawn = puzzle.sketch.lines or puzzle.sketch.shaded
    if not drawn and not (areas and puzzle.width == 2):  # two names would pass for a size line
        return "\n".join(heading + problem + areas[1:])
    answer = _rows(puzzle, answer_tokens(genre, puzzle)) if drawn else []
    sections = {"problem": problem, "areas": areas, "solution": answer}
    lines = [line for name, rows in sections.items() if rows for line in (f"[{name}]", *rows)]
    return "\n".join([*heading, *lines, "[end]"])


def _rows(puzzle: Puzzle[Any], tokens: dict[Position, str]) -> list[str]:
    return [
        f"{puzzle.height} {puzzle.width}",
        *(
            " ".join(tokens.get((row, column), "-") for column in range(puzzle.width))
            for row in range(puzzle.height)
        ),
    ]

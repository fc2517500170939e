"""A grid of clues as a puzzle, and back."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle, doubted
from loopsat.core.regions import Regions
from loopsat.formats.captions import just_named, other_rules
from loopsat.formats.clues import clue_or_none, laid_out, read_clues, required, write_clues
from loopsat.formats.format import Context, Format, Lines, Piece
from loopsat.formats.genre_guess import ADVICE, could_be_meant, read_assumed
from loopsat.formats.grid.answer import answer_tokens, looks_like_an_answer, read_answer_grid
from loopsat.formats.grid.blocks import Block, blocks
from loopsat.formats.grid.regions import halves, read_names, with_regions
from loopsat.formats.grid.rows import BLANKS, assumed_for, rough_cells
from loopsat.formats.grid.sides import as_table, by_site
from loopsat.formats.grid.table import Table, read_table
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout, Sites
from loopsat.modelling.notation import Spelling
from loopsat.modelling.registry import genre_called, genre_of
from loopsat.solving.corroboration import has_its_own_edges

FORM = "a grid"
_KEY = re.compile(r"(puzzle|genre|title|author|by)\b[:\s,;]*(.*)", re.IGNORECASE)
OPEN_EDGES = (
    "empty cells do not show where a board ends, so a row or column may be lost or added: give its "
    "size (rows, then columns) in a line above it, or write - in its blank cells"
)
_BLANK_STAND_INS = ("0", "x", "X", "*")


def cut_grids(lines: Lines) -> Iterator[Piece]:
    """The grids up to the next puzzle in another format. Any other line is a piece by itself."""
    for block in blocks(lines.until(lines.begins_puzzle)):
        first = block.source[0][0]
        if block.refusal:
            yield Piece(first, problem=block.refusal)
        elif block.is_grid and (block.filled or "\t" not in block.rows[0] or block.height > 2):
            yield Piece(
                first, "\n".join([*block.comments, *(line for _, line in block.source)]), GRID
            )
        else:
            yield from (Piece(n, line.strip()) for n, line in block.source if line.strip())


def block_of(text: str) -> Block:
    return blocks(enumerate(text.split("\n"), 1))[0]


def read_grid(text: str, context: Context) -> Puzzle[Any]:
    block = block_of(text)
    if block.section in ("solution", "areas"):
        raise InputError(f"this is a grid of the {block.section} of a puzzle, not its clues")
    cells = {cell for row in block.rows[bool(block.size) :] for cell in rough_cells(row)}

    def is_possible(genre: Genre[Any]) -> bool:
        tokens = cells - {"", *BLANKS} - {*genre.notation.stand_ins}
        has_names = genre.layout and any(BLANKS.isdisjoint(row) for row in block.rows[1:])
        return bool(has_names) or could_be_meant(genre.notation.grid, tokens)

    stated, title, author = _read_heading(block)
    notes = [*map(_bare, block.heading + block.footer)]
    names = filter(None, map(just_named, [title, *notes, *block.comments[::-1]]))
    if genre := stated or context.genre or next(filter(is_possible, names), None):
        puzzle = _read_clues(block, genre, stand_ins=True)
    elif all(cell.isdigit() for cell in cells):
        raise InputError(
            f"every cell has a number: if this is a board, {ADVICE}; if it lists the edges of a "
            "graph, write it as DIMACS or TSPLIB"
        )
    else:
        captions = [*notes, *block.comments, *context.captions]
        puzzle = read_assumed(partial(_read_clues, block), captions, is_possible)
    genre = genre_of(puzzle)
    if puzzle.doubts == (OPEN_EDGES,) and has_its_own_edges(puzzle):
        puzzle = replace(puzzle, doubts=(), warnings=puzzle.warnings[:-1])
    puzzle = doubted(puzzle, *other_rules(*notes, *block.comments))
    warnings = [*puzzle.warnings]
    if block.footer:
        warnings.append(f"ignored {quoted(_bare(block.footer[0]))} below the grid")
    if block.solution:
        try:
            puzzle = replace(puzzle, sketch=read_answer_grid(genre, puzzle, block.solution))
        except InputError as error:
            if not block.solution_is_marked:
                raise InputError(f"the second grid looks like an answer, but {error}") from None
            warnings.append(f"ignored the answer grid: {error}")
    title = "" if genre_called(title) is genre else title
    return replace(puzzle, title=title, author=author, warnings=tuple(warnings))


def _read_clues(block: Block, genre: Genre[Any], stand_ins: bool = False) -> Puzzle[Any]:
    """With `stand_ins`, one strange token may be the blank, and one a clue not otherwise spelt."""
    table, regions = _tables(block, genre)
    tokens, spelling, doubts = table.tokens, _spelling(genre), [OPEN_EDGES] * table.is_open
    meanings = {
        token: clue_or_none(spelling, token) for token, _ in Counter(tokens.values()).most_common()
    }
    strangers = [token for token, clue in meanings.items() if clue is None and stand_ins]
    is_full = len(tokens) == table.width * table.height
    if is_full and strangers and strangers[0] in _BLANK_STAND_INS:
        blank = strangers.pop(0)
        tokens = {cell: token for cell, token in tokens.items() if token != blank}
    elif is_full and not regions and [*meanings][:1] == ["0"]:
        doubts.append("no cell is blank, and each 0 was taken for a clue: write a blank as -")
    clue = genre.notation.stand_ins.get(strangers[0]) if len(strangers) == 1 else None
    if clue is not None and clue not in meanings.values():
        usual = spelling.write(clue) or ""
        tokens = {cell: usual if token == strangers[0] else token for cell, token in tokens.items()}
        if strangers[0] in "#@" and not genre.placement.occupies:
            doubts.append(f"each {strangers[0]} could be a hole or a clue: write a clue as {usual}")
    clues = read_clues(genre, spelling, tokens)
    puzzle = Puzzle(genre.name, table.width, table.height, clues, regions=regions)
    return doubted(laid_out(genre, puzzle), *doubts)


def _bare(line: str) -> str:
    return line.strip(' \t,;|"')


def _read_heading(block: Block) -> tuple[Genre[Any] | None, str, str]:
    """The genre, if it is stated as we write it or after a key, and the title and the author."""
    genre, found, titles = None, {}, []
    for line in map(_bare, block.heading):
        key, value = (match[1].lower(), match[2]) if (match := _KEY.fullmatch(line)) else ("", line)
        named = genre_called(value)
        if named and (key in ("puzzle", "genre") or line == named.name):
            genre = named
        elif key in ("title", "author", "by"):
            found[key] = value
        elif not block.section and not line.startswith("sep="):
            titles.append(line)
    title = found.get("title", min(titles, key=lambda line: bool(genre_called(line)), default=""))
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
        return by_site(_table(block.rows, genre), genre.sites), Regions()
    cells = (cell for row in block.rows for cell in rough_cells(row))
    is_bare = genre.layout is Layout.REGIONS_ALONE and {*cells}.isdisjoint({"", *BLANKS})
    if (genre.layout is Layout.CLUES_BETWEEN_REGIONS or is_bare) and not block.areas:
        table = read_names(block.rows)
        clues = {at: t for at, t in table.tokens.items() if clue_or_none(_spelling(genre), t)}
        names = {at: at if at in clues else name for at, name in table.tokens.items()}
        return table._replace(tokens=clues), Regions.by_name(names)
    if not (grids := (block.rows, block.areas) if block.areas else halves(block.rows)):
        raise InputError(
            f"{genre.title} needs a grid of clues and then one of regions, with as many rows; "
            "put a line [areas] between them, and spaces between the names of regions"
        )
    return with_regions(_table(grids[0], genre), grids[1])


def write_grid(puzzle: Puzzle[Any]) -> str:
    genre = genre_of(puzzle)
    tokens = write_clues(genre, _spelling(genre), puzzle, FORM)
    words = [*tokens.values()]
    is_full = len(words) == puzzle.width * puzzle.height
    is_plain = assumed_for(words) == [genre] and not (is_full or looks_like_an_answer(words))
    heading = [] if is_plain else [genre.name]

    names = {cell: str(number + 1) for cell, number in puzzle.regions.number.items()}
    if genre.layout is Layout.CLUES_BETWEEN_REGIONS:
        tokens, names = names | tokens, {}
    problem = _rows(puzzle, tokens, genre.sites)
    areas = _rows(puzzle, names) if names else []
    drawn = puzzle.sketch.lines or puzzle.sketch.shaded
    if not drawn and not (areas and puzzle.width == 2):  # two names would pass for a size line
        return "\n".join(heading + problem + areas[1:])
    answer = _rows(puzzle, answer_tokens(genre, puzzle)) if drawn else []
    sections = {"problem": problem, "areas": areas, "solution": answer}
    lines = [line for name, rows in sections.items() if rows for line in (f"[{name}]", *rows)]
    return "\n".join([*heading, *lines, "[end]"])


def _rows(
    puzzle: Puzzle[Any], tokens: dict[Position, str], sites: Sites = Sites.CELLS
) -> list[str]:
    width, height, tokens, _ = as_table(puzzle, tokens, sites)
    rows = ([tokens.get((row, column), "-") for column in range(width)] for row in range(height))
    return [f"{height} {width}", *map(" ".join, rows)]


GRID = Format(
    name="grid",
    noun=FORM,
    pattern=re.compile(""),
    read=read_grid,
    write=write_grid,
    spelling="grid",
)

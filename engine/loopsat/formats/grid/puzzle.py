"""A grid of clues as a puzzle, and back."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from loopsat.core.answer import Drawing, Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment
from loopsat.core.puzzle import Puzzle, with_doubts
from loopsat.core.regions import Regions
from loopsat.formats.captions import doubts_about_rules, sole_genre_in
from loopsat.formats.clues import for_board, laid_out, read_clues, required, write_clues
from loopsat.formats.format import Context, Format, Lines, Piece
from loopsat.formats.genre_guess import ADVICE, could_be_meant, read_assumed
from loopsat.formats.grid.answer import answer_tokens, looks_like_an_answer, read_answer_grid
from loopsat.formats.grid.blocks import SECTIONS_BELOW, Block, blocks
from loopsat.formats.grid.regions import (
    clue_and_region_rows,
    large_cells_and_holes,
    read_names,
    with_regions,
)
from loopsat.formats.grid.rows import BLANKS, HOLE, assumed_for, is_clue, rough_cells
from loopsat.formats.grid.sides import as_table, by_site
from loopsat.formats.grid.table import Table, read_table
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout, Sites
from loopsat.modelling.notation import Spelling, clue_or_none
from loopsat.modelling.registry import genre_called, genre_named, genre_of, with_flags_named
from loopsat.solving.corroboration import has_its_own_edges

NOUN = "a grid"
_KEY = re.compile(r"(puzzle|genre|title|author|by)\b[:\s,;]*(.*)", re.IGNORECASE)
_VARIANT_NAME = re.compile(r"[A-Za-z-]+(\+[\w.@-]+)+")
_OPEN_EDGES = (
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
        elif block.is_grid and (block.has_cells or "\t" not in block.rows[0] or block.height > 2):
            yield Piece(
                first, "\n".join([*block.comments, *(line for _, line in block.source)]), GRID
            )
        else:
            yield from (Piece(n, line.strip()) for n, line in block.source if line.strip())


def block_of(text: str) -> Block:
    return blocks(enumerate(text.split("\n"), 1))[0]


def read_grid(text: str, context: Context) -> Puzzle[Any]:
    block = block_of(text)
    if block.section in SECTIONS_BELOW:
        raise InputError(f"this is a grid of the {block.section} of a puzzle, not its clues")
    rows = block.rows[1:] if block.size else block.rows
    cells = {cell for row in rows for cell in rough_cells(row)}

    def is_possible(genre: Genre[Any]) -> bool:
        tokens = cells - {"", HOLE, *BLANKS} - {*genre.notation.stand_ins}
        has_names = genre.layout and any(BLANKS.isdisjoint(row) for row in block.rows[1:])
        return bool(has_names) or could_be_meant(genre.notation.grid, tokens)

    stated, title, author = _read_heading(block)
    notes = [*map(_bare, block.heading + block.footer)]
    names = filter(None, map(sole_genre_in, [title, *notes, *block.comments[::-1]]))
    if genre := stated or context.genre or next(filter(is_possible, names), None):
        puzzle = _read_clues(block, context, genre, stand_ins=True)
    elif all(cell.isdigit() for cell in cells):
        raise InputError(
            f"every cell has a number: if this is a board, {ADVICE}; if it lists the edges of a "
            "graph, write it as DIMACS or TSPLIB"
        )
    else:
        captions = [*notes, *block.comments, *context.captions]
        puzzle = read_assumed(partial(_read_clues, block, context), captions, is_possible)
    genre = genre_of(puzzle)
    if puzzle.doubts == (_OPEN_EDGES,) and has_its_own_edges(puzzle):
        puzzle = replace(puzzle, doubts=(), warnings=puzzle.warnings[:-1])
    if not genre.additions:  # or else the user has said what the rules are
        puzzle = with_doubts(puzzle, *doubts_about_rules(*notes, *block.comments))
    warnings = [*puzzle.warnings]
    if block.footer:
        warnings.append(f"ignored {quoted(_bare(block.footer[0]))} below the grid")
    if block.solution:
        try:
            puzzle = replace(puzzle, sketch=read_answer_grid(genre, puzzle, block.solution))
        except InputError as error:
            if "solution" not in block.sections:
                raise InputError(f"the second grid looks like an answer, but {error}") from None
            warnings.append(f"ignored the answer grid: {error}")
    title = "" if genre_called(title) is genre else title
    return replace(puzzle, title=title, author=author, warnings=tuple(warnings))


def _read_clues(
    block: Block, context: Context, genre: Genre[Any], stand_ins: bool = False
) -> Puzzle[Any]:
    """The puzzle in a block, as one of this genre.

    With `stand_ins`, a token such as 0 may stand for the blank, and one of the genre's `stand_ins`
    for a clue. That is allowed only if the genre was named, since it would spoil a guess.
    """
    genre = context.full_genre(genre)
    table, board = _tables(block, genre)
    spelling = for_board(_spelling(genre), board)
    doubts = [_OPEN_EDGES] if table.has_open_edges else []
    tokens = {at: token for at, token in table.tokens.items() if at not in board.holes}
    meanings = {  # the commonest token first
        token: clue_or_none(spelling, token) for token, _ in Counter(tokens.values()).most_common()
    }
    unknown = [token for token, clue in meanings.items() if clue is None and stand_ins]
    is_full = len(tokens) == len(board.cells())
    if is_full and unknown and unknown[0] in _BLANK_STAND_INS:
        blank = unknown.pop(0)
        tokens = {cell: token for cell, token in tokens.items() if token != blank}
    elif is_full and not board.regions and [*meanings][:1] == ["0"]:
        doubts.append("no cell is blank, and each 0 was taken for a clue: write a blank as -")
    clue = genre.notation.stand_ins.get(unknown[0]) if len(unknown) == 1 else None
    if clue is not None and clue not in meanings.values():
        usual = spelling.write(clue) or ""
        tokens = {cell: usual if token == unknown[0] else token for cell, token in tokens.items()}
        if unknown[0] == "#" and not genre.placement.occupies:
            doubts.append(f"each # could be a hole or a clue: write {HOLE} or {usual} instead")
    puzzle = laid_out(genre, replace(board, clues=read_clues(genre, spelling, tokens)))
    lines, crosses = (_given(block, genre, puzzle, section) for section in ("given", "crosses"))
    return with_doubts(replace(puzzle, given=Sketch(lines, crosses=crosses)), *doubts)


def _given(
    block: Block, genre: Genre[Any], puzzle: Puzzle[Any], section: str
) -> frozenset[Segment]:
    """The lines under [given], or the crosses under [crosses]. Both are written as an answer is."""
    if section not in block.sections:
        return frozenset()
    try:
        marks = read_answer_grid(genre, puzzle, block.sections[section], one_sided=True)
        if marks.shaded:
            raise InputError("only lines can be given, and no shading")
    except InputError as error:
        raise InputError(f"under [{section}], {error}") from None
    return marks.lines


def _bare(line: str) -> str:
    return line.strip(' \t,;|"')


def _read_heading(block: Block) -> tuple[Genre[Any] | None, str, str]:
    """The genre, the title and the author in a block's heading.

    A genre counts only if it follows a key such as `genre:`, or is spelled exactly as we write it.
    """
    genre, found, titles = None, {}, []
    for line in map(_bare, block.heading):
        key, value = (match[1].lower(), match[2]) if (match := _KEY.fullmatch(line)) else ("", line)
        is_variant = "+" in value and (key == "genre" or bool(_VARIANT_NAME.fullmatch(line)))
        named = genre_named(value) if is_variant else genre_called(value)
        if named and (key in ("puzzle", "genre") or line == named.name or is_variant):
            genre = named
        elif key in ("title", "author", "by"):
            found[key] = value
        elif not block.section and not line.startswith("sep="):
            titles.append(line)
    title = found.get("title", min(titles, key=lambda line: bool(genre_called(line)), default=""))
    return genre, title, found.get("author", found.get("by", ""))


def _spelling(genre: Genre[Any]) -> Spelling[Any]:
    return required(genre.notation.grid, genre, NOUN)


def _table(rows: list[str], genre: Genre[Any]) -> Table:
    spelling = _spelling(genre)
    return read_table(rows, cache(lambda token: clue_or_none(spelling, token) is not None))


def _tables(block: Block, genre: Genre[Any]) -> tuple[Table, Puzzle[Any]]:
    """The tokens of the clues, and the board that they stand on."""
    regions = large = Regions()
    holes: set[Position] = set()
    if genre.layout:
        table, regions = _tables_with_regions(block, genre)
    else:
        table = by_site(_table(block.rows, genre), genre.sites)
        if "areas" in block.sections:
            large, holes = large_cells_and_holes(table, block.areas)
        if block.areas and not (genre.measures_large_cells if large else "areas" in block.sections):
            raise InputError(f"there is a grid of regions, but {genre.title} has none")
    is_a_clue = not regions and is_clue(HOLE, genre)
    holes |= {at for at, token in table.tokens.items() if token == HOLE and not is_a_clue}
    board: Puzzle[Any] = Puzzle(genre.name, table.width, table.height)
    return table, replace(board, regions=regions, holes=frozenset(holes), large_cells=large)


def _tables_with_regions(block: Block, genre: Genre[Any]) -> tuple[Table, Regions]:
    cells = (cell for row in block.rows for cell in rough_cells(row))
    is_bare = genre.layout is Layout.REGIONS_ALONE and {*cells}.isdisjoint({"", *BLANKS})
    if (genre.layout is Layout.CLUES_BETWEEN_REGIONS or is_bare) and not block.areas:
        table = read_names(block.rows)
        cells_of = table.tokens.items()
        clues = {at: t for at, t in cells_of if t == HOLE or clue_or_none(_spelling(genre), t)}
        names = {at: at if at in clues else name for at, name in cells_of if name != HOLE}
        return table._replace(tokens=clues), Regions.by_name(names)
    if not (
        grids := (block.rows, block.areas) if block.areas else clue_and_region_rows(block.rows)
    ):
        raise InputError(
            f"{genre.title} needs a grid of clues and then one of regions, with as many rows; "
            "put a line [areas] between them, and spaces between the names of regions"
        )
    return with_regions(_table(grids[0], genre), grids[1])


def write_grid(puzzle: Puzzle[Any]) -> str:
    puzzle = with_flags_named(puzzle)
    genre = genre_of(puzzle)
    holes = dict.fromkeys(puzzle.holes, HOLE)
    tokens = write_clues(genre, for_board(_spelling(genre), puzzle), puzzle, NOUN) | holes
    words = [*tokens.values()]
    is_full = len(words) == puzzle.width * puzzle.height
    is_plain = assumed_for(words) == [genre] and not (is_full or looks_like_an_answer(words))
    heading = [] if is_plain and not puzzle.has_terrain else [genre.name]

    areas = (puzzle.regions or puzzle.large_cells).number
    names = {cell: str(number + 1) for cell, number in areas.items()}
    if areas or is_clue(HOLE, genre):
        names |= holes
    if genre.layout is Layout.CLUES_BETWEEN_REGIONS:
        tokens, names = names | tokens, {}
    below = {"areas": names}
    below["given"] = answer_tokens(genre, puzzle, Sketch(puzzle.given.lines))
    below["crosses"] = answer_tokens(genre, puzzle, Sketch(puzzle.given.crosses))
    if puzzle.sketch.lines or puzzle.sketch.shaded:
        below["solution"] = answer_tokens(
            genre, puzzle, genre.line.with_stubs(puzzle, puzzle.sketch)
        )
    sections = {name: _rows(puzzle, each) for name, each in below.items() if each}
    problem = _rows(puzzle, tokens, genre.sites)
    # Regions need no heading, unless two names would pass for a size line.
    if not sections or ([*sections] == ["areas"] and puzzle.regions and puzzle.width != 2):
        return "\n".join(heading + problem + sections.get("areas", [])[1:])
    sections = {"problem": problem} | sections
    lines = [line for name, rows in sections.items() for line in (f"[{name}]", *rows)]
    return "\n".join([*heading, *lines, "[end]"])


def write_answer_grid(puzzle: Puzzle[Any], answer: Drawing) -> str:
    genre = genre_of(puzzle)
    return "\n".join(
        _rows(puzzle, answer_tokens(genre, puzzle, genre.line.with_stubs(puzzle, answer)))
    )


def _rows(
    puzzle: Puzzle[Any], tokens: dict[Position, str], sites: Sites = Sites.CELLS
) -> list[str]:
    width, height, tokens, _ = as_table(puzzle, tokens, sites)
    rows = ([tokens.get((row, column), "-") for column in range(width)] for row in range(height))
    return [f"{height} {width}", *map(" ".join, rows)]


GRID = Format(
    name="grid",
    noun=NOUN,
    pattern=re.compile(""),
    read=read_grid,
    write=write_grid,
    notation_field="grid",
)

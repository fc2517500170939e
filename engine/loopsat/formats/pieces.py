"""Cutting a stream of lines into pieces, one for each puzzle, and reading a text of one piece."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.puzzle import GRAPH, Puzzle, with_doubts
from loopsat.formats.format import Context, Lines, Piece, pieces_in_line
from loopsat.formats.graph_files import GRAPH_FILE, graph_ahead
from loopsat.formats.grid.puzzle import cut_grids
from loopsat.formats.link import LINK
from loopsat.formats.registry import begins_puzzle, document_at, one_liners
from loopsat.formats.sheet import COMMENT, Warn, cut_sheet, header_ahead, leaves_cell_open
from loopsat.formats.text import MAX_LINE_LENGTH, split_lines, within_limit
from loopsat.modelling.registry import genre_named

# The commonest input by far, which needs no search for what else the text may hold.
_BARE_LINK = re.compile(r"https?://(?:puzz\.link/p|pzv\.jp/p\.html)\?[a-z]+/[a-z0-9/.+-]{0,200000}")
_UNNAMED_VARIANT = "it is marked as a variant (v:), but does not say what its rules are"


def pieces(numbered: Iterable[tuple[int, str | None]], warn: Warn) -> Iterator[Piece]:
    """The pieces in some lines. `warn` is told of each line that is skipped but may be input."""
    lines = Lines(_without_commented_puzzles(numbered, warn), begins_puzzle)
    for number, line in lines:
        if line is None:
            yield Piece(number, problem=f"the line is over {MAX_LINE_LENGTH:,} characters long")
            continue
        lines.put_back((number, line))
        is_graph = GRAPH_FILE.pattern.match(line) and graph_ahead(lines)
        if format := GRAPH_FILE if is_graph else document_at(line):
            lines.take()
            yield Piece(number, "\n".join([line, *format.rest(line, lines)]).strip(), format)
        elif header := header_ahead(lines, warn):
            yield from cut_sheet(lines, header, warn)
        elif found := one_liners(line)[0]:
            lines.take()
            yield from pieces_in_line(number, found)
        else:
            yield from cut_grids(lines)


def _without_commented_puzzles(
    numbered: Iterable[tuple[int, str | None]], warn: Warn
) -> Iterator[tuple[int, str | None]]:
    # Whether a quoted cell is open. The line that closes it is no comment, however it starts.
    in_cell = False
    for number, line in numbered:
        if line and COMMENT.match(line) and one_liners(line)[0] and not (in_cell and '"' in line):
            warn(number, "skipped the puzzle in this comment")
            continue
        if line and (in_cell or not line.startswith("{")):  # a line of JSON has no cells
            in_cell = leaves_cell_open(f'"{line}' if in_cell else line)
        yield number, line


def only_piece(text: str, noun: str) -> tuple[Piece, list[str]]:
    """The one piece of a text, and warnings about the rest."""
    warnings: list[str] = []
    lines = enumerate(split_lines(within_limit(text)), 1)
    found = pieces(lines, lambda number, warning: warnings.append(f"line {number}: {warning}"))
    first, second = next(found, None), next(found, None)
    if first is None:
        raise InputError(f"there is no {noun} in the text")
    if first.problem:
        raise InputError(first.problem)
    if first.format is None:
        raise InputError(_why_no_puzzle(first.text))
    if second:
        raise InputError(f"expected one {noun}, but there is more at line {second.line}")
    return first, warnings


def _why_no_puzzle(text: str) -> str:
    if address := re.search(r"https?://[^\s,;\"]+", text):
        return (
            f"the link {quoted(address[0], 80)} has no puzzle in it, and links are never fetched; "
            "if it is a short link, open it and paste the full one"
        )
    return f"{quoted(text)} is not a puzzle link, a game ID or part of a grid"


def read_puzzle(
    text: str, genre: str | None = None, *captions: str, rules: tuple[str, ...] = ()
) -> Puzzle[Any]:
    """The one puzzle in a text of any format.

    `genre` is needed if the text does not tell it. If the text does, `genre` may only add variants.
    """
    given = None if genre in (None, GRAPH) else genre_named(str(genre))
    is_bare = _BARE_LINK.fullmatch(text)
    piece, warnings = (Piece(1, text, LINK), []) if is_bare else only_piece(text, "puzzle")
    assert piece.format
    context = Context(given, captions, rules)
    puzzle = piece.format.read(piece.text, context)
    if rules or (given and given.name != puzzle.genre) or "+" in puzzle.genre:
        puzzle = context.apply_to(puzzle)
    if puzzle.variant:
        puzzle = with_doubts(puzzle, _UNNAMED_VARIANT)
    return replace(puzzle, warnings=(*warnings, *puzzle.warnings)) if warnings else puzzle

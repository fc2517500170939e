"""Reading an answer that comes apart from its puzzle."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise, starmap
from operator import index
from typing import Any

from loopsat.core.answer import Drawing, Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Segment, beside, place_name, segment
from loopsat.core.puzzle import MAX_SIDE, Puzzle
from loopsat.formats.format import Piece
from loopsat.formats.grid.answer import read_answer_grid
from loopsat.formats.grid.puzzle import GRID, block_of
from loopsat.formats.grid.table import read_table
from loopsat.formats.json_puzzle import JSON, field, is_ours, parse_json, read_sketch
from loopsat.formats.pieces import only_piece, read_puzzle
from loopsat.formats.sources import Source, looks_like_a_path
from loopsat.formats.text import document_in
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named, genre_of, without_idle_walls

_POSITIONS = re.compile(r"\s*\[(?:\s*\[\s*\d+\s*,\s*\d+\s*\]\s*,?)+\s*\]\s*")

Drawn = Drawing | Source | Mapping[str, Any] | Iterable[Any]
"""A drawing, its file or text, a record of it, its positions in order, or a list of such lists."""


def drawing_of(puzzle: Puzzle[Any], answer: Drawn, may_be_a_name: bool = True) -> Drawing:
    """The drawing in whatever the user gave as an answer. It is not checked against the rules.

    With `may_be_a_name`, a string can also be the name of a file, or - for standard input.
    """
    if isinstance(answer, Sketch):
        return genre_of(puzzle).line.without_stubs(puzzle, answer)
    if isinstance(answer, Drawing):
        return answer
    if isinstance(answer, Mapping):
        answer = json.dumps(answer, default=str)
    elif isinstance(answer, str) and puzzle.width > 2 and _POSITIONS.fullmatch(answer):
        answer = parse_json(answer)  # on a narrower board, it could be a grid of numbers
    if not isinstance(answer, str | os.PathLike):
        return _sketch_through(puzzle, answer)
    with _answer_in(answer, may_be_a_name) as piece:
        return _read_piece(puzzle, piece)


def _sketch_through(puzzle: Puzzle[Any], positions: Iterable[Any]) -> Sketch:
    """The lines between successive positions, or for several lines, lists of positions.

    A loop is closed if its last position is beside its first. A jump is left to the checker.
    """
    line, lines = genre_of(puzzle).line, set[Segment]()
    try:
        listed = [[*item] for item in positions]
        is_nested = any(isinstance(part, Iterable) for item in listed[:1] for part in item)
        walks = [[(index(r), index(c)) for r, c in w] for w in (listed if is_nested else [listed])]
    except (TypeError, ValueError):
        raise InputError(
            f"expected a drawing, or positions such as [(0, 0), (0, 1)], not {quoted(positions)}"
        ) from None
    if line.has_several and listed and not is_nested:
        raise InputError("this genre has several lines, so give a list of positions for each")
    for walk in walks:
        closes = not line.is_open and len(walk) > 3 and walk[0] in beside(walk[-1])
        lines.update(starmap(segment, pairwise([*walk, walk[0]] if closes else walk)))
    return line.without_stubs(puzzle, Sketch(frozenset(lines)))


def read_lone_answer(
    genre: Genre[Any], size: tuple[int, int] | None, source: Source
) -> tuple[Sketch, tuple[int, int] | None]:
    """A drawing without regard to any clues that it came with, and its board's size if known."""
    with _answer_in(source) as piece:
        board = _board_under(genre, piece)
        if size and board and size != (board.width, board.height):
            raise InputError(f"it is {board.width}x{board.height}, not {size[0]}x{size[1]}")
        size = (board.width, board.height) if board else size
        board = board or Puzzle(genre.name, *(size or (MAX_SIDE, MAX_SIDE)))
        return _read_piece(board, piece), size


def _record_in(piece: Piece) -> dict[str, Any] | None:
    """The piece as a JSON record, such as a result. None for our own JSON, or other formats."""
    if piece.format is not JSON or is_ours(record := parse_json(piece.text)):
        return None
    if not isinstance(record, dict):
        raise InputError('the JSON is a list; give an object with a "loop"')
    return record


def _board_under(genre: Genre[Any], piece: Piece) -> Puzzle[Any] | None:
    """The board that an answer is drawn on, if the piece tells it."""
    if (record := _record_in(piece)) is not None:
        text = record.get("puzzle")
        return read_puzzle(text, genre.name) if isinstance(text, str) else None
    if piece.format is GRID and not (block := block_of(piece.text)).solution:
        table = read_table(block.rows)
        return Puzzle(genre.name, table.width, table.height)
    return read_puzzle(piece.text, genre.name)


@contextmanager
def _answer_in(source: Source, may_be_a_name: bool = True) -> Iterator[Piece]:
    """The one answer in a source. Any fault in reading it is given the source's name."""
    place = "the answer"
    try:
        if not isinstance(source, str) or (
            may_be_a_name and (source == "-" or os.path.lexists(source))
        ):
            place = place if source == "-" else os.fspath(source)
            text = document_in(source)
        elif looks_like_a_path(source):
            what = "file, link or grid" if may_be_a_name else "link or grid; give a file as a Path"
            raise InputError(f"{quoted(source, 200)} is no {what}")
        else:
            text = source
        yield only_piece(text, "answer")[0]
    except OSError as error:
        raise InputError(f"{place}: cannot be read: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _read_piece(puzzle: Puzzle[Any], piece: Piece) -> Sketch:
    if (record := _record_in(piece)) is not None:
        return _read_record(puzzle, record)
    block = block_of(piece.text) if piece.format is GRID else None
    if block and not block.solution:
        return read_answer_grid(genre_of(puzzle), puzzle, block.rows)
    drawn = _same_puzzle(puzzle, piece.text)
    if block:  # `read_puzzle` only warns of a faulty answer grid, so read that again to raise
        return read_answer_grid(genre_of(puzzle), puzzle, block.solution)
    if not drawn.sketch:
        raise InputError("this is the puzzle, with no answer drawn on it")
    return drawn.sketch


def _read_record(puzzle: Puzzle[Any], record: Mapping[str, Any]) -> Sketch:
    drawn = Sketch()
    if isinstance(record.get("puzzle"), str):
        drawn = _same_puzzle(puzzle, record["puzzle"]).sketch
    if "solutions" in record:
        solutions = field(record, "solutions", list)
        if not solutions or not isinstance(solutions[0], dict):
            raise InputError('the record has no answer under "solutions"')
        record = solutions[0]
    if not record.keys().isdisjoint(("loop", "path", "strands", "lines", "shaded")):
        return read_sketch(record, puzzle)
    if not drawn:
        line = genre_named(puzzle.genre).line
        noun = "strands" if line.has_several else line.noun
        raise InputError(f'the JSON has neither "{noun}" nor "solutions"')
    return drawn


def _same_puzzle(puzzle: Puzzle[Any], text: str) -> Puzzle[Any]:
    """Read the puzzle that an answer is drawn on, and refuse it unless it is `puzzle`.

    Rule flags may differ, since several formats that hold a drawing cannot hold those.
    """
    other = read_puzzle(text, puzzle.genre)
    if (other.width, other.height) != (puzzle.width, puzzle.height):
        raise InputError(
            f"it is drawn on another puzzle, of {other.width}x{other.height} "
            f"rather than {puzzle.width}x{puzzle.height}"
        )
    if differences := set(puzzle.clues.items()) ^ set(other.clues.items()):
        cell = min(cell for cell, _ in differences)
        raise InputError(f"it is drawn on another puzzle: the clues differ at {place_name(cell)}")
    if walls := set(without_idle_walls(puzzle).walls) ^ set(without_idle_walls(other).walls):
        place = place_name(min(walls)[0])
        raise InputError(f"it is drawn on another puzzle: the regions differ at {place}")
    return other

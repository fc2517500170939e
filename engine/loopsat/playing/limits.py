"""What a page can hold."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from loopsat.core.puzzle import Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import Rule, literal_count

MAX_PLAYABLE_SIDE = 100
MAX_BOARDS = 200
MAX_LITERALS = 1_000_000  # the page reads them all after every move


def why_unplayable(puzzle: Puzzle[Any]) -> str | None:
    """What keeps a puzzle off the page, if anything. Whether it has an answer is not asked."""
    if problem := why_too_large(puzzle.width, puzzle.height):
        return problem
    lengths = (literal_count([rule]) for rule in _rules(puzzle))
    if any(total > MAX_LITERALS for total in accumulate(lengths)):
        return f"its rules are too long to play: they have over {MAX_LITERALS:,} literals"
    return None


def why_too_large(width: int, height: int) -> str | None:
    if max(width, height) > MAX_PLAYABLE_SIDE:
        limit = f"a side can be {MAX_PLAYABLE_SIDE} at most"
        return f"a board of {width}x{height} is too large to play: {limit}"
    return None


def _rules(puzzle: Puzzle[Any]) -> Iterator[Rule]:
    """One at a time, since a whole Model of the puzzles to be refused can take gigabytes."""
    genre = genre_of(puzzle)
    board = Board(puzzle, genre.on_grid_lines)
    board.shading = genre.shading(board)
    yield from genre.board_rules(board)
    for cell, clue in puzzle.clues.items():
        yield from genre.clue_rules(board, cell, clue)
    yield from board.definitions

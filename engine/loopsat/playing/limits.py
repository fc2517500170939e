"""What a page can hold."""

from typing import Any

from loopsat.core.puzzle import Puzzle
from loopsat.modelling.model import Model

MAX_PLAYABLE_SIDE = 100
MAX_BOARDS = 200
MAX_LITERALS = 1_000_000  # the page reads them all after every move


def why_unplayable(puzzle: Puzzle[Any]) -> str | None:
    """What keeps a puzzle off the page, if anything. Whether it has an answer is not asked."""
    if problem := why_too_large(puzzle.width, puzzle.height):
        return problem
    model = Model(puzzle)
    literals = sum(
        sum(map(len, rule.clauses)) + sum(len(count.literals) for count in rule.counts)
        for rule in (*model.rules(), *model.board.definitions)
    )
    if literals > MAX_LITERALS:
        return f"its rules are too long to play: {literals:,} literals, of {MAX_LITERALS:,} allowed"
    return None


def why_too_large(width: int, height: int) -> str | None:
    if max(width, height) > MAX_PLAYABLE_SIDE:
        limit = f"a side can be {MAX_PLAYABLE_SIDE} at most"
        return f"a board of {width}x{height} is too large to play: {limit}"
    return None

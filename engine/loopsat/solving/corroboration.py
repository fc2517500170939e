"""Confirming a doubtful reading by solving it, since a misread puzzle is hardly ever unique."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.puzzle import MAX_SIDE, Puzzle
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide

SECONDS = 10.0
MOST_LOST = 3  # empty rows, or columns, beyond the last clue


def is_only_answer(puzzle: Puzzle[Any], drawn: Sketch) -> bool:
    """Whether a drawing is the puzzle's one answer. It may lack all lines, or all shading."""
    if not (drawn.lines or drawn.shaded):
        return False
    result = _decided(puzzle, Budget(SECONDS))
    if result.verdict is not Verdict.UNIQUE:
        return False
    (answer,) = result.solutions
    return drawn.lines in (answer.lines, set()) and drawn.shaded in (answer.shaded, set())


def has_its_own_edges(puzzle: Puzzle[Any]) -> bool:
    """Whether no other rectangle round the same clues is as likely to be the board.

    The puzzle must be unique, and none of those rectangles may be. A square board whose clues
    reach all four edges may also have several answers.
    """
    if not puzzle.clues or max(puzzle.width, puzzle.height) + MOST_LOST > MAX_SIDE:
        return False
    budget, rows, columns = Budget(SECONDS), *zip(*puzzle.clues)
    is_filled = min(rows) == min(columns) == 0 and max(rows) == max(columns) == puzzle.width - 1
    fit = {Verdict.UNIQUE}
    if is_filled and puzzle.width == puzzle.height:
        fit.add(Verdict.MULTIPLE)
    try:
        return _decided(puzzle, budget).verdict in fit and all(
            _decided(rival, budget).verdict in (Verdict.NONE, Verdict.MULTIPLE)
            for rival in _with_other_edges(puzzle)
        )
    except InputError:  # some clue must stand at the border, so other edges make no puzzle
        return False


def _with_other_edges(puzzle: Puzzle[Any]) -> Iterator[Puzzle[Any]]:
    rows, columns = zip(*puzzle.clues)
    spans = [
        product(range(int(min(used)) + 1), range(int(max(used)) + 1, length + MOST_LOST + 1))
        for used, length in ((rows, puzzle.height), (columns, puzzle.width))
    ]
    for (top, bottom), (left, right) in product(*spans):
        if (top, bottom, left, right) != (0, puzzle.height, 0, puzzle.width):
            clues = {(r - top, c - left): clue for (r, c), clue in puzzle.clues.items()}
            yield replace(puzzle, width=right - left, height=bottom - top, clues=clues)


def _decided(puzzle: Puzzle[Any], budget: Budget) -> Result:
    return decide(replace(puzzle, as_read=True), Method.choose(), budget)

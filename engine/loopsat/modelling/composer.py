"""Generating a genre in which some clues cannot be read off an answer, since they shape the board.

Such clues are its *frame*: ice, gates, the ends of paths. A composer proposes changes to the frame,
and the generator keeps those that bring a board nearer to having one answer.
"""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle

Solve = Callable[[Puzzle[Any]], Answer | None]


class Composition(NamedTuple):
    """A puzzle with an answer, as a `Composer` is given it.

    `random` is the only source of chance that it may use. `solve(puzzle)` looks briefly for a
    similar answer of another puzzle, and returns None if it finds none.
    """

    puzzle: Puzzle[Any]
    answer: Answer
    random: Random
    solve: Solve


class Composer:
    """Proposes changes to a frame: the clues, such as ice, that cannot be read off an answer.

    `outline` gives a first puzzle. `fuller`, `lighter` and `shifted` each return a changed puzzle,
    or None. No proposal need be sound, since the generator solves each one. To guide that search, a
    proposal may have the line that it is meant for as its `sketch`.

    - `share`: the outline is made `fuller` until this share of the cells have a clue.
    - `cover`: no change may shorten the line to less than this share of the cells.
    - `is_thinned`: whether a finished board is made `lighter` wherever it can be.
    - `may_be_symmetric`: whether any clue of the frame may be copied to its images under a
      symmetry.
    """

    share = 0.0
    cover = 0.62
    is_thinned = False
    may_be_symmetric = False

    def shapes(self, puzzle: Puzzle[Any], site: Position) -> bool:
        """Whether the clue at a site is part of the frame.

        Any other clue must be free to come and go without changing the rules of the rest.
        """
        return True

    def outline(self, puzzle: Puzzle[Any], random: Random, solve: Solve) -> Puzzle[Any]:
        """Add to a blank board, or a theme, what it lacks in order to have an answer."""
        return puzzle

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        """The puzzle with more of a frame, at or near a cell."""
        return None

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        """The puzzle with less of a frame, at or near a cell."""
        return None

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        """The puzzle with its frame rearranged near a cell, and about as large as before."""
        return None

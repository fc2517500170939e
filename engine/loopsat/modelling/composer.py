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
    """A puzzle with an answer. `solve` looks for a similar answer of another puzzle."""

    puzzle: Puzzle[Any]
    answer: Answer
    random: Random
    solve: Solve


class Composer:
    """Each puzzle that it gives may have the line that it is meant for as its `sketch`."""

    share = 0.0
    """Of the cells. An outline is made `fuller` until so many have a clue."""
    cover = 0.62
    """The share of the cells below which no change may shorten the line."""
    is_thinned = False
    """Whether a finished board is made `lighter` wherever it can be."""
    may_be_symmetric = False
    """Whether any clue of the frame may be copied to its images."""

    def shapes(self, puzzle: Puzzle[Any], site: Position) -> bool:
        """Whether a clue is part of the frame. Within one frame, the others must stand alone."""
        return True

    def outline(self, puzzle: Puzzle[Any], random: Random, solve: Solve) -> Puzzle[Any]:
        """A blank board or a theme, with what it still lacks in order to have an answer."""
        return puzzle

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        """With more of a frame, at or near a cell."""
        return None

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        return None

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Any] | None:
        """With about as much, but otherwise."""
        return None

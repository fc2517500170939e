"""Tactics: techniques of a genre that cannot be drawn as a pattern of a fixed shape."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.rules import Label

Value = Callable[[int], int]
"""Of a literal: 1 if it is known to be true, -1 if false, and 0 if neither."""


class Finding(NamedTuple):
    """One use of a tactic: under the `rules` and the line's own, `premises` imply `conclusions`.

    Each rule is a name and a place, and the premises and conclusions are literals. `words` is the
    reason that an explanation gives, and `area` has the cells that it marks.
    """

    words: str
    rules: Sequence[Label]
    premises: Sequence[int]
    conclusions: Sequence[int]
    area: Sequence[Position] = ()


class Tactic(NamedTuple):
    """A technique that is searched for by a function. `name`, `level` and `cost` are a `Pattern`'s.

    `find(board, value)` is given a `Board`, and `value(literal)`, which is 1, -1 or 0 for true,
    false or open. It yields each `Finding`. The findings must follow from the tactic's part alone,
    and must turn with the board, or else a turned board would get another grade.
    """

    name: str
    level: str
    cost: int
    find: Callable[[Board[Any], Value], Iterable[Finding]]

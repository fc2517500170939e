"""Tactics: what solvers of a genre know, where it is no picture of a fixed shape."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.rules import Label

Value = Callable[[int], int]
"""Of a literal: 1 if it is known to be true, -1 if false, and 0 if neither."""


class Finding(NamedTuple):
    """Under the `rules` and the line's own, the `premises` imply the `conclusions`."""

    words: str
    rules: Sequence[Label]
    premises: Sequence[int]
    conclusions: Sequence[int]
    area: Sequence[Position] = ()


class Tactic(NamedTuple):
    """What it finds must follow from its part alone, and turn with the board."""

    name: str
    level: str
    cost: int
    find: Callable[[Board[Any], Value], Iterable[Finding]]

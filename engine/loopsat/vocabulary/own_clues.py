"""A setter's own clues, each a plain function of a board and a cell."""

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.shapes import GREY, PAPER, Shape, disc, numeral, tile
from loopsat.modelling.layout import Overlay
from loopsat.modelling.notation import Notation
from loopsat.modelling.part import Part
from loopsat.vocabulary.clues import Claim, Clues
from loopsat.vocabulary.expressions import Quantity, Sum, all_of, as_quantity, as_truth
from loopsat.vocabulary.numbers import Measures
from loopsat.vocabulary.own_rules import AuthorFunction, Function, default_complaint
from loopsat.vocabulary.words import Vocabulary

_TOKEN = re.compile(r"""[^\s.\-_@?,;|"+:/#\[\]]{1,2}""")
_KEPT_OUT = " The line never enters its cell."


class _OwnClues(Clues[Any]):
    """A setter's kind of clue. It also serves as its own spelling, in grids and in Penpa+."""

    def __init__(self, wrapped: AuthorFunction, text: str, token: str, blocks: bool) -> None:
        self._function, self._token, self._blocks = wrapped, token, blocks
        self.name, self.rules = wrapped.name, {wrapped.name: text + _KEPT_OUT * blocks}
        self.notation = Notation(grid=self, penpa=self)
        self.placement = Overlay(dict.fromkeys(self._generated(), 0.3), looks_far=True)

    def _generated(self) -> Sequence[Any]:
        return [self.name]

    def read(self, token: str) -> Any:
        return self.name if token == self._token else None

    def write(self, clue: Any) -> str:
        return self._token

    def is_clue(self, clue: object) -> bool:
        return clue == self.name

    def blocks(self, clue: Any) -> bool:
        return self._blocks

    def label(self, clue: Any) -> str:
        return self.write(clue)

    def kind(self, clue: Any) -> str:
        return self.name

    def claims(self, board: Vocabulary, cell: Position, clue: Any) -> Iterator[Claim]:
        if self._blocks:
            if board.genre.line.on_grid_lines:
                raise InputError(
                    f"{self.name} cannot block a line that runs along the sides of cells"
                )
            yield self.name, ~board.visits(cell), "the line cannot enter this cell"


class _OwnSymbols(_OwnClues):
    shapes: Sequence[Shape] | None = None

    def claims(self, board: Vocabulary, cell: Position, clue: Any) -> Iterator[Claim]:
        yield from super().claims(board, cell, clue)
        problem = default_complaint(self.rules[self.name])
        yield self.name, all_of(self._function(as_truth, board, cell)), problem

    def draw(self, clue: Any) -> Sequence[Shape]:
        return self.shapes or _lettered(self.label(clue), self._blocks)


class OwnNumber(NamedTuple):
    measure: str
    number: int


class _OwnNumbers(_OwnClues, Measures[Any]):
    def _generated(self) -> Sequence[Any]:
        return [OwnNumber(self.name, number) for number in range(6)]

    def read(self, token: str) -> Any:
        match = re.fullmatch(f"{re.escape(self._token)}([0-9]{{1,3}})", token)
        return match and OwnNumber(self.name, int(match[1]))

    def write(self, clue: Any) -> str:
        return f"{self._token}{clue.number}"

    def is_clue(self, clue: object) -> bool:
        return isinstance(clue, OwnNumber) and clue.measure == self.name and clue.number >= 0

    def number(self, clue: Any) -> int:
        return int(clue.number)

    def renumbered(self, clue: Any, number: int) -> Any:
        return OwnNumber(self.name, number)

    def measure(self, board: Vocabulary, cell: Position, clue: Any) -> Quantity:
        return Sum(self._function(as_quantity, board, cell, clue))

    def draw(self, clue: Any) -> Sequence[Shape]:
        return _lettered(self.label(clue), self._blocks)

    def replacing(self, holder: Part[Any]) -> Sequence[Part[Any]]:
        """The holder keeps its clues, but their numbers now have this measure."""
        if not isinstance(holder, Measures) or holder.name != self.replaces:
            raise InputError(f"{quoted(self.replaces)} measures nothing, so replace it with @rule")
        rules = {**holder.rules, holder.name: self.rules[self.name]}
        placement = copy(holder.placement)
        placement.looks_far = True
        members = {"measure": self.measure, "complaint": self.complaint, "placement": placement}
        return [holder.changed(rules=rules, measures_large_cells=False, **members)]


def _lettered(text: str, blocks: bool) -> list[Shape]:
    return (tile(GREY) if blocks else disc(PAPER)) + numeral(text, size=0.45)


def _valid_token(token: str) -> str:
    if not (isinstance(token, str) and _TOKEN.fullmatch(token)) or token.isdigit():
        raise InputError(f"{quoted(token)} cannot mark a clue: use one or two letters or signs")
    return token


def symbol(
    text: str, token: str, *, blocks: bool = False, shapes: Sequence[Shape] | None = None
) -> Callable[[Function], Part[Any]]:
    """Make a kind of clue from a function of (board, cell) that says what must be true there.

    `text` is the rule in English, and `token` spells the clue in grids. `blocks=True` keeps the
    line out of its cell, and `shapes` gives it a picture of its own.
    """

    def part_of(function: Function) -> Part[Any]:
        wrapped = AuthorFunction(function, text, ["board", "cell"])
        part = _OwnSymbols(wrapped, text, _valid_token(token), blocks)
        part.shapes, part.__module__ = shapes, function.__module__
        return part

    return part_of


def measure(
    text: str, prefix: str = "", *, blocks: bool = False, replaces: str | None = None
) -> Callable[[Function], Part[Any]]:
    """Make a kind of number from a function of (board, cell) that returns what it measures.

    `text` is the rule in English. `blocks=True` keeps the line out of the clue's cell. If the genre
    has numbers already, give yours a `prefix`, or give `replaces="number"` to change what the
    genre's own numbers measure.
    """

    def part_of(function: Function) -> Part[Any]:
        wrapped = AuthorFunction(function, text, ["board", "cell"], ["board", "cell", "clue"])
        part = _OwnNumbers(wrapped, text, prefix and _valid_token(prefix), blocks)
        part.replaces, part.__module__ = replaces, function.__module__
        return part

    return part_of

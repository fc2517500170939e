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
from loopsat.vocabulary.statements import Function, Saying
from loopsat.vocabulary.words import Vocabulary

_TOKEN = re.compile(r"""[^\s.\-_@?,;|"+:/#\[\]]{1,2}""")
_KEPT_OUT = " The line never enters its cell."


class _Own(Clues[Any]):
    """It is its own spelling, in grids and as text in Penpa+."""

    def __init__(self, saying: Saying, text: str, token: str, blocks: bool) -> None:
        self._saying, self._token, self._blocks = saying, token, blocks
        self.name, self.rules = saying.name, {saying.name: text + _KEPT_OUT * blocks}
        self.notation = Notation(grid=self, penpa=self)
        self.placement = Overlay(dict.fromkeys(self._usual(), 0.3), looks_far=True)

    def _usual(self) -> Sequence[Any]:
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


class _Symbol(_Own):
    shapes: Sequence[Shape] | None = None

    def claims(self, board: Vocabulary, cell: Position, clue: Any) -> Iterator[Claim]:
        yield from super().claims(board, cell, clue)
        problem = f'this breaks the rule "{self.rules[self.name].rstrip(".")}"'
        yield self.name, all_of(self._saying(as_truth, board, cell)), problem

    def draw(self, clue: Any) -> Sequence[Shape]:
        return self.shapes or _lettered(self.label(clue), self._blocks)


class OwnNumber(NamedTuple):
    measure: str
    number: int


class _Number(_Own, Measures[Any]):
    def _usual(self) -> Sequence[Any]:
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
        return Sum(self._saying(as_quantity, board, cell, clue))

    def draw(self, clue: Any) -> Sequence[Shape]:
        return _lettered(self.label(clue), self._blocks)

    def replacing(self, holder: Part[Any]) -> Sequence[Part[Any]]:
        """The holder keeps its clues, which now measure this."""
        if not isinstance(holder, Measures) or holder.name != self.replaces:
            raise InputError(f"{quoted(self.replaces)} measures nothing, so replace it with @rule")
        rules = {**holder.rules, holder.name: self.rules[self.name]}
        placement = copy(holder.placement)
        placement.looks_far = True
        members = {"measure": self.measure, "complaint": self.complaint, "placement": placement}
        return [holder.changed(rules=rules, measures_large_cells=False, **members)]


def _lettered(text: str, blocks: bool) -> list[Shape]:
    return (tile(GREY) if blocks else disc(PAPER)) + numeral(text, size=0.45)


def _checked(token: str) -> str:
    if not (isinstance(token, str) and _TOKEN.fullmatch(token)) or token.isdigit():
        raise InputError(f"{quoted(token)} cannot mark a clue: use one or two letters or signs")
    return token


def symbol(
    text: str, token: str, *, blocks: bool = False, shapes: Sequence[Shape] | None = None
) -> Callable[[Function], Part[Any]]:
    """Make a kind of clue of a function of (board, cell) that says what must be true there."""

    def part_of(function: Function) -> Part[Any]:
        part = _Symbol(Saying(function, text, ["board", "cell"]), text, _checked(token), blocks)
        part.shapes, part.__module__ = shapes, function.__module__
        return part

    return part_of


def measure(
    text: str, prefix: str = "", *, blocks: bool = False, replaces: str | None = None
) -> Callable[[Function], Part[Any]]:
    """Make a kind of number of a function of (board, cell) that says what it measures."""

    def part_of(function: Function) -> Part[Any]:
        saying = Saying(function, text, ["board", "cell"], ["board", "cell", "clue"])
        part = _Number(saying, text, prefix and _checked(prefix), blocks)
        part.replaces, part.__module__ = replaces, function.__module__
        return part

    return part_of

"""The clue that is a white or a black circle, perhaps with a number."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from loopsat.authoring import (
    INK,
    PAPER,
    Board,
    Clause,
    Measures,
    Position,
    Quantity,
    Rule,
    Shape,
    Vocabulary,
    disc,
    numeral,
)


class Circle(NamedTuple):
    black: bool
    number: int | None = None

    @property
    def name(self) -> str:
        return "black circle" if self.black else "white circle"


WHITE, BLACK = Circle(black=False), Circle(black=True)
LARGEST = 999


class CircleTokens:
    """A token for the colour, and then a number or what stands for none."""

    def __init__(self, white: str, black: str, before_number: str = "", no_number: str = ""):
        self._colours = white, black
        self._before_number, self._no_number = before_number, no_number

    def read(self, token: str) -> Circle | None:
        for black, colour in enumerate(self._colours):
            if token == colour + self._no_number:
                return Circle(bool(black))
            number = token.removeprefix(colour + self._before_number)
            if number != token and re.fullmatch("[1-9][0-9]{0,2}", number):
                return Circle(bool(black), int(number))
        return None

    def write(self, clue: Circle) -> str:
        number = f"{self._before_number}{clue.number}" if clue.number else self._no_number
        return self._colours[clue.black] + number


class GridCircles(CircleTokens):
    """The number may also come first."""

    def read(self, token: str) -> Circle | None:
        return super().read(re.sub("^([0-9]+)([wb])$", r"\2\1", token.lower()))


class Circles(Measures[Circle]):
    """A number is the total of the arms. Plain circles have their `clauses` written by hand."""

    complaint = "the two arms add up to {found}, not {number}"

    @abstractmethod
    def clauses(self, board: Board[Circle], cell: Position, clue: Circle) -> Iterable[Clause]: ...

    def clue_rules(self, board: Board[Circle], cell: Position, clue: Circle) -> list[Rule]:
        if not self.is_plain:
            return super().clue_rules(board, cell, clue)
        return [Rule(clue.name, cell, [(board.visits(cell),), *self.clauses(board, cell, clue)])]

    def rule_of_number(self, clue: Circle) -> str:
        return clue.name if self.is_plain else self.name

    def concerns(self, name: str, clue: Circle) -> bool:
        return super().concerns(name, clue) and name in (self.name, clue.name)

    def number(self, clue: Circle) -> int | None:
        return clue.number

    def renumbered(self, clue: Circle, number: int) -> Circle:
        return Circle(clue.black, number)

    def measure(self, board: Vocabulary, cell: Position, clue: Circle) -> Quantity:
        return board.arms(cell)

    def templates(self, board: Vocabulary, cell: Position) -> Sequence[Circle]:
        return WHITE, BLACK

    def kind(self, clue: Circle) -> str:
        return "black" if clue.black else "white"

    def is_clue(self, clue: object) -> bool:
        if not isinstance(clue, Circle) or type(clue.black) is not bool:
            return False
        return clue.number is None or (type(clue.number) is int and 0 < clue.number <= LARGEST)

    def label(self, clue: Circle) -> str:
        return f"{'○●'[clue.black]}{clue.number or ''}"

    def draw(self, clue: Circle) -> Sequence[Shape]:
        fill, ink = (INK, PAPER) if clue.black else (PAPER, INK)
        return disc(fill) + (numeral(str(clue.number), ink, size=0.42) if clue.number else [])

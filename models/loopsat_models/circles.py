"""The clue that is a white or a black circle, perhaps with a number."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from loopsat.authoring import (
    INK,
    PAPER,
    Board,
    Clause,
    Measures,
    Number,
    NumberTokens,
    Position,
    Quantity,
    Rule,
    Shape,
    Tokens,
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
GRID = Tokens({WHITE: "w w{} {}w W W{} {}W", BLACK: "b b{} {}b B B{} {}B"})
PENPA = Tokens({WHITE: "circle:1 circle:1+{}", BLACK: "circle:2 circle:2+{}"})


class Circles(Measures[Circle]):
    """Circles whose number is the total of their arms. With no variant, `clauses` encodes them."""

    complaint = "the two arms add up to {found}, not {number}"

    @abstractmethod
    def clauses(self, board: Board[Circle], cell: Position, clue: Circle) -> Iterable[Clause]: ...

    def clue_rules(self, board: Board[Circle], cell: Position, clue: Circle) -> list[Rule]:
        if not self.is_plain:
            return super().clue_rules(board, cell, clue)
        return [Rule(clue.name, cell, [(board.visits(cell),), *self.clauses(board, cell, clue)])]

    def rule_of_number(self, clue: Circle) -> str:
        return clue.name if self.is_plain else self.name

    def measure(self, board: Vocabulary, cell: Position, clue: Circle) -> Quantity:
        return board.arms(cell)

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


class CircledNumbers:
    """In Penpa+, a number in a white circle. An empty one is a ?. The circle may be missing."""

    def read(self, token: str) -> Number | None:
        return NumberTokens("?").read(
            "?" if token == "circle:1" else token.removeprefix("circle:1+")
        )

    def write(self, clue: Number) -> str:
        return f"circle:1+{clue}"


def in_a_circle(number: Number) -> Sequence[Shape]:
    return disc(PAPER) + ([] if number == "?" else numeral(str(number), size=0.45))

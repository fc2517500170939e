"""Clues with a number. Each says only what it measures, so a variant can change any number."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Any, Self, cast

from loopsat.core.answer import Drawing
from loopsat.core.geometry import SYMMETRIES, Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.part import rotated
from loopsat.modelling.rules import Rule, Violation
from loopsat.vocabulary.clues import Clues
from loopsat.vocabulary.encoder import Encoder
from loopsat.vocabulary.expressions import Quantity, Truth
from loopsat.vocabulary.words import Vocabulary, vocabulary_of

EXACT = (0,)


class Measures(Clues[Clue], ABC):
    """A kind of clue with a number. A subclass gives `rules` and `measure`.

    The constraints, the checker and `true_clues` follow, and the variants liar, off-by-one and
    cipher apply. By default a clue is an int from `least` to `most`, or a "?" that says nothing. It
    may also be a named tuple with a `number`: then give `is_clue`, and `claims` for the rest.

    - `name`: the name of the rule that says what a number measures.
    - `complaint`: the words for a wrong number, with {number} and {found} to fill in.

    Variants set these:

    - `errors`: the amounts by which a number may be above the truth. With None, it is not checked.
    - `may_lie`: whether another part says which of the numbers are true.
    - `is_plain`: False once the rules are changed, when hand-written clauses or words no longer
      hold.
    """

    name = "number"
    complaint = "the {number} should be {found}"
    least = 0
    most: float = inf
    errors: Collection[int] | None = EXACT
    may_lie = False
    is_plain = True

    @abstractmethod
    def measure(self, board: Vocabulary, cell: Position, clue: Clue) -> Quantity:
        """The quantity that the clue's number states."""

    def number(self, clue: Clue) -> int | None:
        number = clue if type(clue) is int else getattr(clue, "number", None)
        return number if type(number) is int else None

    def renumbered(self, clue: Clue, number: int) -> Clue:
        fields = getattr(clue, "_replace", None)
        return cast(Clue, fields(number=number) if fields else number)

    def is_clue(self, clue: object) -> bool:
        return self.least <= clue <= self.most if type(clue) is int else clue == "?"

    def is_right(self, board: Vocabulary, cell: Position, clue: Clue, number: int) -> Truth:
        """The clue would be right with this number."""
        return self.measure(board, cell, clue).among(number - e for e in self.errors or EXACT)

    def changed(self, **members: Any) -> Self:
        return super().changed(**members, is_plain=False)

    def without(self, name: str) -> Self:
        other = super().without(name)
        return other.changed(errors=None) if name == self.name else other

    def speaks_of(self, name: str, board: Vocabulary, cell: Position, clue: Clue) -> bool:
        has_number = name == self.name and self.number(clue) is not None
        return has_number or super().speaks_of(name, board, cell, clue)

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> list[Rule]:
        rules = super().clue_rules(board, cell, clue) if self.has_claims else []
        if self.errors is not None and (number := self.number(clue)) is not None:
            encoder, truths = Encoder(board, self.name, cell), [number - e for e in self.errors]
            self.measure(vocabulary_of(board), cell, clue).state(encoder, truths)
            rules.append(encoder.rule())
        return rules

    def complaints(
        self, board: Vocabulary, drawing: Drawing, cell: Position, clue: Clue
    ) -> list[Violation]:
        complaints = super().complaints(board, drawing, cell, clue) if self.has_claims else []
        if self.errors is not None and (number := self.number(clue)) is not None:
            found = self.measure(board, cell, clue).value(drawing)
            if number - found in self.errors:
                return complaints
            if (name := self.rule_of_number(clue)) not in (each.rule for each in complaints):
                problem = self.complaint.format(number=number, found=found)
                advice = "" if self.errors == EXACT else ", but must be one off"
                complaints.append(Violation(name, cell, problem + advice))
        return complaints

    def rule_of_number(self, clue: Clue) -> str:
        """The rule that a wrong number breaks. Hand-written clauses may file it under another."""
        return self.name

    @cached_property
    def templates(self) -> Sequence[Clue]:
        """The clues of the placement's mix, facing every way, each with 1 for its number."""
        ones = [self.renumbered(clue, 1) for clue in self.placement.mix]
        return [*dict.fromkeys(self.transformed(one, each) for one in ones for each in SYMMETRIES)]

    def readings(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Iterable[Clue]:
        """The clues for a cell that have the exact number, the most telling first."""
        board, claimed = Vocabulary(puzzle), super().complaints
        for clue in rotated(self.templates, answer, cell):
            if not claimed(board, answer, cell, clue):
                yield self.renumbered(clue, self.measure(board, cell, clue).value(answer))

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Sequence[Clue]:
        if cell in (large := puzzle.large_cells).number and large.at(cell)[0] != cell:
            return []
        # A subclass may read its clues in a quicker way, which holds while they mean the same.
        means_the_same = "measure" not in vars(self) and self.dropped <= {self.name}
        clues = (type(self) if means_the_same else Measures).readings(self, puzzle, answer, cell)
        if self.errors != EXACT:
            errors = rotated([*(self.errors or (1, -1, 2, -2))], answer, cell)
            clues = [
                clue if (n := self.number(clue)) is None else self.renumbered(clue, n + error)
                for clue in clues
                for error in [0] * (self.errors is None) + errors
            ]
        telling = (c for c in clues if self.number(c) is not None or not isinstance(c, int))
        return [*filter(self.is_clue, dict.fromkeys(telling))]

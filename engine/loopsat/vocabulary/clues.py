"""Kinds of clue whose meaning is stated in the vocabulary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self

from loopsat.core.answer import Drawing
from loopsat.core.geometry import SYMMETRIES, Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.shapes import Shape
from loopsat.modelling.board import Board
from loopsat.modelling.part import Part, inseparable_error
from loopsat.modelling.rules import Rule, Violation
from loopsat.vocabulary.expressions import Truth
from loopsat.vocabulary.own_rules import stated
from loopsat.vocabulary.words import Vocabulary, vocabulary_of

CLUE_CELL = "clue cell"

Claim = tuple[str, Truth, str]
"""A rule's name, something that it asks of a clue, and the complaint if that is not so."""


class Clues(Part[Clue]):
    """A kind of clue that is stated in the vocabulary. A subclass gives `rules` and `claims`.

    Its constraints, its checker and its `true_clues` all follow from the claims. If CLUE_CELL is
    among its `rules`, its clues also keep the line out. Inherit from `Symbols` too if the clues can
    be listed. `inseparable` names the rules that a setter may not replace, since the others rest on
    them.
    """

    inseparable: Sequence[str] = ()
    dropped: frozenset[str] = frozenset()
    """The names of the rules that a setter has replaced."""

    def claims(self, board: Vocabulary, cell: Position, clue: Clue) -> Iterable[Claim]:
        """What a clue asks for. Yield each as a rule's name, a truth, and a complaint."""
        return ()

    def blocks(self, clue: Clue) -> bool:
        return CLUE_CELL in self.rules or self.placement.occupies

    @cached_property
    def has_claims(self) -> bool:
        return CLUE_CELL in self.rules or type(self).claims is not Clues.claims

    def _claims(self, board: Vocabulary, cell: Position, clue: Clue) -> Iterable[Claim]:
        claims = self.claims(board, cell, clue)
        if CLUE_CELL in self.rules:
            kept_out = CLUE_CELL, ~board.visits(cell), "a clue cell cannot be on the loop"
            claims = [kept_out, *claims]
        return [each for each in claims if each[0] not in self.dropped] if self.dropped else claims

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> list[Rule]:
        truths: dict[str, list[Truth]] = {}
        for name, truth, _ in self._claims(vocabulary_of(board), cell, clue):
            truths.setdefault(name, []).append(truth)
        return [stated(board, name, cell, each) for name, each in truths.items()]

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterator[Violation]:
        board = Vocabulary(puzzle)
        for cell, clue in puzzle.clues.items():
            yield from self.complaints(board, drawing, cell, clue)

    def complaints(
        self, board: Vocabulary, drawing: Drawing, cell: Position, clue: Clue
    ) -> list[Violation]:
        """A violation for each rule that one clue breaks, from the first claim that fails."""
        found: dict[str, Violation] = {}
        for name, truth, problem in self._claims(board, cell, clue):
            if name not in found and not truth.holds(drawing):
                found[name] = Violation(name, cell, problem)
        return [*found.values()]

    @cached_property
    def palette(self) -> Sequence[Clue]:
        """The clues of the placement's mix, facing every way."""
        images = (
            self.transformed(clue, each) for clue in self.placement.mix for each in SYMMETRIES
        )
        return [*dict.fromkeys(images)]

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Sequence[Clue]:
        board = Vocabulary(puzzle)
        return [clue for clue in self.palette if not self.complaints(board, answer, cell, clue)]

    def speaks_of(self, name: str, board: Vocabulary, cell: Position, clue: Clue) -> bool:
        return any(claim[0] == name for claim in self.claims(board, cell, clue))

    def changed(self, **members: Any) -> Self:
        """A copy with some members changed. It has no patterns or tactics, as they may be false."""
        other = copy(self)
        vars(other).update(members, patterns=(), tactics=())
        return other

    def without(self, name: str) -> Self:
        if name in (*self.inseparable, CLUE_CELL):
            raise inseparable_error(name)
        rules = {other: text for other, text in self.rules.items() if other != name}
        return self.changed(rules=rules, dropped=self.dropped | {name})


class Look(NamedTuple):
    """How a clue is shown: its `label` in a terminal, and its `shapes` in a picture."""

    label: str
    shapes: Sequence[Shape]


class Symbols(Part[Clue]):
    """Clues that are few enough to list. `looks` has each clue, with its `Look`."""

    looks: Mapping[Clue, Look]

    def is_clue(self, clue: object) -> bool:
        return type(clue) in self._types and clue in self.looks

    @cached_property
    def _types(self) -> set[type]:
        return {*map(type, self.looks)}

    def label(self, clue: Clue) -> str:
        return self.looks[clue].label

    def draw(self, clue: Clue) -> Sequence[Shape]:
        return self.looks[clue].shapes

    def kind(self, clue: Clue) -> str:
        return str(getattr(clue, "name", clue)).lower()

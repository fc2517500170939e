"""A board in the kernel, with all that the techniques need of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError
from loopsat.deduction.glances import Glances
from loopsat.deduction.local_rules import LocalRules
from loopsat.deduction.pairs import Pairs
from loopsat.deduction.patterns import Patterns
from loopsat.kernel.network import Network
from loopsat.modelling.graph import Grid
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE, Rule


class Knowledge:
    """What is known so far of one board.

    The board's rules are loaded at once. Any clues must be added before anything is learned.
    `marks` are the variables that a person puts on the board: the lines and the shading.
    """

    def __init__(self, model: Model[Any], budget: Budget) -> None:
        self.model, self.grid, self.budget = model, model.grid, budget
        self.rules = LocalRules(model, budget)
        self.kernel = self.rules.kernel
        self.patterns, self.pairs = Patterns(model, self.kernel), Pairs(self.rules)
        self.glances = Glances(self.rules)
        self.marks = dict.fromkeys((*model.grid.segments, *map(abs, model.board.shading.values())))
        self.truth: set[int] = set()
        self._suspects: list[int] = []

    @classmethod
    def of_puzzle(cls, model: Model[Any], budget: Budget, truth: Iterable[int] = ()) -> Self:
        knowledge = cls(model, budget)
        knowledge.add_clue([rule for rules in model.clue_rules.values() for rule in rules], TRUE)
        knowledge.patterns.place(model.puzzle.clues, {})
        knowledge.trust(truth)
        return knowledge

    @property
    def dual(self) -> Network:
        assert isinstance(self.grid, Grid)
        return self.grid.dual

    def add_clue(self, rules: Sequence[Rule], switch: int) -> None:
        self.rules.add_clue(rules, switch)
        self.pairs.add_clue(rules, switch)

    def trust(self, truth: Iterable[int]) -> None:
        """Name the literals of a known answer. They cannot fail, so no what-if tries them."""
        self.truth = truth = set(truth)
        both = (
            literal
            for mark in (*self.marks, *self.model.board.suppositions)
            for literal in (mark, -mark)
        )
        self._suspects = [literal for literal in both if literal not in truth]
        self.kernel.suspect(self._suspects)

    @contextmanager
    def directions_in_doubt(self) -> Iterator[None]:
        """Within this context, a what-if may also suppose either direction of a drawn line."""
        arcs, line, value = self.model.board.arcs.items(), self.grid.line, self.kernel.value
        open_ones = [arc for ends, arc in arcs if not value(arc) and value(line(*ends)) > 0]
        if open_ones:
            self.kernel.suspect(self._suspects + open_ones)
        yield
        if open_ones:
            self.kernel.suspect(self._suspects)

    def learn(self, literals: Iterable[int], loops: bool) -> None:
        """Assume some literals, and all that single rules then force. There must be an answer."""
        if not self.kernel.assume(literals, loops):
            raise EngineError("deduction found a contradiction in a puzzle that has an answer")

    def follow_pairs(self, most_waves: int, colouring: bool) -> list[int]:
        """The first marks that facts about pairs lead to. The caller must undo the trail."""
        kernel, fresh = self.kernel, [self.pairs.switch]
        self.pairs.load()
        for _ in range(most_waves):
            length = kernel.length
            if not kernel.suppose(fresh, 1, False):
                break  # there is no answer
            fresh, found = [], kernel.literals_up_to(self.pairs.first - 1, length)
            if colouring and kernel.settled == kernel.length:
                fresh = found = kernel.by_parity(self.pairs.dual)
            if marks := [literal for literal in found if abs(literal) in self.marks]:
                kernel.suppose(fresh, 0, False)
                return marks
            if not fresh and kernel.settled == kernel.length:
                break
        return []

    def news(self, literals: Iterable[int]) -> list[int]:
        """Those of some literals that are not yet known to be true."""
        value = self.kernel.value
        return [literal for literal in literals if value(literal) <= 0]

    def undecided(self) -> list[int]:
        return [mark for mark in self.marks if not self.kernel.value(mark)]

    def most_useful(self, literals: Sequence[int]) -> list[int]:
        """The undecided marks among some true literals, sorted by how much each one forces."""
        kernel, undecided = self.kernel, set(self.undecided())

        def gain(literal: int) -> int:
            length = kernel.length
            kernel.assume([literal], True)
            gained = kernel.length - length
            kernel.undo(length)
            return gained

        open_ones = (literal for literal in literals if abs(literal) in undecided)
        return sorted(open_ones, key=gain, reverse=True)

"""The kinds of reasoning, from the simplest up, and the search for the lowest that helps."""

from enum import IntEnum
from math import inf
from typing import Any, NamedTuple

from loopsat.deduction.state import Knowledge
from loopsat.deduction.topology import Finding, by_connectivity, by_parity
from loopsat.modelling.model import Model
from loopsat.solving.budget import Budget

NEAR_WAVES = 2
SHORT_WAVES = 6


class Technique(IntEnum):
    ONE_RULE = 1
    NEIGHBOURING_RULES = 2
    EARLY_LOOP = 3
    INSIDE_OUTSIDE = 4
    CONNECTIVITY = 5
    SHORT_WHAT_IF = 6
    LONG_WHAT_IF = 7
    NESTED_WHAT_IF = 8

    @property
    def key(self) -> str:
        return self.name.lower().replace("_", "-")


class Opening(NamedTuple):
    """Everything that one technique finds in one state. `waves` is a what-if's length."""

    technique: Technique
    findings: list[Finding]
    waves: int = 0


class Ladder:
    def __init__(self, model: Model[Any], budget: Budget) -> None:
        self.knowledge = Knowledge(model, budget.deadline)
        self._budget = budget
        shading = map(abs, model.board.shading.values())
        self._open = list(dict.fromkeys((*model.board.grid.edges, *shading)))

    def undecided(self) -> list[int]:
        """The lines and shading still to be found."""
        values = self.knowledge.values
        self._open = [variable for variable in self._open if not values[variable]]
        return self._open

    def simplest(self) -> Opening | None:
        """The lowest rung that helps once single rules are spent; None if only nesting would."""
        knowledge = self.knowledge
        closing = knowledge.early_loops()
        if near := self._refutable(NEAR_WAVES, loops=False):
            return Opening(Technique.NEIGHBOURING_RULES, *near)
        if closing:
            return Opening(Technique.EARLY_LOOP, [([literal], []) for literal in closing])
        if near := self._refutable(1, loops=True):
            return Opening(Technique.EARLY_LOOP, *near)
        if findings := list(by_parity(knowledge)):
            return Opening(Technique.INSIDE_OUTSIDE, findings)
        if findings := list(by_connectivity(knowledge)):
            return Opening(Technique.CONNECTIVITY, findings)
        if short := self._refutable(SHORT_WAVES, loops=True):
            return Opening(Technique.SHORT_WHAT_IF, *short)
        if long := self._refutable(inf, loops=True):
            return Opening(Technique.LONG_WHAT_IF, *long)
        return None

    def _refutable(self, limit: float, loops: bool) -> tuple[list[Finding], int] | None:
        """The literals whose opposites fail soonest, and after how many waves."""
        what_if = self.knowledge.what_if
        found: list[Finding] = []
        harmless: set[int] = set()
        for variable in self.undecided():
            self._budget.check()
            for literal in variable, -variable:
                if literal in harmless:
                    continue
                waves, refuted = what_if(literal, limit, loops)
                if refuted:
                    if len(waves) < limit:
                        found, limit = [], len(waves)
                    found.append(([-literal], []))
                elif not waves[-1]:  # it came to rest, and so will all that it implied
                    harmless.update(*waves)
        return (found, int(limit)) if found else None

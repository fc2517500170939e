"""The kinds of reasoning, from the simplest up, and the two ways to use them.

To explain and to grade, we look for the lowest rung that helps. To test a level, any order will do.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from loopsat.core.errors import EngineError, InputError
from loopsat.core.geometry import Position
from loopsat.deduction.local_rules import LocalRules
from loopsat.kernel.propagator import ENDLESS
from loopsat.modelling.genre import Genre, abilities
from loopsat.modelling.graph import Grid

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


class WhatIf(NamedTuple):
    """A failed-literal test that looks so many waves ahead, and at early loops if asked."""

    waves: int
    loops: bool


def _closing_lines(rules: LocalRules) -> list[int]:
    return [literal for literal, _ in rules.kernel.closings()]


def _by_parity(rules: LocalRules) -> list[int]:
    assert isinstance(rules.grid, Grid)
    return rules.kernel.by_parity(rules.grid.dual)


def _by_connectivity(rules: LocalRules) -> list[int]:
    return rules.kernel.by_connectivity()


Rung = WhatIf | Callable[[LocalRules], list[int]]

RUNGS: Sequence[tuple[Technique, Rung]] = (
    (Technique.NEIGHBOURING_RULES, WhatIf(NEAR_WAVES, loops=False)),
    (Technique.EARLY_LOOP, _closing_lines),
    (Technique.EARLY_LOOP, WhatIf(1, loops=True)),
    (Technique.INSIDE_OUTSIDE, _by_parity),
    (Technique.CONNECTIVITY, _by_connectivity),
    (Technique.SHORT_WHAT_IF, WhatIf(SHORT_WAVES, loops=True)),
    (Technique.LONG_WHAT_IF, WhatIf(ENDLESS, loops=True)),
)


class Opening(NamedTuple):
    """Everything that one rung finds in one state."""

    technique: Technique
    literals: list[int]
    is_what_if: bool = False


def refuse_unless_explainable(genre: Genre[Any]) -> None:
    if not abilities(genre).explain:
        raise InputError(f"loopsat cannot reason step by step about the line of {genre.title}")


class Ladder:
    def __init__(self, rules: LocalRules, truth: Iterable[int] = ()) -> None:
        self.rules, self.kernel = rules, rules.kernel
        shading = map(abs, rules.model.board.shading.values())
        self._marks = list(dict.fromkeys((*rules.grid.edges, *shading)))
        self.trust(truth)

    def trust(self, truth: Iterable[int]) -> None:
        """Name literals that hold in some answer. They cannot fail, so they are not supposed."""
        self.truth = truth = set(truth)
        both = (literal for mark in self._marks for literal in (mark, -mark))
        self.kernel.suspect([literal for literal in both if literal not in truth])

    def undecided(self) -> list[int]:
        """The lines and shading still to be found."""
        return [mark for mark in self._marks if not self.kernel.value(mark)]

    def learn(self, literals: Iterable[int], loops: bool) -> None:
        """With all that single rules then force. The puzzle must have an answer."""
        if not self.kernel.assume(literals, loops):
            raise EngineError("deduction found a contradiction in a puzzle that has an answer")

    def simplest(self) -> Opening | None:
        """The lowest rung that helps once single rules are spent; None if only nesting would."""
        for technique, rung in RUNGS:
            is_what_if = isinstance(rung, WhatIf)
            if (
                found := self.kernel.quickest_failures(*rung)
                if isinstance(rung, WhatIf)
                else rung(self.rules)
            ):
                return Opening(technique, found, is_what_if)
        return None

    def climb(self, top: Technique) -> bool:
        """Learn all that the rungs up to `top` can show, and say whether that is everything."""
        rungs = [rung for technique, rung in RUNGS if technique <= top]
        while not self.kernel.is_decided():
            if not any(map(self._take_all, rungs)):
                return False
        return True

    def _take_all(self, rung: Rung) -> bool:
        length = self.kernel.length
        if isinstance(rung, WhatIf):
            self.kernel.probe(*rung)
        self.learn(() if isinstance(rung, WhatIf) else rung(self.rules), loops=True)
        return self.kernel.length > length

    def frontier(self) -> list[Position]:
        """The open ends of the paths, or if there are none, the ends of the undecided lines."""
        grid, value = self.rules.grid, self.kernel.value
        nodes = {n for mark in self.undecided() if mark in grid.edges for n in grid.ends[mark]}
        ends = [n for n in nodes if any(value(edge) > 0 for edge in grid.network.edges_at(n))]
        return [grid.position[node] for node in sorted(ends or nodes)]

    def most_useful(self, literals: Sequence[int]) -> list[int]:
        """Those of some true literals still undecided, the one that unlocks the most first."""
        kernel, undecided = self.kernel, set(self.undecided())

        def gain(literal: int) -> int:
            length = kernel.length
            kernel.suppose(literal, ENDLESS, True)
            gained = kernel.length - length
            kernel.undo(length)
            return gained

        open_ones = (literal for literal in literals if abs(literal) in undecided)
        return sorted(open_ones, key=gain, reverse=True)

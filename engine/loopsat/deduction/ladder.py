"""The kinds of reasoning, from the simplest up, and the two ways to use them.

To explain and to grade, we look for the lowest rung that helps. To test a level, any order will do.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from math import inf
from typing import Any, NamedTuple

from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.topology import Finding, by_connectivity, by_parity
from loopsat.modelling.genre import Genre, abilities
from loopsat.modelling.model import Model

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

    waves: float
    loops: bool


def _closing_lines(knowledge: Knowledge) -> Iterator[Finding]:
    return (Finding([literal], []) for literal in knowledge.early_loops())


RUNGS: Sequence[tuple[Technique, WhatIf | Callable[[Knowledge], Iterator[Finding]]]] = (
    (Technique.NEIGHBOURING_RULES, WhatIf(NEAR_WAVES, loops=False)),
    (Technique.EARLY_LOOP, _closing_lines),
    (Technique.EARLY_LOOP, WhatIf(1, loops=True)),
    (Technique.INSIDE_OUTSIDE, by_parity),
    (Technique.CONNECTIVITY, by_connectivity),
    (Technique.SHORT_WHAT_IF, WhatIf(SHORT_WAVES, loops=True)),
    (Technique.LONG_WHAT_IF, WhatIf(inf, loops=True)),
)


class Opening(NamedTuple):
    """Everything that one rung finds in one state."""

    technique: Technique
    findings: list[Finding]
    is_what_if: bool = False


def refuse_unless_explainable(genre: Genre[Any]) -> None:
    if not abilities(genre).explain:
        raise InputError(f"loopsat cannot reason step by step about the line of {genre.title}")


class Ladder:
    def __init__(self, model: Model[Any], budget: Budget) -> None:
        self.knowledge = Knowledge(model, budget)
        shading = map(abs, model.board.shading.values())
        self._open = list(dict.fromkeys((*model.grid.edges, *shading)))

    def undecided(self) -> list[int]:
        """The lines and shading still to be found."""
        values = self.knowledge.values
        self._open = [variable for variable in self._open if not values[variable]]
        return self._open

    def simplest(self) -> Opening | None:
        """The lowest rung that helps once single rules are spent; None if only nesting would."""
        self.knowledge.early_loops()  # which brings the paths' ends up to date
        for technique, rung in RUNGS:
            if isinstance(rung, WhatIf):
                found = list(self._failed_literals(rung, shortening=True))
                findings = [Finding([lit], []) for lit, waves in found if waves == found[-1][1]]
            else:
                findings = list(rung(self.knowledge))
            if findings:
                return Opening(technique, findings, isinstance(rung, WhatIf))
        return None

    def stuck_at(self, top: Technique) -> list[Position]:
        """Where the rungs up to `top` leave lines undecided, next to what they did decide.

        The puzzle must have an answer.
        """
        knowledge, grid = self.knowledge, self.knowledge.grid
        knowledge.propagate(knowledge.wave(knowledge.rules), loops=True)
        rungs = [rung for technique, rung in RUNGS if technique <= top]
        while self.undecided() and any(map(self._take_all, rungs)):
            pass
        open_nodes = {n for v in self.undecided() if v in grid.edges for n in grid.ends[v]}
        frontier = open_nodes.intersection(knowledge.other_end) or open_nodes
        return [grid.position[node] for node in sorted(frontier)]

    def _take_all(self, rung: WhatIf | Callable[[Knowledge], Iterator[Finding]]) -> bool:
        """Learn each of a rung's findings as it comes, and say whether there were any."""
        if isinstance(rung, WhatIf):
            found = ([literal] for literal, _ in self._failed_literals(rung, shortening=False))
        else:
            found = (finding.literals for finding in rung(self.knowledge))
        gained = False
        for literals in found:
            self.knowledge.propagate(literals, loops=True)
            gained = True
        return gained

    def _failed_literals(self, rung: WhatIf, shortening: bool) -> Iterator[tuple[int, int]]:
        """Each literal whose opposite fails, and after how many waves.

        If `shortening`, it never looks further than the shortest failure so far.
        """
        knowledge, limit = self.knowledge, rung.waves
        harmless: set[int] = set()
        for variable in self.undecided():
            for literal in variable, -variable:
                if knowledge.values[variable] or literal in harmless:
                    continue
                waves, refuted = knowledge.what_if(literal, limit, rung.loops)
                if refuted:
                    limit = len(waves) if shortening else limit
                    yield -literal, len(waves)
                elif not waves[-1]:  # it came to rest, and so will all that it implied
                    harmless.update(*waves)

    def most_useful(self, literals: Sequence[int]) -> list[int]:
        """Those of some true literals still undecided, the one that unlocks the most first."""
        undecided = set(self.undecided())
        return sorted(
            (literal for literal in literals if abs(literal) in undecided),
            key=lambda literal: -sum(map(len, self.knowledge.what_if(literal, inf, True)[0])),
        )

"""Back ends that keep what the search tells them, so that an export never restates a rule."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from loopsat.modelling.rules import FALSE, TRUE, Clause
from loopsat.solving.backend import Backend, Variables
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.sat import SatBackend


class ClauseRecorder(SatBackend):
    def __init__(
        self, solver: str, variables: Variables, budget: Budget, cardinality: str = "auto"
    ) -> None:
        self.clauses: list[Clause] = []
        super().__init__(solver, variables, budget, cardinality)
        self.counts_natively = False  # DIMACS has only clauses

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        clauses = list(clauses)
        self.clauses += clauses
        super().add_clauses(clauses)

    def plain_clauses(self) -> Iterator[Clause]:
        """Without constants or repeated literals, which would only puzzle a reader."""
        yield (TRUE,)
        for clause in self.clauses:
            if TRUE not in clause:
                yield [literal for literal in dict.fromkeys(clause) if literal != FALSE] or (FALSE,)


@dataclass(frozen=True)
class Recording(Method):
    """A method whose back end can be had from `started` once a search has begun."""

    started: list[Backend] = field(default_factory=list, compare=False)

    def start(self, variables: Variables, budget: Budget) -> Backend:
        if self.solver is None:
            self.started.append(super().start(variables, budget))
        else:
            self.started.append(ClauseRecorder(self.solver, variables, budget, self.cardinality))
        return self.started[-1]

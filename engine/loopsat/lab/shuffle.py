"""A back end that sees the same formula with its variables renamed and its clauses reordered."""

from collections.abc import Iterable, Sequence
from random import Random

from loopsat.core.budget import Budget
from loopsat.modelling.rules import TRUE, Clause, Count, Variables
from loopsat.solving.backend import Backend


class ShuffledBackend:
    """Collects the constraints, and hands them to the inner back end, shuffled, at each `solve`.

    Variables that are made after the first `solve` keep their numbers.
    """

    def __init__(self, inner: Backend, variables: Variables, seed: int) -> None:
        self._inner, self._variables, self._random = inner, variables, Random(seed)
        self.counts_natively = inner.counts_natively
        self.overwrites_phases = inner.overwrites_phases
        self.clause_count = 0
        self._names: dict[int, int] = {}
        self._clauses: list[Clause] = []
        self._limits: list[tuple[Clause, int]] = []
        self._counts: list[tuple[Count, int]] = []
        self._phases: list[int] = []

    @property
    def conflict_count(self) -> int:
        return self._inner.conflict_count

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        self._clauses += clauses

    def add_counts(self, counts: Iterable[Count], selector: int) -> None:
        self._counts += ((count, selector) for count in counts)

    def add_limits(self, groups: Iterable[Iterable[int]], bound: int) -> None:
        self._limits += ((list(group), bound) for group in groups)

    def prefer(self, literals: Sequence[int]) -> None:
        self._phases += literals

    def _renamed(self, literals: Sequence[int]) -> list[int]:
        return list(map(self._names.get, literals, literals))

    def _load(self) -> None:
        inner, random = self._inner, self._random
        if not self._names:
            old = range(TRUE + 1, self._variables.count + 1)
            for before, after in zip(old, random.sample(old, len(old))):
                self._names |= {before: after, -before: -after}
        random.shuffle(self._clauses)
        random.shuffle(self._limits)
        random.shuffle(self._counts)
        inner.add_clauses(map(self._renamed, self._clauses))
        for group, bound in self._limits:
            inner.add_limits([self._renamed(group)], bound)
        for (literals, low, high, when), selector in self._counts:
            when, selector = self._renamed([when, selector])
            inner.add_counts([Count(self._renamed(literals), low, high, when)], selector)
        if self._phases:
            inner.prefer(self._renamed(self._phases))
        self._clauses, self._limits, self._counts, self._phases = [], [], [], []
        self.clause_count = inner.clause_count

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        self._load()
        if (values := self._inner.solve(self._renamed(assumptions), budget)) is None:
            return None
        names = self._renamed(range(1, len(values) + 1))
        return [v if values[name - 1] > 0 else -v for v, name in enumerate(names, 1)]

    def core(self) -> Sequence[int]:
        core = set(self._inner.core())
        return [old for old, new in self._names.items() if new in core] + [*core - {*self._names}]

    def close(self) -> None:
        self._inner.close()

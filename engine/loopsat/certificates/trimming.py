"""Dropping the cuts, lemmas and literals that a refutation does not use."""

from collections.abc import Iterable, Sequence

from loopsat.certificates.propagation import Propagator
from loopsat.core.deadline import until
from loopsat.core.errors import EngineError
from loopsat.modelling.rules import Clause


class Trimmer:
    """Adds the steps unchecked up to a conflict, then takes them back and checks the used ones."""

    def __init__(self, variable_count: int, clauses: Iterable[Clause], deadline: float) -> None:
        self._deadline = deadline
        self._known = known = Propagator(variable_count, deadline)
        for clause in until(deadline, clauses):
            known.add(clause)
        self._given = set(known.trail)
        self._explained = set(self._given)
        self._used: set[int] = set()  # clauses, by identity

    def trim(
        self, cuts: Sequence[Clause], lemmas: Sequence[Clause]
    ) -> tuple[list[int], list[tuple[int, ...]]]:
        """The indexes of the cuts that matter, and a proof that ends with the empty clause."""
        known = self._known
        steps = [] if known.refuted else self._add_until_conflict([*cuts, *lemmas])
        kept: list[int] = []
        proof: list[tuple[int, ...]] = [()]
        for index, clause, trail_length in until(self._deadline, reversed(steps)):
            self._explained.difference_update(known.trail[trail_length:])
            known.undo(trail_length)
            for literal in clause[:2]:
                known.watchers[literal] = [c for c in known.watchers[literal] if c is not clause]
            if id(clause) not in self._used:
                continue
            if index < len(cuts):
                kept.append(index)
                continue
            conflict = known.assume([-literal for literal in clause])
            if conflict is None:
                raise _broken_proof()
            proof.append(self._explain(conflict, trail_length))
            known.undo(trail_length)
        return kept[::-1], proof[::-1]

    def _add_until_conflict(self, clauses: Sequence[Clause]) -> list[tuple[int, list[int], int]]:
        """Unlike `Propagator.add`, this keeps false literals: what made them false is used too."""
        known, true = self._known, self._known.true
        steps = []
        for index, literals in enumerate(until(self._deadline, clauses)):
            if any(map(true.__getitem__, literals)):
                continue
            free = [literal for literal in literals if not true[-literal]]
            clause = free + [x for x in literals if true[-x] and -x not in self._given]
            steps.append((index, clause, len(known.trail)))
            if len(free) > 1:
                known.watchers[free[0]].append(clause)
                known.watchers[free[1]].append(clause)
                continue
            conflict: Clause | None = clause
            if free:
                conflict = known.assume(free)
                known.reason[free[0]] = clause
            if conflict is not None:
                self._explain(conflict, len(known.trail))
                return steps
        raise _broken_proof()

    def _explain(self, conflict: Clause, trail_length: int) -> tuple[int, ...]:
        """Mark the clauses behind a conflict. Returns the lemma, cut to the literals it needed."""
        reasons, explained, used = self._known.reason, self._explained, self._used
        used.add(id(conflict))
        needed = []
        seen = set(conflict)
        queue = list(seen)
        for false in queue:
            if -false in explained:
                continue
            reason = reasons[-false]
            if not reason:
                needed.append(false)
            used.add(id(reason))
            for literal in reason:
                if literal not in seen and literal != -false:
                    seen.add(literal)
                    queue.append(literal)
        passing = set(self._known.trail[trail_length:])
        explained.update(-false for false in queue if -false not in passing)
        return tuple(sorted(needed, key=abs))


def _broken_proof() -> EngineError:
    return EngineError(
        "the solver's proof does not hold; unless the temporary folder is full, this is a bug in "
        "loopsat or in PySAT"
    )

"""A clausal proof: its lemmas from a fresh solver, trimmed to those that it uses."""

from collections.abc import Iterable, Sequence
from typing import Any

from loopsat.certificates.propagation import UnitPropagator
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError
from loopsat.modelling.rules import Clause
from loopsat.solving.backend import run_in_thread

# Glucose also logs proofs, but looks at its budget only when it restarts, which can take seconds.
SOLVER = "cadical153"

# A call into the solver cannot be stopped, and a conflict costs more in a larger formula.
MAX_SLICE, MIN_SLICE, SLICE_WORK = 5000, 100, 50_000_000


def lemmas_refuting(clauses: Sequence[Clause], budget: Budget) -> list[list[int]]:
    """Lemmas that each follow by unit propagation, and with which it finds a conflict."""
    from pysat.solvers import Solver

    conflicts = max(MIN_SLICE, min(MAX_SLICE, SLICE_WORK // (len(clauses) + 1)))
    with Solver(name=SOLVER, with_proof=True) as owner:
        solver = owner.solver
        try:
            for clause in budget.each(clauses):
                solver.add_clause(clause)
            satisfiable = None
            while satisfiable is None:
                budget.check()
                solver.conf_budget(conflicts)
                # On the main thread it would catch Ctrl-C itself, and be left unusable.
                satisfiable = run_in_thread(solver.solve_limited)
        finally:
            _flush_log(solver)  # or its last bytes end up in whichever file is opened next
        if satisfiable:
            raise EngineError("two solvers disagree on a formula; this is a bug in loopsat")
        solver.prfile.seek(0)
        steps = solver.prfile.read().split(b"\0")
    # Each step is "a" to add or "d" to delete, and keeping a deleted clause does no harm.
    return [_literals(step[1:]) for step in budget.each(steps) if step[:1] == b"a"]


def _flush_log(solver: Any) -> None:
    """`get_proof` flushes too, but then decodes the whole log, heedless of any deadline."""
    import pysolvers

    if hasattr(pysolvers, "flushpr"):
        pysolvers.flushpr(solver.prfp)
    else:
        solver.get_proof()


def _literals(encoded: bytes) -> list[int]:
    """Binary DRAT: twice the variable, plus one if negated, in groups of seven bits."""
    literals = []
    number = shift = 0
    for byte in encoded:
        number |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            literals.append(-(number >> 1) if number & 1 else number >> 1)
            number = shift = 0
    return literals


class Trimmer:
    """Shortens a proof by checking it backwards.

    It adds the steps unchecked up to a conflict, then takes them back and checks the used ones.
    """

    def __init__(self, variable_count: int, clauses: Iterable[Clause], budget: Budget) -> None:
        self._budget = budget
        self._known = known = UnitPropagator(variable_count, budget)
        for clause in budget.each(clauses):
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
        for index, clause, trail_length in self._budget.each(reversed(steps)):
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
        """False literals are kept here, since what made them false is used too."""
        known, true = self._known, self._known.true
        steps = []
        for index, literals in enumerate(self._budget.each(clauses)):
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

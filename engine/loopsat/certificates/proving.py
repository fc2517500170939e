"""A clausal proof from a fresh solver, since the log of an incremental one cannot be relied on."""

from collections.abc import Sequence
from typing import Any

from loopsat.core.deadline import until
from loopsat.core.errors import EngineError
from loopsat.modelling.rules import Clause
from loopsat.solving.budget import Budget
from loopsat.solving.threads import run_aside

# Glucose also logs proofs, but looks at its budget only when it restarts, which can take seconds.
SOLVER = "cadical153"

# A call into the solver cannot be stopped, and a conflict costs more in a larger formula.
MAX_SLICE, MIN_SLICE, SLICE_WORK = 5000, 100, 50_000_000


def lemmas_refuting(clauses: Sequence[Clause], budget: Budget) -> list[list[int]]:
    """Clauses that each follow by unit propagation, after which it finds a conflict."""
    from pysat.solvers import Solver

    conflicts = max(MIN_SLICE, min(MAX_SLICE, SLICE_WORK // (len(clauses) + 1)))
    with Solver(name=SOLVER, with_proof=True) as owner:
        solver = owner.solver
        try:
            for clause in until(budget.deadline, clauses):
                solver.add_clause(clause)
            satisfiable = None
            while satisfiable is None:
                budget.check()
                solver.conf_budget(conflicts)
                # On the main thread it would catch Ctrl-C itself, and be left unusable.
                satisfiable = run_aside(solver.solve_limited)
        finally:
            _flush_log(solver)  # or its last bytes end up in whichever file is opened next
        if satisfiable:
            raise EngineError("two solvers disagree on a formula; this is a bug in loopsat")
        solver.prfile.seek(0)
        steps = solver.prfile.read().split(b"\0")
    # Each step is "a" to add or "d" to delete, and keeping a deleted clause does no harm.
    return [_literals(step[1:]) for step in until(budget.deadline, steps) if step[:1] == b"a"]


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

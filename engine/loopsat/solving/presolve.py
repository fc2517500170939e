"""Before the solver starts, the kernel fixes what no answer can change."""

from collections.abc import Sequence
from itertools import starmap
from time import perf_counter
from typing import Any, NamedTuple

from loopsat.core.budget import Budget
from loopsat.kernel.climber import Climber
from loopsat.kernel.propagator import ENDLESS
from loopsat.kernel.reasoner import Reasoner
from loopsat.modelling.graph import Graph, Grid
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Count, Rule
from loopsat.solving.work import Work


class Residue(NamedTuple):
    """What presolve leaves. `values` has the literal of variable v at v - 1, or 0 if it is open.

    The values and the `rules` together replace the model's rules, and the first
    `definition_count` of its definitions.
    """

    values: list[int]
    rules: Sequence[Rule]
    definition_count: int
    is_refuted: bool
    work: Work

    @property
    def is_open(self) -> bool:
        return not self.is_refuted and self.work.fixed < len(self.values)

    def units(self) -> Rule:
        return Rule("presolved", None, list(zip(filter(None, self.values))))


def presolve(model: Model[Any], budget: Budget) -> Residue:
    started = perf_counter()
    return residue_of(probed_kernel(model, budget), model, started)


def probed_kernel(model: Model[Any], budget: Budget) -> Reasoner:
    """A kernel with the model's rules loaded, and with all that probing shows on its trail."""
    budget.check()
    grid = model.grid
    kernel = Reasoner(grid.network, model.variables.count, budget.check)
    kernel.add_clause(grid.nodes, TRUE)  # nothing drawn is no cycle
    for rules in model.variables.definitions, model.board_rules, *model.clue_rules.values():
        kernel.add_rules(rules, TRUE)
    # A tally has a variable for each position and each number, and to probe them all never pays.
    # Tallies are numbered after the arcs, so we stop at the last arc. The variables that say
    # which of several lines a position belongs to are left out for the same reason.
    last = grid.stop - 1 if model.board.belonging else model.variables.count
    kernel.suspect_all(max(model.board.arcs.values(), default=last))
    if kernel.assume([TRUE], True):
        prober(kernel, grid).climb()
    return kernel


def residue_of(kernel: Reasoner, model: Model[Any], started: float) -> Residue:
    work = Work(fixed=kernel.length, presolve_seconds=perf_counter() - started)
    return Residue(
        kernel.assignment(),
        _rest(kernel),
        len(model.variables.definitions),
        bool(kernel.conflict),
        work,
    )


def prober(kernel: Reasoner, grid: Graph) -> Climber:
    """A climber that probes to any depth and uses connectivity, and in the plane parity too."""
    dual = grid.dual if isinstance(grid, Grid) else None
    return Climber(kernel, (), ENDLESS, areas=True, dual=dual, faces=dual)


def _rest(kernel: Reasoner) -> list[Rule]:
    if kernel.conflict:
        return [Rule("presolved", None, [(FALSE,)])]
    clauses, counts = ([], []) if kernel.length == kernel.variable_count else kernel.residue()
    return [Rule("presolved", None, clauses, [*starmap(Count, counts)])]

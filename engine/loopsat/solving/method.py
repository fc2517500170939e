"""Choosing a back end, a solver and an encoding that work together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Self

from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, must_be_among, quoted
from loopsat.kernel.arrays import COMPILED
from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import Variables
from loopsat.solving.backend import Backend
from loopsat.solving.cardinality import CARDINALITIES, CLAUSAL
from loopsat.solving.encodings import encoding_class
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.encodings.propagation import LoopPropagator

# Each back end with its default encoding.
BACKENDS = {"sat": "lazy-cut", "cpsat": "circuit", "search": "union-find"}

# The PySAT solvers that are incremental and stop when their budget is spent. The default is first.
SOLVERS = (
    "minicard",
    "minisat22",
    "minisat-gh",
    "minisatep",
    "cadical153",
    "cadical195",
    "cadical300",
    "ergo",
    "glucose3",
    "glucose4",
    "glucose42",
    "gluecard3",
    "gluecard4",
    "maplechrono",
    "maplecm",
    "maplesat",
    "mergesat3",
)
COUNTING_SOLVERS = ("minicard", "gluecard3", "gluecard4")

PROPAGATING_SOLVERS = ("cadical195", "cadical300", "minisatep", "ergo")

ON_OFF = ("on", "off")
AIDS = ("anchors", "squares", "widening", "phases", "bipartite")
"""The switches that are simply on unless turned off. docs/encodings.md describes them."""
SWITCHES = ("joining", "parity", "cardinality", *AIDS)
JOININGS = ("on", "off", "always")
PARITIES = ("auto", "on", "off")


@dataclass(frozen=True)
class Method:
    """How to solve. Make one with `Method.choose`, which fills in defaults."""

    backend: str = "sat"
    solver: str | None = SOLVERS[0]
    encoding: str | type[LoopEncoding] = BACKENDS["sat"]
    joining: str = "on"
    parity: str = "auto"
    cardinality: str = "auto"
    presolve: str = "off"
    anchors: str = "on"
    squares: str = "on"
    widening: str = "on"
    phases: str = "on"
    bipartite: str = "on"

    @classmethod
    def choose(
        cls,
        backend: str | None = None,
        solver: str | None = None,
        encoding: str | type[LoopEncoding] | None = None,
        joining: str | None = None,
        parity: str | None = None,
        cardinality: str | None = None,
        presolve: str | None = None,
        **aids: str | None,
    ) -> "Method":
        # Presolve saves time only if the kernel is compiled.
        presolve = _one_of(ON_OFF, presolve, "presolve", "on" if COMPILED else "off")
        backend = _one_of(list(BACKENDS), backend, "back end", "sat")
        encoding = encoding or BACKENDS[backend]
        kind, name = encoding_class(encoding), _name_of(encoding)
        if backend == "sat":
            usable = PROPAGATING_SOLVERS if issubclass(kind, LoopPropagator) else SOLVERS
            solver = _in_this_build(_suitable_solver(solver)) if solver else usable[0]
            if solver not in usable:
                raise InputError(f"{name} is a propagator, and needs one of {', '.join(usable)}")
        elif solver is not None:
            raise InputError("a solver can be chosen only for the back end sat")
        if backend == "cpsat" and find_spec("ortools") is None:
            raise InputError("the back end cpsat needs ortools, which is not installed")

        if backend not in kind.backends:
            raise InputError(f"the encoding {name} needs the back end {' or '.join(kind.backends)}")
        joining = _one_of(JOININGS, joining, "joining", "on" if kind.lazy else "off")
        if joining != "off" and not kind.lazy:
            raise InputError(f"joining needs a lazy encoding: {name} leaves no sub-loops to join")

        parity = _one_of(PARITIES, parity, "parity", "auto")
        if parity == "auto" and backend == "search":
            parity = "off"  # the clauses pay only through learning, and it learns nothing
        cardinality = _suitable_cardinality(cardinality, solver)
        chosen = {aid: _one_of(ON_OFF, value, aid, "on") for aid, value in aids.items()}
        return cls(backend, solver, encoding, joining, parity, cardinality, presolve, **chosen)

    def fitted(self, graph: Graph) -> Self:
        """This method, adapted to a graph.

        Several lines need lazy cuts on any back end, and no aid that assumes a single loop.
        """
        if graph.tethers is None:
            return self
        encoding = "lazy-cut" if self.encoding == BACKENDS["cpsat"] else self.encoding
        if not encoding_class(encoding).allows_several:
            raise InputError(
                f"the encoding {_name_of(encoding)} allows just one loop, and this genre has "
                "several lines; use lazy-cut"
            )
        return replace(self, encoding=encoding, joining="off", squares="off", widening="off")

    def to_json(self) -> dict[str, str | None]:
        """The solver's settings. Presolve is not one of them, since it runs before the solver."""
        engine = {"backend": self.backend, "solver": self.solver}
        switches = {name: getattr(self, name) for name in SWITCHES}
        return engine | {"encoding": _name_of(self.encoding)} | switches

    @property
    def propagates(self) -> bool:
        return issubclass(encoding_class(self.encoding), LoopPropagator)

    def start(self, variables: Variables, budget: Budget) -> Backend:
        if self.backend == "search":
            from loopsat.solving.backtracking import SearchBackend

            return SearchBackend(variables, budget)
        if self.solver is None:
            from loopsat.solving.cpsat import CpSatBackend

            return CpSatBackend(variables, budget)
        if self.propagates:
            from loopsat.solving.ipasir import PropagatingBackend

            return PropagatingBackend(self.solver, variables, budget, self.cardinality)
        from loopsat.solving.sat import SatBackend

        return SatBackend(self.solver, variables, budget, self.cardinality)


def _name_of(encoding: str | type[LoopEncoding]) -> str:
    return encoding if isinstance(encoding, str) else encoding.__name__


def _one_of(choices: Sequence[str], choice: str | None, what: str, default: str) -> str:
    must_be_among(what, choice, choices)
    return default if choice is None else choice


def _suitable_cardinality(name: str | None, solver: str | None) -> str:
    name = _one_of(CARDINALITIES, name, "cardinality encoding", "auto")
    if solver is None:
        if name in CLAUSAL:
            raise InputError(f"the cardinality encoding {name} needs the back end sat")
        return "native"
    if name == "native" and solver not in COUNTING_SOLVERS:
        raise InputError(
            f"the solver {solver} has no native counts; use one of {', '.join(COUNTING_SOLVERS)}"
        )
    return name


def _suitable_solver(name: str) -> str:
    if name in SOLVERS:
        return name
    from pysat.solvers import SolverNames

    for aliases in vars(SolverNames).values():
        if isinstance(aliases, tuple) and name.lower() in aliases:
            if usable := [solver for solver in SOLVERS if solver in aliases]:
                return usable[0]
            raise InputError(
                f"the solver {name} cannot add clauses between budgeted calls, which lazy cuts and "
                f"the uniqueness proof need; use one of {', '.join(SOLVERS)}"
            )
    raise InputError(f"unknown solver {quoted(name)}; use one of {', '.join(SOLVERS)}")


def _in_this_build(name: str) -> str:
    from pysat.solvers import NoSuchSolverError, Solver

    try:
        Solver(name=name).delete()
    except (AssertionError, AttributeError, NoSuchSolverError):  # it varies with PySAT's version
        raise InputError(f"the solver {name} is not in this build of PySAT") from None
    return name

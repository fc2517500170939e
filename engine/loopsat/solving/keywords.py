"""The keywords that say how to solve, in the sets that the verbs take."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from loopsat.core.budget import Budget
from loopsat.core.options import RESEARCH, TIMEOUT, Option, Timeout
from loopsat.solving.cardinality import CARDINALITIES
from loopsat.solving.encodings import ENCODINGS
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.method import BACKENDS, JOININGS, ON_OFF, PARITIES, SOLVERS, Method


def _named(words: str, names: Any) -> Option:
    """An option that lists some names but takes any, since aliases and plug-ins work too."""
    return Option(words.format(", ".join(names)), "NAME", RESEARCH)


def _aid(words: str) -> Option:
    return Option(words, ON_OFF, RESEARCH, default="on")


class Engine(TypedDict, total=False):
    backend: Annotated[
        str,
        Option(
            "python-sat, OR-Tools, or backtracking on the kernel.",
            BACKENDS,
            RESEARCH,
            default="sat",
        ),
    ]
    solver: Annotated[
        str | None, _named("For sat, a PySAT solver: {}. The first is the default.", SOLVERS)
    ]
    encoding: Annotated[
        str | type[LoopEncoding] | None,
        _named(
            "How to enforce the single loop: {}, or a plug-in's. The default is lazy-cut on sat, "
            "circuit on cpsat and union-find on search.",
            ENCODINGS,
        ),
    ]


class SolverSwitches(Engine, total=False):
    joining: Annotated[
        str | None,
        Option(
            "Join sub-loops by 2-opt once cuts are slow, which is the default; or always.",
            JOININGS,
            RESEARCH,
        ),
    ]
    parity: Annotated[
        str | None,
        Option(
            "Add inside/outside clauses; with auto, once a board proves hard.",
            PARITIES,
            RESEARCH,
            default="auto",
        ),
    ]
    cardinality: Annotated[
        str | None, _named("How to state counts: {}. The first is the default.", CARDINALITIES)
    ]


class Solving(Engine, total=False):
    timeout: Timeout


class Tuning(Solving, SolverSwitches):
    pass


class Presolving(Solving, total=False):
    presolve: Annotated[
        str | None,
        Option(
            "First fix what no answer can change. It is on if the kernel is compiled, but off in "
            "export and bench.",
            ON_OFF,
            RESEARCH,
        ),
    ]


class Diagnosing(Tuning, Presolving):
    pass


class Searching(Diagnosing, total=False):
    """All the keywords, for the verbs on which encodings are compared."""

    anchors: Annotated[str | None, _aid("Tell the encoding where the rules put the loop.")]
    squares: Annotated[str | None, _aid("Rule out loops round one square in advance.")]
    widening: Annotated[str | None, _aid("Now and then, cut round a sub-loop's surroundings too.")]
    phases: Annotated[str | None, _aid("Reset the solver's phases in the first rounds.")]
    bipartite: Annotated[str | None, _aid("Count the two sides of a bipartite graph.")]


def method_of(keywords: Mapping[str, Any]) -> Method:
    """The method that a verb's keywords ask for. Its other keywords are ignored."""
    known = Searching.__annotations__.keys() - {"timeout"}
    return Method.choose(**{name: keywords[name] for name in keywords if name in known})


def budget_of(keywords: Mapping[str, Any]) -> Budget:
    return Budget(keywords.get("timeout", TIMEOUT))

"""The options of verbs and commands: their defaults, their choices, and how to solve."""

import sys
from importlib import import_module
from typing import Any, TypedDict, cast

from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, quoted
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.method import Method

DEFAULT_TIMEOUT, DEFAULT_BENCH_TIMEOUT = 60.0, 10.0
DEFAULT_COUNT_LIMIT, DEFAULT_DIAGNOSIS_LIMIT = 10_000, 100
DEALT_SIZE, DEALT_COUNT = 6, 10
DESK_PORT, DESK_TIMEOUT = 8537, 30.0

_CHOICES = {
    "backend": "solving.method:BACKENDS",
    "basis": "deduction.grades:BASES",
    "cardinality": "solving.cardinality:CARDINALITIES",
    "difficulty": "modelling.pattern:LEVELS",
    "encoding": "solving.encodings:ENCODINGS",
    "format": "formats.registry:WRITTEN",
    "joining": "solving.method:JOININGS",
    "paper": "pictures.paper:PAPERS",
    "parity": "solving.method:PARITIES",
    "picture": "pictures.printer:FORMATS",
    "question": "lab.header:QUESTIONS",
    "show": "api.pictures:VIEWS",
    "solver": "solving.method:SOLVERS",
    "switch": "solving.method:ON_OFF",
    "symmetry": "design.request:CLUE_SYMMETRIES",
}


class How(TypedDict, total=False):
    timeout: float | None
    backend: str
    solver: str | None
    encoding: str | type[LoopEncoding] | None


class Tuned(How, total=False):
    """With the switches, for the verbs whose work is mostly search."""

    joining: str | None
    parity: str | None
    cardinality: str | None


class Presolved(How, total=False):
    presolve: str | None


class Diagnosed(Tuned, Presolved):
    pass


class Searched(Diagnosed, total=False):
    """With the aids, for the verbs on which encodings are compared."""

    anchors: str | None
    squares: str | None
    widening: str | None
    phases: str | None
    bipartite: str | None


def method_of(how: How, accepted: type[How] = How) -> Method:
    choices: dict[str, Any] = dict(how)
    for keyword in choices:
        if keyword not in accepted.__annotations__:
            raise InputError(f"there is no keyword {quoted(keyword)}")
    choices.pop("timeout", None)
    return Method.choose(**choices)


def means(how: How, accepted: type[How] = How) -> tuple[Method, Budget]:
    return method_of(how, accepted), Budget(how.get("timeout", DEFAULT_TIMEOUT))


def checked(how: dict[str, Any], accepted: type[How] = How) -> dict[str, Any]:
    """A command's keywords, once it is clear before any work that they go together."""
    means(cast(How, how), accepted)
    return how


def usable_limit(limit: int) -> int:
    if not isinstance(limit, int) or limit < 1:
        raise InputError(f"the limit must be a whole number of at least 1, not {quoted(limit)}")
    return min(limit, sys.maxsize - 1)  # islice takes no more, and no count gets that far


def choices(option: str) -> list[str]:
    """The values that an option takes. Only that option's part of the engine is loaded."""
    module, _, name = _CHOICES[option].partition(":")
    return list(getattr(import_module(f"loopsat.{module}"), name))

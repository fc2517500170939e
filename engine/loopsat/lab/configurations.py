"""From lists of encodings, solvers and switches to the methods to compare, each with a label."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.lab.outside import OutsideBackend, SolverCommand
from loopsat.lab.shuffle import ShuffledBackend
from loopsat.modelling.rules import Variables
from loopsat.solving.backend import Backend
from loopsat.solving.cardinality import CARDINALITIES
from loopsat.solving.encodings import encoding_class, encoding_names
from loopsat.solving.method import (
    AIDS,
    BACKENDS,
    JOININGS,
    ON_OFF,
    PARITIES,
    SOLVERS,
    SWITCHES,
    Method,
)

ALL = "all"


@dataclass(frozen=True)
class Configuration(Method):
    """A method that may call an outside solver. `seed` and `shuffles` are those of one run."""

    command: SolverCommand | None = None
    seed: int = 0
    shuffles: bool = False

    @property
    def can_shuffle(self) -> bool:
        return self.backend == "sat" and not self.propagates

    def start(self, variables: Variables, budget: Budget) -> Backend:
        backend: Backend
        if self.command:
            backend = OutsideBackend(self.command, self.seed, variables, budget, self.cardinality)
        else:
            backend = super().start(variables, budget)
        return ShuffledBackend(backend, variables, self.seed) if self.shuffles else backend


def _chosen(choice: Mapping[str, Any]) -> Configuration:
    if not isinstance(command := choice["solver"], SolverCommand):
        return Configuration(**vars(Method.choose(**choice)))
    method = Method.choose(**{**choice, "solver": None})
    if method.propagates or method.cardinality == "native":
        raise InputError(
            "an outside solver takes only clauses: no propagator, and no native counts"
        )
    # Parity would wait for a number of conflicts, which an outside solver does not tell.
    changes: dict[str, Any] = {
        "solver": command.name,
        "parity": "on" if method.parity == "on" else "off",
    }
    return Configuration(**(vars(method) | changes), command=command)


class Configurations(NamedTuple):
    """`left_out` has a reason for each kind of combination that cannot work."""

    methods: Mapping[str, Configuration]
    left_out: Sequence[str]


def choices() -> dict[str, Sequence[str]]:
    """What `all` means for each field of a method."""
    return {
        "encoding": encoding_names(),
        "backend": list(BACKENDS),
        "solver": SOLVERS,
        "joining": JOININGS,
        "parity": PARITIES,
        "cardinality": CARDINALITIES,
        **dict.fromkeys((*AIDS, "presolve"), ON_OFF),
    }


def configure(asked: Mapping[str, Sequence[Any]]) -> Configurations:
    """Every combination that works. With nothing asked for, every encoding.

    A value that was asked for by name, and works in no combination, is refused.
    """
    known = choices()
    asked = {name: values for name, values in asked.items() if values} or {"encoding": [ALL]}
    axes = {name: list(_spelled_out(asked.get(name) or [None], known[name])) for name in known}

    methods: dict[Configuration, None] = {}
    used: set[tuple[str, Any]] = set()
    reasons: dict[tuple[str, Any], str] = {}
    left_out: dict[str, None] = {}
    for combination in product(*axes.values()):
        choice = _completed(dict(zip(axes, combination)))
        try:
            methods[_chosen(choice)] = None
            used.update(choice.items())
        except InputError as error:
            left_out[str(error)] = None
            reasons = dict.fromkeys(choice.items(), str(error)) | reasons
    for name, values in asked.items():
        for value in values:
            if (name, value) not in used and (value != ALL or not methods):
                raise InputError(reasons.get((name, value)) or _obstacle(name, left_out))
    return Configurations(_labelled(list(methods)), list(left_out))


def _spelled_out(values: Sequence[Any], every: Sequence[str]) -> Iterable[Any]:
    return dict.fromkeys(one for value in values for one in (every if value == ALL else [value]))


def _completed(choice: dict[str, Any]) -> dict[str, Any]:
    """An encoding runs on its own first back end unless told otherwise. Only sat has solvers."""
    encoding = choice["encoding"]
    backend = choice["backend"] or (encoding_class(encoding).backends[0] if encoding else "sat")
    solver = choice["solver"] if backend == "sat" else None
    return choice | {"backend": backend, "solver": solver, "presolve": choice["presolve"] or "off"}


def _obstacle(name: str, left_out: Iterable[str]) -> str:
    only_sat = "a solver can be chosen only for the back end sat"
    return only_sat if name == "solver" else next(iter(left_out), only_sat)


def _labelled(methods: Sequence[Configuration]) -> dict[str, Configuration]:
    """A label names the encoding, and whatever else it takes to tell the methods apart."""
    fields = [method.to_json() for method in methods]
    engines = [method.solver or method.backend for method in methods]
    labelled = {}
    for method, own, engine in zip(methods, fields, engines):
        kin = [
            f for f, e in zip(fields, engines) if (f["encoding"], e) == (own["encoding"], engine)
        ]
        words = [str(own["encoding"])]
        if (len(set(engines)) > 1 or method.command) and engine != own["encoding"]:
            words.append(engine)
        words += [f"{name}={own[name]}" for name in SWITCHES if len({f[name] for f in kin}) > 1]
        if method.presolve == "on":
            words.append("presolve=on")
        if (label := " ".join(words)) in labelled:
            raise InputError(f"two of the encodings or solvers are both called {label}")
        labelled[label] = method
    return labelled

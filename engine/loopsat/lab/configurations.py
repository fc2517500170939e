"""From lists of encodings, solvers and switches to the methods to compare, each with a label."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.solving.cardinality import CARDINALITIES
from loopsat.solving.encodings import encoding_class, encoding_names
from loopsat.solving.method import BACKENDS, JOININGS, PARITIES, PRESOLVES, SOLVERS, Method

ALL = "all"
SWITCHES = ("joining", "parity", "cardinality")


class Configurations(NamedTuple):
    """`left_out` has a reason for each kind of combination that cannot work."""

    methods: Mapping[str, Method]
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
        "presolve": PRESOLVES,
    }


def configure(asked: Mapping[str, Sequence[Any]]) -> Configurations:
    """Every combination that works. With nothing asked for, every encoding.

    A value that was asked for by name, and works in no combination, is refused.
    """
    known = choices()
    if unknown := asked.keys() - known.keys():
        raise InputError(f"cannot vary {min(unknown)}; vary {', '.join(known)}")
    asked = asked if any(asked.values()) else {"encoding": [ALL]}
    axes = {name: list(_spelled_out(asked.get(name) or [None], known[name])) for name in known}

    methods: dict[Method, None] = {}
    used: set[tuple[str, Any]] = set()
    reasons: dict[tuple[str, Any], str] = {}
    left_out: dict[str, None] = {}
    for combination in product(*axes.values()):
        choice = _completed(dict(zip(axes, combination)))
        try:
            methods[Method.choose(**choice)] = None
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
    return choice | {"backend": backend, "solver": choice["solver"] if backend == "sat" else None}


def _obstacle(name: str, left_out: Iterable[str]) -> str:
    only_sat = "a solver can be chosen only for the back end sat"
    return only_sat if name == "solver" else next(iter(left_out), only_sat)


def _labelled(methods: Sequence[Method]) -> dict[str, Method]:
    """A label names the encoding, and whatever else it takes to tell the methods apart."""
    fields = [method.to_json() for method in methods]
    engines = [method.solver or method.backend for method in methods]
    labelled = {}
    for method, own, engine in zip(methods, fields, engines):
        kin = [
            f for f, e in zip(fields, engines) if (f["encoding"], e) == (own["encoding"], engine)
        ]
        words = [str(own["encoding"])]
        if len(set(engines)) > 1 and engine != own["encoding"]:
            words.append(engine)
        words += [f"{name}={own[name]}" for name in SWITCHES if len({f[name] for f in kin}) > 1]
        words += ["presolve=on"] * (method.presolve == "on")
        if (label := " ".join(words)) in labelled:
            raise InputError(f"two of the encodings are both called {own['encoding']}")
        labelled[label] = method
    return labelled

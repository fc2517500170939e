"""An option is declared once, as an annotated keyword. The command line and `help()` read it there.

limit: Annotated[int, Option("Stop counting here.", POSITIVE)] = 100
"""

import sys
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from inspect import Parameter, cleandoc, signature
from textwrap import fill
from typing import Annotated, Any, NamedTuple, ParamSpec, TypeVar, get_args

from loopsat.core.errors import InputError, quoted

P = ParamSpec("P")
T = TypeVar("T")

NATURAL, POSITIVE = range(sys.maxsize), range(1, sys.maxsize)
GENERAL, BATCHES, RESEARCH = "Options", "Long batches", "For researchers"


class Option(NamedTuple):
    """It `takes` nothing if it is a flag; or a range of numbers, some words, or a named value.

    `cli/parameters.py` knows the names of values, such as FILE or SECONDS. One in [brackets] may
    be left out, and is then `bare`. `default` is for a key of a TypedDict, which has none.
    """

    words: str
    takes: str | range | Collection[str] = ""
    section: str = GENERAL
    short: str = ""
    bare: object = None
    default: Any = None

    @property
    def choices(self) -> Collection[str]:
        return () if isinstance(self.takes, str | range) else self.takes


def options_of(function: Callable[..., Any]) -> dict[str, Option]:
    """Those of its own parameters, and then those that its ** stands for."""
    found: dict[str, Option] = {}
    for name, parameter in signature(getattr(function, "__wrapped__", function)).parameters.items():
        match getattr(parameter.annotation, "__metadata__", ()):
            case [Option() as option]:
                found[name] = option._replace(default=parameter.default)
            case [Mapping() as options]:
                found |= options
            case _ if parameter.kind is Parameter.VAR_KEYWORD:
                for keywords in get_args(parameter.annotation):
                    found |= options_in(keywords)
    return found


def options_in(keywords: type) -> dict[str, Option]:
    """Those of a TypedDict."""
    return {name: hint.__metadata__[0] for name, hint in keywords.__annotations__.items()}


def verb(function: Callable[P, T]) -> Callable[P, T]:
    """A public function. It refuses keywords that it lacks, and `help()` lists those it has."""
    options, plain = options_of(function), signature(function)
    named = {n: p for n, p in plain.parameters.items() if p.kind is not Parameter.VAR_KEYWORD}
    for name in options:
        named.setdefault(
            name, Parameter(name, Parameter.KEYWORD_ONLY, default=options[name].default)
        )

    @wraps(function)
    def guarded(*arguments: P.args, **keywords: P.kwargs) -> T:
        if unknown := keywords.keys() - named.keys():
            raise InputError(f"{function.__name__} has no keyword {quoted(min(unknown))}")
        return function(*arguments, **keywords)

    bare = [parameter.replace(annotation=Parameter.empty) for parameter in named.values()]
    vars(guarded)["__signature__"] = plain.replace(parameters=bare)
    lines = "\n".join(_entry(name, option) for name, option in options.items())
    guarded.__doc__ = f"{cleandoc(function.__doc__ or '')}\n\nKeywords:\n{lines}"
    return guarded


def _entry(name: str, option: Option) -> str:
    choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
    return fill(
        f"{name}: {option.words}{choices}", 92, initial_indent="  ", subsequent_indent=" " * 6
    )


TIMEOUT = 60.0
Timeout = Annotated[
    float | None,
    Option(
        "Seconds for each puzzle. For no limit give inf, or in Python None.",
        "SECONDS",
        default=TIMEOUT,
    ),
]
Seed = Annotated[
    int | None,
    Option("The same seed gives the same results. Without it, one is picked.", NATURAL),
]
GenreName = Annotated[
    str | None, Option("The genre or variant, where the input does not tell.", "NAME")
]
AsRead = Annotated[bool, Option("Take a doubtful input in the way that its error describes.")]
Jobs = Annotated[
    int | None,
    Option(
        "Processes to work in; 0 for one a core. A long command takes every core by default.",
        range(1025),
        BATCHES,
        "-j",
    ),
]
Scheduler = Annotated[str | None, Option("Work on this Dask cluster instead.", "ADDRESS", BATCHES)]

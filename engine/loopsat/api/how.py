"""The arguments that most verbs share: a puzzle, and the keywords that say how to solve."""

import sys
from typing import Any, TypedDict

from loopsat.core.errors import InputError, quoted
from loopsat.solving.budget import Budget
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.method import Method

DEFAULT_TIMEOUT = 60.0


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


def method_of(how: How, accepted: type[How] = How) -> Method:
    choices: dict[str, Any] = dict(how)
    for keyword in choices:
        if keyword not in accepted.__annotations__:
            raise InputError(f"this function has no keyword {quoted(keyword)}")
    choices.pop("timeout", None)
    return Method.choose(**choices)


def means(how: How, accepted: type[How] = How) -> tuple[Method, Budget]:
    return method_of(how, accepted), Budget(how.get("timeout", DEFAULT_TIMEOUT))


def usable_limit(limit: int) -> int:
    if not isinstance(limit, int) or limit < 1:
        raise InputError(f"the limit must be a whole number of at least 1, not {quoted(limit)}")
    return min(limit, sys.maxsize - 1)  # islice takes no more, and no count gets that far

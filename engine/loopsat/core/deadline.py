"""A time limit that an audit can use without the solving layer: a reading of `perf_counter`."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import TypeVar

from loopsat.core.errors import OutOfBudgetError

T = TypeVar("T")


def check_deadline(deadline: float) -> None:
    if perf_counter() > deadline:
        raise OutOfBudgetError("out of time")


def until(deadline: float, items: Iterable[T]) -> Iterator[T]:
    """All of the items, or OutOfBudgetError."""
    for item in items:
        if perf_counter() > deadline:  # not a call, as an audit's innermost loop comes here
            raise OutOfBudgetError("out of time")
        yield item

"""A time limit on a loop. It owes nothing to the solving layer, so that an audit can use it."""

from collections.abc import Iterable, Iterator
from time import perf_counter
from typing import TypeVar

from loopsat.core.errors import OutOfBudgetError

T = TypeVar("T")


def until(deadline: float, items: Iterable[T]) -> Iterator[T]:
    """All of the items, or OutOfBudgetError. The deadline is a reading of `perf_counter`."""
    for item in items:
        if perf_counter() > deadline:
            raise OutOfBudgetError("out of time")
        yield item

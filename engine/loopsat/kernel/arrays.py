"""Arrays of integers: packed for compiled code, and lists for Python, which reads those faster."""

from array import array
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import Any

_SPEC = find_spec("loopsat.kernel.propagator")
COMPILED = not ((_SPEC and _SPEC.origin) or ".py").endswith(".py")
_ZERO = {typecode: array(typecode, [0]) if COMPILED else [0] for typecode in "iqQ"}


def zeros(size: int, typecode: str = "i") -> Any:
    return _ZERO[typecode] * size


def grown(old: Any, size: int, typecode: str = "i") -> Any:
    """A longer copy, with zeros at its end."""
    new = zeros(size, typecode)
    if len(old):
        (memoryview(new) if COMPILED else new)[: len(old)] = old
    return new


def roomier(size: int) -> int:
    """The next size for an array that is full. A large one is not doubled, to save memory."""
    return size + min(size, 20_000 + size // 8)


class Rows(Sequence[Sequence[int]]):
    """Short lists of integers, end to end in one array, which takes a tenth of the memory."""

    def __init__(self, items: Sequence[int], starts: Sequence[int], count: int) -> None:
        self._items, self._starts = items, starts[: count + 1]

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: Any) -> Any:
        row = range(len(self))[index]
        return self._items[self._starts[row] : self._starts[row + 1]]

    def __iter__(self) -> Iterator[Sequence[int]]:
        return map(self._items.__getitem__, map(slice, self._starts, self._starts[1:]))

"""Arrays of integers: packed for compiled code, and lists for Python, which reads those faster."""

from array import array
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

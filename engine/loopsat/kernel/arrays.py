"""Arrays of integers: packed for compiled code, and lists for Python, which reads those faster."""

from array import array
from importlib.util import find_spec
from typing import Any

_SPEC = find_spec("loopsat.kernel.propagator")
COMPILED = not ((_SPEC and _SPEC.origin) or ".py").endswith(".py")


def zeros(size: int, typecode: str = "i") -> Any:
    return array(typecode, [0]) * size if COMPILED else [0] * size


def grown(old: Any, size: int, typecode: str = "i") -> Any:
    """A longer copy, with zeros at its end."""
    new = zeros(size, typecode)
    (memoryview(new) if COMPILED else new)[: len(old)] = old
    return new

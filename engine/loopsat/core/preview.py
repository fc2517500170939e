"""Lets a value show itself, in Jupyter or as text, without knowing how to draw or write."""

from collections.abc import Callable
from typing import Any, ClassVar


class Previewed:
    _painter: ClassVar[Callable[[Any], str | None]]
    """Gives a value's SVG. The package sets it."""

    def _repr_svg_(self) -> str | None:
        return Previewed._painter(self)


class Printed:
    _writer: ClassVar[Callable[[Any], str]]
    """Gives a value's grid. The package sets it."""

    def __str__(self) -> str:
        return Printed._writer(self)

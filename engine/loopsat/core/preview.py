"""Lets a value show itself in Jupyter, without knowing how to draw."""

from collections.abc import Callable
from typing import Any, ClassVar


class Previewed:
    _painter: ClassVar[Callable[[Any], str | None]]
    """Gives a value's SVG. The package sets it."""

    def _repr_svg_(self) -> str | None:
        return Previewed._painter(self)

"""Mixins that let a value show itself, in Jupyter or as text.

Drawing and writing belong to higher layers, so `loopsat/__init__.py` supplies those functions.
"""

from collections.abc import Callable
from typing import Any, ClassVar


class Previewed:
    _painter: ClassVar[Callable[[Any], str | None]]
    """Gives a value's SVG."""

    def _repr_svg_(self) -> str | None:
        return Previewed._painter(self)


class Printed:
    _writer: ClassVar[Callable[[Any], str]]
    """Gives a value's text grid."""

    def __str__(self) -> str:
        return Printed._writer(self)

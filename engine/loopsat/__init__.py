"""Solve, verify and generate loop pencil puzzles. `__init__.pyi` lists the public names."""

import lazy_loader

from loopsat.core import preview as _hooks

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _preview(value: object) -> str | None:
    from loopsat.pictures.views import preview

    return preview(value)


def _grid(value: object) -> str:
    from loopsat.formats.registry import printed

    return printed(value)


_hooks.Previewed._painter, _hooks.Printed._writer = _preview, _grid

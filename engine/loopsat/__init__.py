"""Solve, verify and generate loop pencil puzzles. `__init__.pyi` lists the public names."""

import lazy_loader

from loopsat.core.preview import Previewed as _Previewed

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _preview(value: object) -> str | None:
    from loopsat.pictures.views import preview

    return preview(value)


_Previewed._painter = _preview

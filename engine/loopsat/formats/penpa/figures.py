"""The clues that Penpa+ draws with its arrows, or with lines that stay within one cell."""

import re
from typing import Any, NamedTuple

Offset = tuple[float, float]


class PenpaFigure(NamedTuple):
    """A line between two points of a cell. It is read in any of the `styles`, and written in the
    first.
    """

    table: str
    styles: tuple[int, ...]
    ends: tuple[Offset, Offset]


_SOLID, _DASHED = (2, 3, 4, 5, 21), (13, 11, 12, 14, 17)
SIDES = {"n": (-0.5, 0.0), "s": (0.5, 0.0), "e": (0.0, 0.5), "w": (0.0, -0.5)}
FIGURES = {
    **{f"line:{side}": PenpaFigure("line", _SOLID, ((0, 0), SIDES[side])) for side in SIDES},
    "diagonal:falling": PenpaFigure("lineE", _SOLID, ((-0.5, -0.5), (0.5, 0.5))),
    "diagonal:rising": PenpaFigure("lineE", _SOLID, ((-0.5, 0.5), (0.5, -0.5))),
    "dashes:level": PenpaFigure("wall", _DASHED, (SIDES["w"], SIDES["e"])),
    "dashes:upright": PenpaFigure("wall", _DASHED, (SIDES["n"], SIDES["s"])),
}

# An arrow is spelled as the suffix of a number: _0 is up, _1 left, _2 right and _3 down.
ARROW_STYLES = {"_0": 3, "_1": 1, "_2": 5, "_3": 7}
_PLAIN_ARROW = re.compile("arrow_(?:[BN]_[BGW]|S|Short|tri_[BGW])")
_ALONG_EDGES = "_2", "_3", "_1", "_0", "_1", "_0", "_2", "_3"  # clockwise, then anticlockwise
CROSS_OF_ARROWS = "lurd"


def arrow_suffix(shape: str, style: Any) -> str:
    """The suffix for the direction of a symbol that is one arrow, or "" for any other symbol."""
    if _PLAIN_ARROW.fullmatch(shape):
        return next((suffix for suffix in ARROW_STYLES if ARROW_STYLES[suffix] == style), "")
    if shape == "arrow_fouredge_B" and isinstance(style, list) and style.count(1) == 1:
        return "".join(suffix for suffix, is_drawn in zip(_ALONG_EDGES, style) if is_drawn == 1)
    return ""


def figure_token(figures: list[str]) -> str:
    """One token for the figures of a cell. Lines to its sides are merged, as in `line:ne`."""
    sides = "".join(side for side in SIDES if f"line:{side}" in figures)
    others = sorted({figure for figure in figures if not figure.startswith("line:")})
    return "+".join([f"line:{sides}"] * bool(sides) + others)

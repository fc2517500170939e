"""Ring-Ring: rectangles, which may cross, through all the white cells."""

import re
from collections.abc import Iterator, Sequence

from loopsat.authoring import CrossingLoops, Genre, InputError, Notation, Tokens
from loopsat_models.blocked import BLOCK, BlackCells, Block
from loopsat_models.full_loop import FullLoop
from loopsat_models.rectangles import Rectangles

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz."


class _Gaps:
    """A digit skips so many cells, and makes the next black. A full stop only skips 36."""

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Block | None]]]:
        for end, digit in enumerate(body, 1):
            if digit not in _DIGITS:
                raise InputError(f"the link has {digit!r}, which means nothing in this genre")
            yield end, [*[None] * _DIGITS.index(digit), *[BLOCK] * (digit != ".")]
        while True:  # the last white cells are not written
            yield len(body), [None]

    def write(self, cells: Sequence[Block | None]) -> str:
        marks = "".join("x" if clue else "." for clue in cells)
        runs = re.findall(r"\.{36}|\.{0,35}x", marks)
        return "".join(_DIGITS[run.count(".")] for run in runs)


class RingRing(Genre[Block]):
    name, title = "ring-ring", "Ring-Ring"
    line = CrossingLoops()
    parts = Rectangles(), BlackCells(), FullLoop("Every white cell is on a loop.")
    example = "ringring/4/4/"
    usual_clue_share = 0.11
    notation = Notation(
        link_names=("ringring",),
        link=_Gaps(),
        pzprv3=Tokens({BLOCK: "1"}),
        penpa_tag="ring-ring",
    )

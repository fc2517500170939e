"""The body of a link, read a part at a time."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeVar

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.formats.link_bodies import Bits
from loopsat.modelling.notation import LinkReading

BITS = Bits(True)
T = TypeVar("T")


class LinkReader:
    """`board` is blank, and `version` is the link's letter among those of its `Scheme`, if any."""

    def __init__(self, board: Puzzle[Any], body: str, version: str) -> None:
        self.board, self.rest, self.version = board, body, version
        self.walls: set[Segment] = set()
        self.warnings: list[str] = []
        self.doubts: list[str] = []

    def items(self, body: LinkReading[T], places: Sequence[Position]) -> dict[Position, T]:
        """What the next part has at each of some places, but for the blanks."""
        size, used = len(places), 0
        found: list[T | None] = []
        try:
            for used, run in body.read(self.rest) if places else ():  # noqa: B007
                found += run
                if len(found) >= size:
                    break
        except InputError as error:
            raise InputError(f"{place_name(places[len(found)])}: {error}") from None
        self.rest = self.rest[used:]
        if len(found) < size:
            first = place_name(places[len(found)])
            self.doubts.append(f"the link stops before {first}, so may be cut short: copy it anew")
        elif any(item is not None for item in found[size:]):
            self.warnings.append("the link has a clue beyond the last cell, which was ignored")
        return {place: item for place, item in zip(places, found) if item is not None}

    def take(self, pattern: str, what: str) -> Sequence[str]:
        """The groups of a pattern that the next part must match."""
        if (match := re.match(pattern, self.rest)) is None:
            found = f"has {quoted(self.rest, 12)} in place of" if self.rest else "ends before"
            raise InputError(f"the link {found} {what}")
        self.rest = self.rest[match.end() :]
        return match.groups()

    def take_walls(self) -> None:
        """Read the walls of the regions into `walls`."""
        for run in gaps(self.board):
            length = -(-len(run) // 5)
            digits, self.rest = self.rest[:length], self.rest[length:]
            bits: list[bool | None] = []
            try:
                for _, five in BITS.read(digits):
                    bits += five
                if len(bits) < len(run):
                    raise InputError("the link ends before all the walls of its regions")
            except InputError as error:
                raise InputError(f"{place_name(run[len(bits)][0])}: {error}") from None
            self.walls.update(gap for gap, bit in zip(run, bits) if bit)


def gaps(board: Puzzle[Any]) -> tuple[list[Segment], list[Segment]]:
    """Neighbours left and right, then neighbours above and below."""
    cells = board.cells()
    return [(a, b) for a, b in pairwise(cells) if b[1]], list(zip(cells, cells[board.width :]))

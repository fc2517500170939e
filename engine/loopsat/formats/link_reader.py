"""The body of a link, read a part at a time."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from typing import Any, TypeVar

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.formats.link_bodies import Bits
from loopsat.modelling.notation import LinkReading

WALL_BITS = Bits(True)
T = TypeVar("T")


class LinkReader:
    """Reads the parts of a link's body in turn. `rest` is what is still to be read.

    `board` is a blank puzzle of the link's size. `version` is the link's letter among the versions
    of its `Scheme`, if it has one.
    """

    def __init__(self, board: Puzzle[Any], body: str, version: str) -> None:
        self.board, self.rest, self.version = board, body, version
        self.walls: set[Segment] = set()
        self.warnings: list[str] = []
        self.doubts: list[str] = []

    def items(self, body: LinkReading[T], places: Sequence[Position]) -> dict[Position, T]:
        """Read the next part, which has an item for each of the places. Blanks are left out."""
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
        for run in wall_places(self.board):
            length = ceil(len(run) / 5)
            digits, self.rest = self.rest[:length], self.rest[length:]
            bits: list[bool | None] = []
            try:
                for _, five in WALL_BITS.read(digits):
                    bits += five
                if len(bits) < len(run):
                    raise InputError("the link ends before all the walls of its regions")
            except InputError as error:
                raise InputError(f"{place_name(run[len(bits)][0])}: {error}") from None
            self.walls.update(gap for gap, bit in zip(run, bits) if bit)


def wall_places(board: Puzzle[Any]) -> tuple[list[Segment], list[Segment]]:
    """Where walls can stand, in a link's order: between columns, and then between rows."""
    cells = board.cells()
    return [(a, b) for a, b in pairwise(cells) if b[1]], list(zip(cells, cells[board.width :]))

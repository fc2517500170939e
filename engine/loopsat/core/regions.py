"""A board cut into regions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import Self

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, Segment, place_name

Region = tuple[Position, ...]
"""Connected cells, row by row. A region is named after the first."""


class Regions(tuple[Region, ...]):
    """Regions in the order of their first cells, so that equal layouts compare equal."""

    def __new__(cls, regions: Iterable[Iterable[Position]] = ()) -> Self:
        ordered = sorted(filter(None, (tuple(sorted(region)) for region in regions)))
        cells = [*chain(*ordered)]
        if len({*cells}) < len(cells):
            raise InputError(f"{place_name(Counter(cells).most_common(1)[0][0])} is in two regions")
        for region in ordered:
            if len(pieces := _pieces(region)) > 1:
                by_size = sorted(pieces, key=len)
                stray, main = place_name(by_size[0][0]), place_name(by_size[-1][0])
                raise InputError(f"{stray} is cut off from its region at {main}")
        return super().__new__(cls, ordered)

    @classmethod
    def by_name(cls, names: Mapping[Position, Hashable]) -> Self:
        """The regions in which cells with equal names belong together."""
        groups: dict[Hashable, list[Position]] = {}
        for cell, name in names.items():
            groups.setdefault(name, []).append(cell)
        return cls(groups.values())

    @cached_property
    def number(self) -> Mapping[Position, int]:
        """For each cell, the index of its region in this tuple."""
        return {cell: index for index, region in enumerate(self) for cell in region}

    def at(self, cell: Position) -> Region:
        return self[self.number[cell]]

    @cached_property
    def walls(self) -> list[Segment]:
        """The pairs of neighbouring cells that are in different regions."""
        numbers = self.number
        return [
            ((row, column), beside)
            for (row, column), number in sorted(numbers.items())
            for beside in ((row, column + 1), (row + 1, column))
            if numbers.get(beside, number) != number
        ]


def areas(
    cells: Iterable[Position], joined: Callable[[Position, Position], bool] = lambda _a, _b: True
) -> list[Region]:
    """The connected parts of some cells. Two neighbours are connected only if they are `joined`."""
    cells = sorted(cells)
    unseen, found = set(cells), []
    for start in cells:
        if start in unseen:
            unseen.remove(start)
            area = [start]
            for cell in area:
                r, c = cell
                for beside in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                    if beside in unseen and joined(cell, beside):
                        unseen.remove(beside)
                        area.append(beside)
            found.append(tuple(sorted(area)))
    return found


_pieces = lru_cache(maxsize=4096)(areas)  # an edit of a board leaves most of its regions alone

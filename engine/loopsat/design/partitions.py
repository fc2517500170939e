"""Regions that are grown round a line."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from random import Random

from loopsat.core.answer import Answer
from loopsat.core.geometry import Direction, Position, Segment, segment, step
from loopsat.core.regions import areas

SIZE_SPREAD = 0.4  # the deviation of the logarithm of a region's size, as in published boards
SHAPE_NOISE = 0.5  # so that about half of the regions are rectangles
LARGE_BOX = 12  # cells

Group = frozenset[Position]


class Partition:
    """Groups of cells, which start as single cells and merge into regions.

    If `visits` is set, the loop should enter each region just so often. No group has cells on both
    sides of one of the `walls`, or cells that differ in `kind`.
    """

    def __init__(
        self,
        cells: Collection[Position],
        answer: Answer,
        visits: int | None,
        walls: Collection[Segment],
        kind: Callable[[Position], bool] | None = None,
    ) -> None:
        self._answer, self._visits, self._walls, self._kind = answer, visits, walls, kind
        self._group_at = {cell: frozenset([cell]) for cell in cells}
        if visits == 1:  # a wall between two missed cells would only hem the loop in
            for area in areas((at for at in cells if not answer.visits(at)), self._may_join):
                self._merge(area)

    def grown(self, size: float, random: Random) -> set[Group]:
        """Grow each group in turn to about that size. One that is left over joins a neighbour."""
        group_at, grown = self._group_at, set[Position]()
        for cell in random.sample(sorted(group_at), len(group_at)):
            wanted = 0 if cell in grown else size * random.lognormvariate(0, SIZE_SPREAD)
            while len(group := group_at[cell]) < wanted or not self._is_whole(group):
                partners = self._partners(group)
                unused = [other for other in partners if grown.isdisjoint(other)]
                if not unused and (self._is_whole(group) or not partners):
                    break
                unions = (group | other for other in unused or partners)
                self._merge(
                    max(unions, key=lambda u: _compactness(u) + random.uniform(0, SHAPE_NOISE))
                )
            grown |= group_at[cell]
        return set(group_at.values())

    def _merge(self, cells: Iterable[Position]) -> None:
        group = frozenset(cells)
        self._group_at |= dict.fromkeys(group, group)

    def _may_join(self, a: Position, b: Position) -> bool:
        kind = self._kind
        return segment(a, b) not in self._walls and (kind is None or kind(a) == kind(b))

    def _visit_count(self, group: Group) -> int:
        neighbours = self._answer.neighbours
        return sum(at not in group for cell in group for at in neighbours.get(cell, ())) // 2

    def _is_whole(self, group: Group) -> bool:
        return len(group) > 1 and self._visits in (None, self._visit_count(group))

    def _partners(self, group: Group) -> list[Group]:
        barred: Counter[Group] = Counter()
        for cell in sorted(group):
            for beside in (step(cell, way) for way in Direction):
                if beside not in group and beside in self._group_at:
                    barred[self._group_at[beside]] += not self._may_join(cell, beside)
        most = self._visits
        return [
            other
            for other, bars in barred.items()
            if not bars and (most is None or self._visit_count(group | other) <= most)
        ]


def _compactness(group: Group) -> float:
    """Best is a small group that fills its bounding box."""
    rows, columns = zip(*group)
    box: int = (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)
    return len(group) / box - box / LARGE_BOX

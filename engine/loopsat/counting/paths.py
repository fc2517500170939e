"""How the paths behind the frontier are joined, and how that changes as it passes a node.

The frontier is a list of edges. `FrontierEnds` have a byte for each: 0 if the edge is not drawn, or
else one more than the place of the edge at the other end of its path. This is the mate array of
Knuth's SIMPATH (The Art of Computer Programming, 7.1.4), kept on edges.
"""

from collections.abc import Iterator
from itertools import combinations

FrontierEnds = bytes
Move = tuple[bool, tuple[int, ...]]
"""Whether the loop visits a node, and by which of its new edges, counted from 0."""

WIDEST = 250
CLOSED = b"\xff"  # the loop is complete, so nothing more may be drawn
MISSED, JOINED = 0, 1  # the moves that draw no new edge


class Transit(dict[FrontierEnds, tuple[tuple[int, FrontierEnds], ...]]):
    """How the frontier passes a node: from its ends to each possible move and the ends after it.

    The edges at the places `behind` leave the frontier, and the node's new edges are appended to
    it. Entries are made on demand.
    """

    def __init__(self, width: int, behind: tuple[int, ...], new: int) -> None:
        self._width, self._behind, self._blank = width, behind, bytes(new)
        self.moves: list[Move] = [(False, ()), (True, ())]
        self.moves += [(True, ways) for n in (1, 2) for ways in combinations(range(new), n)]
        kept = [place + 1 for place in range(width + new) if place not in behind]
        self._renumbering = bytes.maketrans(bytes(kept), bytes(range(1, len(kept) + 1)))

    def __missing__(self, ends: FrontierEnds) -> tuple[tuple[int, FrontierEnds], ...]:
        self[ends] = onward = tuple(self._onward(ends))
        return onward

    def _onward(self, ends: FrontierEnds) -> Iterator[tuple[int, FrontierEnds]]:
        if ends == CLOSED:
            yield MISSED, CLOSED
            return
        mates = [ends[place] for place in self._behind if ends[place]]
        if len(mates) == 2 and mates[0] - 1 in self._behind:
            if len(ends) - ends.count(0) == 2:
                yield JOINED, CLOSED
            return
        for index, (visits, ways) in enumerate(self.moves):
            if len(mates) + len(ways) == 2 * visits:
                after = bytearray(ends + self._blank)
                if visits:
                    one, other = *mates, *[self._width + way + 1 for way in ways]
                    after[one - 1], after[other - 1] = other, one
                for place in reversed(self._behind):
                    del after[place]
                yield index, bytes(after).translate(self._renumbering)

"""Reading the loops of a grid off an assignment: the hottest Python in a lazy search.

All but the walk itself is done on whole byte strings, with one byte for each node.
"""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct

from loopsat.modelling.graph import Grid, grid_of

RIGHT, LEFT, DOWN, UP = 1, 2, 4, 8
_TRUE_AS_ONE = bytes([1] + [0] * 255)


class Tracer:
    def __init__(self, grid: Grid) -> None:
        self._nodes, self._edges, self._columns = grid.nodes, grid.edges, grid.columns
        columns = grid.columns
        self._pack = Struct(f"<{len(grid.edges)}i").pack
        level = grid.rows * (columns - 1)
        self._rows = [slice(at, at + columns - 1) for at in range(0, level, max(columns - 1, 1))]
        self._upright = slice(level, None)
        # The sum of a node's two steps out. Adding it to the step in gives the step on.
        steps = {RIGHT: 1, LEFT: -1, DOWN: columns, UP: -columns}
        self._turns = [sum(step for bit, step in steps.items() if bit & code) for code in range(16)]

    def loops(self, values: Sequence[int]) -> list[list[int]]:
        """The nodes of each loop, clockwise from its top left. Every node has no edge or two."""
        exits, turns = self._exits(values), self._turns
        loops = []
        start = 0
        while (start := exits.find(RIGHT | DOWN, start)) > 0:
            loop, node, step = [start], start + 1, 1
            while node != start:
                loop.append(node)
                step += turns[exits[node]]
                exits[node] = 0
                node += step
            loops.append(loop)
            start += 1
        return loops

    def _exits(self, values: Sequence[int]) -> bytearray:
        """At each node's index, the directions of its true edges."""
        nodes, edges = self._nodes, self._edges
        literals = values[edges.start - 1 : edges.stop - 1]
        true = self._pack(*literals)[3::4].translate(_TRUE_AS_ONE)  # by the byte with the sign
        level = int.from_bytes(b"\0".join(map(true.__getitem__, self._rows)), "little")
        upright = int.from_bytes(true[self._upright], "little")
        exits = level * (RIGHT | LEFT << 8) + upright * DOWN + (upright * UP << 8 * self._columns)
        return bytearray((exits << 8 * nodes.start).to_bytes(nodes.stop, "little"))


@lru_cache(maxsize=256)
def tracer_for(rows: int, columns: int) -> Tracer:
    return Tracer(grid_of(rows, columns))

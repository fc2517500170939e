"""The graph that the loop runs on. A node or an edge *is* its variable: true means on the loop."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, combinations, compress
from operator import itemgetter, neg

from loopsat.core.geometry import Position, positions
from loopsat.modelling.rules import FALSE, Clause

FIRST_NODE = 2
SPARSE = 8  # with under one node in this many, it is quicker to go node by node


class Graph:
    """A simple undirected graph. Nodes are numbered from 2, and edges follow them."""

    def __init__(self, node_count: int, ends: Iterable[tuple[int, int]]) -> None:
        self.nodes = range(FIRST_NODE, FIRST_NODE + node_count)
        self.ends = [(0, 0)] * self.nodes.stop + list(ends)
        self.edges = range(self.nodes.stop, len(self.ends))

    @cached_property
    def incident(self) -> Sequence[Sequence[int]]:
        """The edges at each node. An entry may be FALSE, for an edge that does not exist."""
        incident: list[list[int]] = [[] for _ in range(self.nodes.stop)]
        for edge in self.edges:
            for node in self.ends[edge]:
                incident[node].append(edge)
        return incident

    def edges_in(self, values: Sequence[int]) -> list[int]:
        """The true edges of an assignment, which lists the literal of variable v at v - 1."""
        return [edge for edge in values[self.edges.start - 1 : self.edges.stop - 1] if edge > 0]

    def loops(self, edges: Iterable[int]) -> list[list[int]]:
        """The nodes of each loop, in order. Every node must have none or two of the edges."""
        ends = self.ends
        first = [0] * self.nodes.stop
        second = first[:]
        for edge in edges:
            a, b = ends[edge]
            second[a], first[a] = first[a], b
            second[b], first[b] = first[b], a
        loops = []
        for start in filter(None, first):  # walking a loop clears its entries
            loop, previous, node = [start], start, first[start]
            first[start] = 0
            while node != start:
                loop.append(node)
                onward, first[node] = first[node], 0
                previous, node = node, second[node] if onward == previous else onward
            loops.append(loop)
        return loops

    def edges_along(self, loop: Sequence[int]) -> list[int]:
        """The edges of a loop that is given by its nodes, in order."""
        incident = self.incident
        return [
            edge
            for a, b in zip(loop, [*loop[1:], loop[0]])
            for edge in incident[a]
            if edge != FALSE and b in self.ends[edge]
        ]

    def boundary(self, nodes: Sequence[int]) -> Collection[int]:
        """The edges with exactly one end among two or more distinct nodes."""
        crossing: set[int] = set()
        toggle = crossing.symmetric_difference_update
        incident = self.incident
        for node in nodes:
            toggle(incident[node])
        crossing.discard(FALSE)
        return crossing


class Grid(Graph):
    """A rectangular lattice. Nodes go row by row; then come level edges, then upright ones."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        size = rows * columns
        nodes = range(FIRST_NODE, FIRST_NODE + size)
        level = [node for node in nodes if (node - FIRST_NODE + 1) % columns]
        ends = chain([(node, node + 1) for node in level], zip(nodes, nodes[columns:]))
        super().__init__(size, ends)

        self.node_at = dict(zip(positions(rows, columns), nodes))
        self.position: list[Position] = [(-1, -1)] * FIRST_NODE + list(self.node_at)

        # For each node, its edge in each direction.
        first_upright = nodes.stop + len(level)
        self.right = [FALSE] * FIRST_NODE
        for row in range(rows):
            start = nodes.stop + row * (columns - 1)
            self.right += [*range(start, start + columns - 1), FALSE]
        self.down = [*[FALSE] * FIRST_NODE, *range(first_upright, len(self.ends))]
        self.down += [FALSE] * columns
        self.left = [FALSE, *self.right[:-1]]
        self.up = [FALSE] * columns + self.down[:-columns]

    @cached_property
    def incident(self) -> Sequence[Sequence[int]]:
        return list(zip(self.up, self.down, self.left, self.right))

    @cached_property
    def squares(self) -> dict[int, tuple[int, int, int, int]]:
        """The top, bottom, left and right edge of each unit square, by its top-left node."""
        right, down, columns = self.right, self.down, self.columns
        return {
            node: (right[node], right[node + columns], down[node], down[node + 1])
            for node in self.nodes
            if right[node] != FALSE and down[node] != FALSE
        }

    def boundary(self, nodes: Sequence[int]) -> Collection[int]:
        if len(nodes) * SPARSE >= len(self.nodes):
            return self._boundary_of_many(nodes)
        pick = itemgetter(*nodes)
        crossing = set(pick(self.right) + pick(self.down))
        crossing.symmetric_difference_update(pick(self.left) + pick(self.up))
        crossing.discard(FALSE)
        return crossing

    def _boundary_of_many(self, nodes: Sequence[int]) -> list[int]:
        """With a byte for each node, one shift compares every node with its neighbour."""
        size, columns = len(self.nodes), self.columns
        marks = bytearray(self.nodes.stop)
        for node in nodes:
            marks[node] = 1
        inside = int.from_bytes(marks[FIRST_NODE:], "little")
        level = bytearray((inside ^ inside >> 8).to_bytes(size, "little"))
        upright = (inside ^ inside >> 8 * columns).to_bytes(size, "little")
        del level[columns - 1 :: columns]  # the last column has no edges onward
        return list(compress(self._edge_list, level + upright))

    @cached_property
    def _edge_list(self) -> list[int]:
        return list(self.edges)

    def edge_between(self, a: Position, b: Position) -> int:
        node = self.node_at[min(a, b)]
        return self.right[node] if a[0] == b[0] else self.down[node]

    @cached_property
    def _absent(self) -> list[list[int]]:
        """Up, down, left and right: for each node in turn, the literal that no edge goes there."""
        sides = self.up, self.down, self.left, self.right
        return [list(map(neg, side[FIRST_NODE:])) for side in sides]

    def no_square_clauses(self) -> Iterator[Clause]:
        """No four edges run round one square."""
        _, down, _, right = self._absent
        clauses = zip(right, right[self.columns :], down, down[1:])
        return compress(clauses, map(FALSE.__ne__, self.right[FIRST_NODE:]))

    def link_clauses(self) -> Iterator[Clause]:
        """A node is on the loop if it has an edge, and then it has at least two.

        The clauses stream straight from `zip`: a big board has too many to keep or to loop over.
        """
        sides = [side[FIRST_NODE:] for side in (self.up, self.down, self.left, self.right)]
        nodes, off = list(self.nodes), list(map(neg, self.nodes))
        return chain(
            *(zip(absent, nodes) for absent in self._absent),
            *(zip(off, *others) for others in combinations(sides, 3)),
        )

    def no_dead_end_clauses(self) -> Iterator[Clause]:
        """A node with an edge has another."""
        sides = [side[FIRST_NODE:] for side in (self.right, self.left, self.down, self.up)]
        others = combinations(sides, 3)  # which leaves out the last side first
        return chain(*(zip(absent, *rest) for absent, rest in zip(self._absent, others)))

    @cached_property
    def stripes(self) -> tuple[list[int], list[int]]:
        """Two opposite values for the edges: only the level ones, and only the upright ones."""
        split = self.edges.start + self.rows * (self.columns - 1)
        level = [edge if edge < split else -edge for edge in self.edges]
        return level, list(map(neg, level))


_small_grid, _large_grid = lru_cache(maxsize=48)(Grid), lru_cache(maxsize=4)(Grid)


def grid_of(rows: int, columns: int) -> Grid:
    """Grids are shared. A large one takes megabytes, so fewer of those are kept."""
    return (_small_grid if rows * columns <= 1000 else _large_grid)(rows, columns)

"""The graph in which a search looks for one cycle.

A node or an edge *is* its variable, which is true if the cycle uses it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import count, filterfalse, pairwise, product

from loopsat.core.geometry import Position, Segment, positions, segment
from loopsat.kernel.network import Network
from loopsat.modelling.rules import FALSE

FIRST_NODE = OUTSIDE = 2

Pairs = list[tuple[int, int]]
Four = tuple[int, int, int, int]


class Graph:
    """A simple undirected graph. Nodes are numbered from 2, and edges follow them."""

    def __init__(self, node_count: int, ends: Iterable[tuple[int, int]]) -> None:
        self.nodes = range(FIRST_NODE, FIRST_NODE + node_count)
        self.ends = [(0, 0)] * self.nodes.stop + list(ends)
        self.edges = range(self.nodes.stop, len(self.ends))
        self.network = Network(self.edges.start, self.ends)

    @cached_property
    def incident(self) -> Sequence[Sequence[int]]:
        """The edges at each node. An entry may be FALSE, for an edge that does not exist."""
        incident: list[list[int]] = [[] for _ in range(self.nodes.stop)]
        for edge in self.edges:
            for node in self.ends[edge]:
                incident[node].append(edge)
        return incident

    @cached_property
    def adjacent(self) -> Sequence[Sequence[int]]:
        """The neighbours of each node."""
        return [
            [sum(self.ends[edge]) - node for edge in edges if edge != FALSE]
            for node, edges in enumerate(self.incident)
        ]

    @cached_property
    def sides(self) -> tuple[set[int], set[int]] | None:
        """Two sets of nodes such that every edge joins them, if there are such."""
        side_of: dict[int, bool] = {}
        for start in filterfalse(side_of.__contains__, self.nodes):
            side_of[start], queue = False, [start]
            for node in queue:
                for other in self.adjacent[node]:
                    if other not in side_of:
                        side_of[other] = not side_of[node]
                        queue.append(other)
                    elif side_of[other] == side_of[node]:
                        return None
        one = set(filter(side_of.__getitem__, side_of))
        return one, side_of.keys() - one

    @cached_property
    def edge_between(self) -> dict[tuple[int, int], int]:
        """By its two nodes, in either order."""
        forward = {self.ends[edge]: edge for edge in self.edges}
        return forward | {(b, a): edge for (a, b), edge in forward.items()}

    def edges_in(self, values: Sequence[int]) -> list[int]:
        """The true edges of an assignment, which lists the literal of variable v at v - 1."""
        return self.network.edges_in(values)

    def loops(self, edges: Iterable[int]) -> list[list[int]]:
        """The nodes of each loop, in order. Every node must have none or two of the edges."""
        return self.network.loops(edges)

    def edges_along(self, loop: Sequence[int]) -> list[int]:
        """The edges of a loop that is given by its nodes, in order."""
        return [self.edge_between[ends] for ends in zip(loop, [*loop[1:], loop[0]])]

    def boundary(self, nodes: Iterable[int]) -> Collection[int]:
        """The edges with exactly one end among some nodes."""
        crossing: set[int] = set()
        for edges in map(self.incident.__getitem__, dict.fromkeys(nodes)):
            crossing.symmetric_difference_update(edges)
        return crossing - {FALSE}


class Lattice(Graph, ABC):
    """The graph of a board. Its first nodes are the board's positions, row by row."""

    level: range
    """The variables of the level lines, row by row."""
    upright: range

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.node_at = dict(zip(positions(rows, columns), count(FIRST_NODE)))
        self.position = dict(enumerate(self.node_at, FIRST_NODE))
        nodes = range(FIRST_NODE, FIRST_NODE + rows * columns)
        level = [(node, node + 1) for node in nodes[:-1] if (node + 1 - FIRST_NODE) % columns]
        upright = list(zip(nodes, nodes[columns:]))
        self.neighbours = sorted(level + upright)
        """The nodes at the two ends of each line."""
        super().__init__(*self._nodes_and_edges(level, upright))

    @abstractmethod
    def _nodes_and_edges(self, level: Pairs, upright: Pairs) -> tuple[int, Pairs]:
        """Given the ends of the lines. It also says which variables the lines are."""

    @cached_property
    def lines(self) -> dict[Segment, int]:
        """The variable of each line that can be drawn, which may be an edge or a node."""
        places, columns = positions(self.rows, self.columns), self.columns
        level = [(a, b) for a, b in pairwise(places) if b[1]]
        return dict(zip(level, self.level)) | dict(zip(zip(places, places[columns:]), self.upright))

    def line(self, a: Position, b: Position) -> int:
        return self.lines.get(segment(a, b), FALSE)

    @cached_property
    def segments(self) -> dict[int, Segment]:
        return {variable: ends for ends, variable in self.lines.items()}

    def _lines_towards(self, distance: int) -> tuple[list[int], ...]:
        """The lines up, down, left and right that begin so many steps from each position."""
        rows, columns, reach = self.rows, self.columns, distance + 1
        upright = [*[FALSE] * columns * reach, *self.upright, *[FALSE] * columns * reach]
        left: list[int] = []
        right: list[int] = []
        margin = [FALSE] * reach
        for row in range(rows):
            level = [*margin, *self.level[row * (columns - 1) : (row + 1) * (columns - 1)], *margin]
            left += level[:columns]
            right += level[-columns:]
        return upright[: rows * columns], upright[-rows * columns :], left, right

    @cached_property
    def exits(self) -> dict[Position, tuple[int, ...]]:
        """The lines up, down, left and right from each position."""
        return dict(zip(self.node_at, zip(*self._lines_towards(0))))

    @cached_property
    def straights(self) -> dict[Position, tuple[Four, Four]]:
        """Along its row and its column: the two lines before each position and the two after."""
        up, down, left, right = self._lines_towards(0)
        far_up, far_down, far_left, far_right = self._lines_towards(1)
        both = zip(zip(far_left, left, right, far_right), zip(far_up, up, down, far_down))
        return dict(zip(self.node_at, both))

    @cached_property
    def squares(self) -> dict[Position, Four]:
        """The top, bottom, left and right line of each unit square, by its top-left corner."""
        columns = self.columns
        left = [line for place, line in enumerate(self.upright, 1) if place % columns]
        sides = zip(self.level, self.level[columns - 1 :], left, [line + 1 for line in left])
        return dict(zip(positions(self.rows - 1, columns - 1), sides))


class Grid(Lattice):
    """Each line is an edge: first the level ones, then the upright ones."""

    def _nodes_and_edges(self, level: Pairs, upright: Pairs) -> tuple[int, Pairs]:
        first = FIRST_NODE + len(self.node_at)
        self.level = range(first, first + len(level))
        self.upright = range(self.level.stop, self.level.stop + len(upright))
        return len(self.node_at), level + upright

    @cached_property
    def incident(self) -> Sequence[Sequence[int]]:
        return [()] * FIRST_NODE + list(self.exits.values())

    @cached_property
    def faces(self) -> Pairs:
        """The two faces beside each edge, numbered as nodes are: the outside, then the squares."""
        before, after = [OUTSIDE] * self.edges.stop, [OUTSIDE] * self.edges.stop
        for face, (top, bottom, left, right) in enumerate(self.squares.values(), OUTSIDE + 1):
            after[top] = before[bottom] = after[left] = before[right] = face
        return list(zip(before, after))

    @cached_property
    def dual(self) -> Network:
        return Network(self.edges.start, self.faces)


class CrossingGrid(Lattice):
    """A grid in which the upright passage through a position can keep apart from the level one.

    A level line is an edge. An upright line is a node, with an edge to the position at each of its
    ends. A bridge is an edge between two upright lines, which passes over the position between.
    """

    def _nodes_and_edges(self, level: Pairs, upright: Pairs) -> tuple[int, Pairs]:
        first = FIRST_NODE + len(self.node_at)
        self.upright = range(first, first + len(upright))
        self.level = range(self.upright.stop, self.upright.stop + len(level))
        inner = list(product(range(1, self.rows - 1), range(1, self.columns - 1)))
        self.bridges = dict(zip(inner, count(self.level.stop)))
        ends = level + [(up, down) for up, down, _, _ in map(self.exits.__getitem__, inner)]
        ends += [(end, middle) for middle, line in zip(self.upright, upright) for end in line]
        return len(self.node_at) + len(upright), ends


class FreeGraph(Lattice):
    """Any graph, as one row of positions with a line for each edge."""

    def __init__(self, node_count: int, edges: Iterable[tuple[int, int]]) -> None:
        self._ends = [(FIRST_NODE + a, FIRST_NODE + b) for a, b in edges]
        super().__init__(1, node_count)

    def _nodes_and_edges(self, level: Pairs, upright: Pairs) -> tuple[int, Pairs]:
        first = FIRST_NODE + self.columns
        self.level, self.upright = range(first, first + len(self._ends)), range(0)
        return self.columns, self._ends

    @cached_property
    def lines(self) -> dict[Segment, int]:
        at = self.position
        return {(at[a], at[b]): edge for edge, (a, b) in zip(self.level, self._ends)}

    @cached_property
    def squares(self) -> dict[Position, Four]:
        return {}

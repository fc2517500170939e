"""The graph in which a search looks for one cycle.

A node or an edge *is* its variable, which is true if the cycle uses it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import product

from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Position, Segment, positions, segment, step
from loopsat.kernel.network import Network
from loopsat.modelling.rules import FALSE

FIRST_NODE = 2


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
    def edge_between(self) -> dict[tuple[int, int], int]:
        """By its two nodes, in either order."""
        forward = {self.ends[edge]: edge for edge in self.edges}
        return forward | {(b, a): edge for (a, b), edge in forward.items()}

    def edges_in(self, values: Sequence[int]) -> list[int]:
        """The true edges of an assignment, which lists the literal of variable v at v - 1."""
        return [edge for edge in values[self.edges.start - 1 : self.edges.stop - 1] if edge > 0]

    def loops(self, edges: Iterable[int]) -> list[list[int]]:
        """The nodes of each loop, in order. Every node must have none or two of the edges."""
        return self.network.loops(edges)

    def edges_along(self, loop: Sequence[int]) -> list[int]:
        """The edges of a loop that is given by its nodes, in order."""
        return [self.edge_between[ends] for ends in zip(loop, [*loop[1:], loop[0]])]

    def boundary(self, nodes: Iterable[int]) -> Collection[int]:
        """The edges with exactly one end among some nodes."""
        return self.network.boundary(nodes)


class Lattice(Graph, ABC):
    """The graph of a board. Its first nodes are the board's positions, row by row."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.node_at = {at: node for node, at in enumerate(positions(rows, columns), FIRST_NODE)}
        self.position = {node: at for at, node in self.node_at.items()}
        self.level = [(at, step(at, RIGHT)) for at in self.node_at if at[1] + 1 < columns]
        self.upright = [(at, step(at, DOWN)) for at in self.node_at if at[0] + 1 < rows]
        super().__init__(*self._nodes_and_edges())

    @abstractmethod
    def _nodes_and_edges(self) -> tuple[int, list[tuple[int, int]]]: ...

    @cached_property
    @abstractmethod
    def lines(self) -> dict[Segment, int]:
        """The variable of each line that can be drawn, which may be an edge or a node."""

    def line(self, a: Position, b: Position) -> int:
        return self.lines.get(segment(a, b), FALSE)

    @cached_property
    def segments(self) -> dict[int, Segment]:
        return {variable: ends for ends, variable in self.lines.items()}

    @cached_property
    def exits(self) -> dict[Position, tuple[int, ...]]:
        """The lines up, down, left and right from each position."""
        ways = UP, DOWN, LEFT, RIGHT
        return {at: tuple(self.line(at, step(at, way)) for way in ways) for at in self.node_at}

    @cached_property
    def squares(self) -> dict[Position, tuple[int, int, int, int]]:
        """The top, bottom, left and right line of each unit square, by its top-left corner."""
        squares = {}
        for row, column in positions(self.rows - 1, self.columns - 1):
            _, left, _, top = self.exits[row, column]
            right, _, bottom, _ = self.exits[row + 1, column + 1]
            squares[row, column] = top, bottom, left, right
        return squares


class Grid(Lattice):
    """Each line is an edge: first the level ones, then the upright ones."""

    def _nodes_and_edges(self) -> tuple[int, list[tuple[int, int]]]:
        node_at = self.node_at
        return len(node_at), [(node_at[a], node_at[b]) for a, b in self.level + self.upright]

    @cached_property
    def lines(self) -> dict[Segment, int]:
        return dict(zip(self.level + self.upright, self.edges))

    @cached_property
    def incident(self) -> Sequence[Sequence[int]]:
        return [()] * FIRST_NODE + list(self.exits.values())

    @cached_property
    def dual(self) -> Network:
        """Each edge joins the two faces that it divides. The squares follow the outside."""
        outside = FIRST_NODE
        faces = [[outside, outside] for _ in self.ends]
        for face, (top, bottom, left, right) in enumerate(self.squares.values(), outside + 1):
            faces[top][1] = faces[bottom][0] = faces[left][1] = faces[right][0] = face
        return Network(self.edges.start, faces)


class CrossingGrid(Lattice):
    """A grid in which the upright passage through a position can keep apart from the level one.

    A level line is an edge. An upright line is a node, with an edge to the position at each of its
    ends. A bridge is an edge between two upright lines, which passes over the position between.
    """

    def _nodes_and_edges(self) -> tuple[int, list[tuple[int, int]]]:
        node_at = self.node_at
        middles = {line: node for node, line in enumerate(self.upright, FIRST_NODE + len(node_at))}
        inner = product(range(1, self.rows - 1), range(1, self.columns - 1))
        self._middles, self._inner = middles, list(inner)
        ends = [(node_at[a], node_at[b]) for a, b in self.level]
        ends += [(middles[step(at, UP), at], middles[at, step(at, DOWN)]) for at in self._inner]
        ends += [(node_at[end], middle) for line, middle in middles.items() for end in line]
        return len(node_at) + len(middles), ends

    @cached_property
    def lines(self) -> dict[Segment, int]:
        return dict(zip(self.level, self.edges)) | self._middles

    @cached_property
    def bridges(self) -> dict[Position, int]:
        return dict(zip(self._inner, self.edges[len(self.level) :]))

"""The graph in which a search looks for one cycle, or for several.

A node or an edge *is* its variable, which is true if the cycle uses it.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, combinations, filterfalse, pairwise, product
from typing import NamedTuple

from loopsat.core.geometry import Direction, Position, Segment, heading, positions, segment
from loopsat.kernel.network import Network
from loopsat.modelling.rules import FALSE

FIRST_NODE = OUTSIDE = 2

Pairs = list[tuple[int, int]]
Four = tuple[int, int, int, int]


class Tether(NamedTuple):
    """A cycle that has any of the `sources` has one of the `targets` too."""

    sources: Collection[int]
    targets: Collection[int]


Tethering = tuple[tuple[Position | None, tuple[Position, ...]], ...]
"""Tethers as positions: each is a source and its targets. A source of None is every position."""


class Graph:
    """A simple undirected graph. Nodes are numbered from 2, and edges follow them."""

    tethers: Sequence[Tether] | None = None
    """With None, an answer is one cycle. Otherwise it is any number that break none of these."""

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
        """The two sides of the graph if it is bipartite, or else None."""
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
        """The edge that joins two nodes, given in either order."""
        forward = {self.ends[edge]: edge for edge in self.edges}
        return forward | {(b, a): edge for (a, b), edge in forward.items()}

    def edges_in(self, values: Sequence[int]) -> list[int]:
        """The true edges of an assignment, which lists the literal of variable v at v - 1."""
        return self.network.edges_in(values)

    def loops(self, edges: Iterable[int]) -> list[list[int]]:
        """The nodes of each loop, in order. Every node must have none or two of the edges."""
        return self.network.loops(edges)

    def accepts(self, loops: Sequence[Sequence[int]]) -> bool:
        """Whether some loops are an answer, as far as the graph is concerned."""
        return len(loops) == 1 if self.tethers is None else not any(self.offenders(loops))

    def offenders(self, loops: Iterable[Sequence[int]]) -> Iterator[tuple[Sequence[int], int]]:
        """For each tether that one of the loops breaks: that loop, and a source on it."""
        for loop in loops:
            for sources, targets in self.tethers or ():
                source = next(filter(sources.__contains__, loop), None)
                if source and not any(map(targets.__contains__, loop)):
                    yield loop, source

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
    """The graph of a board, with a variable for each position and each line, row by row.

    Open lines have `ends`. Each two of those are joined by the nodes and edges of the `closure`.
    """

    visits: range
    level: range
    upright: range
    closure: Sequence[int] = ()

    def __init__(
        self,
        rows: int,
        columns: int,
        ends: Sequence[Position] = (),
        tethering: Tethering | None = None,
    ) -> None:
        self.rows, self.columns = rows, columns
        super().__init__(*self._nodes_and_edges(ends))
        self.node_at = dict(zip(positions(rows, columns), self.visits))
        self.position = dict(zip(self.visits, self.node_at))
        self.stop = max(self.edges.stop, self.visits.stop)
        """The first variable that the graph does not use."""
        if tethering is not None:
            self.tethers = [
                Tether(self._nodes_at([source]) if source else self.nodes, self._nodes_at(targets))
                for source, targets in tethering
            ]
            self.network.allow_several(self.tethers)

    def _nodes_at(self, places: Iterable[Position]) -> set[int]:
        """Nodes such that a cycle passes one of the places exactly if it has one of them."""
        return {self.node_at[at] for at in places}

    @abstractmethod
    def _nodes_and_edges(self, ends: Sequence[Position]) -> tuple[int, Pairs]:
        """The count of nodes, and the edges. It also sets `visits`, `level` and `upright`."""

    def _line_ends(self) -> tuple[Pairs, Pairs]:
        """The variables of the two positions that each line joins: level ones, and upright."""
        visits, columns = self.visits, self.columns
        level = [(a, a + 1) for a in visits[:-1] if (a + 1 - visits.start) % columns]
        return level, list(zip(visits, visits[columns:]))

    @cached_property
    def neighbours(self) -> Pairs:
        return sorted(chain(*self._line_ends()))

    @cached_property
    def place(self) -> Mapping[int, Position]:
        """A position for each node: its own, or the nearest."""
        return self.position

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
        return dict(zip(positions(self.rows, self.columns), zip(*self._lines_towards(0))))

    @cached_property
    def straights(self) -> dict[Position, tuple[Four, Four]]:
        """Along its row and its column: the two lines before each position and the two after."""
        up, down, left, right = self._lines_towards(0)
        far_up, far_down, far_left, far_right = self._lines_towards(1)
        both = zip(zip(far_left, left, right, far_right), zip(far_up, up, down, far_down))
        return dict(zip(self.node_at, both))

    @cached_property
    def squares(self) -> dict[Position, Four]:
        """The top, bottom, left and right line of each unit square, by its top-left corner.

        A line that ends has no inside, so its board has no use for them.
        """
        if self.closure:
            return {}
        columns = self.columns
        left = [line for place, line in enumerate(self.upright, 1) if place % columns]
        sides = zip(self.level, self.level[columns - 1 :], left, [line + 1 for line in left])
        return dict(zip(positions(self.rows - 1, columns - 1), sides))


class Grid(Lattice):
    """Each line is an edge: first the level ones, then the upright ones."""

    def _nodes_and_edges(self, ends: Sequence[Position]) -> tuple[int, Pairs]:
        self.visits = range(FIRST_NODE, FIRST_NODE + self.rows * self.columns)
        level, upright = self._line_ends()
        self.level, self.upright = ranges(self.visits.stop, len(level), len(upright))
        return len(self.visits), level + upright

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


class PathGrid(Lattice):
    """A grid in which each pair of ends is also joined by a way round, off the board.

    That closes each path into a cycle. The way round has one node or two, whichever keeps the graph
    bipartite. If an end has no partner, its way leads nowhere, and so there is no answer.
    """

    def _nodes_and_edges(self, ends: Sequence[Position]) -> tuple[int, Pairs]:
        size, pairs = self.rows * self.columns, [ends[k : k + 2] for k in range(0, len(ends), 2)]
        lengths = (1 + sum(map(sum, pair)) % 2 * (len(pair) - 1) for pair in pairs)
        self.visits, *outside = ranges(FIRST_NODE, size, *lengths)
        self._outside = dict(chain(*map(zip, outside, pairs)))
        ways_round: Pairs = []
        for pair, nodes in zip(pairs, outside):
            first, *last = (self.visits[row * self.columns + column] for row, column in pair)
            ways_round += pairwise([first, *nodes, *last])
        level, upright = self._line_ends()
        self.level, self.upright, edges = ranges(
            self.visits.stop + len(self._outside), len(level), len(upright), len(ways_round)
        )
        self.closure = [*self._outside, *edges]
        return size + len(self._outside), level + upright + ways_round

    @cached_property
    def place(self) -> Mapping[int, Position]:
        return self.position | self._outside


class CrossingGrid(Lattice):
    """Each line is a node. An edge is a passage: a way through a position, from line to line.

    So the two passages of a crossing share no node. Any `ends` lie just off the board. The lines to
    them are stubs, and one more node joins the two stubs.
    """

    def _nodes_and_edges(self, ends: Sequence[Position]) -> tuple[int, Pairs]:
        rows, columns = self.rows, self.columns
        self.level, self.upright, stubs, outside = ranges(
            FIRST_NODE, rows * (columns - 1), (rows - 1) * columns, len(ends), bool(ends)
        )
        self._stubs = {stub: nearest_on_board(end, rows, columns) for stub, end in zip(stubs, ends)}
        for (stub, at), end in zip(self._stubs.items(), ends):
            exits = dict(zip(Direction, self.exits[at])) | {heading(at, end): stub}
            self.exits[at] = tuple(exits.values())
        ways = {at: [*combinations(sorted({*v} - {FALSE}), 2)] for at, v in self.exits.items()}
        *passages, way_round, self.visits = ranges(
            outside.stop, *map(len, ways.values()), len(ends), rows * columns
        )
        self.passages = dict(zip(ways, passages))
        self.closure = [*stubs, *outside, *way_round]
        return outside.stop - FIRST_NODE, [*chain(*ways.values()), *product(stubs, outside)]

    def _nodes_at(self, places: Iterable[Position]) -> set[int]:
        return {line for at in places for line in self.exits[at]} - {FALSE}

    @cached_property
    def place(self) -> Mapping[int, Position]:
        places = {line: first for line, (first, _) in self.segments.items()} | self._stubs
        return dict.fromkeys(self.nodes, places[self.nodes[-2]]) | places if self._stubs else places


class FreeGraph(Lattice):
    """Any graph, as one row of positions with a line for each edge."""

    def __init__(self, node_count: int, edges: Iterable[tuple[int, int]]) -> None:
        self._ends = [(FIRST_NODE + a, FIRST_NODE + b) for a, b in edges]
        super().__init__(1, node_count)

    def _nodes_and_edges(self, ends: Sequence[Position]) -> tuple[int, Pairs]:
        self.visits, self.level, self.upright = ranges(FIRST_NODE, self.columns, len(self._ends), 0)
        return self.columns, self._ends

    @cached_property
    def lines(self) -> dict[Segment, int]:
        at = self.position
        return {(at[a], at[b]): edge for edge, (a, b) in zip(self.level, self._ends)}

    @cached_property
    def squares(self) -> dict[Position, Four]:
        return {}


def nearest_on_board(position: Position, rows: int, columns: int) -> Position:
    return min(max(position[0], 0), rows - 1), min(max(position[1], 0), columns - 1)


def ranges(first: int, *lengths: int) -> list[range]:
    """Variables in blocks, one after the other."""
    return [range(start, stop) for start, stop in pairwise(accumulate(lengths, initial=first))]

"""Implied constraints that help any encoding. Each has its switch in `Method`."""

from collections.abc import Iterable, Iterator, Sequence, Set

from loopsat.modelling.graph import Graph, Grid
from loopsat.modelling.rules import Clause
from loopsat.solving.encodings.base import LoopEncoding


def square_clauses(graph: Graph, anchors: Iterable[Sequence[int]], units: Set[int]) -> list[Clause]:
    """The commonest sub-loop is a single square, and no square can reach five anchors."""
    claimed: set[int] = set()
    apart = 0
    for anchor in anchors:
        if claimed.isdisjoint(anchor):
            claimed.update(anchor)
            apart += 1
    if apart <= 4 or not isinstance(graph, Grid):
        return []
    squares = ((-a, -b, -c, -d) for a, b, c, d in graph.squares.values())
    return list(filter(units.isdisjoint, squares))


def wide_cuts(encoding: LoopEncoding, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
    """A loop can dodge the cut round its own nodes by any small detour. These cuts go round each
    loop but the longest, together with the unused nodes that are nearest to it."""
    graph, parts = encoding.graph, sorted(map(list, loops), key=len)
    part_of = {node: part for part in parts for node in part}
    queue = list(part_of)
    for node in queue:
        for other in graph.adjacent[node]:
            if other not in part_of:
                part_of[other] = part_of[node]
                part_of[node].append(other)
                queue.append(other)
    return (encoding.two_edge_cut(part, parts[-1]) for part in parts[:-1])


def sides_cannot_balance(graph: Graph, units: Set[int]) -> bool:
    """The chessboard argument, which clause learning takes exponential time to find.

    In a bipartite graph a loop alternates between the two sides. So there is none if the unit
    clauses require more nodes on one side than they allow on the other.
    """
    if not graph.sides:
        return False
    required = max(len(side & units) for side in graph.sides)
    return required > min(sum(-node not in units for node in side) for side in graph.sides)

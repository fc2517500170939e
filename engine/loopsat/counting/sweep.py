"""The order in which the frontier passes the nodes, and the variables decided at each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import accumulate
from math import log2
from typing import Any, NamedTuple

from loopsat.modelling.board import Board
from loopsat.modelling.graph import CrossingGrid, FreeGraph, Lattice
from loopsat.modelling.rules import FALSE, TRUE, Count

# Roughly, how many bits of state each thing adds while the frontier cuts through it.
EDGE_BITS, CLAUSE_BITS = 1.3, 0.15


class Station(NamedTuple):
    """A node with its `old` edges, which lead back, and its `new` ones.

    The `shading` is part of an answer. The `hidden` variables are not: any values that fit will do.
    """

    node: int
    old: Sequence[int]
    new: Sequence[int]
    shading: list[int]
    hidden: list[int]


def stations(board: Board[Any], counts: Sequence[Count], fixed: Set[int]) -> list[Station]:
    grid = board.grid
    shading = {v for v in map(abs, board.shading.values()) if v >= grid.stop}
    order = min(_orders(grid), key=lambda nodes: _cost(grid, nodes, counts, fixed))
    stop = _stops(grid, order)
    found = []
    for index, node in enumerate(order):
        edges = [edge for edge in grid.incident[node] if edge != FALSE]
        old, new = ([e for e in edges if (stop[e] == index) == is_new] for is_new in (False, True))
        found.append(Station(node, old, new, [], []))
    own = _own_stops(counts, stop)
    for variable, lines in _lines_of_variables(board).items():
        if variable in own and (stops := [stop[line] for line in lines if line != FALSE]):
            own[variable] = max(stops)
    for variable in sorted({*own, *shading}):
        station = found[own.get(variable, 0)]
        (station.shading if variable in shading else station.hidden).append(variable)
    return found


def _lines_of_variables(board: Board[Any]) -> dict[int, Sequence[int]]:
    """For each variable that describes the line's shape, the lines that determine it.

    It is decided after those lines, since any sooner the frontier would have to guess it.
    """
    exits = board.grid.exits if board.arcs or isinstance(board.grid, CrossingGrid) else {}
    found: dict[int, Sequence[int]] = {board.visits(at): lines for at, lines in exits.items()}
    found |= {variable: exits.get(at, ()) for (at, *_), variable in board.statements.items()}
    return found | {arc: [board.between(*ends)] for ends, arc in board.arcs.items()}


def _orders(grid: Lattice) -> Iterator[Sequence[int]]:
    if isinstance(grid, FreeGraph):
        import networkx

        graph = networkx.from_dict_of_lists({node: grid.adjacent[node] for node in grid.nodes})
        yield from (grid.nodes, list(networkx.utils.reverse_cuthill_mckee_ordering(graph)))
        return
    place = grid.place
    yield sorted(grid.nodes, key=place.__getitem__)
    yield sorted(grid.nodes, key=lambda node: place[node][::-1])


def _stops(grid: Lattice, order: Sequence[int]) -> dict[int, int]:
    """For each node and edge, the index of the station that decides it."""
    stop = {node: index for index, node in enumerate(order)}
    return stop | {edge: min(map(stop.__getitem__, grid.ends[edge])) for edge in grid.edges}


def _variables(count: Count) -> set[int]:
    return {*map(abs, count.literals), abs(count.when)} - {TRUE}


def _cost(grid: Lattice, order: Sequence[int], counts: Sequence[Count], fixed: Set[int]) -> float:
    stop, changes = _stops(grid, order), [0.0] * len(order)
    spans = [(set(grid.ends[e]), EDGE_BITS) for e in grid.edges if not {e, -e} & fixed]
    for count in counts:
        is_clause = count.low == 1 and count.high >= len(count.literals)
        spans.append(
            (_variables(count), CLAUSE_BITS if is_clause else log2(max(count.high, 0) + 1))
        )
    for variables, bits in spans:
        if stops := [stop[variable] for variable in variables if variable in stop]:
            changes[min(stops)] += bits
            changes[max(stops)] -= bits
    return sum(2 ** min(bits, 100) for bits in accumulate(changes))


def _own_stops(counts: Sequence[Count], stop: Mapping[int, int]) -> dict[int, int]:
    """A genre's own variable is decided as soon as the lines of one of its constraints are."""
    own: dict[int, int] = {}
    neighbours: defaultdict[int, set[int]] = defaultdict(set)
    for variables in map(_variables, counts):
        last = max((stop[variable] for variable in variables if variable in stop), default=None)
        for variable in (others := {v for v in variables if v not in stop}):
            neighbours[variable] |= others
            if last is not None:
                own[variable] = min(own.get(variable, last), last)
    for variable in sorted(neighbours.keys() - own.keys()):
        own[variable] = min(
            (own[other] for other in neighbours[variable] if other in own), default=0
        )
    return own

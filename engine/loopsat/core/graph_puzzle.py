"""A Hamiltonian-cycle instance as a kind of puzzle, so that the same commands can take it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from loopsat.core.answer import Answer, Tour
from loopsat.core.errors import InputError, quoted
from loopsat.core.puzzle import GRAPH, Puzzle, must_be_a_puzzle

MAX_NODES, MAX_EDGES = 100_000, 300_000

Edges = Iterable[tuple[Hashable, Hashable]]


def check_graph_size(nodes: int, edges: int = 0) -> None:
    if not (1 <= nodes <= MAX_NODES and edges <= MAX_EDGES):
        size = f"{edges:,} edges" if edges > MAX_EDGES else f"{nodes:,} nodes"
        raise InputError(
            f"a graph of {size} is outside the limits: 1 to "
            f"{MAX_NODES:,} nodes, and up to {MAX_EDGES:,} edges"
        )


@dataclass(frozen=True, kw_only=True)
class GraphPuzzle(Puzzle[Any]):
    """A graph as a board of one row, in which node k is the cell (0, k).

    `nodes` has the names that the user gave them, and `edges` has pairs of their numbers.
    """

    nodes: tuple[Hashable, ...] = field(compare=False, repr=False)
    edges: tuple[tuple[int, int], ...] = field(repr=False)
    fixed: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """The edges that the cycle must take."""

    @classmethod
    def of(cls, nodes: Sequence[Hashable], edges: Edges, fixed: Edges = ()) -> Self:
        number = {node: k for k, node in enumerate(nodes)}

        def numbered(edges: Edges) -> tuple[tuple[int, int], ...]:
            pairs = ((number[a], number[b]) for a, b in edges)
            return tuple(sorted({(min(pair), max(pair)) for pair in pairs}))

        return cls(
            GRAPH, len(nodes), 1, nodes=tuple(nodes), edges=numbered(edges), fixed=numbered(fixed)
        )

    def __post_init__(self) -> None:
        check_graph_size(self.width, len(self.edges))

    def __hash__(self) -> int:
        return hash((self.width, self.edges))

    def named(self, answer: Answer) -> "Cycle":
        """An answer on the board of one row, as a cycle of the user's own nodes."""
        return Cycle(tuple(self.nodes[k] for _, k in answer.loop))  # type: ignore[misc]


class Cycle(Tour):
    """An answer whose `loop` has a graph's own nodes. They need not be sortable."""

    def to_json(self) -> dict[str, Any]:
        return {"loop": nodes_to_json(self.loop), "shaded": []}


def nodes_to_json(nodes: Iterable[object]) -> list[int | str]:
    return [node if type(node) is int else str(node) for node in nodes]


def must_be_simple(graph: Any) -> None:
    import networkx

    if not isinstance(graph, networkx.Graph):
        raise InputError(f"expected a networkx Graph, not {type(graph).__name__}")
    if graph.is_directed():
        raise InputError("the graph is directed, and a loop has no direction; use to_undirected()")
    if graph.is_multigraph():
        raise InputError("the graph is a multigraph; networkx.Graph(graph) merges parallel edges")
    for node in networkx.nodes_with_selfloops(graph):
        raise InputError(f"the node {quoted(node)} has an edge to itself; remove it")


def is_networkx(given: object) -> bool:
    """Whether this is a networkx object. To import networkx takes longer than most puzzles do."""
    return any(kind.__module__.startswith("networkx.") for kind in type(given).__mro__)


def puzzle_or_graph(given: Any) -> Puzzle[Any]:
    if is_networkx(given):
        must_be_simple(given)
        return GraphPuzzle.of(list(given), given.edges)
    if not isinstance(given, GraphPuzzle):
        must_be_a_puzzle(given)
    puzzle: Puzzle[Any] = given
    return puzzle

"""loops: the encodings on any networkx graph."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, TypeVar, Unpack

from loopsat.core.errors import EngineError, InputError, quoted
from loopsat.core.graph_puzzle import must_be_simple
from loopsat.core.options import Option, verb
from loopsat.modelling.graph import FIRST_NODE, Graph
from loopsat.modelling.rules import Rule, Variables
from loopsat.solving.keywords import Tuning, budget_of, method_of
from loopsat.solving.search import CycleSearch

if TYPE_CHECKING:
    import networkx

Node = TypeVar("Node", bound=Hashable)


@verb
def loops(
    graph: "networkx.Graph[Node]",
    *,
    required: Annotated[
        Iterable[Node],
        Option("Nodes that each cycle visits. Give the graph for Hamiltonian cycles."),
    ] = (),
    **how: Unpack[Tuning],
) -> Iterator[tuple[Node, ...]]:
    """Each simple cycle of a networkx graph, once.

    The timeout is for each cycle, and raises OutOfBudgetError. A graph that is directed, or has
    parallel edges, raises InputError.

    >>> import networkx
    >>> len(list(loopsat.loops(networkx.grid_2d_graph(3, 3))))
    13
    """
    method, budget = method_of(how), budget_of(how)
    for switch in "joining", "parity":
        if how.get(switch) in ("on", "always"):
            raise InputError(f"loops does not use {switch}")
    must_be_simple(graph)
    nodes = list(graph)
    number = {node: k for k, node in enumerate(nodes, FIRST_NODE)}
    wanted = list(required)
    for node in wanted:
        if node not in graph:
            raise InputError(f"the required node {quoted(node)} is not in the graph")
    numbered = Graph(len(nodes), sorted((number[a], number[b]) for a, b in graph.edges))
    needed = sorted({number[node] for node in wanted})
    rule = Rule("required", None, [(node,) for node in needed])

    def cycles() -> Iterator[tuple[Node, ...]]:
        variables = Variables(numbered.edges.stop - 1)
        with CycleSearch(numbered, variables, [rule], method, budget) as search:
            while cover := search.cycle():
                (cycle,) = cover.loops
                if not set(cycle).issuperset(needed):
                    raise EngineError("the solver's cycle misses a required node; this is a bug")
                yield tuple(nodes[k - FIRST_NODE] for k in _from_first_node(cycle))
                budget.deadline = budget_of(how).deadline
                others = [-edge for edge in numbered.edges_along(cycle)]
                search.add([Rule("another cycle", None, [others])])

    return cycles() if numbered.edges else iter(())


def _from_first_node(cycle: Sequence[int]) -> list[int]:
    """The cycle from its first node, towards the earlier of that node's two neighbours."""
    start = cycle.index(min(cycle))
    rest = [*cycle[start + 1 :], *cycle[:start]]
    return [cycle[start], *min(rest, rest[::-1])]

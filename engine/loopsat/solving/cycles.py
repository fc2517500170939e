"""The single loops of a graph that is not a board."""

from collections.abc import Collection, Iterator
from contextlib import closing

from loopsat.core.errors import EngineError
from loopsat.modelling.graph import Graph
from loopsat.modelling.rules import TRUE, Rule, exactly
from loopsat.solving.budget import Budget
from loopsat.solving.encodings import encoding_class
from loopsat.solving.encodings.base import add_cuts
from loopsat.solving.method import Method


class _Variables:
    def __init__(self, graph: Graph) -> None:
        self.variable_count = graph.edges.stop - 1

    def new_variable(self) -> int:
        self.variable_count += 1
        return self.variable_count


def cycles_of(
    graph: Graph, required: Collection[int], method: Method, budget: Budget
) -> Iterator[list[int]]:
    """Each cycle through all the required nodes, once. Raises OutOfBudgetError."""
    if not graph.edges:
        return
    variables = _Variables(graph)
    rule = Rule("required", None, [(node,) for node in sorted(required)])
    encoding = encoding_class(method.encoding)(graph, [rule], variables, budget)
    with closing(method.start(variables, budget)) as backend:
        backend.add_clauses([*rule.clauses, list(graph.nodes)])
        backend.add_clauses((-edge, node) for edge in graph.edges for node in graph.ends[edge])
        degrees = (
            exactly(2, graph.incident[node], when=TRUE if node in required else node)
            for node in graph.nodes
        )
        backend.add_counts(degrees, TRUE)
        encoding.encode(backend)
        while (values := backend.solve((), budget)) is not None:
            edges = graph.edges_in(values)
            loops = graph.loops(edges)
            if len(loops) > 1:
                add_cuts(backend, encoding, loops)
                continue
            if not set(required).issubset(loops[0]) or set(graph.edges_along(loops[0])) != {*edges}:
                raise EngineError("the solver's answer is not the cycle asked for; this is a bug")
            yield loops[0]
            backend.add_clauses([[-edge for edge in edges]])

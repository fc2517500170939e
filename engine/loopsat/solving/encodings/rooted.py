"""What the eager encodings share: a direction for every loop, and one root.

Each drawn edge becomes one of two arcs, so that every loop runs one way round. One visited node is
the root. The drawing is then a single loop exactly if the arcs, less the one into the root, hold no
cycle, and each encoding says that in its own way.

The root is a node that the rules require, if there is one. Otherwise it is the first visited node
of the smallest anchor, or of the whole graph. It leaves by the earlier of its two edges, so an
answer fixes both root and direction, and the solver never refutes the same drawing twice.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations

from loopsat.modelling.rules import FALSE, TRUE, Clause, units_of
from loopsat.solving.cardinality import FEW
from loopsat.solving.encodings.base import LoopEncoding


class RootedEncoding(LoopEncoding, ABC):
    @abstractmethod
    def acyclic(self) -> Iterator[Clause]:
        """Clauses which say that every directed loop passes the root."""

    def clauses(self) -> Iterator[Clause]:
        yield from self.acyclic()  # first, so that too large a graph is refused at once
        yield from self._one_root()
        yield from self._one_way_round()

    @cached_property
    def neighbours(self) -> Mapping[int, Mapping[int, int]]:
        """For each node that the rules do not bar outright, the edge to each other such node."""
        units = units_of(self.rules)
        neighbours: dict[int, dict[int, int]] = {n: {} for n in self.graph.nodes if -n not in units}
        for edge in self.graph.edges:
            a, b = self.graph.ends[edge]
            if a in neighbours and b in neighbours:
                neighbours[a][b] = neighbours[b][a] = edge
        return neighbours

    @cached_property
    def arcs(self) -> Mapping[tuple[int, int], int]:
        return {(a, b): self.new_variable() for a, near in self.neighbours.items() for b in near}

    @cached_property
    def roots(self) -> Mapping[int, int]:
        """For each node that may be the root, the literal which says that it is."""
        anchor = min((sorted(set(nodes)) for nodes in [*self.anchors, self.graph.nodes]), key=len)
        return {node: TRUE if len(anchor) == 1 else self.new_variable() for node in anchor}

    def steps(self) -> Iterator[tuple[int, int, Clause]]:
        """The ends of each arc, and a clause that fails just if the loop takes it to a non-root."""
        for (a, b), arc in self.arcs.items():
            if b not in self.roots:
                yield a, b, (-arc,)
            elif self.roots[b] != TRUE:
                yield a, b, (-arc, self.roots[b])

    def _one_root(self) -> Iterator[Clause]:
        earlier = FALSE  # some earlier candidate is visited
        for node, root in self.roots.items():
            yield from ((-root, node), (-root, -earlier), (root, -node, earlier))
            so_far = self.new_variable()
            yield from ((-node, so_far), (-earlier, so_far), (-so_far, node, earlier))
            earlier = so_far

    def _one_way_round(self) -> Iterator[Clause]:
        for node, edges in self.neighbours.items():
            leaving = [self.arcs[node, other] for other in edges]
            entering = [self.arcs[other, node] for other in edges]
            for arcs in leaving, entering:
                yield -node, *arcs
                if len(arcs) <= FEW:  # implied, since a node has two edges, but it propagates
                    yield from ((-a, -b) for a, b in combinations(arcs, 2))
            for k, (other, edge) in enumerate(edges.items()):
                yield -leaving[k], edge
                if node < other:
                    yield from ((-edge, leaving[k], entering[k]), (-leaving[k], -entering[k]))
                if node in self.roots:
                    yield -self.roots[node], -entering[k], *leaving[:k]


def equal_unless(unless: Clause, a: int, b: int) -> tuple[Clause, Clause]:
    return (*unless, -a, b), (*unless, a, -b)


def exclusive_or(result: int, a: int, b: int) -> tuple[Clause, ...]:
    return *equal_unless((a,), result, b), *equal_unless((-a,), result, -b)

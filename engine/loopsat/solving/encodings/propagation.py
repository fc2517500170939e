"""Encodings that run inside the solver's search, as a user propagator (IPASIR-UP)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from loopsat.modelling.rules import Clause
from loopsat.solving.backend import Backend
from loopsat.solving.encodings.lazy_cut import LazyCut


class LoopPropagator(LazyCut):
    """An encoding that hears of each edge that the solver draws or erases, and may add clauses.

    Any drawing of several loops that it lets through is cut between rounds, as by `lazy-cut`.
    """

    backends, allows_several = ("sat",), False

    def drawn(self, edge: int) -> Iterable[Clause]:
        """Clauses that every answer satisfies. A node may for a moment have three edges."""
        return ()

    def erased(self, edge: int) -> None:
        """Edges are taken back in the reverse of the order in which they were drawn."""

    def encode(self, backend: Backend) -> None:
        super().encode(backend)
        backend.connect(self)  # type: ignore[attr-defined]  # `Method` starts one that can


class PathEnds(LoopPropagator):
    """Keeps the far end of each path, and cuts a loop as soon as it closes beside another line.

    That spares the solver the rest of the board, at the price of a call into Python for each edge.
    """

    @cached_property
    def _far_end(self) -> list[int]:
        """For each node that ends a path, the other end. It is 0 for a node inside a path."""
        return list(range(self.graph.nodes.stop))

    @cached_property
    def _trail(self) -> dict[int, dict[int, int]]:
        """Each drawn edge, with the far ends that it changed."""
        return {}

    def drawn(self, edge: int) -> Iterator[Clause]:
        (a, b), far_end = self.graph.ends[edge], self._far_end
        far_a, far_b = far_end[a], far_end[b]
        if not (far_a and far_b):  # a branch, which the solver is about to undo
            self._trail[edge] = {}
            return
        changes = {a: 0, b: 0} | ({} if far_a == b else {far_a: far_b, far_b: far_a})
        self._trail[edge] = {node: far_end[node] for node in changes}
        for node, end in changes.items():
            far_end[node] = end
        if far_a == b:
            loop = self._loop_through(a)
            others = map(self.graph.ends.__getitem__, self._trail)
            if outer := next(filter(set(loop).isdisjoint, others), None):
                yield self.two_edge_cut(loop, outer)

    def erased(self, edge: int) -> None:
        for node, end in self._trail.pop(edge).items():
            self._far_end[node] = end

    def _loop_through(self, start: int) -> Sequence[int]:
        loop, seen = [start], {start}
        for node in loop:
            for edge in filter(self._trail.get, self.graph.incident[node]):
                if (other := sum(self.graph.ends[edge]) - node) not in seen:
                    seen.add(other)
                    loop.append(other)
        return loop

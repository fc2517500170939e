"""A graph in flat arrays, and the walks over it that a search repeats in every round."""

from collections.abc import Iterable, Sequence

from loopsat.kernel.arrays import zeros


class Network:
    """Nodes are numbered from 2, and edges from `first_edge` to `stop`. `ends` is indexed by edge.

    The edges at a node are `incident[starts[node] : starts[node + 1]]`. Of an edge's two ends,
    `tails[edge]` is one, and either gives the other by an exclusive or with `spans[edge]`.

    If it `has_several` loops, each tether has a bit, which its sources have in `needs` and its
    targets in `offers`. A loop's nodes must together offer every bit that they need.
    """

    def __init__(self, first_edge: int, ends: Sequence[Sequence[int]]) -> None:
        self.first_edge, self.stop = first_edge, len(ends)
        if not 2 <= self.first_edge <= self.stop:
            raise ValueError("edges must be numbered after the nodes")
        self.has_several, self.tether_count = False, 0
        self.tails: list[int] = zeros(self.stop)
        self.spans: list[int] = zeros(self.stop)
        self.starts: list[int] = zeros(self.first_edge + 1)
        self.incident: list[int] = zeros(2 * self.stop)
        for edge in range(self.first_edge, self.stop):
            tail, head = ends[edge]
            self.tails[edge], self.spans[edge] = (
                self._node(tail),
                self._node(tail) ^ self._node(head),
            )
            if self.spans[edge]:  # an edge from a node to itself is left out of its list
                self.starts[self.tails[edge]] += 1
                self.starts[self.tails[edge] ^ self.spans[edge]] += 1
        for node in range(self.first_edge):
            self.starts[node + 1] += self.starts[node]
        for edge in range(self.stop - 1, self.first_edge - 1, -1):
            node = self.tails[edge]
            for _ in range(2 if self.spans[edge] else 0):
                self.starts[node] -= 1
                self.incident[self.starts[node]] = edge
                node ^= self.spans[edge]

    def allow_several(self, tethers: Sequence[tuple[Iterable[int], Iterable[int]]]) -> None:
        """Allow several loops. Only the first 64 tethers are kept; the search enforces the rest."""
        self.has_several, self.tether_count = True, min(len(tethers), 64)
        self.needs: list[int] = zeros(self.first_edge, "Q")
        self.offers: list[int] = zeros(self.first_edge, "Q")
        for index in range(self.tether_count):
            sources, targets = tethers[index]
            bit = 1
            bit <<= index
            for node in sources:
                self.needs[self._node(node)] |= bit
            for node in targets:
                self.offers[self._node(node)] |= bit

    def _node(self, node: int) -> int:
        if not 2 <= node < self.first_edge:
            raise ValueError(f"{node} is not a node")
        return node

    def edges_in(self, values: Sequence[int]) -> list[int]:
        return [edge for edge in values[self.first_edge - 1 : self.stop - 1] if edge > 0]

    def loops(self, edges: Iterable[int]) -> list[list[int]]:
        """The nodes of each loop, in order. Every node must have none or two of the edges."""
        one: list[int] = zeros(self.first_edge)  # a neighbour of each node
        both: list[int] = zeros(self.first_edge)  # and the exclusive or of its two
        first, stop, tails, spans = self.first_edge, self.stop, self.tails, self.spans
        for edge in edges:
            if not first <= edge < stop:
                raise ValueError(f"{edge} is not an edge")
            tail = tails[edge]
            head = tail ^ spans[edge]
            one[tail], one[head] = one[tail] or head, one[head] or tail
            both[tail] ^= head
            both[head] ^= tail
        loops = []
        for start in range(self.first_edge):
            if one[start]:
                loop, last, node = [start], start, one[start]
                while node != start:
                    if not (node < first and one[node]):
                        raise ValueError("the edges do not form loops")
                    one[node] = 0
                    loop.append(node)
                    last, node = node, both[node] ^ last
                loops.append(loop)
        return loops

    def edges_at(self, node: int) -> list[int]:
        start, stop = self.starts[self._node(node)], self.starts[node + 1]
        return [self.incident[index] for index in range(start, stop)]

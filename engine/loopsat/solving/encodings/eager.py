"""The eager encodings, which state the single-loop rule in full before the search begins."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, combinations, permutations
from typing import Any

from loopsat.modelling.rules import FALSE, TRUE, Clause, units_of
from loopsat.solving.cardinality import FEW
from loopsat.solving.encodings.base import LoopEncoding


class RootedEncoding(LoopEncoding, ABC):
    """A direction for every loop, and one root.

    Each drawn edge becomes one of two arcs, so that every loop runs one way round. One visited node
    is the root. The drawing is then a single loop exactly if the arcs, less the one into the root,
    hold no cycle, and each encoding says that in its own way.

    The root is a node that the rules require, if there is one. Otherwise it is the first visited
    node of the smallest anchor, or of the whole graph. It leaves by the earlier of its two edges,
    so an answer fixes both root and direction, and the solver never refutes the same drawing twice.
    """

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


class Distance(RootedEncoding):
    """Binary position counters: each node holds its distance from the root along the loop.

    The root holds 0, and every arc that does not enter it adds one. The counter has too many values
    to come round again, so a loop without the root cannot close.

    With n nodes and m edges it takes about 4m log n clauses. It is small, but a stray loop is
    noticed only once the solver has counted its way round it.
    """

    def acyclic(self) -> Iterator[Clause]:
        width = max(1, len(self.neighbours).bit_length())
        self.expect(width * (2 * len(self.arcs) + 7 * len(self.neighbours)))
        position = {node: [self.new_variable() for _ in range(width)] for node in self.neighbours}
        plus_one = {}
        for node, bits in position.items():
            carry, plus_one[node] = bits[0], [-bits[0]]
            for bit in bits[1:]:
                total, onward = self.new_variable(), self.new_variable()
                yield from exclusive_or(total, bit, carry)
                yield from ((-onward, bit), (-onward, carry), (onward, -bit, -carry))
                plus_one[node].append(total)
                carry = onward
            if node in self.roots:
                yield from ((-self.roots[node], -bit) for bit in bits)
        for a, b, unless in self.steps():
            for expected, bit in zip(plus_one[a], position[b]):
                yield from equal_unless(unless, expected, bit)


# By width: the bit that is added to the last one to make the new first one. Each register runs
# through all its 2 ** width - 1 states but zero. The widths that are left out need more taps.
TAPS = {2: 0, 3: 1, 4: 2, 5: 2, 6: 4, 7: 5, 9: 4, 10: 6, 11: 8, 15: 13, 17: 13, 18: 10, 20: 16}
PRIME_WIDTHS = 2, 3, 5, 7, 11  # which make the periods coprime


def register_widths(node_count: int) -> list[int]:
    """The registers which, with the modulus 2, count past this number."""
    widths, unused, period = [], list(PRIME_WIDTHS), 2
    while period <= node_count:
        widths.append(unused.pop(0))
        period *= 2 ** widths[-1] - 1
    return widths


class _Registers(RootedEncoding):
    """Each node holds the states of some counters, which every arc moves on by one step."""

    def _counting(self, widths: Sequence[int], with_parity: bool) -> Iterator[Clause]:
        bit_count = with_parity + sum(widths)
        self.expect(bit_count * 2 * len(self.arcs) + 5 * len(widths) * len(self.neighbours))
        state, following = {}, {}
        for node in self.neighbours:
            state[node] = [self.new_variable()] if with_parity else []
            following[node] = [-even for even in state[node]]
            for width in widths:
                bits, feedback = [self.new_variable() for _ in range(width)], self.new_variable()
                yield bits  # zero would follow itself
                yield from exclusive_or(feedback, bits[TAPS[width]], bits[-1])
                state[node] += bits
                following[node] += feedback, *bits[:-1]
            if node in self.roots:
                yield from ((-self.roots[node], bit) for bit in state[node])
        for a, b, unless in self.steps():
            for expected, bit in zip(following[a], state[b]):
                yield from equal_unless(unless, expected, bit)


class Lfsr(_Registers):
    """One linear-feedback shift register as the position counter.

    It steps with one exclusive or, where a binary counter needs a chain of carries. Its period
    exceeds the number of nodes, so a loop without the root cannot close.
    """

    def acyclic(self) -> Iterator[Clause]:
        width = next(width for width in TAPS if 2**width - 1 > len(self.neighbours))
        return self._counting([width], with_parity=False)


class ChineseRemainder(_Registers):
    """Several short counters in place of one long one.

    The idea is Marijn Heule's ("Chinese Remainder Encoding for Hamiltonian Cycles", SAT 2021); the
    details here are our own. Each node holds its distance from the root modulo 2, 3, 7, 31 and so
    on. A loop without the root must bring every counter back to where it began, so its length is a
    multiple of all the moduli. They are coprime, and are taken until their product exceeds the
    number of nodes, so no such loop fits. That is exact on any graph, whichever nodes the loop
    leaves out.

    The odd moduli are the periods of shift registers, which step with one exclusive or and no
    carries. With n nodes and m edges it takes about 4m log n clauses, and most stray loops already
    fail on one of the short counters.
    """

    def acyclic(self) -> Iterator[Clause]:
        return self._counting(register_widths(len(self.neighbours)), with_parity=True)


class VertexElimination(RootedEncoding):
    """Acyclicity by vertex elimination.

    The idea is Masood Feyzbakhsh Rankooh's and Jussi Rintanen's ("Propositional Encodings of
    Acyclicity and Reachability by using Vertex Elimination", 2021). Nodes are taken away one by
    one, and a path a -> v -> b through the departing node v is handed on as a path a -> b. A cycle
    thus shrinks until it is a -> v -> a, which is forbidden. The order is networkx's least-degree
    heuristic.

    A node that departs with d neighbours costs d * d clauses. That is little on a narrow graph and
    much on a wide one: some multiple of k ** 3 for a grid of side k. In return, unit propagation
    alone sees a stray loop as soon as its arcs are set.
    """

    def acyclic(self) -> Iterator[Clause]:
        departures = list(self._departures())
        path: defaultdict[tuple[int, int], int] = defaultdict(self.new_variable)
        for a, b, unless in self.steps():
            yield *unless, path[a, b]
        for node, others in departures:
            for other in others:
                yield -path[other, node], -path[node, other]
            for a, b in permutations(others, 2):
                yield -path[a, node], -path[node, b], path[a, b]

    def _departures(self) -> Iterator[tuple[int, list[int]]]:
        """Each node in its turn, with the neighbours that it has by then."""
        from networkx.algorithms.approximation.treewidth import MinDegreeHeuristic

        # The heuristic is driven from here, so that time and size are checked at every node.
        graph: Any = {node: set(others) for node, others in self.neighbours.items()}
        by_degree = iter(partial(MinDegreeHeuristic(graph).best_node, graph), None)
        clause_count = 0
        for node in chain(by_degree, self.neighbours):  # it stops once the rest are all neighbours
            if node not in graph:
                continue
            others = graph.pop(node)
            clause_count += len(others) ** 2
            self.expect(clause_count)
            for other in others:
                graph[other] |= others
                graph[other] -= {node, other}
            yield node, sorted(others)

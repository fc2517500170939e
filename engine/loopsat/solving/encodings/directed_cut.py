"""Lazy cuts on arcs: the loop both leaves and enters the nodes of each sub-loop.

The idea is that of Ohashi, Soh, Le Berre, Nabeshima, Banbara, Inoue and Tamura ("SAT-Based CEGAR
Method for the Hamiltonian Cycle Problem Enhanced by Cut-Set Constraints", SAT 2025). A direction
lets two plain clauses demand two edges, and ties together the ways in which the loop may cross
different cuts.

Unlike theirs, this formula also has a variable for each edge and the degrees of the nodes, and its
cuts have the guards of `lazy-cut`, since a loop need not visit every node.
"""

from collections.abc import Iterator, Sequence

from loopsat.modelling.rules import Clause
from loopsat.solving.encodings.eager import RootedEncoding


class DirectedCut(RootedEncoding):
    lazy = True

    def acyclic(self) -> Iterator[Clause]:
        return iter(())

    def cuts(self, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
        *others, longest = sorted(loops, key=len)
        for loop in others:
            yield from self._ways_across(loop, longest)
        if len(others) > 1:  # two loops that cover every node would get the same cuts
            yield from self._ways_across(longest, others[-1])

    def _ways_across(self, inner: Sequence[int], outer: Sequence[int]) -> Iterator[Clause]:
        inside = set(inner)
        guards = (
            [-inner[0]] if any(map(inside.isdisjoint, self.anchors)) else [-inner[0], -outer[0]]
        )
        ways = [(a, b) for a in inner for b in self.neighbours[a] if b not in inside]
        yield [*guards, *(self.arcs[a, b] for a, b in ways)]
        yield [*guards, *(self.arcs[b, a] for a, b in ways)]

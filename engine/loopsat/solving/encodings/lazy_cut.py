"""Lazy subtour elimination with guarded cuts.

For any set S of nodes, a single loop either stays out of S, or stays inside it, or crosses its
boundary at least twice. So take two nodes in S and two outside it, the guards: of "this guard is
off the loop" and "this boundary edge is drawn", at least two hold. A solver that cannot count gets
this as a clause. Each time the solver draws several loops, each gives an S. Of just two, the longer
is worth its cut only in later rounds.

The guards are needed: one of those loops may be an answer by itself. The outer ones are dropped
where the rules already send the loop outside S.

A loop can dodge the cut round its own nodes by any small detour. So now and then S also takes in
the unused nodes nearest to the loop.
"""

from collections.abc import Iterable, Iterator, Sequence

from loopsat.modelling.graph import Grid
from loopsat.modelling.rules import FALSE, Clause, units_of
from loopsat.solving.encodings.base import LoopEncoding, TwoOf

ROUNDS_PER_WIDE_CUT = 16


class LazyCut(LoopEncoding):
    lazy = True

    _rounds = 0

    def clauses(self) -> Iterable[Clause]:
        """The commonest sub-loop is a single square, and no square can reach five anchors."""
        claimed: set[int] = set()
        apart = 0
        for anchor in self.anchors:
            if claimed.isdisjoint(anchor):
                claimed.update(anchor)
                apart += 1
        if apart > 4 and isinstance(self.graph, Grid):
            squares = [(-a, -b, -c, -d) for a, b, c, d in self.graph.squares.values()]
            return filter(units_of(self.rules).isdisjoint, squares)
        return ()

    def cuts(self, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
        *others, longest = loops = sorted(loops, key=len)
        self._rounds += 1
        for loop in others:
            yield self._cut(loop, longest)
        if len(others) > 1 or self._rounds >= ROUNDS_PER_WIDE_CUT:
            yield self._cut(longest, others[-1])
        if self._rounds % ROUNDS_PER_WIDE_CUT == 0:
            for territory in self._territories(loops)[:-1]:
                yield self._cut(territory, longest)

    def _cut(self, part: Sequence[int], outer: Sequence[int]) -> Clause:
        """`part` begins with a loop, and `outer` is a loop outside it."""
        cut = TwoOf([-part[1], -part[0]])
        cut += self.graph.boundary(part)
        inside = set(part)
        if not any(inside.isdisjoint(anchor) for anchor in self.anchors):
            cut += -outer[1], -outer[0]
        return cut

    def _territories(self, loops: Sequence[Sequence[int]]) -> list[list[int]]:
        """Each loop with the unused nodes that are nearest to it."""
        incident, ends = self.graph.incident, self.graph.ends
        parts = list(map(list, loops))
        part_of = {node: part for part in parts for node in part}
        queue = list(part_of)
        for node in queue:
            for edge in incident[node]:
                for other in ends[edge] if edge != FALSE else ():
                    if other not in part_of:
                        part_of[other] = part_of[node]
                        part_of[node].append(other)
                        queue.append(other)
        return parts

"""Lazy subtour elimination with guarded cuts.

For any set S of nodes, a single loop either stays out of S, or stays inside it, or crosses its
boundary at least twice. Each time the solver draws several loops, each gives an S. When there are
just two, cutting the longer one as well pays only in later rounds.

The guards are needed: one of those loops may be an answer by itself.
"""

from collections.abc import Iterator, Sequence

from loopsat.modelling.rules import Clause
from loopsat.solving.encodings.base import LoopEncoding

EARLY_ROUNDS = 15


class LazyCut(LoopEncoding):
    lazy = allows_several = True

    _rounds = 0

    def cuts(self, loops: Sequence[Sequence[int]]) -> Iterator[Clause]:
        *others, longest = sorted(loops, key=len)
        self._rounds += 1
        for loop in others:
            yield self.two_edge_cut(loop, longest)
        if len(others) > 1 or self._rounds > EARLY_ROUNDS:
            yield self.two_edge_cut(longest, others[-1])

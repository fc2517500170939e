"""A search that does without the nodes' variables, where the rules hardly speak of them.

Masyu only says which nodes the loop must visit, and Slitherlink not even that. The edges alone can
then state the loop, in little over half the clauses. The variable of a node that is not required is
pinned to false and means nothing, so nothing may be added later that speaks of a node.
"""

from collections.abc import Sequence
from itertools import chain
from operator import neg
from typing import Any

from loopsat.modelling.board import Board
from loopsat.modelling.graph import FIRST_NODE, Grid
from loopsat.modelling.rules import FALSE, Rule
from loopsat.solving.budget import Budget
from loopsat.solving.encodings import encoding_class
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat.solving.method import Method
from loopsat.solving.search import Search


def answer_search(
    board: Board[Any], rules: Sequence[Rule], method: Method, budget: Budget
) -> Search:
    """The quickest search for a caller that will only `find` answers and `exclude` them."""
    suits = encoding_class(method.encoding) is LazyCut and not board.shading
    if suits and not _speak_of_nodes([*rules, *board.definitions], board.grid):
        return EdgeSearch(board, rules, method, budget)
    return Search(board, rules, method, budget)


def _speak_of_nodes(rules: Sequence[Rule], grid: Grid) -> bool:
    """Whether they do more than to send the loop through a node, or to bar it."""
    groups = [clause for rule in rules for clause in rule.clauses if len(clause) != 1]
    counts = [count for rule in rules for count in rule.counts]
    groups += [count.literals for count in counts]
    groups.append([count.when for count in counts])
    return not {*grid.nodes, *map(neg, grid.nodes)}.isdisjoint(chain.from_iterable(groups))


class EdgeCut(LazyCut):
    graph: Grid

    def _guards(self, loop: Sequence[int]) -> tuple[int, int]:
        corner = loop[0]  # the tracer starts each loop at its top left
        return -self.graph.right[corner], -self.graph.down[corner]


class EdgeSearch(Search):
    def _state_loop(self, rules: Sequence[Rule], units: set[int]) -> LoopEncoding:
        grid, backend = self.board.grid, self._backend
        visited = units.intersection(grid.nodes)
        barred = set(map(neg, units)).intersection(grid.nodes)
        backend.add_clauses((-edge,) for node in sorted(barred) for edge in grid.incident[node])
        backend.add_limits((map(neg, grid.incident[node]) for node in sorted(visited)), 2)
        backend.add_clauses(grid.no_dead_end_clauses())
        backend.add_limits(grid.incident[FIRST_NODE:], 2)
        backend.add_clauses([list(grid.edges) or [FALSE]])  # an empty drawing is no loop
        backend.add_limits([[node for node in grid.nodes if node not in visited]], 0)
        return EdgeCut(grid, rules, self.board, self._budget)

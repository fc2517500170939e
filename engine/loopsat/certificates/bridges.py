"""The graph of a loop that crosses itself, as certificates of versions 2 and 3 have it."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from typing import Any

from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.graph import FIRST_NODE, Lattice, Pairs, ranges
from loopsat.modelling.line import CrossingLoop
from loopsat.modelling.rules import LOOP_RULE, Clause, Rule


class BridgedGrid(Lattice):
    """A level line is an edge. An upright line is a node, with an edge to the position at each of
    its ends. A bridge is an edge between two upright lines, over the position between them."""

    def _nodes_and_edges(self, ends: Sequence[Position]) -> tuple[int, Pairs]:
        rows, columns = self.rows, self.columns
        self.visits, self.upright, self.level = ranges(
            FIRST_NODE, rows * columns, (rows - 1) * columns, rows * (columns - 1)
        )
        level, upright = self._line_ends()
        inner = list(product(range(1, rows - 1), range(1, columns - 1)))
        self.bridges = dict(zip(inner, count(self.level.stop)))
        edges = level + [(up, down) for up, down, _, _ in map(self.exits.__getitem__, inner)]
        edges += [(end, middle) for middle, line in zip(self.upright, upright) for end in line]
        return self.upright.stop - FIRST_NODE, edges


class BridgedLoop(CrossingLoop):
    lattice = BridgedGrid

    def rules(self, board: Board[Any]) -> Iterator[Rule]:
        """A bridge is only for crossing, so that each drawing is just one cycle."""
        assert isinstance(board.grid, BridgedGrid)
        clauses: list[Clause] = []
        for position, bridge in board.grid.bridges.items():
            _, _, left, right = board.grid.exits[position]
            clauses += (-bridge, left), (-bridge, right)
        yield Rule(LOOP_RULE, None, clauses)

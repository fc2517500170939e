"""The Hamiltonian-cycle problem, stated as a genre is, so that the same search serves it."""

from collections.abc import Iterator
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.geometry import Segment
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.core.puzzle import GRAPH, Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.genre import Genre
from loopsat.modelling.graph import FreeGraph, Lattice
from loopsat.modelling.line import Loop
from loopsat.modelling.rules import LOOP_RULE, Rule, Violation

EVERY_NODE, FIXED_EDGE = "every node", "fixed edge"


class _GraphLoop(Loop):
    def grid(self, puzzle: Puzzle[Any]) -> Lattice:
        assert isinstance(puzzle, GraphPuzzle)
        return FreeGraph(puzzle.width, puzzle.edges)

    def misplaced(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        assert isinstance(puzzle, GraphPuzzle)
        for start, _ in sorted(drawing.lines - {((0, a), (0, b)) for a, b in puzzle.edges}):
            yield Violation(LOOP_RULE, start, "the cycle takes an edge that the graph lacks")


class HamiltonianCycle(Genre[Any]):
    name, title = GRAPH, "Graph"
    rules = {EVERY_NODE: "The cycle visits every node.", FIXED_EDGE: "It takes each fixed edge."}
    line = _GraphLoop()
    example = "p edge 6 9\ne 1 2\ne 2 3\ne 3 1\ne 4 5\ne 5 6\ne 6 4\ne 1 4\ne 2 5\ne 3 6"

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        yield Rule(EVERY_NODE, None, [(node,) for node in board.grid.nodes])
        for edge in _fixed(board.puzzle):
            yield Rule(FIXED_EDGE, edge[0], [(board.grid.lines[edge],)])

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        for node in range(puzzle.width):
            if not drawing.visits((0, node)):
                yield Violation(EVERY_NODE, (0, node), "the cycle misses this node")
        for start, _ in sorted({*_fixed(puzzle)} - drawing.lines):
            yield Violation(FIXED_EDGE, start, "the cycle misses a fixed edge")


def _fixed(puzzle: Puzzle[Any]) -> list[Segment]:
    assert isinstance(puzzle, GraphPuzzle)
    return [((0, a), (0, b)) for a, b in puzzle.fixed]

"""Squares where no rule cares how the loop runs. There, a search need only try tidy ways.

In such a square, a loop with three sides can take the fourth instead, and one that turns a corner
along the top can turn it along the bottom, if that corner is free. Each move leads from an answer
to an answer, which is shorter, or as long and lower. So moves come to an end, at a *tidy* answer.

Hence there is no answer if there is no tidy one. And if there is just one tidy answer, every other
answer leads to it, so there is another exactly if a move can be undone in it.

Proofs that a board with wide open spaces is unique get shorter by a factor of ten or more.
"""

from collections.abc import Sequence
from itertools import chain, starmap
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.geometry import Position
from loopsat.modelling.board import Passive
from loopsat.modelling.genre import traced
from loopsat.modelling.graph import CrossingGrid, FreeGraph, Lattice, nearest_on_board
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, LOOP_RULE, Clause, Rule


class Slack:
    def __init__(self, model: Model[Any]) -> None:
        self._model, grid = model, model.grid
        spoken = _spoken_of(model)
        loose = {at for at, visited in grid.node_at.items() if visited not in spoken}
        self._squares = [
            (ring, sides)
            for ring in map(_ring, sorted(loose))
            if loose.issuperset(ring) and spoken.isdisjoint(sides := _sides(grid, ring))
        ]

    def tidiness(self) -> Rule:
        """No move is possible."""
        visits = self._model.board.visits
        clauses: list[Clause] = []
        for (_, _, bottom_right, bottom_left), sides in self._squares:
            top, right, _, left = sides
            # Three sides need the fourth, since the square may be the whole loop.
            clauses += ([side if side == last else -side for side in sides] for last in sides)
            clauses += (-top, -left, visits(bottom_right)), (-top, -right, visits(bottom_left))
        return Rule(LOOP_RULE, None, clauses)

    def neighbour(self, answer: Answer) -> Answer | None:
        """Another answer, if this one can go the other way round any one of the squares."""
        model = self._model
        for ring, sides in self._squares:
            lines = {*map(model.grid.segments.__getitem__, sides)}
            touched = {*chain(*(drawn := lines & answer.lines))}
            is_one_piece = len(touched) == len(drawn) + 1
            if is_one_piece and touched == {*filter(answer.visits, ring)}:
                return traced(model.genre, model.puzzle, Sketch(answer.lines ^ lines))
        return None


def _ring(corner: Position) -> Sequence[Position]:
    row, column = corner
    return corner, (row, column + 1), (row + 1, column + 1), (row + 1, column)


def _sides(grid: Lattice, ring: Sequence[Position]) -> list[int]:
    return [*map(grid.line, ring, [*ring[1:], ring[0]])]


def _spoken_of(model: Model[Any]) -> set[int]:
    """The variables of the rules, and the visits and lines that those stand for.

    A position where the line ends or may cross is among them.
    """
    board, grid = model.board, model.grid
    if board.shading or isinstance(grid, FreeGraph):
        return {*grid.visits}
    crossings = {
        at for at, exits in grid.exits.items() if model.line.crosses and FALSE not in exits
    }
    spoken: set[int] = set()
    own = (rule for rule in model.variables.definitions if not isinstance(rule, Passive))
    for _, place, clauses, counts in chain(model.rules(), own):
        if place in crossings and _only_bars_a_crossing(clauses, grid.exits[place]):
            crossings.remove(place)
        else:
            spoken.update(map(abs, chain(*clauses)))
        for literals, _, _, when in counts:
            spoken.update(map(abs, (*literals, when)))
    ends = (nearest_on_board(end, grid.rows, grid.columns) for end in model.line.ends(model.puzzle))
    places = [*ends, *crossings]
    places += [at for (at, _, _), variable in board.statements.items() if variable in spoken]
    if isinstance(grid, CrossingGrid):
        places += [at for at, passages in grid.passages.items() if not spoken.isdisjoint(passages)]
    steps = [ends for ends, arc in board.arcs.items() if arc in spoken]
    steps += chain(*(tally.counted for tally in board.tallies.values()))
    return spoken.union(map(board.visits, places), starmap(board.between, steps))


def _only_bars_a_crossing(clauses: Sequence[Clause], exits: Sequence[int]) -> bool:
    absent = {-line for line in exits}
    return bool(clauses) and all(len({*each}) > 2 and absent.issuperset(each) for each in clauses)

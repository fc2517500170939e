"""Squares where no rule cares how the loop runs. There, a search need only try tidy ways.

In such a square, a loop with three sides can take the fourth instead, and one that turns a corner
along the top can turn it along the bottom, if that corner is free. Each move leads from an answer
to an answer, which is shorter, or as long and lower. So moves come to an end, at a *tidy* answer.

Hence there is no answer if there is no tidy one. And if there is just one tidy answer, every other
answer leads to it, so there is another exactly if a move can be undone in it.

Proofs that a board with wide open spaces is unique get shorter by a factor of ten or more.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import chain, pairwise, starmap
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.geometry import RIGHT, UP, Position, beside, segment, step
from loopsat.core.regions import areas
from loopsat.modelling import terrain
from loopsat.modelling.board import Passive
from loopsat.modelling.genre import traced
from loopsat.modelling.graph import CrossingGrid, FreeGraph, Lattice, nearest_on_board
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, LOOP_RULE, Clause, Rule
from loopsat.modelling.strands import Paths


class Slack:
    """A board's slack squares: those with no visit or line among the `spoken` variables."""

    def __init__(self, model: Model[Any], spoken: Set[int]) -> None:
        self._model, grid = model, model.grid
        loose = {at for at, visited in grid.node_at.items() if visited not in spoken}
        self._squares = [
            (ring, sides)
            for ring in map(_ring, sorted(loose))
            if loose.issuperset(ring) and spoken.isdisjoint(sides := _sides(grid, ring))
        ]

    def tidiness(self) -> Rule:
        """The rule that an answer is tidy: no move is possible in it."""
        visits, is_closed = self._model.board.visits, not self._model.line.is_open
        clauses: list[Clause] = []
        for (_, _, bottom_right, bottom_left), sides in self._squares:
            top, right, _, left = sides
            for last in sides:  # three sides need the fourth, if a square can be the whole line
                clauses.append([*(-side for side in sides if side != last), *[last] * is_closed])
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


class Shortcuts(Slack):
    """Two more moves, for paths whose only rule is that each joins its two pins.

    A path that runs beside itself can cut across. A path that dips under a row of empty cells can
    run through those cells instead. If either move can be undone, then some line has a detour: a
    way from one of its ends to the other through empty cells.
    """

    def tidiness(self) -> Rule:
        board, clauses = self._model.board, [*super().tidiness().clauses]
        for table in {id(table): table for table in board.belonging.values()}.values():
            lines = board.grid.lines.items()
            clauses += [(line, -table[a][0], -table[b][0]) for (a, b), line in lines]
        return Rule(LOOP_RULE, None, [*clauses, *self._no_dips()])

    def _no_dips(self) -> Iterator[Clause]:
        """Only dips are barred. The corner moves already narrow a bulge in any other direction."""
        board, puzzle = self._model.board, self._model.puzzle
        for start in puzzle.cells():
            dip = [-board.line(start, UP), -board.line(start, RIGHT)]
            at = step(start, RIGHT)
            while all(c in puzzle and c not in puzzle.clues for c in (at, step(at, UP))):
                dip += board.visits(step(at, UP)), -board.line(at, RIGHT)
                yield *dip, -board.line(at := step(at, RIGHT), UP)

    def neighbour(self, answer: Answer) -> Answer | None:
        return super().neighbour(answer) or next(self._detours(answer), None)

    def _detours(self, answer: Answer) -> Iterator[Answer]:
        model = self._model
        for area in areas({*model.puzzle.cells()}.difference(answer.neighbours)):
            shore = {other for at in area for other in beside(at)}
            for start, end in sorted(filter(shore.issuperset, answer.lines)):
                import networkx

                cells = {*area, start, end}
                gaps = {*filter(cells.issuperset, model.grid.lines)} - {(start, end)}
                way = pairwise(networkx.shortest_path(networkx.Graph(sorted(gaps)), start, end))
                lines = answer.lines ^ {(start, end), *starmap(segment, way)}
                yield traced(model.genre, model.puzzle, Sketch(lines))


def slack_of(model: Model[Any], has_presolved: bool) -> Slack | None:
    """The slack squares to use, if any.

    They are switched on and off with presolve. But several paths always get them, since few such
    puzzles are settled in time without.
    """
    if not isinstance(line := model.line, Paths):
        return Slack(model, _spoken_of(model)) if has_presolved and not line.has_several else None
    puzzle, grid, pins = model.puzzle, model.grid, line.pins_of(model.puzzle)
    spoken = _spoken_of(model).difference(map(model.board.visits, pins))  # no move changes an end
    gaps = terrain.missing_gaps(puzzle, on_grid_lines=False)
    of_holes = {*map(model.board.visits, puzzle.holes), *map(grid.lines.get, gaps)}
    is_free = all(v in of_holes for v in spoken if v in grid.position or v in grid.segments)
    is_paired = all(name and count == 2 for name, count in Counter(pins.values()).items())
    return (Shortcuts if is_free and is_paired else Slack)(model, spoken)


def _ring(corner: Position) -> Sequence[Position]:
    row, column = corner
    return corner, (row, column + 1), (row + 1, column + 1), (row + 1, column)


def _sides(grid: Lattice, ring: Sequence[Position]) -> list[int]:
    return [*map(grid.line, ring, [*ring[1:], ring[0]])]


def _spoken_of(model: Model[Any]) -> set[int]:
    """The variables that some rule mentions, and the visits and lines that those depend on.

    They include the visit of each position where the line ends or may cross.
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

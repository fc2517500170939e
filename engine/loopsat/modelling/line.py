"""The shape of line that a genre's solver draws.

A search sees only one cycle in a graph. Each kind of line says which graph that is, how a cycle is
read as an answer, and how an answer is blocked. It also checks a drawing's shape, with no solver.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from loopsat.core.answer import Answer, Drawing
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.graph import CrossingGrid, Grid, Lattice
from loopsat.modelling.rules import Clause, Rule, Violation

LOOP_RULE = "single loop"
PATH_RULE = "two lines or none"

Passage = tuple[int, ...]
"""One way through a position. It begins with the position's row and column."""


@dataclass(frozen=True)
class Line(ABC):
    """It joins the centres of cells, or if it is `on_grid_lines`, their corners."""

    on_grid_lines: bool = False

    lattice: ClassVar[type[Lattice]]
    most_exits: ClassVar[int]
    """A position with this many lines can take no more."""
    _shape: ClassVar[str]

    @property
    def sentence(self) -> str:
        """The first rule on the rule sheet."""
        where = "along the grid lines" if self.on_grid_lines else "through the centres of cells"
        return f"Draw one closed loop {where}. {self._shape}"

    def extent(self, puzzle: Puzzle[Any]) -> tuple[int, int]:
        """The rows and columns of positions."""
        return puzzle.height + self.on_grid_lines, puzzle.width + self.on_grid_lines

    # The line as constraints.

    def grid(self, puzzle: Puzzle[Any]) -> Lattice:
        rows, columns = self.extent(puzzle)
        shared = _small_lattice if rows * columns <= 1000 else _large_lattice
        return shared(self.lattice, rows, columns)

    def rules(self, grid: Lattice) -> Iterable[Rule]:
        """What a cycle of the graph must obey in order to be this kind of line."""
        return ()

    @abstractmethod
    def route(self, grid: Lattice, cycle: Sequence[int]) -> Iterable[Position]:
        """The positions that a cycle passes, in order."""

    def answer(self, board: Board[Any], cycle: Sequence[int], values: Sequence[int]) -> Answer:
        """The answer in an assignment, given its one cycle."""
        shaded = [cell for cell, lit in board.shading.items() if values[abs(lit) - 1] == lit]
        return Answer(tuple(self.route(board.grid, cycle)), frozenset(shaded))

    def literals(self, board: Board[Any], answer: Answer) -> list[int]:
        """The value of every answer variable: the positions, the lines and the shading."""
        grid = board.grid
        true = {*map(grid.node_at.get, answer.loop), *map(grid.lines.get, answer.lines)}
        variables = (*grid.position, *grid.level, *grid.upright)
        return [v if v in true else -v for v in variables] + _own_shading(board, answer)

    def blocking_clause(self, board: Board[Any], answer: Answer) -> Clause:
        """A clause that every answer but this one satisfies."""
        return [-literal for literal in self.literals(board, answer)]

    # The line as a drawing. This shares no logic with the constraints.

    @abstractmethod
    def passages(self, drawing: Drawing) -> Mapping[Any, Sequence[Passage]]:
        """Each passage with the passages that its lines lead to."""

    def misplaced(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        """Marks that cannot be made on this board at all."""
        rows, columns = self.extent(puzzle)
        in_order = isinstance(drawing, Answer) and _walks_within(drawing.loop, rows, columns)
        for (row, column), others in () if in_order else drawing.neighbours.items():
            if not (0 <= row < rows and 0 <= column < columns):
                yield Violation(LOOP_RULE, (row, column), "the line leaves the board")
            for r, c in others:
                if abs(r - row) + abs(c - column) != 1:
                    yield Violation(LOOP_RULE, (row, column), "the line jumps")
        for cell in drawing.shaded:
            if cell not in puzzle:
                yield Violation(LOOP_RULE, cell, "the shading is off the board")

    def violations(self, drawing: Drawing) -> Iterator[Violation]:
        """What keeps a drawing, taken as finished, from being one such line."""
        if isinstance(drawing, Answer) and len(drawing.neighbours) == len(drawing.loop) > 2:
            return  # different positions, each joined to the next
        passages = self.passages(drawing)
        if not passages:
            yield Violation(LOOP_RULE, None, "there is no loop")
        for passage in sorted(passage for passage, ways in passages.items() if len(ways) != 2):
            problem = "the line ends here" if len(passages[passage]) == 1 else "the line branches"
            yield Violation(LOOP_RULE, passage[:2], problem)
        for piece in sorted(self.pieces(drawing), key=len)[:-1]:
            yield Violation(LOOP_RULE, min(piece)[:2], "this line is not joined to the rest")

    def lasting_violations(self, drawing: Drawing) -> Iterator[Violation]:
        """What is wrong with an unfinished drawing, however it goes on."""
        passages = self.passages(drawing)
        for passage in sorted(passages):
            if len(passages[passage]) > self.most_exits:
                yield Violation(LOOP_RULE, passage[:2], "the line branches")
        for piece in self.pieces(drawing):
            if all(len(passages[passage]) == 2 for passage in piece) and not self.may_grow:
                yield Violation(LOOP_RULE, min(piece)[:2], "this loop closes too early")

    @property
    def may_grow(self) -> bool:
        """Whether more lines can turn a closed loop into a longer one."""
        return self.most_exits > 2

    def is_finished(self, drawing: Drawing) -> bool:
        """Whether something is drawn, and it has no loose end."""
        exits = [len(others) for others in drawing.neighbours.values()]
        return bool(exits) and not any(n == 1 or (n == 3 and self.may_grow) for n in exits)

    def pieces(self, drawing: Drawing) -> list[list[Any]]:
        """The passages of each connected part of the lines."""
        unseen = dict(self.passages(drawing))
        pieces = []
        while unseen:
            start, others = unseen.popitem()
            piece, frontier = [start], list(others)
            for passage in frontier:
                if passage in unseen:
                    piece.append(passage)
                    frontier += unseen.pop(passage)
            pieces.append(piece)
        return pieces

    def traced(self, drawing: Drawing) -> Answer:
        """A drawing that has no `violations`, as an answer."""
        passages = self.passages(drawing)
        route = [min(passages), passages[min(passages)][0]]
        while len(route) < len(passages):
            one, other = passages[route[-1]]
            route.append(other if one == route[-2] else one)
        return Answer(tuple((passage[0], passage[1]) for passage in route), drawing.shaded)


class Loop(Line):
    """One closed loop, which passes each position at most once."""

    lattice = Grid
    most_exits = 2
    _shape = "It never branches or crosses itself."

    def route(self, grid: Lattice, cycle: Sequence[int]) -> Iterable[Position]:
        return map(grid.position.__getitem__, cycle)

    def blocking_clause(self, board: Board[Any], answer: Answer) -> Clause:
        """No such loop contains another, so a rival lacks a line or is shaded otherwise."""
        lines = sorted(map(board.grid.lines.__getitem__, answer.lines))
        return [-literal for literal in lines + _own_shading(board, answer)]

    def passages(self, drawing: Drawing) -> Mapping[Any, Sequence[Passage]]:
        return drawing.neighbours


class CrossingLoop(Line):
    """One closed loop that may cross itself. Where it does, it goes straight on both times."""

    lattice = CrossingGrid
    most_exits = 4
    _shape = "It never branches. It may cross itself, and then goes straight on both times."

    def rules(self, grid: Lattice) -> Iterable[Rule]:
        """A bridge is only for crossing, so that each drawing is just one cycle."""
        assert isinstance(grid, CrossingGrid)
        clauses: list[Clause] = []
        for position, bridge in grid.bridges.items():
            _, _, left, right = grid.exits[position]
            clauses += (-bridge, left), (-bridge, right)
        return [Rule(LOOP_RULE, None, clauses)]

    def route(self, grid: Lattice, cycle: Sequence[int]) -> Iterable[Position]:
        for before, node in zip([cycle[-1], *cycle], cycle):
            if node in grid.position:
                yield grid.position[node]
            elif before not in grid.position:  # two upright lines, so a bridge
                yield from set(grid.segments[before]) & set(grid.segments[node])

    def passages(self, drawing: Drawing) -> Mapping[Any, Sequence[Passage]]:
        def passage(at: Position, towards: Position) -> Passage:
            is_bridge = len(drawing.neighbours[at]) == 4 and at[1] == towards[1]
            return *at, is_bridge

        passages: dict[Passage, list[Passage]] = {}
        for at, others in drawing.neighbours.items():
            for other in others:
                passages.setdefault(passage(at, other), []).append(passage(other, at))
        return passages


def _walks_within(loop: Sequence[Position], rows: int, columns: int) -> bool:
    """Whether it is a closed walk of single steps on the board."""
    for (row, column), (r, c) in zip(loop, [*loop[1:], *loop[:1]]):
        if abs(r - row) + abs(c - column) != 1 or not (0 <= row < rows and 0 <= column < columns):
            return False
    return True


def _own_shading(board: Board[Any], answer: Answer) -> list[int]:
    """The answer's shading, as far as its lines do not already fix it."""
    first, shaded = board.grid.edges.stop, answer.shaded
    return [lit if at in shaded else -lit for at, lit in board.shading.items() if abs(lit) >= first]


def _new_lattice(kind: type[Lattice], rows: int, columns: int) -> Lattice:
    return kind(rows, columns)


# Boards of one size share a lattice. A large one takes megabytes, so fewer of those are kept.
_small_lattice, _large_lattice = lru_cache(128)(_new_lattice), lru_cache(4)(_new_lattice)

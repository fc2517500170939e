"""A puzzle as variables: the words in which a genre states its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat
from operator import neg
from typing import Generic, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Direction, Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.graph import grid_of
from loopsat.modelling.rules import FALSE, Clause, Rule

INSIDE_RULE = "inside and outside"
SHAPE_RULE = "shape of the loop"
OCCUPIED_RULE = "loop, clue or neither"


class Statement(NamedTuple):
    """What a variable says of a place: "r1c1 is ..." ends in one of these two ways."""

    place: Position
    if_true: str
    if_false: str


class Board(Generic[Clue]):
    """Hands out literals for one puzzle. Anything off the board is FALSE, so no border is special.

    Positions are those of the loop: cells, or grid points where it runs along grid lines.
    """

    def __init__(self, puzzle: Puzzle[Clue], on_grid_lines: bool) -> None:
        self.puzzle = puzzle
        self.grid = grid = grid_of(puzzle.height + on_grid_lines, puzzle.width + on_grid_lines)
        self.variable_count = grid.edges.stop - 1
        self.shading: Mapping[Position, int] = {}
        self.definitions: list[Rule] = []
        self.inside_variables: dict[int, int] = {}
        self.statements: dict[Statement, int] = {}
        self.occupied: dict[Position, int] = {}
        self._vacant: dict[Position, int] = {}
        self._edges = {UP: grid.up, DOWN: grid.down, LEFT: grid.left, RIGHT: grid.right}

    def new_variable(self) -> int:
        self.variable_count += 1
        return self.variable_count

    def statement(
        self,
        place: Position,
        if_true: str,
        if_false: str,
        define: Callable[[int], list[Clause]] | None = None,
    ) -> int:
        """A variable that explanations can speak of. The same words give the same variable.

        `define` is given a new one, and returns the clauses by which the lines decide it.
        """
        key = Statement(place, if_true, if_false)
        if key not in self.statements:
            self.statements[key] = self.new_variable()
            if define:
                self.definitions.append(Rule(SHAPE_RULE, place, define(self.statements[key])))
        return self.statements[key]

    def positions(self) -> Iterable[Position]:
        return self.grid.node_at

    def visits(self, position: Position) -> int:
        """The loop passes this position."""
        return self.grid.node_at.get(position, FALSE)

    def line(self, position: Position, direction: Direction, distance: int = 0) -> int:
        """A line leaves in this direction, from the position `distance` steps that way."""
        if distance:
            position = position[0] + direction[0] * distance, position[1] + direction[1] * distance
        return self._edges[direction][self.grid.node_at.get(position, 0)]

    def lines_through(self, position: Position) -> Iterator[tuple[int, int, int, int]]:
        """Along the row, and then the column: the two lines before a position and the two after."""
        grid, node = self.grid, self.grid.node_at[position]
        for back, on, step in (grid.left, grid.right, 1), (grid.up, grid.down, grid.columns):
            before, after = back[node], on[node]
            far_before = FALSE if before == FALSE else back[node - step]
            yield far_before, before, after, FALSE if after == FALSE else on[node + step]

    def between(self, a: Position, b: Position) -> int:
        """A line joins two neighbouring positions."""
        return self.grid.edge_between(a, b)

    def border(self, positions: Iterable[Position]) -> list[int]:
        """The lines that lead out of some positions."""
        lines: set[int] = set()
        for position in positions:
            lines.symmetric_difference_update(self.grid.incident[self.grid.node_at[position]])
        return sorted(lines - {FALSE})

    def sides(self, corner: Position) -> Sequence[int]:
        """The four lines round the square below and right of a position."""
        return self.grid.squares[self.grid.node_at[corner]]

    def shaded(self, cell: Position) -> int:
        return self.shading.get(cell, FALSE)

    def vacant(self) -> Mapping[Position, int]:
        """For each cell but the fixed clue cells: it is neither on the loop nor a clue cell."""
        if self._vacant:
            return self._vacant
        missed = dict(zip(self.grid.node_at, map(neg, self.grid.nodes)))
        for cell in self.puzzle.clues:
            del missed[cell]
        return missed

    def apart(self, literals: Mapping[Position, int]) -> list[Clause]:
        """Clauses by which the literals of two neighbouring positions never both hold."""
        rows, columns = self.grid.rows, self.grid.columns
        here = list(map(neg, map(literals.get, self.grid.node_at, repeat(0))))
        right, below = [*here[1:], 0], here[columns:] + [0] * columns
        right[columns - 1 :: columns] = [0] * rows
        return list(filter(all, chain.from_iterable(zip(zip(here, right), zip(here, below)))))

    def let_clues_move(self) -> None:
        """Make it a variable, in `occupied`, whether a clue occupies each cell."""
        clauses: list[Clause] = []
        for cell, visited in self.grid.node_at.items():
            occupied = self.occupied[cell] = self.new_variable()
            vacant = self._vacant[cell] = self.new_variable()
            clauses += (-visited, -occupied), (-visited, -vacant), (-occupied, -vacant)
            clauses.append((visited, occupied, vacant))
        self.definitions.append(Rule(OCCUPIED_RULE, None, clauses))

    def encloses(self, position: Position) -> int:
        """The square below and right of a position is inside the loop.

        For a position off the loop, that is whether the position itself is inside.
        """
        self.define_inside()
        return self.inside_variables.get(self.visits(position), FALSE)

    def define_inside(self) -> None:
        """A line runs exactly where the squares on its two sides differ."""
        grid = self.grid
        if self.inside_variables or not grid.squares:
            return
        inside = self.inside_variables = {node: self.new_variable() for node in grid.squares}
        clauses: list[Clause] = []
        for node in grid.nodes:
            here = inside.get(node, FALSE)
            for edge, other in (grid.right[node], node - grid.columns), (grid.down[node], node - 1):
                if edge != FALSE:
                    there = inside.get(other, FALSE)
                    clauses += (-edge, here, there), (-edge, -here, -there)
                    clauses += (edge, -here, there), (edge, here, -there)
        self.definitions.append(Rule(INSIDE_RULE, None, clauses))

    def answer(self, loop: Sequence[int], values: Sequence[int]) -> Answer:
        """Read the answer off an assignment, given its one loop."""
        shaded = [cell for cell, lit in self.shading.items() if values[abs(lit) - 1] == lit]
        return Answer(tuple(map(self.grid.position.__getitem__, loop)), frozenset(shaded))

    def edges_of(self, answer: Answer) -> list[int]:
        nodes = list(map(self.grid.node_at.__getitem__, answer.loop))
        right, down = self.grid.right, self.grid.down
        return [
            (right if -2 < a - b < 2 else down)[a if a < b else b]
            for a, b in zip(nodes, nodes[1:] + nodes[:1])
        ]

    def literals_of(self, answer: Answer) -> list[int]:
        """The value that an answer gives to every node, edge and shading variable."""
        on = {*self.edges_of(answer), *map(self.visits, answer.loop)}
        graph = range(self.grid.nodes.start, self.grid.edges.stop)
        return [v if v in on else -v for v in graph] + self._free_shading(answer)

    def other_than(self, answer: Answer) -> Clause:
        """The blocking clause. No single loop contains another, so one of its lines must go."""
        return list(map(neg, self.edges_of(answer) + self._free_shading(answer)))

    def _free_shading(self, answer: Answer) -> list[int]:
        """The answer's shading, as far as the loop does not already fix it."""
        last = self.grid.edges.stop - 1
        return [
            literal if cell in answer.shaded else -literal
            for cell, literal in self.shading.items()
            if abs(literal) > last
        ]

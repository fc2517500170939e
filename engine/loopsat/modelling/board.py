"""A puzzle as variables: the literals in which a part states its constraints."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, Generic

from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Direction, Position, step
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.graph import Grid, Lattice
from loopsat.modelling.rules import FALSE, Clause, Rule, Variables
from loopsat.modelling.tally import Arc, Tally, TallyClauses

INSIDE_RULE = "inside and outside"
SHAPE_RULE = "shape of the loop"
OCCUPIED_RULE = "loop, clue or neither"
CARRIED_RULE = "along the line"
"""The rule that defines what is passed from position to position: a direction, tally or length."""

MAX_LITERALS = 20_000_000  # which take nearly a gigabyte

_TALLY_LITERALS = 20  # for each position, roughly
_EXIT = {UP: 0, DOWN: 1, LEFT: 2, RIGHT: 3}


Statement = tuple[Position, str, str]
"""A place, and the words that follow "r1c1 is" when a variable is true and when it is false."""


class Passive(Rule):
    """A rule that only defines passages, arcs, names or a tally, and so forbids no line."""

    __slots__ = ()


class TooManyLiteralsError(InputError):
    """The clues' constraints would exhaust memory."""


class Board(Generic[Clue]):
    """Hands out literals for one `puzzle`, from which a part builds its `Rule`s by hand.

    A literal is an int, and its negative is its negation. TRUE and FALSE are constants. Anything
    off the board is FALSE, so the border needs no special case. Each method below says when its
    literal is true. Positions are cells, or grid points if the line runs along grid lines.

    Uniqueness is judged on lines and shading alone, so extra variables may be left loose. Prefer
    rules over lines and cells, and then a `statement`: an explanation cannot speak of a plain
    `new_variable`.
    """

    def __init__(
        self,
        puzzle: Puzzle[Clue],
        grid: Lattice,
        positions: Sequence[Position],
        blocked: Callable[[], Collection[Position]],
        budget: Budget | None = None,
        most_literals: int = MAX_LITERALS,
    ) -> None:
        self.puzzle, self.grid, self._positions, self._blocked = puzzle, grid, positions, blocked
        self._budget, self._most_literals = budget or Budget(), most_literals
        self.variables = Variables(grid.stop - 1)
        self.shading: Mapping[Position, int] = {}
        self.inside: dict[Position, int] = {}
        self.statements: dict[Statement, int] = {}
        self.occupied: dict[Position, int] = {}
        self._vacant: dict[Position, int] = {}
        self.start: Position | None = None
        self.arcs: dict[Arc, int] = {}
        self.belonging: dict[Position, Mapping[Position, tuple[int, int]]] = {}
        """By pin and position, two literals: the pin's strand passes along the row; the column."""
        self.tallies: dict[tuple[str, str], Tally] = {}
        self.carried: list[int] = []
        """The arcs, the tallies and the other variables that are passed on along the line."""
        self.gates: dict[object, int] = {}
        """The vocabulary's nameless variables, by what defines them."""
        self.suppositions: list[int] = []
        """Statements that a what-if may assume, as it does lines. Each answer must decide them."""
        self.vocabulary: Any = None
        self.views: dict[object, Board[Clue]] = {}

    def of(self, puzzle: Puzzle[Clue]) -> "Board[Clue]":
        """A board with the same variables and another puzzle, for a part that sees fewer clues."""
        view = copy(self)
        view.puzzle = puzzle
        return view

    def new_variable(self) -> int:
        """A fresh variable, which means only what your constraints make it mean."""
        return self.variables.new()

    def expect(self, literals: int) -> None:
        """Before long work: stop if time is up, or if so many more literals would not fit."""
        self._budget.check()
        self.variables.literal_count += literals
        if self.variables.literal_count > self._most_literals:
            raise TooManyLiteralsError(f"over {self._most_literals:,} literals, which is the limit")

    def statement(
        self,
        place: Position,
        if_true: str,
        if_false: str,
        define: Callable[[int], list[Clause]] | None = None,
        carried: bool = False,
    ) -> int:
        """A variable that explanations can speak of, as "r1c1 is" and then one of your phrases.

        The same place and phrases give the same variable. Either your own constraints decide it, or
        `define(variable)` returns clauses that do. Add `carried=True` if those clauses use the
        statements about neighbouring positions.
        """
        if not (variable := self.statements.get((place, if_true, if_false))):
            variable = self.statements[place, if_true, if_false] = self.new_variable()
            self.carried += [variable] * carried
            if define:
                name = CARRIED_RULE if carried else SHAPE_RULE
                self.variables.definitions.append(Rule(name, place, define(variable)))
        return variable

    def positions(self) -> Iterable[Position]:
        """The positions that the line can visit, row by row."""
        return self._positions

    def visits(self, position: Position) -> int:
        """The loop passes this position."""
        return self.grid.node_at.get(position, FALSE)

    def line(self, position: Position, direction: Direction, distance: int = 0) -> int:
        """A line leaves in this direction, from the position `distance` steps that way."""
        (row, column), (down, right) = position, direction
        exits = self.grid.exits.get((row + down * distance, column + right * distance))
        return exits[_EXIT[direction]] if exits else FALSE

    def lines_through(self, position: Position) -> Iterator[tuple[int, int, int, int]]:
        """Along the row, and then the column: the two lines before a position and the two after."""
        if position in self.grid.straights:
            return iter(self.grid.straights[position])
        line, ways = partial(self.line, position), ((LEFT, RIGHT), (UP, DOWN))
        return ((line(back, 1), line(back), line(on), line(on, 1)) for back, on in ways)

    def between(self, a: Position, b: Position) -> int:
        """A line joins two neighbouring positions."""
        return self.grid.line(a, b)

    def heads(self, start: Position, end: Position) -> int:
        """The line goes from `start` to its neighbour `end`. For a line that has a direction."""
        return self.arcs.get((start, end), FALSE)

    def has_taken(
        self,
        position: Position,
        number: int,
        arcs: Collection[Arc],
        words: Callable[[int], tuple[str, str]],
        within: Collection[Position],
    ) -> int:
        """From its start up to a position, the line has taken at least `number` of the `arcs`.

        The line must have a start. An arc is a pair of neighbours (from, to). `within` has all the
        positions that the line can visit. `words(n)` returns two phrases for explanations, such as
        ("past gate 2", "not past gate 2"), and calls with the same words share one tally. At a
        crossing, the literal is about the line along the row.
        """
        if (tally := self.tallies.get(key := words(1))) is None:
            tally = self.tallies[key] = Tally(self.grid, self.arcs, self.start, arcs, within)
        if number >= len(tally.levels):
            self.expect(_TALLY_LITERALS * len(within) * (number + 1 - len(tally.levels)))
        while (level := len(tally.levels)) <= number:
            self._budget.check()
            if_true, if_false = words(level)
            tally.levels.append(
                {at: self.statement(at, if_true, if_false, carried=True) for at in within}
            )
            if tally.uprights is not tally.levels:
                upright = (f"{if_true} along its column", f"{if_false} along its column")
                tally.uprights.append(
                    {at: self.statement(at, *upright, carried=True) for at in within}
                )
            self.variables.definitions += [
                Passive(CARRIED_RULE, at, TallyClauses(tally, level, at)) for at in within
            ]
        return tally.levels[number].get(position, FALSE)

    def border(self, positions: Iterable[Position]) -> list[int]:
        """The lines that lead out of some positions."""
        lines: set[int] = set()
        for exits in map(self.grid.exits.__getitem__, positions):
            lines.symmetric_difference_update(exits)
        return sorted(lines - {FALSE})

    def sides(self, corner: Position) -> Sequence[int]:
        """The four lines round the square below and right of a position."""
        return self.grid.squares[corner]

    def faces(self, line: int) -> tuple[int, int]:
        """Numbers for the two squares beside a line of a plain loop. All the outside is one."""
        assert isinstance(self.grid, Grid)
        return self.grid.faces[line]

    def shaded(self, cell: Position) -> int:
        """The cell is shaded."""
        return self.shading.get(cell, FALSE)

    def vacant(self) -> Mapping[Position, int]:
        """By cell, a literal: the cell is neither on the loop nor a clue cell.

        There is no entry for a place off the board, or for a cell that a fixed clue blocks.
        """
        blocked, node_at = self._blocked(), self.grid.node_at
        return self._vacant or {at: -node_at[at] for at in self._positions if at not in blocked}

    def apart(self, literals: Mapping[Position, int]) -> list[Clause]:
        """Clauses by which the literals of two neighbouring positions never both hold."""
        node_at = self.grid.node_at
        denied = {node_at[at]: -literal for at, literal in literals.items() if at in node_at}
        return [
            (denied[a], denied[b]) for a, b in self.grid.neighbours if a in denied and b in denied
        ]

    def let_clues_move(self) -> None:
        """Give each cell a variable, in `occupied`, which says that a clue occupies it."""
        clauses: list[Clause] = []
        for cell in self._positions:
            visited = self.visits(cell)
            occupied = self.occupied[cell] = self.new_variable()
            vacant = self._vacant[cell] = self.new_variable()
            clauses += (-visited, -occupied), (-visited, -vacant), (-occupied, -vacant)
            clauses.append((visited, occupied, vacant))
        self.variables.definitions.append(Rule(OCCUPIED_RULE, None, clauses))

    def encloses(self, position: Position) -> int:
        """The square below and right of a position is inside the loop. A path has no inside.

        For a position off the loop, that is whether the position itself is inside.
        """
        self.define_inside()
        return self.inside.get(position, FALSE)

    def define_inside(self) -> None:
        """A line runs exactly where the squares on its two sides differ."""
        if self.inside or not self.grid.squares:
            return
        self.inside |= {corner: self.new_variable() for corner in self.grid.squares}
        clauses: list[Clause] = []
        for corner in self.grid.node_at:
            here = self.inside.get(corner, FALSE)
            for along, across in (RIGHT, UP), (DOWN, LEFT):
                if (line := self.line(corner, along)) != FALSE:
                    there = self.inside.get(step(corner, across), FALSE)
                    clauses += (-line, here, there), (-line, -here, -there)
                    clauses += (line, -here, there), (line, here, -there)
        self.variables.definitions.append(Rule(INSIDE_RULE, None, clauses))

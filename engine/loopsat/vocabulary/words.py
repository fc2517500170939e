"""What a rule can ask of a board. Whatever lies off the board is not drawn, visited or shaded."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from operator import attrgetter
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Direction,
    Position,
    Segment,
    cell_sides,
    segment,
    step,
)
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import Region
from loopsat.modelling.board import CARRIED_RULE, SHAPE_RULE, Board
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named
from loopsat.modelling.rules import FALSE, Clause
from loopsat.modelling.strands import Pins, pins_of
from loopsat.modelling.terrain import line_positions
from loopsat.vocabulary.encoder import Encoder
from loopsat.vocabulary.expressions import (
    Atom,
    Quantity,
    Sum,
    Truth,
    Truths,
    Word,
    as_position,
    as_truth,
)
from loopsat.vocabulary.quantities import Ahead, Groups, RunLength

Test = Callable[[Position], Truth | bool]

_LINE = Word(lambda board, exit: board.line(*exit), lambda drawing, exit: drawing.has_line(*exit))
_DRAWN = Word.listed(attrgetter("grid.lines"), attrgetter("lines"))
_SHADED = Word.listed(attrgetter("shading"), attrgetter("shaded"))
_ENCLOSES = Word(Board.encloses, Drawing.encloses)


def turns_exactly_if(board: Board[Any], position: Position, literal: int) -> list[Clause]:
    """Clauses by which a closed line turns at a position exactly if a literal holds.

    Where it turns, it uses just one of each two opposite sides.
    """
    clauses: list[Clause] = []
    for backward, forward in (LEFT, RIGHT), (UP, DOWN):
        back, ahead = board.line(position, backward), board.line(position, forward)
        clauses += (-literal, back, ahead), (-literal, -back, -ahead)
        clauses += (literal, -back, ahead), (literal, back, -ahead)
    return clauses


def _exits(position: Position) -> Truths:
    return Truths(_LINE, [(position, way) for way in (UP, DOWN, LEFT, RIGHT)])


def _shape_literal(board: Board[Any], position: Position, name: str, truth: Truth) -> int:
    if position not in board.grid.node_at:
        return FALSE
    is_new = (position, name, f"not {name}") not in board.statements
    variable = board.statement(position, name, f"not {name}")
    if is_new:
        truth.define(variable, Encoder(board, SHAPE_RULE, position))
    return variable


def _turn_literal(board: Board[Any], position: Position) -> int:
    if board.grid.closure or position not in board.grid.node_at:  # the end of a path is no turn
        up, down, left, right = _exits(position)
        return _shape_literal(board, position, "a turn", (up ^ down) & (left ^ right))
    return board.statement(
        position, "a turn", "not a turn", lambda turn: turns_exactly_if(board, position, turn)
    )


def _straight_literal(board: Board[Any], position: Position) -> int:
    up, down, left, right = _exits(position)
    return _shape_literal(board, position, "passed straight", (up & down) ^ (left & right))


@lru_cache(maxsize=16)
def _offsets(down: int, right: int) -> list[Position]:
    """A leap, turned and mirrored in every way, in reading order."""
    signed = product((-down, down), (-right, right))
    return sorted({each for a, b in signed for each in ((a, b), (b, a))})


class Vocabulary:
    """The `board` that a rule is given: its places, its truths and its quantities.

    A place is (row, column), from 0. `positions` are where the line can go: cells, or their
    corners. `visits`, `turns` and `straight` each take a position, and a crossing is neither a turn
    nor straight. Off the board, nothing is drawn, visited or shaded.
    """

    directions = UP, DOWN, LEFT, RIGHT

    visits = Word(Board.visits, lambda drawing, position: position in drawing.neighbours)
    turns = Word(_turn_literal, Drawing.turns)
    straight = Word(_straight_literal, Drawing.goes_straight)

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self._puzzle = puzzle
        self.width, self.height, self.flags = puzzle.width, puzzle.height, puzzle.flags
        self.clues = puzzle.clues
        """Only for a part whose clues do not stand alone."""

    @cached_property
    def genre(self) -> Genre[Any]:
        return genre_named(self._puzzle.genre)

    # Places. None of these gives one that is off the board.

    @cached_property
    def cells(self) -> Sequence[Position]:
        return self._puzzle.cells()

    @cached_property
    def positions(self) -> Sequence[Position]:
        return line_positions(self._puzzle, self.genre.line.on_grid_lines)

    @property
    def rows(self) -> list[Sequence[Position]]:
        return [self._puzzle.ray((row, -1), RIGHT) for row in range(self.height)]

    @property
    def columns(self) -> list[Sequence[Position]]:
        return [self._puzzle.ray((-1, column), DOWN) for column in range(self.width)]

    def ray(self, cell: Position, direction: Direction) -> Sequence[Position]:
        return self._puzzle.ray(cell, direction)

    def leaps(self, cell: Position, down: int, right: int) -> list[Position]:
        """The cells that lie so far away, in any direction: (1, 2) is a knight's move."""
        reached = ((cell[0] + r, cell[1] + c) for r, c in _offsets(down, right))
        return [*filter(self._puzzle.__contains__, reached)]

    def neighbours(self, cell: Position) -> list[Position]:
        return [*filter(self._puzzle.__contains__, (step(cell, way) for way in self.directions))]

    def around(self, cell: Position) -> list[Position]:
        return self.neighbours(cell) + self.leaps(cell, 1, 1)

    def pairs(self, places: Iterable[Position], down: int, right: int) -> Iterator[Segment]:
        """Each two of some places that are such a leap apart, once."""
        among = dict.fromkeys(places)
        for here in among:
            reached = ((here[0] + r, here[1] + c) for r, c in _offsets(down, right))
            yield from ((here, there) for there in reached if there > here and there in among)

    def blocks(self, height: int, width: int) -> Iterator[list[Position]]:
        """The cells of each rectangle of that size, row by row."""
        for top, left in self.cells:
            block = [*product(range(top, top + height), range(left, left + width))]
            if all(cell in self._puzzle for cell in block):
                yield block

    def corners(self, cell: Position) -> list[Position]:
        self._must_run_along_sides("corners")
        return [*product((cell[0], cell[0] + 1), (cell[1], cell[1] + 1))]

    @property
    def regions(self) -> Sequence[Region]:
        if not self._puzzle.regions:
            raise InputError(f"{self.genre.base.title} has no regions")
        return self._puzzle.regions

    def region(self, cell: Position) -> Region:
        return self.regions[self._puzzle.regions.number[cell]]

    @property
    def walls(self) -> Sequence[Segment]:
        return self._puzzle.walls

    @property
    def ends(self) -> Sequence[Position]:
        """The line's start and its goal, if it has them."""
        return self.genre.line.ends(self._puzzle)

    @cached_property
    def pins(self) -> Pins:
        """With several lines: the cells that a line must pass, each with that line's name."""
        return pins_of(self.genre.line, self._puzzle)

    @property
    def inner_walls(self) -> Collection[Segment]:
        return self._puzzle.inner_walls

    # Truths.

    @cached_property
    def shaded(self) -> Word:
        if not self.genre.notation.shading:
            raise InputError(f"{self.genre.base.title} has no shaded cells")
        return _SHADED

    def line(self, position: Position, direction: Direction, distance: int = 0) -> Truth:
        """A line leaves that way, from the position that is `distance` steps along."""
        way = Direction(direction)
        return Atom(_LINE, (step(as_position(position), way, distance), way))

    def lines(self, positions: Iterable[Position], direction: Direction) -> Truths:
        """For each position, a line leaves it that way."""
        return Truths(_LINE, [(position, direction) for position in positions])

    def between(self, one: Position, other: Position) -> Truth:
        return Atom(_DRAWN, segment(as_position(one), as_position(other)))

    def border(self, cells: Iterable[Position]) -> Truths:
        """The lines that leave or enter some cells. One through an inner wall does both."""
        if self.genre.line.on_grid_lines:
            raise InputError("border is for a line through the centres of cells")
        area = {*cells}
        beside = ((a, step(a, way)) for a in area for way in self.directions)
        gaps = [segment(a, b) for a, b in beside if b not in area]
        gaps += [wall for wall in self.inner_walls if area.issuperset(wall)] * 2
        return Truths(_DRAWN, sorted(gaps))

    def sides(self, cell: Position) -> Truths:
        """The lines round a cell, or round the large cell that it is part of."""
        self._must_run_along_sides("sides")
        if not (large := self._puzzle.large_cells) or cell not in large.number:
            return Truths(_DRAWN, cell_sides(cell))
        sides = [side for member in large.at(cell) for side in cell_sides(member)]
        return Truths(_DRAWN, [side for side in sides if sides.count(side) == 1])

    def _must_run_along_sides(self, word: str) -> None:
        if not self.genre.line.on_grid_lines:
            raise InputError(f"{word} is for a line along the sides of cells")

    def inside(self, cell: Position) -> Truth:
        """The loop encloses the cell, and does not pass through it."""
        return self.encloses(cell) & self._is_missed(cell)

    def outside(self, cell: Position) -> Truth:
        return ~self.encloses(cell) & self._is_missed(cell)

    def _is_missed(self, cell: Position) -> Truth | bool:
        return self.genre.line.on_grid_lines or ~self.visits(cell)

    def encloses(self, position: Position) -> Truth:
        """The square below and right of a position is inside the loop."""
        if not self.genre.line.has_inside:
            raise InputError("only a closed loop that never crosses itself has an inside")
        return _ENCLOSES(position)

    def belongs(self, position: Position, pin: Position) -> Truth:
        """With several lines: the line through the position has the name of the given pin."""
        if not self.pins.get(pin):
            raise InputError(f"expected the cell of a clue that names a line, not {quoted(pin)}")
        return Atom(self._belongs, (as_position(position), pin))

    @cached_property
    def _belongs(self) -> Word:
        pins, line = self.pins, self.genre.line

        @lru_cache(maxsize=1)
        def reach(drawing: Drawing) -> set[tuple[Position, str | None]]:
            pieces = line.pieces(self._puzzle, drawing)
            return {(at, pins[pin]) for each in pieces for pin in each & pins.keys() for at in each}

        def literal(board: Board[Any], place: tuple[Position, Position]) -> int:
            axes = board.belonging[place[1]].get(place[0], ())
            return Encoder(board, CARRIED_RULE, place[0]).any_of(axes)

        return Word(literal, lambda drawing, place: (place[0], pins[place[1]]) in reach(drawing))

    # Quantities.

    def run(self, position: Position, direction: Direction) -> Quantity:
        """The steps that the line goes straight on that way, which may be none."""
        (row, column), way = as_position(position), Direction(direction)
        rows, columns = self.genre.line.extent(self._puzzle)
        room = {UP: row, DOWN: rows - 1 - row, LEFT: column, RIGHT: columns - 1 - column}[way]
        return RunLength(position, way, room if 0 <= row < rows and 0 <= column < columns else 0)

    def arms(self, position: Position) -> Quantity:
        """The total of the runs that leave a position."""
        return Sum(self.run(position, way) for way in self.directions)

    def groups(self, test: Test) -> Quantity:
        """The groups, joined by their sides, of the cells that pass a test."""
        return Groups({cell: as_truth(test(cell)) for cell in self.cells})

    def ahead(self, test: Test, until: Test | Collection[Position]) -> Ahead:
        """A function of a stop and a direction, which counts along the line from there.

        It counts the positions that pass the test, up to the next stop and including it.
        """
        stops = until if callable(until) else until.__contains__
        counted, ends = ({at: as_truth(f(at)) for at in self.positions} for f in (test, stops))
        return Ahead(counted, ends, self.genre.line.crosses)


def vocabulary_of(board: Board[Any]) -> Vocabulary:
    words: Vocabulary = board.vocabulary or Vocabulary(board.puzzle)
    board.vocabulary = words
    return words

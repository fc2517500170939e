"""The shape of line that a genre's solver draws.

A search sees only cycles in a graph. Each kind of line says which graph that is, how a cycle is
read as a drawing, and how an answer is blocked. It also checks a drawing's shape, with no solver.

A direction is no part of an answer: two ways round one line are the same drawing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache
from typing import Any, ClassVar

from loopsat.core.answer import Answer, Drawing, Sketch, Tour, Trail, as_sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, Segment, segment
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.graph import (
    CrossingGrid,
    Grid,
    Lattice,
    PathGrid,
    Tethering,
    nearest_on_board,
)
from loopsat.modelling.line_rules import direction_rules, shape_rules
from loopsat.modelling.rules import LOOP_RULE, Clause, Rule, Violation

Passage = tuple[int, ...]
"""One way through a position. It begins with the position's row and column."""


@dataclass(frozen=True)
class Line:
    """The shape of an answer. It joins the centres of cells, or if `on_grid_lines`, their corners.

    `on_points` changes only the look: the grid is drawn through the cells' centres. `ends(puzzle)`
    returns a list of the start and, for a path, the goal.
    """

    on_grid_lines: bool = False
    _: KW_ONLY
    on_points: bool = False
    ends: Callable[[Puzzle[Any]], Sequence[Position]] = lambda _: ()

    lattice: ClassVar[type[Lattice]] = Grid
    crosses: ClassVar[bool] = False
    is_directed: ClassVar[bool] = False
    is_open: ClassVar[bool] = False
    has_several: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if self.is_open and self.on_grid_lines:
            raise InputError("a path cannot be `on_grid_lines`; use `on_points`")

    @property
    def noun(self) -> str:
        return "path" if self.is_open else "loop"

    @property
    def kind(self) -> str:
        return "path" if self.is_open else "closed loop"

    @property
    def sentence(self) -> str:
        """The first rule on the rule sheet."""
        follows_grid = self.on_grid_lines or self.on_points
        where = "along the grid lines" if follows_grid else "through the centres of cells"
        if self.crosses:
            shape = "It never branches. It may cross itself, and then goes straight on both times."
        else:
            shape = "It never branches or crosses itself."
        return f"Draw one {self.kind} {where}. {shape}"

    @property
    def has_inside(self) -> bool:
        return not (self.crosses or self.is_open or self.has_several)

    @property
    def may_grow(self) -> bool:
        """Whether a drawing with no loose end can still be part of an answer."""
        return self.crosses or (self.has_several and not self.is_open)

    @property
    def most_exits(self) -> int:
        """A position with this many lines can take no more."""
        return 4 if self.crosses else 2

    def extent(self, puzzle: Puzzle[Any]) -> tuple[int, int]:
        """The rows and columns of positions."""
        return puzzle.height + self.on_grid_lines, puzzle.width + self.on_grid_lines

    def open_ends(self, puzzle: Puzzle[Any]) -> tuple[Position, ...]:
        return tuple(self.ends(puzzle)) if self.is_open else ()

    def stubs(self, puzzle: Puzzle[Any]) -> frozenset[Segment]:
        """The lines to any ends that are off the board. They are given, so no drawing has them."""
        ends = (end for end in self.open_ends(puzzle) if end not in puzzle)
        return frozenset(segment(end, nearest_on_board(end, *self.extent(puzzle))) for end in ends)

    def with_stubs(self, puzzle: Puzzle[Any], drawing: Drawing) -> Drawing:
        stubs = self.stubs(puzzle) if self.is_open else None
        return replace(as_sketch(drawing), lines=drawing.lines | stubs) if stubs else drawing

    def without_stubs(self, puzzle: Puzzle[Any], sketch: Sketch) -> Sketch:
        return replace(sketch, lines=sketch.lines - self.stubs(puzzle))

    # The line as constraints.

    def grid(self, puzzle: Puzzle[Any]) -> Lattice:
        ends = self.open_ends(puzzle)
        if self.is_open and [end in puzzle for end in set(ends)] != [not self.crosses] * 2:
            where = "just off the board" if self.crosses else "on the board"
            raise InputError(f"this kind of path needs two different `ends`, {where}")
        if not puzzle.holes.isdisjoint(ends):
            raise InputError("a path cannot begin or end in a hole")
        return self._shared_lattice(puzzle, None)

    def _shared_lattice(self, puzzle: Puzzle[Any], tethering: Tethering | None) -> Lattice:
        rows, columns = self.extent(puzzle)
        shared = _small_lattice if rows * columns <= 1000 else _large_lattice
        return shared(self.lattice, rows, columns, self.open_ends(puzzle), tethering)

    def rules(self, board: Board[Any]) -> Iterator[Rule]:
        """What a cycle of the graph must obey in order to be this kind of line."""
        yield from shape_rules(board.grid)
        if self.is_directed:
            yield from direction_rules(board, self.ends(board.puzzle))

    def drawing(self, board: Board[Any], cycle: Sequence[int], values: Sequence[int]) -> Drawing:
        """What an assignment draws, given its one cycle."""
        lines = (ends for ends, line in board.grid.lines.items() if values[line - 1] > 0)
        return Sketch(frozenset(lines), _shaded(board, values))

    def literals(self, board: Board[Any], answer: Answer) -> list[int]:
        """The value of every answer variable: the positions, the lines and the shading."""
        grid = board.grid
        true = {*map(grid.node_at.get, answer.loop), *map(grid.lines.get, answer.lines)}
        variables = (*grid.visits, *grid.level, *grid.upright)
        return [v if v in true else -v for v in variables] + _own_shading(board, answer)

    def blocking_clause(self, board: Board[Any], answer: Answer) -> Clause:
        """A clause that every answer but this one satisfies."""
        return [-literal for literal in self.literals(board, answer)]

    # The line as a drawing. This shares no logic with the constraints.

    def passages(self, puzzle: Puzzle[Any], drawing: Drawing) -> Mapping[Any, Sequence[Passage]]:
        """For each passage, those that its lines lead to. A crossing is two passages."""
        neighbours = self.with_stubs(puzzle, drawing).neighbours
        if not self.crosses:
            return neighbours

        def passage(at: Position, towards: Position) -> Passage:
            return (*at, 1) if len(neighbours[at]) == 4 and at[1] == towards[1] else at

        passages: dict[Passage, list[Passage]] = {}
        for at, others in neighbours.items():
            for other in others:
                passages.setdefault(passage(at, other), []).append(passage(other, at))
        return passages

    def misplaced(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        """Marks that cannot be made on this board at all."""
        rows, columns = self.extent(puzzle)
        in_order = type(drawing) is Answer and _walks_within(drawing.loop, rows, columns)
        for (row, column), others in () if in_order else drawing.neighbours.items():
            if not (0 <= row < rows and 0 <= column < columns):
                yield Violation(LOOP_RULE, (row, column), "the line leaves the board")
            for r, c in others:
                if abs(r - row) + abs(c - column) != 1:
                    yield Violation(LOOP_RULE, (row, column), "the line jumps")
        for cell in drawing.shaded:
            if cell not in puzzle:
                yield Violation(LOOP_RULE, cell, "the shading is off the board")

    def violations(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        """What keeps a drawing, taken as finished, from being one such line."""
        ends = self.open_ends(puzzle)
        if (
            type(drawing) is Answer
            and not ends
            and len(drawing.neighbours) == len(drawing.loop) > 2
        ):
            return  # a quick way out: an Answer that repeats no position is one loop
        passages = self.passages(puzzle, drawing)
        if not passages:
            yield Violation(LOOP_RULE, None, f"there is no {self.noun}")
        for end, verb in zip(ends if passages else (), ("start", "end")):
            if len(passages.get(end, ())) != 1:
                yield Violation(LOOP_RULE, end, f"the path must {verb} here")
        yield from loose_ends_and_branches(passages, ends)
        for piece in sorted(pieces_of(passages), key=len)[:-1]:
            yield Violation(
                LOOP_RULE, _place_of_piece(piece, ends), "this line is not joined to the rest"
            )

    def lasting_violations(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        """The faults of an unfinished drawing that no further line can mend."""
        if self.crosses:  # more lines can mend a branch, and turn a closed loop into a longer one
            return
        yield from self._branches(puzzle, drawing)
        passages, ends = self.passages(puzzle, drawing), self.open_ends(puzzle)
        for piece in pieces_of(passages):
            if all(len(passages[at]) == 2 - (at in ends) for at in piece):
                is_path = any(end in piece for end in ends)
                problem = "this path ends too early" if is_path else "this loop closes too early"
                yield Violation(LOOP_RULE, min(piece), problem)

    def _branches(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        ends = self.open_ends(puzzle)
        for at, others in sorted(drawing.neighbours.items()):
            if len(others) > 2:
                yield Violation(LOOP_RULE, at, "the line branches")
            elif len(others) == 2 and at in ends:
                yield Violation(LOOP_RULE, at, "the path runs on past its end")

    def is_finished(self, puzzle: Puzzle[Any], drawing: Drawing) -> bool:
        """Whether something is drawn, and it has no loose end."""
        neighbours, ends = self.with_stubs(puzzle, drawing).neighbours, self.open_ends(puzzle)
        exits = {len(others) for at, others in neighbours.items() if at not in ends}
        is_loose = 1 in exits or (3 in exits and self.crosses)
        return bool(neighbours) and not is_loose and all(end in neighbours for end in ends)

    def pieces(self, puzzle: Puzzle[Any], drawing: Drawing) -> list[set[Position]]:
        """The positions of each connected part of the lines."""
        return [{each[:2] for each in piece} for piece in pieces_of(self.passages(puzzle, drawing))]

    def ways(self, puzzle: Puzzle[Any], drawing: Drawing) -> list[Answer]:
        """A drawing that has no `violations`, as an answer: one for each way to travel it."""
        passages, ends = self.passages(puzzle, drawing), self.ends(puzzle)
        first = ends[0] if ends and ends[0] in passages else min(passages)
        route = route_from(first, len(passages), passages)
        if self.is_open:
            return [Trail(tuple(at for at in route if at in puzzle), drawing.shaded)]
        if self.is_directed:
            return [Tour(tuple(way), drawing.shaded) for way in (route, route[:1] + route[:0:-1])]
        return [Answer(tuple(route), drawing.shaded)]


class Loop(Line):
    """One closed loop, which passes each position at most once, as in Masyu.

    With `on_grid_lines=True` it joins the corners of cells, as in Slitherlink. `on_points=True`
    changes only the look: the grid is drawn through the cells' centres, as in Shingoki.
    """

    def drawing(self, board: Board[Any], cycle: Sequence[int], values: Sequence[int]) -> Drawing:
        return Answer(tuple(map(board.grid.position.__getitem__, cycle)), _shaded(board, values))

    def blocking_clause(self, board: Board[Any], answer: Answer) -> Clause:
        """No such loop contains another, so a rival lacks a line or is shaded otherwise."""
        lines = sorted(map(board.grid.lines.__getitem__, answer.lines))
        return [-literal for literal in lines + _own_shading(board, answer)]


class CrossingLoop(Line):
    """One closed loop that may cross itself, as in Pipelink. At a crossing it goes straight on."""

    lattice: ClassVar[type[Lattice]] = CrossingGrid
    crosses = True


class DirectedLoop(Line):
    """A loop that is travelled one way, as in Nagareru-Loop and Slalom.

    If it has a start, `ends(puzzle)` returns a list of that one position. Rules speak of the
    direction through `Board.heads` and `Board.has_taken`, and check it in `Part.check_order`.
    """

    is_directed = True


class OpenPath(Line):
    """A path from one cell to another, which passes each position at most once, as in Haisu.

    `ends(puzzle)` returns a list of the start and the goal. It has a direction, as a `DirectedLoop`
    has.
    """

    lattice, is_directed, is_open = PathGrid, True, True


class CrossingPath(Line):
    """A path that may cross itself, with both ends just off the board, as in Ice Barn.

    `ends(puzzle)` returns a list of the start and the goal. It has a direction, as a `DirectedLoop`
    has.
    """

    lattice, crosses, is_directed, is_open = CrossingGrid, True, True, True


def loose_ends_and_branches(
    passages: Mapping[Any, Sequence[Passage]], ends: Sequence[Position]
) -> Iterator[Violation]:
    for at in sorted(p for p, ways in passages.items() if len(ways) != 2 and p not in ends):
        problem = "the line ends here" if len(passages[at]) == 1 else "the line branches"
        yield Violation(LOOP_RULE, at[:2], problem)


def pieces_of(passages: Mapping[Any, Sequence[Passage]]) -> list[list[Any]]:
    """The passages of each connected part of the lines."""
    unseen, pieces = dict(passages), []
    while unseen:
        start, others = unseen.popitem()
        piece, frontier = [start], list(others)
        for passage in frontier:
            if passage in unseen:
                piece.append(passage)
                frontier += unseen.pop(passage)
        pieces.append(piece)
    return pieces


def route_from(
    first: Passage, length: int, passages: Mapping[Any, Sequence[Passage]]
) -> list[Position]:
    """The positions of a piece that has so many passages, and no branch."""
    walk = [first, min(passages[first])]
    while len(walk) < length:
        one, other = passages[walk[-1]]
        walk.append(other if one == walk[-2] else one)
    return [(passage[0], passage[1]) for passage in walk]


def _place_of_piece(piece: Sequence[Passage], ends: Sequence[Position]) -> Position:
    """Where to complain of a piece. The end of a path comes last, as it may be off the board."""
    row, column, *_ = min(piece, key=lambda passage: (passage in ends, passage))
    return row, column


def _walks_within(loop: Sequence[Position], rows: int, columns: int) -> bool:
    """Whether some positions are a closed walk of single steps on the board."""
    for (row, column), (r, c) in zip(loop, [*loop[1:], *loop[:1]]):
        if abs(r - row) + abs(c - column) != 1 or not (0 <= row < rows and 0 <= column < columns):
            return False
    return True


def _shaded(board: Board[Any], values: Sequence[int]) -> frozenset[Position]:
    return frozenset([at for at, lit in board.shading.items() if values[abs(lit) - 1] == lit])


def _own_shading(board: Board[Any], answer: Answer) -> list[int]:
    """The literals of an answer's shading, for the cells that have a variable for it."""
    first, shaded = board.grid.stop, answer.shaded
    return [lit if at in shaded else -lit for at, lit in board.shading.items() if abs(lit) >= first]


def _new_lattice(kind: type[Lattice], *arguments: Any) -> Lattice:
    return kind(*arguments)


# Boards of one size share a lattice. A large one takes megabytes, so fewer of those are kept.
_small_lattice, _large_lattice = lru_cache(128)(_new_lattice), lru_cache(4)(_new_lattice)

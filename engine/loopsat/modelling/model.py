"""A puzzle's rules as constraints: what every back end, and every other tool, starts from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import Generic

from loopsat.core.answer import Answer, Drawing, Sketch, as_sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, place_name
from loopsat.core.puzzle import Clue, Puzzle, must_be_beyond_doubt
from loopsat.kernel.formula import literal_count
from loopsat.modelling import terrain
from loopsat.modelling.board import MAX_LITERALS, Board, Passive, TooManyLiteralsError
from loopsat.modelling.genre import traced
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import Rule, units_of


class Model(Generic[Clue]):
    """Cycles that `grid` accepts, subject to `board_rules` and to each cell's `clue_rules`."""

    def __init__(
        self,
        puzzle: Puzzle[Clue],
        budget: Budget | None = None,
        *,
        movable_clues: bool = False,
        most_literals: int = MAX_LITERALS,
    ) -> None:
        must_be_beyond_doubt(puzzle)
        self.puzzle = puzzle
        self.genre = genre = genre_of(puzzle)
        self.line = line = genre.line
        self.grid = line.grid(puzzle)
        budget = budget or Budget()
        positions = terrain.line_positions(puzzle, line.on_grid_lines)
        blocked = partial(genre.blocked, puzzle)
        self.board = board = Board(puzzle, self.grid, positions, blocked, budget, most_literals)
        self.variables = board.variables
        self.variables.definitions += budget.each(line.rules(board))
        if movable_clues and genre.placement.occupies:
            board.let_clues_move()
        board.shading = genre.shading(board)
        self.board_rules = list(budget.each(genre.board_rules(board)))
        if puzzle.has_terrain:
            self.board_rules += terrain.constraints(puzzle, self.grid, line.on_grid_lines)
        self.clue_rules: dict[Position, list[Rule]] = {}
        for cell, clue in puzzle.clues.items():
            try:
                rules = self.clue_rules[cell] = [*genre.clue_rules(board, cell, clue)]
                board.expect(self.size_of(rules))
            except TooManyLiteralsError as error:
                problem = f"the clues up to {place_name(cell)} already need {error}"
                raise TooManyLiteralsError(problem) from None
        own = (rule for rule in self.variables.definitions if not isinstance(rule, Passive))
        self.size_of([*self.board_rules, *own])

    def size_of(self, rules: Sequence[Rule]) -> int:
        """The literals in some rules. It raises InputError for a rule that is malformed."""
        try:
            return literal_count(rules, self.variables.count)
        except (OverflowError, TypeError, ValueError) as error:
            for rule in rules if len(rules) > 1 else ():
                self.size_of([rule])  # which raises, if this is the one
            name = quoted(getattr(rules[0], "name", rules[0]))
            raise InputError(
                f"the genre {self.genre.name} states a malformed rule, {name}: {error}"
            ) from None

    def rules(self) -> list[Rule]:
        """Every rule but the cycle itself and the variables' definitions."""
        return [rule for rules in self.clue_rules.values() for rule in rules] + self.board_rules

    @cached_property
    def given_lines(self) -> frozenset[Segment]:
        """The lines that count as drawn at the start: the board's own, and any clues."""
        clues, segments = self.puzzle.clues.items(), self.grid.segments
        drawn = (self.clue_rules[at] for at, clue in clues if self.genre.owner(clue).draws_lines)
        return self.puzzle.given.lines | {segments[u] for u in units_of(chain(*drawn))}

    def answer(self, cycle: Sequence[int], values: Sequence[int]) -> Answer:
        """The answer in an assignment, given a cycle of it."""
        drawing = self.line.drawing(self.board, cycle, values)
        return drawing if isinstance(drawing, Answer) else traced(self.genre, self.puzzle, drawing)

    def answer_in(self, values: Sequence[int]) -> Answer | None:
        """The answer in an assignment, or None if the graph does not accept its loops."""
        loops = self.grid.loops(self.grid.edges_in(values))
        return self.answer(loops[0], values) if loops and self.grid.accepts(loops) else None

    def literals_of(self, answer: Answer) -> list[int]:
        return self.line.literals(self.board, answer)

    def other_than(self, answer: Answer) -> Rule:
        return Rule("another answer", None, [self.line.blocking_clause(self.board, answer)])

    def with_implied_shading(self, drawing: Drawing) -> Sketch:
        """A finished drawing, with its unvisited cells shaded if the rules say that they are."""
        sketch = as_sketch(drawing)
        implied = {at for at, lit in self.board.shading.items() if lit == -self.board.visits(at)}
        left_out = implied.difference(sketch.neighbours, sketch.unshaded)
        return replace(sketch, shaded=sketch.shaded | left_out)

"""A puzzle's rules as constraints: what every back end, and every other tool, starts from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic

from loopsat.core.answer import Answer, Drawing, Sketch, as_sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.kernel.formula import literal_count
from loopsat.modelling.board import Board
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import Rule

MAX_LITERALS = 20_000_000  # which take nearly a gigabyte


class TooManyLiteralsError(InputError):
    """The clues' constraints would exhaust memory."""


class Model(Generic[Clue]):
    """One cycle in `grid`, subject to `board_rules` and to each cell's `clue_rules`."""

    def __init__(
        self,
        puzzle: Puzzle[Clue],
        movable_clues: bool = False,
        revision: int | None = None,
        most_literals: int | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.genre = genre = genre_of(puzzle)
        self.line, self.grid = genre.line, genre.line.grid(puzzle)
        self.board = board = Board(puzzle, self.grid, revision or genre.revision)
        self.variables = board.variables
        self.variables.definitions += self.line.rules(self.grid)
        if movable_clues and genre.placement.occupies:
            board.let_clues_move()
        board.shading = genre.shading(board)
        self.board_rules = list(genre.board_rules(board))
        self.clue_rules: dict[Position, list[Rule]] = {}
        size, limit = 0, most_literals or MAX_LITERALS
        for cell, clue in puzzle.clues.items():
            rules = self.clue_rules[cell] = [*genre.clue_rules(board, cell, clue)]
            size += self.size_of(rules)
            if size > limit:
                raise TooManyLiteralsError(
                    f"the clues up to {place_name(cell)} already need over {limit:,} literals, "
                    "which is the limit"
                )
        self.size_of([*self.board_rules, *self.variables.definitions])

    def size_of(self, rules: Sequence[Rule]) -> int:
        """In literals. This is where a genre's malformed rule is refused."""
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

    def literals_of(self, answer: Answer) -> list[int]:
        return self.line.literals(self.board, answer)

    def other_than(self, answer: Answer) -> Rule:
        return Rule("another answer", None, [self.line.blocking_clause(self.board, answer)])

    def with_implied_shading(self, drawing: Drawing) -> Sketch:
        """A finished drawing, shaded wherever to be off the line is to be shaded."""
        sketch = as_sketch(drawing)
        implied = {at for at, lit in self.board.shading.items() if lit == -self.board.visits(at)}
        left_out = implied.difference(sketch.neighbours, sketch.unshaded)
        return replace(sketch, shaded=sketch.shaded | left_out)

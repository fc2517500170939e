"""A puzzle's rules as constraints: what every back end, and every other tool, starts from."""

from typing import Generic

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import Rule, literal_count

MAX_LITERALS = 20_000_000  # which take nearly a gigabyte
UNMEASURED_CELLS = 2500  # measuring takes time, and a smaller board cannot come to much more


class Model(Generic[Clue]):
    """One loop on `board.grid`, subject to `board_rules` and to each cell's `clue_rules`."""

    def __init__(self, puzzle: Puzzle[Clue], movable_clues: bool = False) -> None:
        self.puzzle = puzzle
        self.genre = genre = genre_of(puzzle)
        self.board = board = Board(puzzle, genre.on_grid_lines)
        if movable_clues and genre.blocker is not None:
            board.let_clues_move()
        board.shading = genre.shading(board)
        self.board_rules = list(genre.board_rules(board))
        self.clue_rules: dict[Position, list[Rule]] = {}
        size, measured = 0, puzzle.width * puzzle.height > UNMEASURED_CELLS
        for cell, clue in puzzle.clues.items():
            rules = self.clue_rules[cell] = list(genre.clue_rules(board, cell, clue))
            if measured and (size := size + literal_count(rules)) > MAX_LITERALS:
                raise InputError(
                    f"the clues up to {place_name(cell)} already need over {MAX_LITERALS:,} "
                    "literals, which is the limit"
                )

    def rules(self) -> list[Rule]:
        """Every rule but the loop itself and the board's definitions."""
        return [rule for rules in self.clue_rules.values() for rule in rules] + self.board_rules

"""The rules of genres whose loop visits every cell but the black ones, with their checker."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from loopsat.authoring import (
    INK,
    Board,
    Drawing,
    Genre,
    Occupancy,
    Position,
    Puzzle,
    Rule,
    Shape,
    Tokens,
    Violation,
    tile,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited


class Block(StrEnum):
    BLACK = "black cell"


BLOCK = Block.BLACK
PENPA = Tokens({BLOCK: "cell:black cell:dark cell:grey"})
RULES = {BLOCK: "The loop enters no black cell.", FULL_LOOP: "The loop visits every white cell."}


class BlockedGenre(Genre[Block]):
    """A genre whose only clue is a black cell."""

    placement = Occupancy(BLOCK)

    def board_rules(self, board: Board[Block]) -> Iterator[Rule]:
        for cell in board.puzzle.clues:
            yield Rule(BLOCK, cell, [(-board.visits(cell),)])
        yield Rule(FULL_LOOP, None, [(-vacant,) for vacant in board.vacant().values()])

    def clue_rules(self, board: Board[Block], cell: Position, clue: Block) -> Sequence[Rule]:
        return ()

    def check(self, puzzle: Puzzle[Block], drawing: Drawing) -> Iterator[Violation]:
        for cell in filter(drawing.visits, puzzle.clues):
            yield Violation(BLOCK, cell, "the loop runs through a black cell")
        yield from check_all_visited(drawing, (c for c in puzzle.cells() if c not in puzzle.clues))

    def true_clues(self, puzzle: Puzzle[Block], answer: Drawing, cell: Position) -> Sequence[Block]:
        return [] if answer.visits(cell) else [BLOCK]

    def is_clue(self, clue: object) -> bool:
        return clue is BLOCK

    def label(self, clue: Block) -> str:
        return "███"

    def draw(self, clue: Block) -> Sequence[Shape]:
        return tile(INK)

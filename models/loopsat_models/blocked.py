"""Black cells, in genres whose loop visits all the others."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from loopsat.authoring import (
    INK,
    Board,
    Drawing,
    Look,
    Notation,
    Occupancy,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Symbols,
    Tokens,
    Violation,
    tile,
)
from loopsat_models.full_loop import FullLoop


class Block(StrEnum):
    BLACK = "black cell"


BLOCK = Block.BLACK
BLACK_IN_PENPA = "cell:black cell:dark cell:grey"
PENPA = Tokens({BLOCK: BLACK_IN_PENPA})
EVERY_WHITE_CELL = FullLoop("The loop visits every white cell.")


class BlackCells(Symbols[Block]):
    rules = {BLOCK: "The loop enters no black cell."}
    looks = {BLOCK: Look("███", tile(INK))}
    placement: Overlay[Block] | Occupancy[Block] = Occupancy(BLOCK)
    notation = Notation(
        grid=Tokens({BLOCK: "x X ■ █"}), stand_ins=dict.fromkeys("#*", BLOCK), penpa=PENPA
    )

    def board_rules(self, board: Board[Block]) -> Iterator[Rule]:
        return (Rule(BLOCK, cell, [(-board.visits(cell),)]) for cell in board.puzzle.clues)

    def check(self, puzzle: Puzzle[Block], drawing: Drawing) -> Iterator[Violation]:
        for cell in filter(drawing.visits, puzzle.clues):
            yield Violation(BLOCK, cell, "the loop runs through a black cell")

    def true_clues(self, puzzle: Puzzle[Block], answer: Drawing, cell: Position) -> Sequence[Block]:
        return [] if answer.visits(cell) else [BLOCK]

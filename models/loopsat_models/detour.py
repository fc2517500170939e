"""Detour: one loop through every cell, turning as often in a region as its number says."""

from collections.abc import Iterator

from loopsat.authoring import (
    Board,
    Drawing,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Position,
    Puzzle,
    Rule,
    Violation,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all
from loopsat_models.regions import NumberedRegions
from loopsat_models.turns import turns


class Detour(NumberedRegions):
    name = "detour"
    title = "Detour"
    rules = {
        FULL_LOOP: "The loop visits every cell.",
        "number": "A number says in how many cells of its region the loop turns.",
    }
    example = "detour/6/6/88tnqi05v8kjg8g3g2g0g"
    usual_clue_share = 0.18
    usual_what_ifs = 3
    usual_region_size = 3.7
    counted = "turns"
    notation = Notation(
        link_names=("detour",),
        link=Numbers(),
        grid=NumberTokens("?"),
        pzprv3=NumberTokens("-"),
        penpa=NumberTokens("?"),
        penpa_tag="detour",
    )

    def counts(self, board: Board[Number], cell: Position) -> int:
        return turns(board, cell)

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        yield visit_all(board, board.positions())

    def is_counted(self, drawing: Drawing, cell: Position) -> bool:
        return drawing.turns(cell)

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        yield from check_all_visited(drawing, puzzle.cells())
        yield from self.check_numbers(puzzle, drawing)

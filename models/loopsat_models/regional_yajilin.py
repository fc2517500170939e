"""Regional Yajilin: Yajilin's loop and shading, with numbers that count within regions."""

from collections.abc import Iterator, Mapping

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
from loopsat_models import shading
from loopsat_models.regions import NumberedRegions
from loopsat_models.shading import APART, FILLED, OUTSIDE
from loopsat_models.shading_patterns import PATTERNS


class RegionalYajilin(NumberedRegions):
    name = "regional-yajilin"
    title = "Regional Yajilin"
    rules = {
        FILLED: "Every cell, with or without a number, is either on the loop or shaded.",
        APART: shading.RULES[APART],
        "number": "A number says how many cells of its region are shaded.",
        OUTSIDE: shading.RULES[OUTSIDE],
    }
    flags = {"o": OUTSIDE}
    example = "yajilin-regions/6/6/jj5c4q1964hs10h22i"
    patterns = PATTERNS
    usual_clue_share = 0.19
    usual_what_ifs = 5
    usual_region_size = 5.5
    counted = "shaded cells"
    notation = Notation(
        link_names=("yajilin-regions", "yajirin-regions"),
        link=Numbers(),
        shading=True,
        grid=NumberTokens("?"),
        pzprv3=NumberTokens("-"),
        pzprv3_walls=False,
        penpa=NumberTokens("?"),
        penpa_tag="regional yajilin",
    )

    def shading(self, board: Board[Number]) -> Mapping[Position, int]:
        return {cell: -board.visits(cell) for cell in board.positions()}

    def counts(self, board: Board[Number], cell: Position) -> int:
        return board.shaded(cell)

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        return shading.rules(board, clue_cells=())

    def is_counted(self, drawing: Drawing, cell: Position) -> bool:
        return cell in drawing.shaded

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        yield from shading.check(puzzle, drawing, clue_cells=())
        yield from self.check_numbers(puzzle, drawing)

"""Double Back: one loop through all the white cells, which visits every region twice."""

from collections.abc import Iterator
from typing import Any

from loopsat.authoring import (
    Bits,
    Board,
    Drawing,
    Layout,
    Notation,
    Puzzle,
    Region,
    Rule,
    Tokens,
    Violation,
)
from loopsat_models.blocked import BLOCK, PENPA, RULES, Block, BlockedGenre
from loopsat_models.regions import REGION, check_visits, visited_twice


class DoubleBack(BlockedGenre):
    name = "double-back"
    title = "Double Back"
    rules = {**RULES, REGION: "The loop visits every region exactly twice."}
    layout = Layout.CLUES_BETWEEN_REGIONS
    example = "doubleback/6/6/k5vjlpgt1po8g00g0000"
    usual_clue_share = 0.05
    usual_what_ifs = 2
    usual_region_size = 3
    region_visits = 2
    heeds_inner_walls = True
    clues_stand_alone = False
    notation = Notation(
        link_names=("doubleback",),
        link=Bits(BLOCK),
        grid=Tokens({BLOCK: "# ■ █"}),
        pzprv3=Tokens({BLOCK: "*"}),
        penpa=PENPA,
        penpa_tag="double back",
    )

    def board_rules(self, board: Board[Block]) -> Iterator[Rule]:
        yield from super().board_rules(board)
        for region in _white_regions(board.puzzle):
            yield visited_twice(board, region)

    def check(self, puzzle: Puzzle[Block], drawing: Drawing) -> Iterator[Violation]:
        yield from super().check(puzzle, drawing)
        yield from check_visits(puzzle, drawing, _white_regions(puzzle), (2,))


def _white_regions(puzzle: Puzzle[Any]) -> list[Region]:
    return [region for region in puzzle.regions if region[0] not in puzzle.clues]

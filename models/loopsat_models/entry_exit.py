"""Entry-Exit: one loop through every cell, which enters and leaves each region once."""

from collections.abc import Iterator, Sequence
from typing import Any

from loopsat.authoring import (
    Board,
    Drawing,
    Genre,
    Layout,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Tokens,
    Violation,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all
from loopsat_models.regions import REGION, check_visits, visited_once


class EntryExit(Genre[Any]):
    name = "entry-exit"
    title = "Entry-Exit"
    layout = Layout.REGIONS_ALONE
    rules = {
        FULL_LOOP: "The loop visits every cell.",
        REGION: "The loop visits every region exactly once.",
    }
    example = """
        entry-exit
        1 1 1 1 1 1
        1 2 2 1 1 1
        3 3 2 2 4 4
        5 5 2 2 4 4
        5 2 2 5 5 4
        5 5 5 5 5 4
    """
    usual_clue_share = 0
    usual_what_ifs = 3
    usual_region_size = 7
    region_visits = 1
    heeds_inner_walls = True
    placement = Overlay[Any]({})
    notation = Notation(grid=Tokens({}))

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        yield visit_all(board, board.positions())
        for region in board.puzzle.regions:
            yield visited_once(board, region)

    def clue_rules(self, board: Board[Any], cell: Position, clue: Any) -> Sequence[Rule]:
        return ()

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        yield from check_all_visited(drawing, puzzle.cells())
        yield from check_visits(puzzle, drawing, puzzle.regions, (1,))

    def is_clue(self, clue: object) -> bool:
        return False

    def label(self, clue: Any) -> str:
        return ""

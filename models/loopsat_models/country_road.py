"""Country Road: one loop that visits every region once, and stays close to every border."""

from collections.abc import Iterator, Sequence

from loopsat.authoring import (
    Board,
    Drawing,
    InputError,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Violation,
    place_name,
)
from loopsat_models.regions import REGION, NumberedRegions, check_visits, visited_once

BORDER = "no gap at a border"
OPTIONAL = "regions may be missed"


class CountryRoad(NumberedRegions):
    name = "country-road"
    title = "Country Road"
    rules = {
        REGION: "The loop visits every region exactly once.",
        "number": "A number says how many cells of its region the loop visits.",
        BORDER: "Of two cells that share a side across a border, the loop visits at least one.",
        OPTIONAL: "The loop may also miss a region that has no number, or a 0.",
    }
    flags = {"e": OPTIONAL}
    example = "country/6/6/00rlko07pifo8i1g5h"
    usual_clue_share = 0.10
    usual_what_ifs = 3
    usual_region_size = 4.7
    region_visits = 1
    placement = Overlay[Number](dict.fromkeys(range(1, 13), 1))
    counted = "visited cells"
    heeds_inner_walls = True
    notation = Notation(
        link_names=("country",),
        link=Numbers(),
        grid=NumberTokens("?"),
        pzprv3=NumberTokens("-"),
        pzprv3_flags={"e": "country_empty"},
        penpa=NumberTokens("?"),
        penpa_tag="country road",
    )

    def counts(self, board: Board[Number], cell: Position) -> int:
        return board.visits(cell)

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        puzzle = board.puzzle
        for region in puzzle.regions:
            yield visited_once(board, region, optional="e" in puzzle.flags)
        yield Rule(BORDER, None, [(board.visits(a), board.visits(b)) for a, b in puzzle.walls])

    def is_counted(self, drawing: Drawing, cell: Position) -> bool:
        return drawing.visits(cell)

    def asks_for(self, clue: Number) -> int | None:
        """puzz.link allows a 0 where regions may be missed, but takes no notice of it."""
        return super().asks_for(clue) or None

    def doubts(self, puzzle: Puzzle[Number]) -> Sequence[str]:
        zeros = [place_name(cell) for cell, number in puzzle.clues.items() if number == 0]
        if zeros and "e" not in puzzle.flags:
            raise InputError(f"{zeros[0]}: '0' is not a Country Road clue without the flag e")
        return [f"{place}: as on puzz.link, a 0 does not keep the loop out" for place in zeros[:1]]

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        yield from check_visits(
            puzzle, drawing, puzzle.regions, (0, 1) if "e" in puzzle.flags else (1,)
        )
        yield from self.check_numbers(puzzle, drawing)
        for cell in sorted({a for a, b in puzzle.walls if not any(map(drawing.visits, (a, b)))}):
            problem = "the loop misses this cell and its neighbour across the border"
            yield Violation(BORDER, cell, problem)

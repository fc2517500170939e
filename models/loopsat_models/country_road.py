"""Country Road: one loop that visits every region once, and stays close to every border."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from loopsat.authoring import (
    Board,
    Cases,
    Finding,
    Genre,
    InputError,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Puzzle,
    Tactic,
    Value,
    Vocabulary,
    place_name,
    rule,
)
from loopsat_models.regions import VisitedCells, Visits

OPTIONAL = "regions may be missed"


def _too_many_cells(board: Board[Any], value: Value) -> Iterator[Finding]:
    """A region that has room for just one more cell can have no line between two new ones."""
    owner = Vocabulary(board.puzzle).genre.owner
    for cell, number in board.puzzle.clues.items():
        if not (type(number) is int and isinstance(owner(number), RoadCells)):
            continue  # in a hybrid, it may be another kind of number
        region = board.puzzle.regions.at(cell)
        visited = [board.visits(at) for at in region if value(board.visits(at)) > 0]
        if len(visited) == number - 1:
            new = [at for at in region if not value(board.visits(at))]
            lines = [-board.between(a, b) for a, b in combinations(new, 2)]
            words = (
                f"the {number} at {place_name(cell)} has room for just one more cell, not for two"
            )
            yield Finding(words, [("number", cell)], visited, lines, region)


class RoadCells(VisitedCells):
    rules = {
        "number": "A number says how many cells of its region the loop visits.",
        OPTIONAL: "The loop may also miss a region that has no number, or a 0.",
    }
    placement = Overlay[Number](dict.fromkeys(range(1, 13), 1))
    tactics = (Tactic("too-many-cells", "easy", 1, _too_many_cells),)

    def number(self, clue: Number) -> int | None:
        """puzz.link allows a 0 where regions may be missed, but takes no notice of it."""
        return super().number(clue) or None

    def doubts(self, puzzle: Puzzle[Number]) -> Sequence[str]:
        zeros = [place_name(cell) for cell, number in puzzle.clues.items() if number == 0]
        if zeros and "e" not in puzzle.flags:
            raise InputError(f"{zeros[0]}: '0' is not a Country Road clue without the flag e")
        return [f"{place}: as on puzz.link, a 0 does not keep the loop out" for place in zeros[:1]]


@rule(
    "Of two cells that share a side across a border, the loop visits at least one.",
    complaint="the loop misses this cell and its neighbour across the border",
    placed=False,
)
def no_gap_at_a_border(board: Vocabulary) -> Cases:
    for one, other in board.walls:
        yield one, board.visits(one) | board.visits(other)


class CountryRoad(Genre[Number]):
    name, title = "country-road", "Country Road"
    parts = Visits(1, optional_flag="e"), RoadCells(), no_gap_at_a_border
    flags = {"e": OPTIONAL}
    example = "country/6/6/00rlko07pifo8i1g5h"
    usual_clue_share, usual_what_ifs, usual_region_size = 0.10, 2, 4.7
    notation = Notation(
        link_names=("country",),
        link=Numbers(),
        pzprv3=NumberTokens("-"),
        pzprv3_flags={"e": "country_empty"},
        penpa_tag="country road",
    )

"""All or Nothing: one loop, which passes a whole region in one visit, or misses it."""

from collections.abc import Mapping
from typing import Any

from loopsat.authoring import (
    Cases,
    Genre,
    LinkReader,
    Notation,
    Position,
    Puzzle,
    Scheme,
    Tokens,
    Vocabulary,
    rule,
)
from loopsat_models.region_tactics import REGION
from loopsat_models.regions import Visits


class _Visits(Visits):
    fills_regions = True

    def __init__(self) -> None:
        super().__init__(1)
        self.rules, self.tactics = {REGION: "The loop visits no region more than once."}, ()

    def may_miss(self, puzzle: Puzzle[Any]) -> bool:
        return True


@rule(
    "If it visits a region, it passes all the cells of that region.",
    complaint="the loop passes some cells of this region, but not all",
)
def whole_region(board: Vocabulary) -> Cases:
    for region in board.regions:
        for one, other in board.pairs(region, 0, 1):
            yield region[0], board.visits(one) == board.visits(other)


@rule(
    "Two regions that it misses never share a side.",
    complaint="the loop misses this region and its neighbour",
    placed=False,
)
def missed_regions_apart(board: Vocabulary) -> Cases:
    for one, other in board.walls:
        if (one, other) not in board.inner_walls:
            yield one, board.visits(one) | board.visits(other)


def _read_link(link: LinkReader) -> Mapping[Position, None]:
    if link.rest:
        link.take_walls()
    return {}


class AllOrNothing(Genre[None]):
    name, title = "all-or-nothing", "All or Nothing"
    parts = _Visits(), whole_region, missed_regions_apart
    example = "nothing/2/2/00"
    usual_region_size = 4.5
    notation = Notation(
        link_names=("nothing",), link=Scheme(_read_link, lambda _, walls: walls), pzprv3=Tokens({})
    )

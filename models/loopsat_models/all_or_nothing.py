"""All or Nothing: one loop, which passes a whole region in one visit, or misses it."""

from collections.abc import Iterator, Mapping
from typing import Any

from loopsat.authoring import (
    Board,
    Cases,
    Finding,
    Genre,
    LinkReader,
    Notation,
    Position,
    Puzzle,
    Scheme,
    Tactic,
    Tokens,
    Value,
    Vocabulary,
    place_name,
    rule,
)
from loopsat_models.region_tactics import REGION
from loopsat_models.regions import Visits

WHOLE = "whole region"


def _by_chessboard(board: Board[Any], _value: Value) -> Iterator[Finding]:
    """One visit to all of a region takes its dark and its light cells in turn."""
    vocabulary = Vocabulary(board.puzzle)
    for region in vocabulary.regions if WHOLE in vocabulary.genre.rules else ():
        fewer, more = sorted(([at for at in region if sum(at) % 2 == n] for n in (0, 1)), key=len)
        where = f"coloured like a chessboard, the region at {place_name(region[0])} has"
        rules = [(REGION, region[0]), (WHOLE, None)]
        if len(more) - len(fewer) > 1:
            why = f"{where} too many cells of one colour for a single visit"
            yield Finding(why, rules, (), [-board.visits(at) for at in region], region)
        elif len(more) > len(fewer):
            why = f"{where} one more cell of one colour, so a visit begins and ends on that"
            gaps = (
                board.between(at, to)
                for at in fewer
                for to in vocabulary.neighbours(at)
                if to not in region
            )
            yield Finding(why, rules, (), [-gap for gap in gaps], region)


class _Visits(Visits):
    fills_regions = True

    def __init__(self) -> None:
        super().__init__(1)
        self.rules = {REGION: "The loop visits no region more than once."}
        self.tactics = (Tactic("chessboard", "easy", 2, _by_chessboard),)

    def may_miss(self, puzzle: Puzzle[Any]) -> bool:
        return True


@rule(
    "The loop passes all the cells of a region, or none.",
    complaint="the loop passes some cells of this region, but not all",
    placed=False,
)
def whole_region(board: Vocabulary) -> Cases:
    for region in board.regions:
        for one, other in board.pairs(region, 0, 1):
            yield region[0], board.visits(one) == board.visits(other)


@rule(
    "Two regions that the loop misses never share a side.",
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
    example = "nothing/6/6/oklb5441jbru"
    usual_region_size = 4.5
    notation = Notation(
        link_names=("nothing",), link=Scheme(_read_link, lambda _, walls: walls), pzprv3=Tokens({})
    )

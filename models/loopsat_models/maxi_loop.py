"""Maxi Loop: one loop through every cell, whose longest visit to a region is its number."""

from collections.abc import Sequence

from loopsat.authoring import (
    Board,
    Drawing,
    Encoder,
    Genre,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Ordinal,
    Overlay,
    Position,
    Quantity,
    Rule,
    Vocabulary,
    count,
    stated,
)
from loopsat_models.full_loop import EVERY_CELL
from loopsat_models.regions import RegionNumbers
from loopsat_models.stays import Clauses, Stays


class LongestVisit(Ordinal):
    """The cells in the longest visit to a region. A visit of n cells takes n - 1 steps."""

    def __init__(self, board: Vocabulary, stays: Stays) -> None:
        self._board, self._stays = board, stays

    @property
    def values(self) -> Sequence[int]:
        return range(1, len(self._stays.cells) + 1)

    def value(self, drawing: Drawing) -> int:
        return max(map(len, self._stays.drawn(drawing)))

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        literals = self._stays.onward(encoder.board, least - 1).values()
        clauses: Clauses = [tuple(literals)] if holds else [(-literal,) for literal in literals]
        genre = self._board.genre
        if genre.fills_board and not genre.placement.occupies:
            return clauses  # a loop that stays within the region then has all its cells
        return self._stays.capped(self._board, encoder, clauses, least, holds)


class Longest(RegionNumbers):
    rules = {"number": "A number counts the cells of the loop's longest visit to its region."}
    complaint = "the longest visit to this region is {found}, not {number}"
    least = 1
    heeds_inner_walls = True
    placement = Overlay[Number](dict.fromkeys(range(1, 9), 1))

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        stays = Stays(board.region(cell), board.inner_walls, "cells of its region")
        return LongestVisit(board, stays)

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> list[Rule]:
        rules, region = super().clue_rules(board, cell, clue), board.puzzle.regions.at(cell)
        if board.puzzle.genre != MaxiLoop.name or not isinstance(clue, int):
            return rules
        # Under the plain rules, a person sees at once how few or many the visits can be.
        fewest, most = -(-len(region) // clue), len(region) - clue + 1
        may_stay = len(region) == len(board.puzzle.cells())
        border = count(Vocabulary(board.puzzle).border(region))
        visits = border.among(range(0 if may_stay else 2 * fewest, 2 * most + 1))
        return [rules[0]._replace(counts=stated(board, self.name, cell, [visits]).counts)]


class MaxiLoop(Genre[Number]):
    name, title = "maxi-loop", "Maxi Loop"
    parts = EVERY_CELL, Longest()
    example = "maxi/6/6/dnrvtt961080g35g212"
    usual_clue_share, usual_what_ifs = 0.17, 4
    notation = Notation(
        link_names=("maxi",), link=Numbers(), pzprv3=NumberTokens("-"), penpa_tag="maxi loop"
    )

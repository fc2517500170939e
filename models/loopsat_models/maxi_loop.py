"""Maxi Loop: one loop through every cell, whose longest visit to a region is its number."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Clause,
    Direction,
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
    Region,
    Rule,
    Vocabulary,
    areas,
    count,
    heading,
    stated,
    step,
)
from loopsat_models.full_loop import EVERY_CELL
from loopsat_models.regions import RegionNumbers

_WAYS = {UP: "upwards", DOWN: "downwards", LEFT: "to the left", RIGHT: "to the right"}
_LITERALS = 60  # for each cell and each length, roughly

Onward = Mapping[tuple[Position, Position], int]
"""For each step within a region: the loop takes it, and stays in the region for so many in all."""


class LongestVisit(Ordinal):
    """In cells. One of n cells takes n - 1 steps."""

    def __init__(self, region: Region, walls: Collection[tuple[Position, Position]]) -> None:
        self._region, self._walls = region, walls
        self._levels: list[Onward] = []

    @property
    def values(self) -> Sequence[int]:
        return range(1, len(self._region) + 1)

    def value(self, drawing: Drawing) -> int:
        def is_joined(a: Position, b: Position) -> bool:
            return (gap := (min(a, b), max(a, b))) in drawing.lines and gap not in self._walls

        return max(map(len, areas(self._region, is_joined)))

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> list[tuple[int, ...]]:
        while len(self._levels) < least - 1:
            self._levels.append(self._next_level(encoder.board))
        literals = self._levels[least - 2].values()
        return [tuple(literals)] if holds else [(-literal,) for literal in literals]

    def _next_level(self, board: Board[Any]) -> Onward:
        board.expect(_LITERALS * len(self._region))
        if not self._levels:
            cells = set(self._region)
            beside = ((a, step(a, way)) for a in self._region for way in Direction)
            steps = (s for s in beside if s[1] in cells and (min(s), max(s)) not in self._walls)
            return {(a, b): board.between(a, b) for a, b in steps}
        level, last = {}, self._levels[-1]
        for (a, b), line in self._levels[0].items():
            next_steps = ((b, step(b, way)) for way in Direction if step(b, way) != a)
            if rests := [last[each] for each in next_steps if each in last]:
                cells_more = f"{len(self._levels) + 1} more cells of its region"
                words = f"followed {_WAYS[heading(a, b)]} by {cells_more}"
                define = partial(_goes_on, line, rests)
                level[a, b] = board.statement(a, words, f"not {words}", define, carried=True)
        return level


def _goes_on(line: int, rests: Sequence[int], literal: int) -> list[Clause]:
    return [(-literal, line), (-literal, *rests), *((literal, -line, -rest) for rest in rests)]


class Longest(RegionNumbers):
    rules = {"number": "A number counts the cells of the loop's longest visit to its region."}
    complaint = "the longest visit to this region is {found}, not {number}"
    least = 1
    heeds_inner_walls = True
    placement = Overlay[Number](dict.fromkeys(range(1, 9), 1))
    notation = Notation(grid=NumberTokens("?"))

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return LongestVisit(board.region(cell), board.inner_walls)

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
    notation = Notation(link_names=("maxi",), link=Numbers(), pzprv3=NumberTokens("-"))

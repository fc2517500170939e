"""Variants in which a number without an arrow counts shaded cells."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from loopsat.authoring import (
    ArrowNumbers,
    Direction,
    Genre,
    InputError,
    Number,
    Occupancy,
    Part,
    Position,
    Pzprv3Arrows,
    Quantity,
    Stage,
    Variant,
    Vocabulary,
    count,
)
from loopsat_models.koburin import DIAGONALS, Neighbours
from loopsat_models.shading import ShadedCount
from loopsat_models.yajilin import Arrows


class Mines(ShadedCount):
    rules = {"number": "A number counts the shaded cells among the eight round it."}
    most = 8

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.shaded, board.around(cell))


class CrossSums(ShadedCount):
    rules = {"number": "A number counts the shaded cells of its row and its column."}
    complaint = "the {number} has {found} shaded in its row and its column"
    most = 200
    placement = Occupancy[Number](
        "?", mix={n: 1 / (1 + abs(n - 2)) for n in range(13)}, looks_far=True
    )

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        return count(board.shaded, [at for way in Direction for at in board.ray(cell, way)])


def _without_arrow(number: int | None, direction: Direction | None) -> Number:
    if direction and number is not None:
        raise InputError(f"the number {number} has an arrow, but in this variant none has")
    return "?" if number is None else number


def _spelled(clue: object) -> tuple[int | None, None]:
    if clue != "?" and not isinstance(clue, int):
        raise InputError("only numbers can be spelled here")
    return clue if isinstance(clue, int) else None, None


_BARE = ArrowNumbers(_without_arrow, _spelled)


def _measuring(
    new: type[ShadedCount], *old: type[Part[Any]]
) -> Callable[[Genre[Any]], list[Part[Any]]]:
    def change(genre: Genre[Any]) -> list[Part[Any]]:
        if not any(isinstance(part, old) for part in genre.parts):
            raise InputError("it has no numbers of the kind that this variant changes")
        numbers = new()
        if any(isinstance(part, Arrows) for part in genre.base.parts):
            numbers.notation = replace(numbers.notation, link=_BARE, pzprv3=Pzprv3Arrows(_BARE))
        return [*dict.fromkeys(numbers if isinstance(part, old) else part for part in genre.parts)]

    return change


MINESWEEPER = Variant(
    "minesweeper",
    Mines.rules["number"],
    _measuring(Mines, Arrows, Neighbours),
    stage=Stage.CLUES,
    flag_rule=DIAGONALS,
)
CROSS_SUM = Variant(
    "cross-sum", CrossSums.rules["number"], _measuring(CrossSums, Arrows), stage=Stage.CLUES
)

"""Variants in which numbers do not tell the truth, or measure something else."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from loopsat.authoring import (
    ArrowNumbers,
    Cases,
    Direction,
    Genre,
    InputError,
    Layout,
    Measures,
    Number,
    Occupancy,
    Part,
    Parts,
    Position,
    Pzprv3Arrows,
    Quantity,
    Stage,
    Vocabulary,
    count,
    rule,
    variant,
)
from loopsat_models.koburin import DIAGONALS, Neighbours
from loopsat_models.shading import ShadedCount
from loopsat_models.yajilin import Arrows


def measures_of(genre: Genre[Any]) -> list[Measures[Any]]:
    """The genre's kinds of number. It raises InputError if there are none."""
    kinds = [part for part in genre.parts if isinstance(part, Measures) and part.errors is not None]
    if not kinds:
        raise InputError("it has no clue with one number that measures something")
    return kinds


def _with_false_numbers(
    genre: Genre[Any], errors: Collection[int] | None, addition: Part[Any]
) -> Parts:
    changed = {id(k): k.changed(errors=errors, may_lie=not errors) for k in measures_of(genre)}
    return [*(changed.get(id(part), part) for part in genre.parts), addition]


@variant(stage=Stage.NUMBERS)
def off_by_one(genre: Genre[Any]) -> Parts:
    """Every number is one more or one less than the truth."""
    note = Part[Any]()
    note.rules = {"off by one": "But every number is one more or one less than the truth."}
    return _with_false_numbers(genre, (-1, 1), note)


@rule(
    "But exactly one number in each row, and one in each column, is false.",
    complaint="this row or column does not have exactly one false number",
)
def one_liar(board: Vocabulary, clues: Mapping[Position, Any]) -> Cases:
    lies = {}
    for cell, clue in clues.items():
        kind = board.genre.owner(clue)
        if isinstance(kind, Measures) and kind.may_lie and (n := kind.number(clue)) is not None:
            is_false = ~kind.is_right(board, cell, clue, n)
            lies[cell] = is_false.called(cell, "false", "true", kind.name)
    for line in filter(None, [*board.rows, *board.columns]):
        numbered = [cell for cell in line if cell in lies]
        yield (numbered or line)[0], count(lies[cell] for cell in numbered) == 1


@variant()
def liar(genre: Genre[Any]) -> Parts:
    """Exactly one number in each row, and one in each column, is false."""
    for kind in measures_of(genre):
        if kind.layout is Layout.CLUES_OF_REGIONS:
            raise InputError("its numbers belong to regions, and so to no one row or column")
        if kind.errors != (0,):
            raise InputError("with off-by-one, every number is false already")
    if "cipher" in genre.additions:
        raise InputError("with cipher, loopsat cannot tell which letters are false")
    return _with_false_numbers(genre, None, one_liar)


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


def _with_numbers_replaced(genre: Genre[Any], new: ShadedCount, old: Any) -> Parts:
    genre.parts_like(old, "numbers of the kind that this variant changes")
    if any(isinstance(part, Arrows) for part in genre.base.parts):
        bare = ArrowNumbers(_without_arrow, lambda clue: (new.number(clue), None))
        new.notation = replace(new.notation, link=bare, pzprv3=Pzprv3Arrows(bare))
    return [*dict.fromkeys(new if isinstance(part, old) else part for part in genre.parts)]


@variant(stage=Stage.CLUES, flag_rule=DIAGONALS)
def minesweeper(genre: Genre[Any]) -> Parts:
    """A number counts the shaded cells among the eight round it."""
    return _with_numbers_replaced(genre, Mines(), Arrows | Neighbours)


@variant(stage=Stage.CLUES)
def cross_sum(genre: Genre[Any]) -> Parts:
    """A number counts the shaded cells of its row and its column."""
    return _with_numbers_replaced(genre, CrossSums(), Arrows)

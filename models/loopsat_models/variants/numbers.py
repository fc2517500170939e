"""Variants in which numbers do not tell the truth."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from loopsat.authoring import (
    Genre,
    InputError,
    Layout,
    Measures,
    Part,
    Position,
    Stage,
    Truth,
    Variant,
    Vocabulary,
    count,
    rule,
)


def measures_of(genre: Genre[Any]) -> list[Measures[Any]]:
    """Its kinds of number, of which it must have one."""
    kinds = [part for part in genre.parts if isinstance(part, Measures) and part.errors is not None]
    if not kinds:
        raise InputError("it has no clue with one number that measures something")
    return kinds


def _misreading(genre: Genre[Any], errors: Collection[int] | None) -> list[Part[Any]]:
    changed: dict[Part[Any], Part[Any]] = {
        kind: kind.changed(errors=errors, may_lie=errors is None) for kind in measures_of(genre)
    }
    return [changed.get(part, part) for part in genre.parts]


class _OffByOne(Part[Any]):
    rules = {"off by one": "But every number is one more or one less than the truth."}


OFF_BY_ONE = Variant(
    "off-by-one",
    "Every number is one more or one less than the truth.",
    lambda genre: [*_misreading(genre, (-1, 1)), _OffByOne()],
    stage=Stage.NUMBERS,
)


@rule(
    "But exactly one number in each row, and one in each column, is false.",
    complaint="this row or column does not have exactly one false number",
)
def one_liar(board: Vocabulary, clues: Mapping[Position, Any]) -> Iterator[tuple[Position, Truth]]:
    lies = {}
    for cell, clue in clues.items():
        kind = board.genre.owner(clue)
        if isinstance(kind, Measures) and kind.may_lie and (n := kind.number(clue)) is not None:
            is_false = ~kind.is_right(board, cell, clue, n)
            lies[cell] = is_false.called(cell, "false", "true", kind.name)
    for line in filter(None, [*board.rows, *board.columns]):
        numbered = [cell for cell in line if cell in lies]
        yield (numbered or line)[0], count(lies[cell] for cell in numbered) == 1


def _liar(genre: Genre[Any]) -> list[Part[Any]]:
    for kind in measures_of(genre):
        if kind.layout is Layout.CLUES_OF_REGIONS:
            raise InputError("its numbers belong to regions, and so to no one row or column")
        if kind.errors != (0,):
            raise InputError("with off-by-one, every number is false already")
    if "cipher" in genre.additions:
        raise InputError("with cipher, loopsat cannot tell which letters are false")
    return [*_misreading(genre, None), one_liar]


LIAR = Variant("liar", "One number in each row, and one in each column, is false.", _liar)

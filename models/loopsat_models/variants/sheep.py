"""Sheep and wolves: the one are inside the loop, and the other outside."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from loopsat.authoring import (
    Claim,
    Clues,
    Genre,
    InputError,
    Letters,
    Look,
    Notation,
    Overlay,
    Part,
    Position,
    Stage,
    Symbols,
    Tokens,
    Variant,
    Vocabulary,
    numeral,
)

SHEEP_CLUE, WOLF = "sheep", "wolf"
_TOKENS = Tokens({SHEEP_CLUE: "S", WOLF: "W"})
_NUMBERS: dict[Any, str] = {n: str(n) for n in range(5)} | {SHEEP_CLUE: "5", WOLF: "6"}


class Animals(Symbols[str], Clues[str]):
    rules = {
        SHEEP_CLUE: "Every sheep (S) is inside the loop, which does not pass through it.",
        WOLF: "Every wolf (W) is outside the loop, which does not pass through it.",
    }
    looks = {
        SHEEP_CLUE: Look("S", numeral("S", "#2b7a3d")),
        WOLF: Look("W", numeral("W", "#a32020")),
    }
    placement = Overlay({SHEEP_CLUE: 0.15, WOLF: 0.15})

    def __init__(self, genre: Genre[Any]) -> None:
        self._blocks = not genre.line.on_grid_lines
        self.notation = Notation(grid=_TOKENS, penpa=_TOKENS)
        if genre.base.name == "slitherlink":
            self.notation = replace(
                self.notation,
                link_names=("swslither",),
                link=Letters(_NUMBERS | {"?": "."}, first_blank="a"),
                pzprv3=Tokens(_NUMBERS | {"?": "-"}),
            )

    def blocks(self, clue: str) -> bool:
        return self._blocks

    def claims(self, board: Vocabulary, cell: Position, clue: str) -> Iterator[Claim]:
        if clue == SHEEP_CLUE:
            yield clue, board.inside(cell), "the sheep must be inside the loop"
        else:
            yield clue, board.outside(cell), "the wolf must be outside the loop"


def _with_animals(genre: Genre[Any]) -> list[Part[Any]]:
    if genre.line.crosses or genre.line.is_open:
        raise InputError("only a closed loop that never crosses itself has an inside")
    return [Animals(genre), *genre.parts]


SHEEP = Variant(
    "sheep",
    "Each sheep (S) is inside the loop, and each wolf (W) outside.",
    _with_animals,
    stage=Stage.CLUES,
    link_names={"swslither": "slitherlink"},
)

"""Sheep and wolves: sheep are inside the loop, and wolves outside."""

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
    Parts,
    Position,
    Stage,
    Symbols,
    Tokens,
    Vocabulary,
    numeral,
    variant,
)

SHEEP, WOLF, _LINK_NAME = "sheep", "wolf", "swslither"
_TOKENS = Tokens({SHEEP: "S", WOLF: "W"})
_NUMBERS: dict[Any, str] = {n: str(n) for n in range(5)} | {SHEEP: "5", WOLF: "6"}


class Animals(Symbols[str], Clues[str]):
    rules = {
        SHEEP: "Every sheep (S) is inside the loop, which does not pass through it.",
        WOLF: "Every wolf (W) is outside the loop, which does not pass through it.",
    }
    looks = {SHEEP: Look("S", numeral("S")), WOLF: Look("W", numeral("W"))}
    placement = Overlay({SHEEP: 0.15, WOLF: 0.15})

    def __init__(self, genre: Genre[Any]) -> None:
        self._blocks = not genre.line.on_grid_lines
        self.notation = Notation(grid=_TOKENS, penpa=_TOKENS)
        if genre.base.name == "slitherlink":
            link, file = Letters(_NUMBERS | {"?": "."}, "a"), Tokens(_NUMBERS | {"?": "-"})
            self.notation = replace(self.notation, link_names=(_LINK_NAME,), link=link, pzprv3=file)

    def blocks(self, clue: str) -> bool:
        return self._blocks

    def claims(self, board: Vocabulary, cell: Position, clue: str) -> Iterator[Claim]:
        word = "inside" if clue == SHEEP else "outside"
        yield clue, getattr(board, word)(cell), f"the {clue} must be {word} the loop"


@variant(stage=Stage.CLUES, link_names={_LINK_NAME: "slitherlink"})
def sheep(genre: Genre[Any]) -> Parts:
    """Each sheep (S) is inside the loop, and each wolf (W) outside."""
    if not genre.line.has_inside:
        raise InputError("only a closed loop that never crosses itself has an inside")
    return [Animals(genre), *genre.parts]

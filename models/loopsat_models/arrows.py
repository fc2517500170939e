"""The clue that is a number with an arrow."""

from typing import Any, NamedTuple

from loopsat.authoring import (
    DOWN,
    INK,
    LEFT,
    RIGHT,
    UP,
    ArrowNumbers,
    Direction,
    InputError,
    Shape,
    arrow_numeral,
)

ARROWS_IN_PENPA: dict[Any, str] = {UP: "_0", LEFT: "_1", RIGHT: "_2", DOWN: "_3"}
SIGNS = {UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→", None: ""}


class Arrow(NamedTuple):
    """An arrow whose number is None is shown as "?", and counts nothing."""

    number: int | None = None
    direction: Direction | None = None

    def label(self) -> str:
        return f"{'?' if self.number is None else self.number}{SIGNS[self.direction]}"

    def shapes(self, colour: str = INK) -> list[Shape]:
        text = "?" if self.number is None else str(self.number)
        return arrow_numeral(text, self.direction, colour)


def is_arrow(clue: object) -> bool:
    if not isinstance(clue, Arrow) or clue.direction not in SIGNS:
        return False
    number = clue.number
    return number is None or (type(number) is int and number >= 0 and bool(clue.direction))


def _arrow(number: int | None, direction: Direction | None) -> Arrow:
    if number is not None and direction is None:
        raise InputError(f"the number {number} has no arrow, and programs disagree on its meaning")
    return Arrow(number, direction)


NUMBERS = ArrowNumbers(_arrow, lambda arrow: arrow)

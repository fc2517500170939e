"""The ways to spell one clue as one token. A genre picks one for each format that it has."""

import re
from collections.abc import Mapping
from typing import Any, Generic, cast

from loopsat.core.geometry import DOWN, LEFT, RIGHT, UP, Direction
from loopsat.core.puzzle import Clue
from loopsat.formats.link_bodies import ArrowNumbers, Number


class Tokens(Generic[Clue]):
    """A table that gives each clue its tokens, separated by spaces. The first token is written.

    In a token such as `w{}`, the braces stand for a number above 0. The clue must then be a named
    tuple, and that number goes into its field `number`.
    """

    def __init__(self, table: Mapping[Clue, str]) -> None:
        pairs = [(token, clue) for clue, tokens in table.items() for token in tokens.split()]
        self._clue = {token: clue for token, clue in pairs if "{}" not in token}
        self._token = {clue: token for token, clue in pairs[::-1] if "{}" not in token}
        self.clues = [*table]
        self._forms: dict[str, Any] = {token: clue for token, clue in pairs if "{}" in token}

    def read(self, token: str) -> Clue | None:
        if token in self._clue:
            return self._clue[token]
        for form, clue in self._forms.items():
            before, _, after = map(re.escape, form.partition("{}"))
            if match := re.fullmatch(f"{before}([1-9][0-9]{{0,2}}){after}", token):
                return cast(Clue, clue._replace(number=int(match[1])))
        return None

    def write(self, clue: Clue) -> str | None:
        if clue in self._token:
            return self._token[clue]
        number = getattr(clue, "number", None)
        for form, bare in self._forms.items():
            if bare._replace(number=number) == clue:
                return form.format(number)
        return None


class NumberTokens:
    """Any number in decimal, or the token `unknown` for "?"."""

    def __init__(self, unknown: str) -> None:
        self._unknown = unknown

    def read(self, token: str) -> Number | None:
        if token == self._unknown:
            return "?"
        return int(token) if re.fullmatch("[0-9]{1,99}", token) else None

    def write(self, clue: Number) -> str:
        return self._unknown if clue == "?" else str(clue)


class _ArrowTokens(Generic[Clue]):
    """Tokens that have a number and a direction. Subclasses give the spellings.

    In `forms`, {n} is the number and {d} one of a direction's characters. `no_number` stands for a
    missing number, and `no_parts` for a clue with neither. All are read, and the first is written.
    """

    forms: tuple[str, ...]
    directions: Mapping[Direction | None, str]
    no_number: tuple[str, ...]
    no_parts: tuple[str, ...] = ()

    def __init__(self, arrows: ArrowNumbers[Clue]) -> None:
        self._arrows = arrows
        self._direction = {sign: way for way, signs in self.directions.items() for sign in signs}
        number = "|".join(["[0-9]{1,99}", *map(re.escape, self.no_number)])
        direction = re.escape("".join(self._direction))
        self._patterns = [
            form.format(n=f"(?P<n>{number})", d=f"(?P<d>[{direction}])") for form in self.forms
        ]

    def read(self, token: str) -> Clue | None:
        if token in self.no_parts:
            return self._arrows.make(None, None)
        for pattern in self._patterns:
            if match := re.fullmatch(pattern, token.lower()):
                number = int(match["n"]) if match["n"].isdigit() else None
                sign = match.groupdict().get("d", "")
                return self._arrows.make(number, self._direction.get(sign))
        return None

    def write(self, clue: Clue) -> str | None:
        number, direction = self._arrows.parts(clue)
        if direction not in self.directions:
            return self.no_parts[0] if number is None else str(number)
        digits = self.no_number[0] if number is None else number
        return self.forms[0].format(n=digits, d=self.directions[direction][0])


class GridArrows(_ArrowTokens[Clue]):
    forms = ("{n}{d}", "{d}{n}", "{n}")
    directions = {UP: "nu^↑⬆", DOWN: "sdv↓⬇", LEFT: "wl<←⬅", RIGHT: "er>→➡"}
    no_number = ("?",)
    no_parts = ("x", "X", "@", "?")


class Pzprv3Arrows(_ArrowTokens[Clue]):
    forms = ("{d},{n}",)
    directions = {None: "0", UP: "1", DOWN: "2", LEFT: "3", RIGHT: "4"}
    no_number = ("-",)


class PenpaArrows(_ArrowTokens[Clue]):
    forms = ("{n}_{d}", "{n}")
    directions = {UP: "0", LEFT: "1", RIGHT: "2", DOWN: "3"}
    no_number = ("?", "")
    no_parts = ("?", "cell:grey", "cell:dark")


class KanpenArrows(Generic[Clue]):
    """Sixteen times the direction, plus the number."""

    def __init__(self, arrows: ArrowNumbers[Clue]) -> None:
        self._arrows = arrows

    def read(self, token: str) -> Clue | None:
        if token == "-4":
            return self._arrows.make(None, None)
        if not re.fullmatch("[0-9]{1,2}", token) or int(token) >= 64:
            return None
        direction, number = divmod(int(token), 16)
        return self._arrows.make(number, (UP, LEFT, DOWN, RIGHT)[direction])

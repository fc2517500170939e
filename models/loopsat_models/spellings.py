"""Spellings that several genres share."""

from collections.abc import Callable, Mapping
from typing import Any

from loopsat.authoring import Number, NumberTokens, Position, Puzzle, Tokens


class SymbolsOrNumbers(NumberTokens):
    """A table of symbols and their tokens. Any other token is read as a number."""

    def __init__(self, symbols: Mapping[Any, str], unknown: str) -> None:
        super().__init__(unknown)
        self._symbols = Tokens[Number](symbols)
        self.clues = [*symbols]

    def read(self, token: str) -> Number | None:
        return self._symbols.read(token) or super().read(token)

    def write(self, clue: Number) -> str:
        return self._symbols.write(clue) or super().write(clue)


def cell_block(puzzle: Puzzle[Any], write: Callable[[Any], str | None]) -> dict[Position, Any]:
    """A block of a pzprv3 file: the token of each cell's clue, or a full stop."""
    return {at: write(puzzle.clues[at]) if at in puzzle.clues else "." for at in puzzle.cells()}

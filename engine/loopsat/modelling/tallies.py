"""Counts as literals, for a solver that is asked about many counts over the same lines of cells."""

from collections.abc import Sequence
from typing import Any

from loopsat.modelling.board import Board
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count, Rule

TALLY_RULE = "tally"


class Tallies:
    """Unary counters. Lists that end alike share one, as all the rays along a row do."""

    def __init__(self, board: Board[Any]) -> None:
        self._board = board
        self._columns: dict[tuple[int, ...], list[int]] = {}

    def clauses(self, count: Count) -> list[Clause]:
        literals, low, high, when = count.tidied()
        enough, too_many = self.at_least(low, literals), self.at_least(high + 1, literals)
        return [(-when, enough), (-when, -too_many)]

    def at_least(self, number: int, literals: Sequence[int]) -> int:
        if not 0 < number <= len(literals):
            return TRUE if number <= 0 else FALSE
        literals = tuple(literals)
        clauses: list[Clause] = []
        rest = [TRUE]  # at [k]: at least k of the literals after this one are true
        for start in reversed(range(len(literals))):
            column, first = self._columns.setdefault(literals[start:], [TRUE]), literals[start]
            while len(column) <= min(number, len(rest)):
                k, reached = len(column), self._board.new_variable()
                already, nearly = rest[k] if k < len(rest) else FALSE, rest[k - 1]
                clauses += (-already, reached), (-first, -nearly, reached)
                clauses += (-reached, nearly), (-reached, already, first)
                column.append(reached)
            rest = column
        if clauses:
            self._board.definitions.append(Rule(TALLY_RULE, None, clauses))
        return rest[number]

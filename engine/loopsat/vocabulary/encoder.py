"""Clauses for the vocabulary. The lines and the shading decide each variable that it adds."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations, product
from math import comb, prod
from typing import Any

from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.rules import FALSE, TRUE, Count, Rule

Clauses = list[tuple[int, ...]]
"""A conjunction of clauses. An empty list is true, and a list with an empty clause is false."""

MOST_MULTIPLIED = 40  # clauses from one "or". Past that, a variable stands for one of its options
MOST_SPELLED_OUT = 12  # clauses for one bound of a count


def unit(literal: int) -> Clauses:
    return [] if literal == TRUE else [()] if literal == FALSE else [(literal,)]


class Encoder:
    """Collects the constraints of one rule instance. Definitions get the same name and place."""

    def __init__(self, board: Board[Any], name: str, place: Position | None) -> None:
        self.board, self.name, self.place = board, name, place
        self.clauses: Clauses = []
        self.counts: list[Count] = []

    def rule(self) -> Rule:
        return Rule(
            self.name,
            self.place,
            self.clauses and _without_empty_clauses(self.clauses),
            self.counts,
        )

    def provided(self, literal: int, state: Callable[["Encoder"], None]) -> None:
        """Add the constraints that a function states, but only for when a literal holds."""
        state(inner := Encoder(self.board, self.name, self.place))
        self.clauses += [(-literal, *clause) for clause in inner.clauses]
        self.counts += [count._replace(when=literal) for count in inner.counts]

    def define(self, variable: int, if_true: Clauses, if_false: Clauses) -> None:
        """Tie a variable to the clauses `if_true`, of which `if_false` must be the negation."""
        clauses = self.either([unit(-variable), if_true]) + self.either([unit(variable), if_false])
        self.board.variables.definitions.append(
            Rule(self.name, self.place, _without_empty_clauses(clauses))
        )

    def either(self, options: Iterable[Clauses]) -> Clauses:
        """Clauses which say that at least one of the options holds."""
        options = list(options)
        sizes = [*map(len, options)]
        while prod(sizes) > max(MOST_MULTIPLIED, *sizes, 0):
            index = sizes.index(max(sizes))
            options[index] = unit(self.literal(options[index]))
            sizes[index] = len(options[index])
        joined = (dict.fromkeys(chain(*choice)) for choice in product(*options))
        clauses = {frozenset(c): tuple(c) for c in joined if not any(-lit in c for lit in c)}
        self.board.expect(sum(map(len, clauses)))
        return [*clauses.values()]

    def literal(self, clauses: Clauses) -> int:
        """A literal that is true exactly when all the clauses are."""
        return -self.any_of(-self.any_of(clause) for clause in clauses)

    def any_of(self, literals: Iterable[int]) -> int:
        options = tuple(sorted(set(literals) - {FALSE}))
        if TRUE in options or len(options) < 2:
            return TRUE if TRUE in options else options[0] if options else FALSE
        if options not in (gates := self.board.gates):
            gates[options] = self.board.new_variable()
            self.define(gates[options], [options], [(-option,) for option in options])
        return gates[options]

    def at_least(self, literals: Sequence[int], least: int, holds: bool = True) -> Clauses:
        """Clauses by which at least `least` literals are true, or if not `holds`, fewer are."""
        literals, least, size, _ = Count(literals, least, len(literals)).tidied()
        if not 0 < least <= size:
            return unit(TRUE if (least <= 0) == holds else FALSE)
        width = size - least + 1 if holds else least
        if width == 1 or comb(size, width) <= MOST_SPELLED_OUT:
            return [*combinations([lit if holds else -lit for lit in literals], width)]
        if (key := (least, tuple(literals))) not in (gates := self.board.gates):
            gate = gates[key] = self.board.new_variable()
            counts = [Count(literals, least, size, gate), Count(literals, 0, least - 1, -gate)]
            self.board.expect(2 * size)
            self.board.variables.definitions.append(Rule(self.name, self.place, (), counts))
        return unit(gates[key] if holds else -gates[key])


def _without_empty_clauses(clauses: Clauses) -> Clauses:
    return [clause or (FALSE,) for clause in clauses]

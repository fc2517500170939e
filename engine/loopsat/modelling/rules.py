"""Variables, the two kinds of constraint, and the labelled rule that holds them.

A literal is a non-zero int, and its negative is its negation. Variable 1 is always true.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from loopsat.core.geometry import Position, place_name

TRUE = 1
FALSE = -1

LOOP_RULE = "single loop"
PATH_RULE = "two lines or none"

Clause = Sequence[int]
"""Literals, of which at least one must be true."""


Label = tuple[str, Position | None]
"""A rule's name and place."""


class Count(NamedTuple):
    """A constraint: between `low` and `high` of the literals are true, provided that `when` is."""

    literals: Sequence[int]
    low: int
    high: int
    when: int = TRUE

    def tidied(self) -> "Count":
        """The same count without constants, and with bounds that a solver's integers can hold."""
        literals, low, high, when = self
        if TRUE in literals or FALSE in literals:
            settled = literals.count(TRUE)
            literals = [literal for literal in literals if literal not in (TRUE, FALSE)]
            low, high = low - settled, high - settled
        elif 0 <= low <= high <= len(literals):
            return self
        size = len(literals)
        return Count(literals, min(max(low, 0), size + 1), max(min(high, size), -1), when)


def exactly(number: int, literals: Sequence[int], when: int = TRUE) -> Count:
    """The `Count` by which exactly so many of the literals are true."""
    return Count(literals, number, number, when)


class Rule(NamedTuple):
    """One instance of a rule, such as the black pearl at r3c4, with its constraints.

    `name` is a key of the part's `rules`. Each clause is a sequence of literals, of which one must
    hold, and each count is a `Count`. A rule of the whole board may have None for its `place`. Each
    of its constraints then counts as an instance, located by its own variables.
    """

    name: str
    place: Position | None
    clauses: Sequence[Clause] = ()
    counts: Sequence[Count] = ()


class Variables:
    """The one source of fresh variables for a formula, with the rules that define some of them."""

    def __init__(self, count: int) -> None:
        self.count, self.literal_count = count, 0
        self.definitions: list[Rule] = []

    def new(self) -> int:
        self.count += 1
        return self.count


class Violation(NamedTuple):
    """A broken rule: its name on the rule sheet, where, and what is wrong there."""

    rule: str
    place: Position | None
    problem: str

    def to_json(self) -> dict[str, Any]:
        place = self.place and list(self.place)
        return {"rule": str(self.rule), "place": place, "problem": self.problem}

    def __str__(self) -> str:
        return f"{place_name(self.place)}: {self.problem}" if self.place else self.problem


def units_of(rules: Iterable[Rule]) -> set[int]:
    """The literals that the rules state outright."""
    return {clause[0] for rule in rules for clause in rule.clauses if len(clause) == 1}

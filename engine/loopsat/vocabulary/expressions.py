"""Truths and quantities, and the operators that join them.

`holds` and `value` look at a drawing. `clauses` is the encoding, and never calls them.
"""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple, NoReturn

from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.rules import FALSE, Count
from loopsat.vocabulary.encoder import Clauses, Encoder, unit


class Truth(ABC):
    """Something that a drawing makes true or false.

    Python's `if`, `and`, `or` and `not` cannot decide it. Join truths with &, |, ~, ^, ==,
    `implies`, `all_of` and `any_of`.
    """

    @abstractmethod
    def holds(self, drawing: Drawing) -> bool: ...

    @abstractmethod
    def clauses(self, encoder: Encoder) -> Clauses: ...

    @abstractmethod
    def __invert__(self) -> Truth: ...

    def state(self, encoder: Encoder) -> None:
        """Add this truth to the encoder's rule."""
        encoder.clauses += self.clauses(encoder)

    def __and__(self, other: Truth | bool) -> Truth:
        return Junction(True, [self, as_truth(other)])

    def __or__(self, other: Truth | bool) -> Truth:
        return Junction(False, [self, as_truth(other)])

    def __xor__(self, other: Truth | bool) -> Truth:
        return (self | other) & (~self | ~as_truth(other))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        return ~self ^ as_truth(other)

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return self ^ as_truth(other)

    def implies(self, other: Truth | bool) -> Truth:
        return ~self | other

    def __add__(self, other: Quantity | Truth | int) -> Quantity:
        return as_quantity(self) + other

    __radd__ = __add__
    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise InputError(
            "this depends on the drawing, so Python cannot decide it: write & | ~ for and, or, "
            "not; .implies() for if; any_of and all_of; and put each comparison in brackets"
        )

    def called(self, place: Position, if_true: str, if_false: str, rule: str) -> Truth:
        """The same truth, with a variable that explanations can speak of, as `Board.statement`."""
        variables: list[int] = []

        def literal(board: Board[Any], _place: Position) -> int:
            if not variables:
                if (place, if_true, if_false) in board.statements:
                    variables.append(board.new_variable())
                else:
                    variables.append(board.statement(place, if_true, if_false))
                    board.suppositions += variables
                self.define(variables[0], Encoder(board, rule, place))
            return variables[0]

        return Word(literal, lambda drawing, _place: self.holds(drawing))(place)

    def define(self, variable: int, encoder: Encoder) -> None:
        encoder.define(variable, self.clauses(encoder), (~self).clauses(encoder))


class Word(NamedTuple):
    """Something that is true or false of each place."""

    literal: Callable[[Board[Any], Any], int]
    holds: Callable[[Drawing, Any], bool]
    table: Callable[[Board[Any]], Mapping[Any, int]] | None = None
    members: Callable[[Drawing], Container[Any]] | None = None

    @classmethod
    def listed(
        cls,
        table: Callable[[Board[Any]], Mapping[Any, int]],
        members: Callable[[Drawing], Container[Any]],
    ) -> Word:
        """A word that is looked up in a table, so that to count it needs no call for each place."""
        return cls(
            lambda board, place: table(board).get(place, FALSE),
            lambda drawing, place: place in members(drawing),
            table,
            members,
        )

    def __call__(self, place: Position) -> Truth:
        return Atom(self, as_position(place))


class Atom(Truth):
    def __init__(self, word: Word, place: Any, sign: int = 1) -> None:
        self._word, self._place, self._sign = word, place, sign

    def holds(self, drawing: Drawing) -> bool:
        return self._word.holds(drawing, self._place) == (self._sign > 0)

    def clauses(self, encoder: Encoder) -> Clauses:
        return unit(self._sign * self._word.literal(encoder.board, self._place))

    def __invert__(self) -> Truth:
        return Atom(self._word, self._place, -self._sign)


class Junction(Truth):
    """All of some truths, or else any of them."""

    def __init__(self, needs_all: bool, truths: Iterable[Truth]) -> None:
        self._needs_all = needs_all
        self._truths: list[Truth] = []
        for truth in truths:  # flat, since a long chain of & would otherwise recurse as deep
            is_alike = isinstance(truth, Junction) and truth._needs_all == needs_all
            self._truths += truth._truths if is_alike else [truth]  # type: ignore[attr-defined]

    def holds(self, drawing: Drawing) -> bool:
        return (all if self._needs_all else any)(truth.holds(drawing) for truth in self._truths)

    def clauses(self, encoder: Encoder) -> Clauses:
        each = (truth.clauses(encoder) for truth in self._truths)
        return [*chain(*each)] if self._needs_all else encoder.either(each)

    def state(self, encoder: Encoder) -> None:
        if not self._needs_all:
            super().state(encoder)
        for truth in self._truths if self._needs_all else ():
            truth.state(encoder)

    def __invert__(self) -> Truth:
        return Junction(not self._needs_all, map(operator.invert, self._truths))


class Among(Truth):
    """A quantity has a value that passes a test."""

    def __init__(self, quantity: Quantity, test: Callable[[int], bool]) -> None:
        self._quantity, self._test = quantity, test

    def holds(self, drawing: Drawing) -> bool:
        return self._test(self._quantity.value(drawing))

    def clauses(self, encoder: Encoder) -> Clauses:
        return self._quantity.clauses(encoder, {*filter(self._test, self._quantity.values)})

    def state(self, encoder: Encoder) -> None:
        self._quantity.state(encoder, {*filter(self._test, self._quantity.values)})

    def __invert__(self) -> Truth:
        return Among(self._quantity, lambda value: not self._test(value))


class Quantity(ABC):
    """A whole number that a drawing decides. `values` lists what it can be, in rising order.

    It takes +, -, *, //, %, abs, `among` and comparisons. Put each comparison in brackets.
    """

    @property
    @abstractmethod
    def values(self) -> Sequence[int]: ...

    @abstractmethod
    def value(self, drawing: Drawing) -> int: ...

    @abstractmethod
    def clauses(self, encoder: Encoder, allowed: Collection[int]) -> Clauses:
        """Clauses by which the value is one of those `allowed`."""

    def state(self, encoder: Encoder, allowed: Collection[int]) -> None:
        encoder.clauses += self.clauses(encoder, allowed)

    def literals(self, encoder: Encoder) -> list[int]:
        """Literals of which the number that are true is the value, less `values[0]`."""
        literals = []
        for index, (low, high) in enumerate(pairwise(self.values), 1):
            literals += [encoder.literal(self.clauses(encoder, self.values[index:]))] * (high - low)
        return literals

    def among(self, numbers: Iterable[int]) -> Truth:
        return Among(self, frozenset(numbers).__contains__)

    def _compared(self, compare: Callable[[int, int], bool], other: object) -> Truth:
        if type(other) is int:
            return Among(self, lambda value: compare(value, other))
        return Among(Combination(compare, self, as_quantity(other)), bool)

    def __eq__(self, other: object) -> Truth:  # type: ignore[override]
        return self._compared(operator.eq, other)

    def __ne__(self, other: object) -> Truth:  # type: ignore[override]
        return self._compared(operator.ne, other)

    def __lt__(self, other: Quantity | int) -> Truth:
        return self._compared(operator.lt, other)

    def __le__(self, other: Quantity | int) -> Truth:
        return self._compared(operator.le, other)

    def __gt__(self, other: Quantity | int) -> Truth:
        return self._compared(operator.gt, other)

    def __ge__(self, other: Quantity | int) -> Truth:
        return self._compared(operator.ge, other)

    def __add__(self, other: Quantity | Truth | int) -> Quantity:
        return Sum([self, as_quantity(other)])

    def __mul__(self, other: Quantity | Truth | int) -> Quantity:
        return combined(operator.mul, self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Quantity | Truth | int) -> Quantity:
        return combined(operator.sub, self, other)

    def __rsub__(self, other: int) -> Quantity:
        return combined(operator.sub, other, self)

    def __mod__(self, other: int) -> Quantity:
        return combined(operator.mod, self, other)

    def __floordiv__(self, other: int) -> Quantity:
        return combined(operator.floordiv, self, other)

    def __and__(self, other: object) -> NoReturn:
        raise InputError(
            "& and | join truths, so put each comparison in brackets: (n > 1) & (n < 4)"
        )

    __rand__ = __or__ = __ror__ = __and__

    def __abs__(self) -> Quantity:
        return combined(lambda value, _: abs(value), self, 0)

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise InputError("this number depends on the drawing: compare it, as in (number > 0)")


class Ordinal(Quantity):
    """A quantity encoded by its bounds. A subclass gives `values`, `value` and `at_least`."""

    @abstractmethod
    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        """Clauses by which the value is at least `least`, or if not `holds`, is less.

        `least` is one of the `values`, but not the first.
        """

    def clauses(self, encoder: Encoder, allowed: Collection[int]) -> Clauses:
        """For each stretch of values that are not allowed, the value lies below it or above it."""
        clauses, values = [], self.values
        for is_allowed, stretch in groupby(values, allowed.__contains__):
            if not is_allowed:
                low, *_, high = [*stretch] * 2
                below = [self.at_least(encoder, low, False)] if low > values[0] else []
                above = [self.at_least(encoder, high + 1, True)] if high < values[-1] else []
                clauses += encoder.either(below + above)
        return clauses


class Total(Ordinal):
    """A quantity that is encoded as a count of its `literals`."""

    @abstractmethod
    def literals(self, encoder: Encoder) -> list[int]: ...

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        return encoder.at_least(self.literals(encoder), least - self.values[0], holds)

    def state(self, encoder: Encoder, allowed: Collection[int]) -> None:
        if not allowed or (high := max(allowed)) - (low := min(allowed)) >= len(allowed):
            super().state(encoder, allowed)
        else:
            least = self.values[0]
            encoder.counts.append(Count(self.literals(encoder), low - least, high - least))


class WordCount(Total):
    """At how many places a word is true. For speed, it builds no `Truth` for each place."""

    def __init__(self, word: Word, places: Sequence[Any]) -> None:
        self._word, self._places = word, places

    @property
    def values(self) -> Sequence[int]:
        return range(len(self._places) + 1)

    def value(self, drawing: Drawing) -> int:
        if members := self._word.members:
            return sum(map(members(drawing).__contains__, self._places))
        return sum(map(partial(self._word.holds, drawing), self._places))

    def literals(self, encoder: Encoder) -> list[int]:
        if table := self._word.table:
            return [*filter(None, map(table(encoder.board).get, self._places))]
        literals = map(partial(self._word.literal, encoder.board), self._places)
        return [literal for literal in literals if literal != FALSE]


class Truths(Iterable[Truth]):
    """What a word says of each of some places."""

    def __init__(self, word: Word, places: Sequence[Any]) -> None:
        self.word, self.places = word, places

    def __iter__(self) -> Iterator[Truth]:
        return (Atom(self.word, place) for place in self.places)


class Sum(Total):
    def __init__(self, terms: Iterable[Quantity | Truth], offset: int = 0) -> None:
        self._terms: list[Quantity | Truth] = []
        self._offset = offset
        for term in terms:
            self._terms += term._terms if isinstance(term, Sum) else [term]
            self._offset += term._offset if isinstance(term, Sum) else 0

    @cached_property
    def values(self) -> Sequence[int]:
        each = [term.values if isinstance(term, Quantity) else (0, 1) for term in self._terms]
        low, high = (self._offset + sum(values[end] for values in each) for end in (0, -1))
        return range(low, high + 1)

    def value(self, drawing: Drawing) -> int:
        return self._offset + sum(
            term.value(drawing) if isinstance(term, Quantity) else term.holds(drawing)
            for term in self._terms
        )

    def literals(self, encoder: Encoder) -> list[int]:
        literals = []
        for term in self._terms:
            if isinstance(term, Quantity):
                literals += term.literals(encoder)
            else:
                literals.append(encoder.literal(term.clauses(encoder)))
        return literals


class Combination(Quantity):
    """A function of two quantities."""

    def __init__(self, function: Callable[[int, int], int], one: Quantity, other: Quantity) -> None:
        self._one, self._other, self._function = one, other, function

    @cached_property
    def values(self) -> Sequence[int]:
        return sorted({self._function(a, b) for a in self._one.values for b in self._other.values})

    def value(self, drawing: Drawing) -> int:
        return self._function(self._one.value(drawing), self._other.value(drawing))

    def clauses(self, encoder: Encoder, allowed: Collection[int]) -> Clauses:
        """For each set of first operands that allow the same second operands, one implication."""
        one, other, clauses = self._one, self._other, []
        cases: dict[frozenset[int], set[int]] = {}
        for a in one.values:
            choice = frozenset(b for b in other.values if self._function(a, b) in allowed)
            cases.setdefault(choice, set()).add(a)
        for choice, values in cases.items():
            if len(choice) < len(other.values):
                otherwise = one.clauses(encoder, {*one.values} - values)
                clauses += encoder.either([otherwise, other.clauses(encoder, choice)])
        return clauses


def as_position(place: Any) -> Position:
    if not (
        isinstance(place, tuple) and len(place) == 2 and type(place[0]) is type(place[1]) is int
    ):
        raise InputError(f"expected a place as (row, column), not {quoted(place)}")
    return place


def as_truth(value: object) -> Truth:
    if isinstance(value, Truth):
        return value
    if isinstance(value, bool):
        return Junction(value, ())
    if isinstance(value, Quantity):
        raise InputError("expected something true or false, not a number: compare it, in brackets")
    if value is None:
        raise InputError("expected something true or false, but got nothing: return or yield it")
    if callable(value):
        raise InputError("expected something true or false, not a function: give it a place")
    hint = ": for a plain True or False, write not, and not ~" if value in (-1, -2) else ""
    raise InputError(f"expected something true or false, not {quoted(value)}{hint}")


def as_quantity(value: object) -> Quantity:
    if isinstance(value, Quantity):
        return value
    if isinstance(value, Truth):
        return Sum([value])
    if isinstance(value, int):
        return Sum([], int(value))
    raise InputError(f"expected a whole number, not {quoted(value)}")


def all_of(truths: Iterable[Truth | bool]) -> Truth:
    """The truth that all of some truths hold."""
    return Junction(True, map(as_truth, truths))


def any_of(truths: Iterable[Truth | bool]) -> Truth:
    """The truth that at least one of some truths holds."""
    return Junction(False, map(as_truth, truths))


def count(what: Any, places: Iterable[Position] | None = None) -> Quantity:
    """How many of some truths hold; or at how many `places` a word, or your function, does."""
    if places is None:
        return (
            WordCount(what.word, what.places) if type(what) is Truths else Sum(map(as_truth, what))
        )
    if not callable(what):
        raise InputError("count takes the test first, and then the places")
    if isinstance(what, Word):
        places = [*places]
        as_position(places[0] if places else (0, 0))
        return WordCount(what, places)
    return count(map(what, places))


def combined(function: Callable[[int, int], int], one: object, other: object) -> Quantity:
    """Any function of two numbers, such as `max`."""
    quantity = Combination(function, as_quantity(one), as_quantity(other))
    as_quantity(quantity.values[-1])  # so that a faulty function fails in its author's line
    return quantity

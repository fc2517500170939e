"""What the rules still ask for, as their variables get values one by one in a fixed order.

`Subtotals` pack a field of bits for each constraint that is under way. A field is 0 once its
constraint is sure to hold, so that partial drawings which need the same of the rest are merged.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from loopsat.modelling.rules import TRUE, Count

Subtotals = int

DONE, FAILED, NONE_TRUE = 0, 1, 2  # a failed count can still be saved by a false condition


class _Entry(NamedTuple):
    """One variable's part in one count.

    `gains` are what it adds when false and when true. `rest` has the least and the most that the
    later variables can add.
    """

    constraint: int
    is_first: bool
    is_last: bool
    gains: Sequence[int]
    rest: tuple[int, int]
    low: int
    high: int
    waived_by: int
    awaits_condition: bool


def _entries(number: int, count: Count, rank: Mapping[int, int]) -> dict[int, _Entry]:
    literals, low, high, when = count
    gains: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
    for literal in literals:
        gains[abs(literal)][literal > 0] += 1
    variables = sorted({*gains, abs(when)} - {TRUE}, key=rank.__getitem__)
    least, most = sum(map(min, gains.values())), sum(map(max, gains.values()))
    entries = {}
    for variable in variables:
        least, most = least - min(gains[variable]), most - max(gains[variable])
        awaits = when != TRUE and rank[abs(when)] > rank[variable]
        is_first, is_last, rest = variable == variables[0], variable == variables[-1], (least, most)
        entries[variable] = _Entry(
            number, is_first, is_last, gains[variable], rest, low, high, -when, awaits
        )
    return entries


class Ledger:
    """Steps the subtotals on. `rank` gives the order of the variables.

    The `counts` must have no constants, and each must have some variable.
    """

    def __init__(self, counts: Iterable[Count], rank: Mapping[int, int]) -> None:
        by_variable: defaultdict[int, list[_Entry]] = defaultdict(list)
        largest = 0
        for number, count in enumerate(counts):
            largest = max(largest, count.low if count.high >= len(count.literals) else count.high)
            for variable, entry in _entries(number, count, rank).items():
                by_variable[variable].append(entry)
        bits = (largest + NONE_TRUE).bit_length()
        self._field = (1 << bits) - 1
        self._entries: dict[int, list[tuple[int, _Entry]]] = {}
        self._masks: dict[int, int] = {}
        self._known: dict[tuple[int, Subtotals], Subtotals | None] = {}
        shifts: dict[int, int] = {}
        free: list[int] = []  # a finished constraint's field is used again, to save bits
        for variable in sorted(by_variable, key=rank.__getitem__):
            entries = by_variable[variable]
            for entry in entries:
                if entry.is_first:
                    shifts[entry.constraint] = heappop(free) if free else bits * len(shifts)
            placed = self._entries[variable] = [(shifts[e.constraint], e) for e in entries]
            self._masks[variable] = sum(self._field << shift for shift, _ in placed)
            for entry in entries:
                if entry.is_last:
                    heappush(free, shifts.pop(entry.constraint))

    def after(self, subtotals: Subtotals, literal: int) -> Subtotals | None:
        """The subtotals once a literal is true, or None if that breaks a rule."""
        if not (mask := self._masks.get(abs(literal))):
            return subtotals
        key = literal, subtotals & mask
        if key not in self._known:
            self._known[key] = self._fields_after(*key)
        fields = self._known[key]
        return None if fields is None else subtotals & ~mask | fields

    def forget(self) -> None:
        self._known.clear()

    def _fields_after(self, literal: int, subtotals: Subtotals) -> Subtotals | None:
        fields = 0
        for shift, entry in self._entries[abs(literal)]:
            field = NONE_TRUE if entry.is_first else subtotals >> shift & self._field
            if field == DONE or literal == entry.waived_by:
                continue
            if field != FAILED:
                field += entry.gains[literal > 0]
                least, most = (field - NONE_TRUE + rest for rest in entry.rest)
                if least > entry.high or most < entry.low or entry.low > entry.high:
                    field = FAILED
                elif entry.low <= least and most <= entry.high:
                    field = DONE
            if field == FAILED and not entry.awaits_condition:
                return None
            fields |= field << shift
        return fields

"""Truth tables: the assignments to a few variables that satisfy some counts."""

from functools import cache, lru_cache

MAX_VARIABLES = 13

Shape = tuple[tuple[tuple[int, ...], int, int, int], ...]
"""Counts as (literals, low, high, when). The variables are 2, 3 and so on, and 1 is true."""


@lru_cache(maxsize=1024)
def truth_table(size: int, counts: Shape) -> tuple[int, ...]:
    """The table in words of 64 rows. In row r, the variable 2 + i has the value of bit i of r."""
    allowed = everything = (1 << (1 << size)) - 1
    columns = [0, everything, *_columns(size)]

    def rows(literal: int) -> int:
        return columns[literal] if literal > 0 else everything ^ columns[-literal]

    for literals, low, high, when in counts:
        totals = [everything]  # the rows in which so many literals are true
        for true in map(rows, literals):
            totals = [a & ~true | b & true for a, b in zip([*totals, 0], [0, *totals])]
        allowed &= sum(totals[max(low, 0) : max(high + 1, 0)]) | rows(-when)
    return tuple(allowed >> row & (1 << 64) - 1 for row in range(0, 1 << size, 64))


@lru_cache(maxsize=1024)
def allowed_rows(size: int, counts: Shape) -> tuple[int, ...]:
    """A table of only the rows that satisfy the counts, with a bit for each. Empty if over 64 do.

    The first word has all those rows. Then each variable has a word of the rows where it is true.
    """
    words = truth_table(size, counts)
    if sum(word.bit_count() for word in words) > 64:
        return ()
    rows = [64 * at + bit for at, word in enumerate(words) for bit in range(64) if word >> bit & 1]
    columns = (sum((row >> v & 1) << i for i, row in enumerate(rows)) for v in range(size))
    return (1 << len(rows)) - 1, *columns


@cache
def _columns(size: int) -> list[int]:
    """For each variable, the rows in which it is true."""
    everything = (1 << (1 << size)) - 1
    return [everything // ((1 << (1 << i)) + 1) << (1 << i) for i in range(size)]


WORD_COLUMNS = [*_columns(6), (1 << 64) - 1]
"""The rows of a word in which each of the first six variables is true, and last all its rows."""

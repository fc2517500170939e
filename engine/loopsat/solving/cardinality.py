"""Counts as clauses."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, combinations

from loopsat.modelling.rules import Clause, Count, Variables

# For up to this many literals, listing the forbidden subsets beats using extra variables.
FEW = 4

# PySAT's encodings of "at most k". Its others can only say "at most one".
CLAUSAL = ("seqcounter", "totalizer", "mtotalizer", "kmtotalizer", "sortnetwrk", "cardnetwrk")
CARDINALITIES = ("auto", "native", *CLAUSAL)


def _negated(literals: Iterable[int]) -> list[int]:
    return [-literal for literal in literals]


def subset_clauses(count: Count) -> Iterable[Clause]:
    """A count of few literals, by brute force. It ignores `when`."""
    literals, low, high, _ = count.tidied()
    too_many = combinations(_negated(literals), high + 1)
    return chain(too_many, combinations(literals, len(literals) - low + 1))


def limit_clauses(groups: Iterable[Iterable[int]], bound: int) -> Iterable[Clause]:
    """At most `bound` of each group of few literals, by brute force."""
    for group in groups:
        yield from combinations(_negated(group), bound + 1)


def upper_bounds(count: Count) -> list[tuple[Sequence[int], int]]:
    """A count as up to two statements "at most k of these literals", less any that always hold."""
    literals, low, high, _ = count.tidied()
    bounds = []
    if high < len(literals):
        bounds.append((literals, high))
    if low > 0:
        bounds.append((_negated(literals), len(literals) - low))
    return bounds


def is_small(size: int, bound: int, encoding: str = "auto") -> bool:
    """Whether `at_most` needs no extra variables.

    An encoding that was asked for by name is used for all but unit clauses and single clauses.
    """
    return bound <= 0 or bound == size - 1 or (size <= FEW and encoding == "auto")


def at_most(
    literals: Sequence[int], bound: int, variables: Variables, encoding: str = "auto"
) -> Iterable[Clause]:
    if bound < 0:
        return [()]
    if is_small(len(literals), bound, encoding):
        return combinations(_negated(literals), bound + 1)
    template, extra = _counter(len(literals), bound, CLAUSAL[0] if encoding == "auto" else encoding)
    names = [0, *literals, *(variables.new() for _ in range(extra))]
    names += [-name for name in names[:0:-1]]  # so that names[-v] is the negation of names[v]
    return [[names[literal] for literal in clause] for clause in template]


@lru_cache(maxsize=256)
def _counter(size: int, bound: int, encoding: str) -> tuple[list[list[int]], int]:
    """PySAT's clauses over the variables 1 to `size`, and how many more they use."""
    import pycard
    from pysat.card import CardEnc, EncType

    try:
        formula = CardEnc.atmost(
            list(range(1, size + 1)), bound, encoding=getattr(EncType, encoding)
        )
    except pycard.error as error:  # its C code reports Ctrl-C this way
        raise KeyboardInterrupt from error
    return formula.clauses, max(formula.nv - size, 0)

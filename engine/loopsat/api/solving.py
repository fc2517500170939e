"""verify, solve and count."""

from typing import Any, Unpack

from loopsat.api.how import Tuned, means, usable_limit
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.solving.verdict import CountResult, Result, count_answers, decide

DEFAULT_COUNT_LIMIT = 10_000


def verify(puzzle: Puzzle[Any], **how: Unpack[Tuned]) -> Result:
    """Prove that a puzzle has no answer or exactly one, or find two."""
    must_be_a_puzzle(puzzle)
    return decide(puzzle, *means(how, Tuned))


def solve(puzzle: Puzzle[Any], **how: Unpack[Tuned]) -> Result:
    """Find one answer. The verdict still says whether it is the only one."""
    result = verify(puzzle, **how)
    return Result(puzzle, result.verdict, result.solutions[:1], result.stats)


def count(
    puzzle: Puzzle[Any], *, limit: int = DEFAULT_COUNT_LIMIT, **how: Unpack[Tuned]
) -> CountResult:
    """Count a puzzle's answers, up to a limit."""
    must_be_a_puzzle(puzzle)
    return count_answers(puzzle, *means(how, Tuned), usable_limit(limit))

"""verify, solve and count."""

from functools import partial
from typing import Any, Unpack

from loopsat.api.options import DEFAULT_COUNT_LIMIT, Searched, checked, means, usable_limit
from loopsat.batch.reports import Status, must_pass
from loopsat.batch.session import Record, Session
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.display import sentences
from loopsat.formats.sources import Source
from loopsat.solving.verdict import CountResult, Result, count_answers, decide


def verify(puzzle: Puzzle[Any], **how: Unpack[Searched]) -> Result:
    """Prove that a puzzle has no answer or exactly one, or find two."""
    must_be_a_puzzle(puzzle)
    return decide(puzzle, *means(how, Searched))


def solve(puzzle: Puzzle[Any], **how: Unpack[Searched]) -> Result:
    """Find one answer. The verdict still says whether it is the only one."""
    result = verify(puzzle, **how)
    return Result(puzzle, result.verdict, result.solutions[:1], result.stats)


def count(
    puzzle: Puzzle[Any], *, limit: int = DEFAULT_COUNT_LIMIT, **how: Unpack[Searched]
) -> CountResult:
    """Count a puzzle's answers, up to a limit."""
    must_be_a_puzzle(puzzle)
    return count_answers(puzzle, *means(how, Searched), usable_limit(limit))


def run_verify(session: Session, *sources: Source, genre: str | None = None, **how: Any) -> None:
    verb = partial(verify, **checked(how, Searched))
    session.apply(verb, must_pass, sentences.describe_verdict, sources, genre)


def run_solve(session: Session, *sources: Source, genre: str | None = None, **how: Any) -> None:
    verb = partial(solve, **checked(how, Searched))
    session.apply(verb, _must_have_an_answer, sentences.describe_verdict, sources, genre)


def run_count(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    limit: int = DEFAULT_COUNT_LIMIT,
    **how: Any,
) -> None:
    verb = partial(count, limit=limit, **checked(how, Searched))
    session.apply(verb, _must_finish, sentences.describe_count, sources, genre, limit=limit)


def _must_have_an_answer(record: Record) -> Status:
    return Status.OK if record["solutions"] else must_pass(record)


def _must_finish(record: Record) -> Status:
    return Status.OUT_OF_TIME if record["verdict"] == "timeout" else Status.OK

"""verify, solve, count and sample."""

from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from loopsat.api.options import (
    DEFAULT_COUNT_LIMIT,
    DEFAULT_TIMEOUT,
    Searched,
    checked,
    means,
    usable_limit,
)
from loopsat.batch.reports import Status, must_pass
from loopsat.batch.session import Record, Session
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle, puzzle_or_graph
from loopsat.core.puzzle import Puzzle
from loopsat.display import sentences
from loopsat.formats.sources import Source
from loopsat.solving.method import Method
from loopsat.solving.verdict import CountResult, Result, count_answers, decide

if TYPE_CHECKING:
    import networkx

    from loopsat.counting.results import Sample


Instance: TypeAlias = "Puzzle[Any] | networkx.Graph[Any]"
MOST_SAMPLES = 100_000


def verify(puzzle: Instance, **how: Unpack[Searched]) -> Result:
    """Prove that a puzzle has no answer or exactly one, or find two."""
    return _decided(puzzle_or_graph(puzzle), False, how)


def solve(puzzle: Instance, *, first: bool = False, **how: Unpack[Searched]) -> Result:
    """Find one answer. The verdict says whether it is the only one.

    With `first`, it looks no further than that answer, and the verdict is `solved`.
    """
    result = _decided(puzzle_or_graph(puzzle), first, how)
    return Result(result.puzzle, result.verdict, result.solutions[:1], result.stats)


def _decided(puzzle: Puzzle[Any], first: bool, how: Searched) -> Result:
    method, budget = means(how, Searched)
    if isinstance(puzzle, GraphPuzzle) and not any(v for k, v in how.items() if k != "timeout"):
        from loopsat.counting.portfolio import decide_graph

        return decide_graph(puzzle, budget, first)
    return decide(puzzle, method, budget, first)


def count(
    puzzle: Instance,
    *,
    limit: int | None = DEFAULT_COUNT_LIMIT,
    shares: bool = False,
    **how: Unpack[Searched],
) -> CountResult:
    """Count a puzzle's answers up to a limit. With None, or for each line's `shares`, exactly."""
    puzzle = puzzle_or_graph(puzzle)
    if limit is not None and not shares:
        return count_answers(puzzle, *means(how, Searched), usable_limit(limit))
    from loopsat.counting.results import exact_count, line_shares

    return (line_shares if shares else exact_count)(puzzle, *means(how, Searched))


def sample(
    puzzle: Instance,
    count: int = 1,
    *,
    seed: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> "Sample":
    """Draw some of a puzzle's answers, each uniformly at random."""
    from loopsat.counting.results import sample_answers

    _check_sample(count, seed := SystemRandom().getrandbits(32) if seed is None else seed)
    # Presolve changes the order of the answers, so it is on in every build.
    method = Method.choose(presolve="on")
    return sample_answers(puzzle_or_graph(puzzle), count, seed, method, Budget(timeout))


def _check_sample(count: int, seed: int) -> None:
    if not (isinstance(count, int) and 1 <= count <= MOST_SAMPLES):
        raise InputError(f"a sample has 1 to {MOST_SAMPLES:,} answers, not {quoted(count)}")
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"the seed must be a whole number from 0, not {quoted(seed)}")


def run_verify(session: Session, *sources: Source, genre: str | None = None, **how: Any) -> None:
    verb = partial(verify, **checked(how, Searched))
    session.apply(verb, must_pass, sentences.describe_verdict, sources, genre)


def run_solve(
    session: Session, *sources: Source, genre: str | None = None, first: bool = False, **how: Any
) -> None:
    verb = partial(solve, first=first, **checked(how, Searched))
    describe = sentences.describe_verdict
    session.apply(verb, _must_have_an_answer, describe, sources, genre, first=first)


def run_count(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    limit: int | None = DEFAULT_COUNT_LIMIT,
    shares: bool = False,
    **how: Any,
) -> None:
    options: dict[str, Any] = {"limit": None if shares else limit, "shares": shares}
    verb = partial(count, **options, **checked(how, Searched))
    session.apply(verb, _must_finish, sentences.describe_count, sources, genre, **options)


def run_sample(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    count: int = 1,
    seed: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> None:
    if seed is None:
        session.remark(f"seed: {(seed := SystemRandom().getrandbits(32))}")
    _check_sample(count, seed)
    verb = partial(sample, count=count, seed=seed, **checked({"timeout": timeout}))
    session.apply(verb, _must_have_an_answer, sentences.describe_sample, sources, genre)


def _must_have_an_answer(record: Record) -> Status:
    return Status.OK if record["solutions"] else must_pass(record)


def _must_finish(record: Record) -> Status:
    return Status.OUT_OF_TIME if record["verdict"] == "timeout" else Status.OK

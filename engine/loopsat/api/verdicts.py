"""verify, solve, count and sample."""

from dataclasses import replace
from functools import partial
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Unpack

from loopsat.api.declaration import APPEARANCE, ARCHIVE, READING, WORKERS, command
from loopsat.batch.reports import Status, must_pass
from loopsat.batch.session import Record, Session
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle, puzzle_or_graph
from loopsat.core.options import POSITIVE, TIMEOUT, Option, Seed, Timeout, verb
from loopsat.core.puzzle import Puzzle
from loopsat.display import sentences
from loopsat.formats.sources import Source
from loopsat.modelling.answer_key import KeyKind, Marked, marking_of
from loopsat.solving.keywords import Searching, budget_of, method_of
from loopsat.solving.method import Method
from loopsat.solving.verdict import (
    CountResult,
    Result,
    Verdict,
    count_answers,
    decide,
    usable_limit,
)

if TYPE_CHECKING:
    import networkx

    from loopsat.counting.results import Sample


Instance: TypeAlias = "Puzzle[Any] | networkx.Graph[Any]"
MOST_SAMPLES = 100_000


@verb
def verify(
    puzzle: Instance, *, key: KeyKind = None, marked: Marked = (), **how: Unpack[Searching]
) -> Result:
    """Prove that a puzzle has no answer or exactly one, or find two.

    A networkx graph will do too; its answers are Hamiltonian cycles. Running out of time is the
    verdict `timeout`. A bad puzzle or keyword raises InputError.

    >>> result = loopsat.verify(loopsat.load("mashu/6/6/36001399300b"))
    >>> print(result.verdict, len(result.solutions[0].loop))
    unique 32
    """
    marking, budget = marking_of(key, marked), budget_of(how)
    result = _decided(puzzle_or_graph(puzzle), False, how, budget)
    if marking is None or result.verdict is not Verdict.UNIQUE:
        return result
    from loopsat.deduction.late_rows import key_of

    return replace(result, key=key_of(result, marking, method_of(how), budget))


@verb
def solve(
    puzzle: Instance,
    *,
    first: Annotated[
        bool, Option("Stop at the first answer, with no word on whether there are more.")
    ] = False,
    **how: Unpack[Searching],
) -> Result:
    """Find one answer of a puzzle or a graph. The verdict says whether it is the only one.

    Running out of time is the verdict `timeout`. A bad puzzle or keyword raises InputError.

    >>> print(loopsat.solve(loopsat.load("mashu/6/6/36001399000b"), first=True).verdict)
    solved
    """
    result = _decided(puzzle_or_graph(puzzle), first, how, budget_of(how))
    return Result(result.puzzle, result.verdict, result.solutions[:1], result.stats)


def _decided(puzzle: Puzzle[Any], first: bool, how: Searching, budget: Budget) -> Result:
    method = method_of(how)
    if isinstance(puzzle, GraphPuzzle) and not any(v for k, v in how.items() if k != "timeout"):
        from loopsat.counting.portfolio import decide_graph

        return decide_graph(puzzle, budget, first)
    return decide(puzzle, method, budget, first)


@verb
def count(
    puzzle: Instance,
    *,
    limit: Annotated[
        int | None,
        Option("Stop counting here. With inf, or in Python None, count exactly.", "N|inf"),
    ] = 10_000,
    shares: Annotated[
        bool, Option("Count exactly, and give each line's share of the answers.")
    ] = False,
    **how: Unpack[Searching],
) -> CountResult:
    """Count the answers of a puzzle or a graph. Unless the result is `exact`, there may be more.

    Running out of time is the verdict `timeout`. A bad puzzle or keyword raises InputError.

    >>> loopsat.count(loopsat.load("mashu/4/4/000000"), limit=None).count
    213
    """
    puzzle, method, budget = puzzle_or_graph(puzzle), method_of(how), budget_of(how)
    if limit is not None and not shares:
        return count_answers(puzzle, method, budget, usable_limit(limit))
    from loopsat.counting.results import exact_count, line_shares

    return (line_shares if shares else exact_count)(puzzle, method, budget)


@verb
def sample(
    puzzle: Instance,
    count: Annotated[int, Option("Answers to draw. They may repeat.", POSITIVE)] = 1,
    *,
    seed: Seed = None,
    timeout: Timeout = TIMEOUT,
) -> "Sample":
    """Draw answers of a puzzle or a graph, each uniformly at random.

    Running out of time is the verdict `timeout`. A bad puzzle or keyword raises InputError.

    >>> len(loopsat.sample(loopsat.load("mashu/4/4/000000"), 5, seed=1).solutions)
    5
    """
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


@command(*ARCHIVE, of=verify)
def run_verify(session: Session, *sources: Source, **options: Any) -> None:
    """Prove that each puzzle has exactly one answer.

    The status is 1 if a puzzle has none or several. Two of several are shown, with their
    differences marked.
    """
    marking_of(options.get("key"), options.get("marked", ()))
    session.apply(partial(verify, **options), must_pass, sentences.describe_verdict, sources)


@command(*ARCHIVE, of=solve)
def run_solve(session: Session, *sources: Source, **options: Any) -> None:
    """Show an answer to each puzzle.

    The status is 1 if a puzzle has none.
    """
    session.apply(
        partial(solve, **options), _must_have_an_answer, sentences.describe_verdict, sources
    )


@command(*ARCHIVE, of=count)
def run_count(session: Session, *sources: Source, **options: Any) -> None:
    """Count each puzzle's answers."""
    session.apply(partial(count, **options), _must_finish, sentences.describe_count, sources)


@command(*READING, *APPEARANCE, *WORKERS, "output", of=sample)
def run_sample(session: Session, *sources: Source, **options: Any) -> None:
    """Draw answers of each puzzle, uniformly at random.

    The status is 1 if a puzzle has none.
    """
    if "seed" not in options:
        options["seed"] = SystemRandom().getrandbits(32)
        session.remark(f"seed: {options['seed']}")
    _check_sample(options.get("count", 1), options["seed"])
    session.apply(
        partial(sample, **options), _must_have_an_answer, sentences.describe_sample, sources
    )


def _must_have_an_answer(record: Record) -> Status:
    return Status.OK if record["solutions"] else must_pass(record)


def _must_finish(record: Record) -> Status:
    return Status.OUT_OF_TIME if record["verdict"] == "timeout" else Status.OK

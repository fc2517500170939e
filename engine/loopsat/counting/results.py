"""Exact counts and samples, as results."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from random import Random
from time import perf_counter
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, InputError, OutOfBudgetError
from loopsat.core.graph_puzzle import GraphPuzzle, nodes_to_json
from loopsat.core.puzzle import Puzzle
from loopsat.counting.census import Census, TooWideError
from loopsat.counting.listing import listing
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.presolve import presolve
from loopsat.solving.verdict import CountResult, Result, Verdict, first_answers, verdict_of
from loopsat.solving.work import Work

MAX_DIGITS = 4000  # Python will not print or read back a number much longer


@dataclass(frozen=True)
class Shares(CountResult):
    """`shares` has, for each line that can be drawn, the share of the answers that have it.

    A line is its two ends: positions of a board, or a graph's own nodes.
    """

    shares: Mapping[tuple[Any, Any], float] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        is_graph = isinstance(self.puzzle, GraphPuzzle)
        shares = [
            {"line": nodes_to_json(line) if is_graph else [*map(list, line)], "share": share}
            for line, share in self.shares.items()
        ]
        return super().to_json() | {"shares": shares}


@dataclass(frozen=True)
class Sample(CountResult):
    """Its `solutions` are drawn uniformly and independently, so they may repeat."""

    seed: int

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"seed": self.seed}


class _Counting:
    def __init__(self, puzzle: Puzzle[Any], method: Method, budget: Budget) -> None:
        self._started, self._method, self.model = perf_counter(), method, Model(puzzle, budget)
        residue = presolve(self.model, budget) if method.presolve == "on" else None
        self._work = residue.work if residue else Work()
        self.census = listing(self.model, method, budget) or Census(self.model, residue, budget)

    def result(self, total: int, answers: Sequence[Answer]) -> CountResult:
        if total >= 10**MAX_DIGITS:
            raise InputError(f"its number of answers is over the limit of {MAX_DIGITS:,} digits")
        puzzle, work = self.model.puzzle, self._work
        work.solve_seconds = perf_counter() - self._started - work.presolve_seconds
        stats = work.to_json(self._method, self.model.variables)
        if isinstance(self.census, Census):
            stats |= {"backend": "frontier", "solver": None, "encoding": None}
        named = map(puzzle.named, answers) if isinstance(puzzle, GraphPuzzle) else answers
        return CountResult(puzzle, verdict_of(total, True), tuple(named), stats, total, True)


def _timed_out(puzzle: Puzzle[Any]) -> CountResult:
    return CountResult(puzzle, Verdict.TIMEOUT, (), {}, 0, False)


def exact_count(puzzle: Puzzle[Any], method: Method, budget: Budget) -> CountResult:
    """The number of answers. If there are several, a solver finds two to show, as it is quicker."""
    with suppress(OutOfBudgetError):
        counting = _Counting(puzzle, method, budget)
        total, answers = counting.census.count(), []
        with suppress(TooWideError):
            if total == 1 and counting.census.survey():
                answers = [counting.census.answer(0)]
        if total and not answers:
            answers = first_answers(puzzle, method, budget, 2)
        if len(answers) != min(total, 2):
            raise EngineError("the frontier and the solver disagree; this is a bug in loopsat")
        return counting.result(total, answers)
    return _timed_out(puzzle)


def line_shares(puzzle: Puzzle[Any], method: Method, budget: Budget) -> Shares:
    with suppress(OutOfBudgetError):
        counting = _Counting(puzzle, method, budget)
        census, lines = counting.census, counting.model.grid.lines
        total = census.survey()
        shares: dict[tuple[Any, Any], float] = {
            line: census.uses(lines[line]) / total for line in sorted(lines) if total
        }
        if isinstance(puzzle, GraphPuzzle):
            nodes = puzzle.nodes
            shares = {(nodes[a], nodes[b]): share for ((_, a), (_, b)), share in shares.items()}
        answers = [census.answer(index) for index in range(min(total, 2))]
        return Shares(**vars(counting.result(total, answers)), shares=shares)
    return Shares(**vars(_timed_out(puzzle)), shares={})


def sample_answers(
    puzzle: Puzzle[Any], size: int, seed: int, method: Method, budget: Budget
) -> Sample:
    with suppress(OutOfBudgetError):
        counting, random = _Counting(puzzle, method, budget), Random(seed)
        total = counting.census.survey()
        answer_at = cache(counting.census.answer)
        answers = [answer_at(random.randrange(total)) for _ in range(size) if total]
        return Sample(**vars(counting.result(total, answers)), seed=seed)
    return Sample(**vars(_timed_out(puzzle)), seed=seed)


def first_in_census(puzzle: Puzzle[Any], size: int, budget: Budget) -> Result:
    """The verdict, and up to so many answers. Raises OutOfBudgetError or TooWideError."""
    counting = _Counting(puzzle, Method.choose(presolve="on"), budget)
    total = min(counting.census.survey(), 2)
    answers = [counting.census.answer(index) for index in range(min(total, size))]
    counted = counting.result(total, answers)
    return Result(puzzle, counted.verdict, counted.solutions, counted.stats)

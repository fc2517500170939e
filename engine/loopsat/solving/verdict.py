"""How many answers a puzzle has. Unless presolve settles it: find one, block it, solve again."""

import sys
from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, OutOfBudgetError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.core.preview import Previewed
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.answer_key import AnswerKey
from loopsat.modelling.genre import checked
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.presolve import presolve
from loopsat.solving.search import Search
from loopsat.solving.slack import slack_of


class Verdict(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    TIMEOUT = "timeout"
    SOLVED = "solved"
    """It has an answer, and nobody asked whether it has another."""


@dataclass(frozen=True)
class Result(Previewed):
    """A verdict, with up to two answers that the plain checker has passed."""

    puzzle: Puzzle[Any]
    verdict: Verdict
    solutions: tuple[Answer, ...]
    stats: Mapping[str, Any] = field(compare=False, repr=False)
    key: AnswerKey | None = field(default=None, kw_only=True, repr=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "solutions": [answer.to_json() for answer in self.solutions],
            "stats": dict(self.stats),
            **({"key": self.key.to_json()} if self.key else {}),
        }


@dataclass(frozen=True)
class CountResult(Result):
    """`count` answers were found. Unless `exact`, there may be more."""

    count: int
    exact: bool

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"count": self.count, "exact": self.exact}


def decide(puzzle: Puzzle[Any], method: Method, budget: Budget, first: bool = False) -> Result:
    """Whether a puzzle has no answer, one, or more; or only whether it has a `first`."""
    result = count_answers(puzzle, method, budget, limit=0 if first else 1)
    return Result(puzzle, result.verdict, result.solutions, result.stats)


def count_answers(puzzle: Puzzle[Any], method: Method, budget: Budget, limit: int) -> CountResult:
    """Count to `limit`, and look for one more to learn whether that was all."""
    solutions: list[Answer] = []
    stats: dict[str, Any] = {}
    found, exact = 0, False
    try:
        with closing(_answers(Model(puzzle, budget), method, budget, stats, limit <= 1)) as answers:
            for answer in islice(answers, limit + 1):
                found += 1
                if found <= 2:
                    solutions.append(answer)
        exact = found <= limit
    except OutOfBudgetError:
        verdict = Verdict.TIMEOUT
    else:
        verdict = verdict_of(found, exact)
    if isinstance(puzzle, GraphPuzzle):
        solutions = list(map(puzzle.named, solutions))
    return CountResult(puzzle, verdict, tuple(solutions), stats, min(found, limit), exact)


def usable_limit(limit: int) -> int:
    if not isinstance(limit, int) or limit < 1:
        raise InputError(f"the limit must be a whole number of at least 1, not {quoted(limit)}")
    return min(limit, sys.maxsize - 1)  # islice takes no more, and no count gets that far


def verdict_of(found: int, is_all: bool) -> Verdict:
    if found == 1:
        return Verdict.UNIQUE if is_all else Verdict.SOLVED
    return Verdict.MULTIPLE if found else Verdict.NONE


def first_answers(puzzle: Puzzle[Any], method: Method, budget: Budget, limit: int) -> list[Answer]:
    """Up to `limit` answers. Raises OutOfBudgetError rather than return too few."""
    with closing(_answers(Model(puzzle, budget), method, budget, {})) as answers:
        return list(islice(answers, limit))


def _answers(
    model: Model[Any],
    method: Method,
    budget: Budget,
    stats: dict[str, Any],
    two_will_do: bool = False,
) -> Generator[Answer, None, None]:
    """The answers, each passed by the plain checker. `stats` is filled in when this generator ends.

    If `two_will_do`, take no more than two: after those, answers may be missed or repeated.
    """
    method = method.fitted(model.grid)
    residue = presolve(model, budget) if method.presolve == "on" else None
    if residue and not residue.is_open:
        stats |= residue.work.to_json(method, model.variables)
        if not residue.is_refuted and (answer := model.answer_in(residue.values)):
            yield checked(model.genre, model.puzzle, answer)
        return
    slack = slack_of(model, has_presolved=bool(residue)) if two_will_do else None
    with Search(model, method, budget, residue) as search:
        try:
            if slack:
                search.add([slack.tidiness()])
            while (found := search.find()) is not None:
                yield checked(model.genre, model.puzzle, found)
                if slack and (other := slack.neighbour(found)):
                    yield checked(model.genre, model.puzzle, other)
                search.exclude(found)
        finally:
            stats |= search.stats()

"""The puzzles of a planned book: verified or made, graded, and none of them twice."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import NamedTuple

from loopsat.batch.plan import ChapterPlan, Plan
from loopsat.batch.reports import Status
from loopsat.batch.series import Novelty, generate_run
from loopsat.batch.session import Session
from loopsat.core.budget import Budget
from loopsat.core.errors import GenerationError, InputError, LoopsatError, OutOfBudgetError
from loopsat.core.puzzle import must_be_a_puzzle
from loopsat.deduction.grades import Grade, grade_puzzle
from loopsat.design.generator import Generated
from loopsat.formats.sources import Entry
from loopsat.pictures.gallery import Item
from loopsat.solving.method import Method
from loopsat.solving.verdict import Verdict

UNFIT = {
    Verdict.MULTIPLE: "it has more than one answer",
    Verdict.NONE: "it has no answer",
    Verdict.TIMEOUT: "time ran out while it was being checked",
}


class Accepted(NamedTuple):
    name: str | int
    result: Grade | Generated
    seconds: float
    item: Item


class Manuscript:
    """A given puzzle that is unfit is named and left out. `timeout` is for given puzzles."""

    def __init__(self, plan: Plan, session: Session, timeout: float | None) -> None:
        self._plan, self._session, self._timeout = plan, session, timeout
        self._novelty = Novelty(of_answers=True)
        self._requests: Counter[str] = Counter()

    def chapters(self) -> list[list[Accepted]]:
        plans = self._plan.chapters
        # Given puzzles go first, since a new one that repeats them can be replaced.
        found = [list(self._given(plan)) for plan in plans]
        for plan, accepted in zip(plans, found):
            accepted += self._generated(plan)
            if plan.by_score:
                accepted.sort(
                    key=lambda each: each.result.rating.score if each.result.rating else 0
                )
        return found

    def _given(self, plan: ChapterPlan) -> Iterator[Accepted]:
        session = self._session
        task = partial(_graded, plan.method, plan.timeout or self._timeout)
        results = session.workers.map(task, plan.given, _death) if plan.given else ()
        for entry, (result, seconds) in zip(plan.given, results):
            session.listener.done += 1
            try:
                if isinstance(result, str):
                    raise InputError(result)
                self._plan.printer.gallery.check_fit(result.puzzle, plan.chapter.per_page)
            except InputError as error:
                session.remark(f"error: {entry.place}: {error}", Status.BAD_INPUT)
                continue
            puzzle, problem = result.puzzle, UNFIT.get(result.verdict)
            if problem:
                for warning in puzzle.warnings:
                    session.remark(f"{entry.id}: warning: {warning}")
                status = Status.of(result.verdict)
                session.remark(f"{entry.id}: left out of the book: {problem}", status)
            elif (twin := self._novelty.twin(entry.id, puzzle, result.solutions[0])) is not None:
                problem = f"it repeats the board or the answer of {twin}"
                session.remark(f"{entry.id}: left out of the book: {problem}", Status.FAILED)
            else:
                yield _accepted(entry.id, result, seconds, plan, entry.level)

    def _generated(self, plan: ChapterPlan) -> Iterator[Accepted]:
        if (request := plan.request) is None:
            return
        # Only chapters with the same options need other seeds, so chapters can be moved freely.
        options = json.dumps([request.blank.genre, request.to_json(), plan.seed])
        seed = self._plan.seed if plan.seed is None else plan.seed
        seed += self._requests[options] << 48
        self._requests[options] += 1
        workers, novelty = self._session.workers, self._novelty
        boards = generate_run(request, seed, plan.size, plan.timeout, workers, {}, novelty=novelty)
        try:
            for board in boards:
                self._session.listener.done += 1
                yield _accepted(board.name, board, board.seconds, plan)
        except (GenerationError, OutOfBudgetError) as error:
            raise type(error)(f"{plan.place}: {error}") from None


def _accepted(
    name: str | int, result: Grade | Generated, seconds: float, plan: ChapterPlan, level: str = ""
) -> Accepted:
    puzzle = replace(result.puzzle, author=result.puzzle.author or plan.author)
    rating = result.rating
    if rating and (rating.basis == "deduction" or (plan.request and plan.request.difficulty)):
        level = level or rating.level
    item = Item(puzzle, result.solutions[0], level)
    return Accepted(name, replace(result, puzzle=puzzle), seconds, item)


def _graded(method: Method, timeout: float | None, entry: Entry) -> tuple[Grade | str, float]:
    """Its grade or else what is wrong with it, and the seconds spent."""
    started = perf_counter()
    try:
        must_be_a_puzzle(puzzle := entry.puzzle())
        return grade_puzzle(puzzle, "deduction", method, Budget(timeout)), perf_counter() - started
    except LoopsatError as error:
        return str(error), 0


def _death(_entry: Entry) -> tuple[Grade | str, float]:
    return "the worker process died on this puzzle", 0

"""The puzzles of a planned book: verified or made, graded, and none of them twice."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import NamedTuple

from loopsat.batch.plan import ChapterPlan, Plan, Scoring
from loopsat.batch.reports import Status
from loopsat.batch.series import Novelty, exclusions, generate_run
from loopsat.batch.session import Session
from loopsat.core.budget import Budget
from loopsat.core.errors import GenerationError, InputError, LoopsatError, OutOfBudgetError
from loopsat.core.puzzle import must_be_a_puzzle
from loopsat.deduction.explanation import explain_puzzle
from loopsat.deduction.grades import Grade, grade_puzzle
from loopsat.deduction.late_rows import key_of
from loopsat.design.generator import Generated
from loopsat.formats.sources import Entry
from loopsat.pictures.book import Chapter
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
    level: str
    scoring: Scoring

    @property
    def item(self) -> Item:
        result = self.result
        return Item(result.puzzle, result.solutions[0], self.level, result.key, self.scoring.points)


class Manuscript:
    """A given puzzle that is unfit is named and left out. `timeout` is for given puzzles."""

    def __init__(self, plan: Plan, session: Session, timeout: float | None) -> None:
        self._plan, self._session, self._timeout = plan, session, timeout
        excluded = exclusions(plan.excluded, timeout, session.workers)
        self._novelty = Novelty(of_answers=True, excluded=excluded)
        self._requests: Counter[str] = Counter()

    def chapters(self) -> list[list[Accepted]]:
        plans = self._plan.chapters
        # Given puzzles go first, since a new one that repeats them can be replaced.
        found = [list(self._given(plan)) for plan in plans]
        return [self._finished(p, [*given, *self._generated(p)]) for p, given in zip(plans, found)]

    def _finished(self, plan: ChapterPlan, found: list[Accepted]) -> list[Accepted]:
        """In order, and with their keys."""
        if plan.by_score:
            found.sort(key=lambda each: each.result.rating.score if each.result.rating else 0)
        for index, points in zip(range(len(found)), plan.ladder):
            found[index] = found[index]._replace(
                scoring=found[index].scoring._replace(points=points)
            )
        if not any(each.scoring.marking for each in found):
            return found
        task = partial(_keyed, plan.method, plan.timeout or self._timeout)
        return [*self._session.workers.map(task, found, _died_on_its_key)]

    def chapter(self, plan: ChapterPlan, found: Sequence[Accepted]) -> Chapter:
        path = None
        if found and plan.keys.get("tutorial"):
            budget = Budget(plan.timeout or self._timeout)
            if not (
                path := explain_puzzle(found[0].result.puzzle, None, plan.method, budget)
            ).complete:
                raise OutOfBudgetError(f"{plan.place}: time ran out on the tutorial")
        return plan.chapter._replace(items=[each.item for each in found], tutorial=path)

    def _given(self, plan: ChapterPlan) -> Iterator[Accepted]:
        session = self._session
        task = partial(_graded, plan.method, plan.timeout or self._timeout)
        results = session.workers.map(task, plan.given, _death) if plan.given else ()
        for entry, scoring, (result, seconds) in zip(plan.given, plan.scorings, results):
            session.listener.done += 1
            try:
                if isinstance(result, str):
                    raise InputError(result)
                self._plan.printer.gallery.check_fit(result.puzzle, plan.chapter.per_page)
                if scoring.marking:
                    scoring.marking.check(result.puzzle)
            except InputError as error:
                session.remark(f"error: {entry.place}: {error}", Status.BAD_INPUT)
                continue
            puzzle, problem = result.puzzle, UNFIT.get(result.verdict)
            if problem:
                for warning in puzzle.warnings:
                    session.remark(f"{entry.id}: warning: {warning}")
                status = Status.of(result.verdict)
                session.remark(f"{entry.id}: left out of the book: {problem}", status)
            elif (twin := self._novelty.twin(entry.id, puzzle, result.solutions)) is not None:
                problem = f"it repeats the board or the answer of {twin}"
                session.remark(f"{entry.id}: left out of the book: {problem}", Status.FAILED)
            else:
                yield _accepted(entry.id, result, seconds, plan, scoring, entry.level)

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
            for board, scoring in zip(boards, plan.scorings):
                self._session.listener.done += 1
                yield _accepted(board.id, board, board.seconds, plan, scoring)
        except (GenerationError, OutOfBudgetError) as error:
            raise type(error)(f"{plan.place}: {error}") from None


def _accepted(
    name: str | int,
    result: Grade | Generated,
    seconds: float,
    plan: ChapterPlan,
    scoring: Scoring,
    level: str = "",
) -> Accepted:
    puzzle = replace(result.puzzle, author=result.puzzle.author or plan.author)
    rating = result.rating
    if rating and (rating.basis == "deduction" or (plan.request and plan.request.difficulty)):
        level = level or rating.level
    return Accepted(name, replace(result, puzzle=puzzle), seconds, level, scoring)


def _keyed(method: Method, timeout: float | None, each: Accepted) -> Accepted:
    if (marking := each.scoring.marking) is None:
        return each
    try:
        key = key_of(each.result, marking, method, Budget(timeout))
    except OutOfBudgetError as error:
        raise OutOfBudgetError(f"{each.name}: {error}") from None
    return each._replace(result=replace(each.result, key=key))


def _died_on_its_key(each: Accepted) -> Accepted:
    raise GenerationError(f"the worker process died on the key of {each.name}")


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

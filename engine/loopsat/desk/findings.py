"""What follows from a draft. Each question gives its answer in parts, the quickest first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, OutOfBudgetError, must_be_among
from loopsat.core.geometry import Position
from loopsat.deduction.explanation import explain_puzzle
from loopsat.deduction.grades import by_deduction
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.steps import Step, group_text, grouped
from loopsat.deduction.techniques import climber
from loopsat.design.clue_sets import conflicting_clues, redundant_clues
from loopsat.desk.draft import Draft
from loopsat.desk.edits import placed
from loopsat.desk.palette import palette_of
from loopsat.desk.scene import swatch
from loopsat.modelling.model import Model
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.rules import TRUE
from loopsat.page.hints import HintWriter, evident
from loopsat.page.rulebook import spots
from loopsat.solving.backbone import backbone
from loopsat.solving.method import Method
from loopsat.solving.verdict import Verdict, count_answers, decide

Parts = Iterator[dict[str, Any]]

# Most drafts have few clues, and on such boards these two aids pay from the first round.
METHOD = Method.choose(joining="always", parity="on")
MOST_COUNTED, SECONDS_TO_COUNT = 100, 0.5
SECONDS_FOR_A_CLUE = 2


def findings(budget: Budget, draft: Draft, level: str) -> Parts:
    """The verdict, and what follows from it. The page shows how far a solver of `level` gets."""
    must_be_among("level", level, LEVELS)
    puzzle = draft.puzzle
    result = decide(puzzle, METHOD, budget)
    if result.verdict is Verdict.TIMEOUT:
        raise OutOfBudgetError("out of time")
    yield {"verdict": result.verdict, "warnings": puzzle.warnings}
    if result.verdict is Verdict.NONE:
        yield {"conflict": [*map(draft.shown_at, conflicting_clues(puzzle, METHOD, budget))]}
        return
    yield _marks(Model(puzzle, budget), result.solutions, level, budget)
    if result.verdict is Verdict.MULTIPLE:
        counted = count_answers(
            puzzle, METHOD, Budget(SECONDS_TO_COUNT, within=budget), MOST_COUNTED
        )
        yield {"count": max(counted.count, 2), "exact": counted.exact}
    else:
        yield from _review(draft, result.solutions[0], budget)


def _marks(
    model: Model[Any], answers: Sequence[Answer], level: str, budget: Budget
) -> dict[str, Any]:
    truths = [*map(model.literals_of, answers)]
    found = {"spots": spots(model), "answers": truths, "evident": evident(model)}
    shared = backbone(model, answers, METHOD, budget) if answers[1:] else {*truths[0]}
    knowledge = Knowledge.of_puzzle(Model(model.puzzle, budget), budget, truths[0])
    solver = climber(knowledge, level)
    knowledge.learn([TRUE], loops=True)
    solver.climb()
    reached = shared.intersection(knowledge.kernel.literals())
    return found | {"reached": [*reached], "searched": [*shared - reached]}


def _review(draft: Draft, answer: Answer, budget: Budget) -> Parts:
    """Each question gets only part of the time, so that a hard one does not starve the rest."""
    puzzle = draft.puzzle
    with suppress(OutOfBudgetError):
        rating, techniques = by_deduction(puzzle, answer, budget.share(0.3))
        yield {"rating": rating._asdict()}
        explanation = explain_puzzle(puzzle, None, METHOD, budget.share(0.5))
        if explanation.complete:
            yield _path(Model(puzzle, budget), explanation.steps, [*techniques])
    yield {"spare": [*map(draft.shown_at, redundant_clues(puzzle, answer, METHOD, budget))]}


def _path(model: Model[Any], steps: Sequence[Step], techniques: Sequence[str]) -> dict[str, Any]:
    """The solving path. `techniques` are those that the grade counted, the hardest last."""
    writer, truths = HintWriter(model), set[int]()
    used = {step.technique for step in steps}
    hardest = next((name for name in reversed(techniques) if name in used), None)

    def told(group: Sequence[Step]) -> dict[str, Any]:
        marks = writer.literals(fact for step in group for fact in step.conclusions)
        reason = {} if group[1:] else writer.hint(group[0], truths)
        is_hardest = group[0].technique == hardest
        return reason | {"text": group_text(group), "conclusions": marks, "isHardest": is_hardest}

    return {"path": [*map(told, grouped(steps))], "notes": writer.notes(steps), "hardest": hardest}


def candidates(budget: Budget, draft: Draft, at: Any) -> Parts:
    """The draft's verdict with each clue that leaves it an answer, placed as a click would."""
    site, palette = draft.shown_at(draft.site(at)), palette_of(draft.genre)
    options = []
    for clue in budget.each(palette.numbered(_largest_number(draft, site))):
        with suppress(InputError):
            puzzle = placed(draft, site, clue).puzzle
            verdict = decide(puzzle, METHOD, Budget(SECONDS_FOR_A_CLUE, within=budget)).verdict
            if verdict is not Verdict.NONE:
                options.append(swatch(draft.genre, clue) | {"verdict": verdict})
            yield {"at": site, "options": options}
    budget.check()


def _largest_number(draft: Draft, site: Position) -> int:
    board = draft.board
    region = board.regions.at(site) if site in board.regions.number else ()
    return max(9, board.width + board.height, min(len(region), 40))

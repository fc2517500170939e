"""The solving path, a simplest step at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.deduction import reasons
from loopsat.deduction.ladder import Ladder, Technique, refuse_unless_explainable
from loopsat.deduction.local_rules import LocalRule, loaded
from loopsat.deduction.nesting import Nesting
from loopsat.deduction.reasons import Reason
from loopsat.deduction.sentences import sentence
from loopsat.deduction.steps import Fact, Step, fact_table
from loopsat.modelling.board import INSIDE_RULE
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import FALSE, TRUE, Violation
from loopsat.solving.drawing_check import mark, marks
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide


@dataclass(frozen=True)
class Explanation(Result):
    """The steps from the marks in `start`, or else the `mistakes` in those marks.

    It is not `complete` if time ran out before the path did.
    """

    start: Sketch
    steps: tuple[Step, ...]
    mistakes: tuple[Violation, ...]
    complete: bool

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "steps": [step.to_json() for step in self.steps],
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
            "complete": self.complete,
        }


def explain_puzzle(
    puzzle: Puzzle[Any], start: Sketch | None, method: Method, budget: Budget
) -> Explanation:
    """With a `start`, the path ends at the first step that draws or shades something."""
    refuse_unless_explainable(genre_of(puzzle))
    result = decide(puzzle, method, budget)
    steps: list[Step] = []
    mistakes = mark(puzzle, start, method, budget).violations if start else ()
    complete = True
    try:
        budget.check()  # a verdict or a marking that was cut short is nothing to build on
        if result.verdict is Verdict.TIMEOUT:
            raise OutOfBudgetError
        path = _Path(puzzle, result.solutions, method, budget)
        for step in () if mistakes else path.steps(start or Sketch()):
            steps.append(step)
            if start is not None and any(f.kind in ("line", "shaded") for f in step.conclusions):
                steps = _leading_to_last(steps)
                break
        else:
            steps = steps if start is None else []
    except OutOfBudgetError:
        complete = False
    findings = start or Sketch(), tuple(steps), mistakes, complete
    return Explanation(puzzle, result.verdict, result.solutions, result.stats, *findings)


def _leading_to_last(steps: Sequence[Step]) -> list[Step]:
    needed, wanted = [steps[-1]], set(steps[-1].premises)
    for step in reversed(steps[:-1]):
        if not wanted.isdisjoint(step.conclusions):
            needed.append(step)
            wanted.update(step.premises)
    return needed[::-1]


class _Path:
    def __init__(
        self, puzzle: Puzzle[Any], answers: Sequence[Answer], method: Method, budget: Budget
    ) -> None:
        self._model = Model(puzzle)
        self._answers, self._method, self._budget = answers, method, budget
        self._rules = loaded(self._model, budget)
        self._ladder, self._kernel = Ladder(self._rules), self._rules.kernel
        self._facts = fact_table(self._model.board)
        self._pending: dict[int, LocalRule] = {}
        self._near: list[int] = []
        self._false: set[int] = set()

    def steps(self, start: Sketch) -> Iterator[Step]:
        if not start:  # its marks may lead to another answer
            truths = [set(self._model.literals_of(answer)) for answer in self._answers]
            self._false = {-literal for truth in truths for literal in truth}
            self._ladder.trust(next(iter(truths), ()))
        self._learn([TRUE, *(literal for literal, _, _ in marks(self._model, start))])
        with Nesting(self._ladder, self._answers, self._method, self._budget) as nesting:
            while True:
                yield from self._single_rules()
                if self._pending or self._kernel.is_decided():
                    return  # a rule is broken, or all is known
                if step := self._beyond_single_rules():
                    yield step
                elif self._answers and (forced := nesting.next_forced()):
                    yield self._take(Technique.NESTED_WHAT_IF, [forced[0]], forced[1])
                else:
                    return

    def _learn(self, literals: Sequence[int]) -> None:
        self._kernel.record(literals)
        for cause in self._kernel.woken_by(literals):
            if cause not in self._pending:
                self._pending[cause] = self._rules[cause]

    def _single_rules(self) -> Iterator[Step]:
        """Rounds of every clue that has something to say, each followed by the routine."""
        routine = False
        while self._pending:
            ready = [cause for cause, rule in self._pending.items() if rule.routine == routine]
            if not ready:
                routine = not routine
            for cause in ready:
                forced = self._kernel.forced_by(cause)
                if FALSE in forced:
                    return
                rule = self._pending.pop(cause)
                if forced:
                    reason = reasons.of_cause(self._rules, cause, forced)
                    plain = self._goes_without_saying(rule, forced)
                    yield self._take(Technique.ONE_RULE, forced, reason, plain)

    def _goes_without_saying(self, rule: LocalRule, forced: list[int]) -> bool:
        board, (name, place) = self._model.board, rule.labels[0]
        if name == INSIDE_RULE:
            return not any(literal in board.grid.edges for literal in forced)
        if rule.routine or place is None:
            return rule.routine
        node = board.visits(place)  # a clue may say only on which side of the loop it is
        return {*map(abs, forced)} <= {node, board.inside.get(place)}

    def _beyond_single_rules(self) -> Step | None:
        rules, kernel = self._rules, self._kernel
        while self._near:  # left from the last sweep, and still as simple as a step can be
            if not kernel.value(literal := self._near.pop()):
                reason = reasons.of_what_if(rules, -literal, loops=False)
                return self._take(Technique.NEIGHBOURING_RULES, [literal], reason)

        opening = self._ladder.simplest()
        if opening is None:
            return None
        technique, literals, is_what_if = opening
        if is_what_if:
            loops = technique is not Technique.NEIGHBOURING_RULES
            why = {literal: reasons.of_what_if(rules, -literal, loops) for literal in literals}
            literals.sort(key=lambda lit: (len(why[lit].rules), len(why[lit].premises)))
            self._near = [] if loops else literals[::-1]
            return self._take(technique, literals[:1], why[literals[0]])
        if technique is Technique.EARLY_LOOP:
            closing = dict(kernel.closings())
            if FALSE in closing:
                return None
            cause = closing[literals[0]]
            together = [literal for literal in literals if closing[literal] == cause]
            return self._take(technique, together, reasons.of_cause(rules, cause, together))
        if technique is Technique.CONNECTIVITY:
            return self._take(technique, *reasons.of_connectivity(rules, literals[0]))
        curves = [([literal], reasons.of_parity(rules, literal)) for literal in literals]
        return self._take(technique, *min(curves, key=lambda curve: len(curve[1].premises)))

    def _take(
        self, technique: Technique, literals: Sequence[int], reason: Reason, routine: bool = False
    ) -> Step:
        if not self._false.isdisjoint(literals):
            raise EngineError("a deduction contradicts one of the puzzle's answers")
        self._budget.check()
        self._learn(literals)
        conclusions, premises = self._said(literals), self._said(reason.premises)
        text = sentence(self._model, technique, reason.rules, premises, conclusions)
        return Step(technique.key, text, conclusions, tuple(reason.rules), premises, routine)

    def _said(self, literals: Iterable[int]) -> tuple[Fact, ...]:
        return tuple(self._facts[literal] for literal in literals if literal in self._facts)

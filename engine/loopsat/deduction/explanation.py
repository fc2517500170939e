"""The solving path, a simplest step at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.deduction import reasons
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.local_rules import LocalRule
from loopsat.deduction.nesting import Nesting
from loopsat.deduction.reasons import Reason
from loopsat.deduction.sentences import Narrator
from loopsat.deduction.steps import Step
from loopsat.deduction.techniques import NESTED_WHAT_IF, ONE_RULE, Technique, simplest
from loopsat.modelling.board import CARRIED_RULE, INSIDE_RULE
from loopsat.modelling.model import Model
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
        self._model = Model(puzzle, budget)
        self._answers, self._method, self._budget = answers, method, budget
        self._knowledge = Knowledge.of_puzzle(self._model, budget)
        self._kernel, self._narrator = self._knowledge.kernel, Narrator(self._knowledge)
        self._pending: dict[int, LocalRule] = {}
        self._false: set[int] = set()
        self._squares = {variable: at for at, variable in self._model.board.inside.items()}
        self._sources: dict[int, Sequence[int]] = {}  # the premises of each inside or outside

    def steps(self, start: Sketch) -> Iterator[Step]:
        if not start:  # its marks may lead to another answer
            truths = [set(self._model.literals_of(answer)) for answer in self._answers]
            self._false = {-literal for truth in truths for literal in truth}
            self._knowledge.trust(next(iter(truths), ()))
        self._learn([TRUE, *(literal for literal, _, _ in marks(self._model, start))])
        with Nesting(self._knowledge, self._answers, self._method, self._budget) as nesting:
            others = self._beyond_single_rules(nesting)
            while True:
                yield from self._single_rules()
                if self._pending or self._kernel.is_decided():
                    return  # a rule is broken, or all is known
                if (step := next(others, None)) is None:
                    return
                yield step

    def _learn(self, literals: Sequence[int]) -> None:
        self._kernel.record(literals)
        for cause in self._kernel.woken_by(literals):
            is_in_a_table = cause in self._model.grid.nodes and self._model.line.crosses
            if cause not in self._pending and not is_in_a_table:
                self._pending[cause] = self._knowledge.rules[cause]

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
                    reason = self._coloured(reasons.of_cause(self._knowledge, cause, forced))
                    step = self._take(ONE_RULE, reason, self._goes_without_saying(rule, forced))
                    if step.conclusions:  # passages and nameless variables are nothing to a person
                        yield step

    def _coloured(self, reason: Reason) -> Reason:
        """A step that rests on the inside of the loop shows the squares that led to it."""
        if not self._squares:
            return reason
        inside = [literal for literal in reason.premises if abs(literal) in self._squares]
        if abs(reason.conclusions[0]) in self._squares:
            self._sources |= dict.fromkeys(reason.conclusions, inside[:1])
            return reason
        for literal in inside:
            inside += self._sources.get(literal, ())
        return reason._replace(colours={self._squares[abs(lit)]: lit > 0 for lit in inside})

    def _goes_without_saying(self, rule: LocalRule, forced: list[int]) -> bool:
        board, (name, place) = self._model.board, rule.labels[0]
        if name == INSIDE_RULE:
            return not any(literal in board.grid.segments for literal in forced)
        if name == CARRIED_RULE:
            return board.grid.segments.keys().isdisjoint(map(abs, forced))
        if rule.routine or place is None:
            return rule.routine
        node = board.visits(place)  # a clue may say only on which side of the loop it is
        return {*map(abs, forced)} <= {node, board.inside.get(place)}

    def _beyond_single_rules(self, nesting: Nesting) -> Iterator[Step]:
        """Each is found when it is asked for, with single rules spent."""
        while True:
            if opening := simplest(self._knowledge):
                if FALSE in opening.literals:
                    return
                for reason in opening.reasons():
                    if any(self._kernel.value(literal) for literal in reason.conclusions):
                        return  # there is no answer
                    yield self._take(opening.technique, reason)
            elif self._answers and (nested := nesting.next_forced()):
                yield self._take(NESTED_WHAT_IF, nested)
            else:
                return

    def _take(self, technique: Technique, reason: Reason, routine: bool = False) -> Step:
        if not self._false.isdisjoint(reason.conclusions):
            raise EngineError("a deduction contradicts one of the puzzle's answers")
        self._budget.check()
        self._learn(reason.conclusions)
        return self._narrator.step(technique, reason, routine)

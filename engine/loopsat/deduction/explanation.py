"""The solving path, a simplest step at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.deduction import reasons
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.local_rules import LocalRule, Rank
from loopsat.deduction.narration import Narrator
from loopsat.deduction.nesting import Nesting
from loopsat.deduction.reasons import Reason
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
        for step in () if mistakes else path.steps(start):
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
    """The last step, and the earlier ones that it rests on."""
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
        self._pending: dict[Rank, dict[int, None]] = {rank: {} for rank in Rank}
        self._false: set[int] = set()
        self._squares = {variable: at for at, variable in self._model.board.inside.items()}
        self._sources: dict[int, Sequence[int]] = {}  # the premises of each inside or outside

    def steps(self, start: Sketch | None) -> Iterator[Step]:
        if not start:  # a player's marks may lead to an answer that the solver did not find
            truths = [set(self._model.literals_of(answer)) for answer in self._answers]
            self._false = {-literal for truth in truths for literal in truth}
            self._knowledge.trust(next(iter(truths), ()))
        drawn = Sketch()
        if start is not None:
            drawn = replace(start, lines=start.lines | self._model.given_lines)
        self._learn([TRUE, *(literal for literal, _, _ in marks(self._model, drawn))])
        with Nesting(self._knowledge, self._answers, self._method, self._budget) as nesting:
            for technique, found in self._batches(nesting):
                for step in self._narrator.steps(technique, map(self._taken, found)):
                    yield step
                    if not step.conclusions:
                        return  # a rule is broken

    def _batches(self, nesting: Nesting) -> Iterator[tuple[Technique, Iterable[Reason]]]:
        """Each technique in turn, with its reasons. Each is found only once the last is learned."""
        while True:
            yield ONE_RULE, self._single_rules()
            if self._answers and self._kernel.is_decided():
                return
            length = self._kernel.length
            if opening := simplest(self._knowledge):
                yield opening.technique, self._while_consistent(opening.reasons())
            if self._kernel.length > length:
                continue
            if not self._answers:
                yield NESTED_WHAT_IF, [nesting.refutation()]
            elif nested := nesting.next_forced():
                yield NESTED_WHAT_IF, [nested]
            else:
                return

    def _while_consistent(self, found: Iterable[Reason]) -> Iterator[Reason]:
        """Where there is no answer, two uses of one technique may contradict each other."""
        for reason in found:
            if reason.conclusions == [FALSE]:
                yield reason._replace(conclusions=())
            elif not any(map(self._kernel.value, reason.conclusions)):
                yield reason

    def _taken(self, reason: Reason) -> Reason:
        if not self._false.isdisjoint(reason.conclusions):
            raise EngineError("a deduction contradicts one of the puzzle's answers")
        self._budget.check()
        self._learn(reason.conclusions)
        return reason

    def _learn(self, literals: Sequence[int]) -> None:
        rules = self._knowledge.rules
        self._kernel.record(literals)
        for cause in filterfalse(rules.is_in_a_table, self._kernel.woken_by(literals)):
            self._pending[rules[cause].rank][cause] = None

    def _single_rules(self) -> Iterator[Reason]:
        """Rounds in which each woken clue speaks, and then the routine rules, plainest first."""
        *routine, clues = self._pending.values()
        while any(self._pending.values()):
            for cause in [*clues]:
                del clues[cause]
                yield from self._by_cause(cause)
            while plainest := next(filter(None, routine), None):
                del plainest[cause := next(iter(plainest))]
                yield from self._by_cause(cause)

    def _by_cause(self, cause: int) -> Iterator[Reason]:
        knowledge, forced = self._knowledge, self._kernel.forced_by(cause)
        if FALSE in forced:
            yield reasons.of_cause(knowledge, cause, forced)._replace(conclusions=())
        elif own := reasons.credited(knowledge, cause, forced).get(cause):
            for reason in reasons.of_each_case(knowledge, cause, own):
                routine = self._goes_without_saying(knowledge.rules[cause], reason.conclusions)
                yield self._coloured(reason)._replace(routine=routine)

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

    def _goes_without_saying(self, rule: LocalRule, forced: Sequence[int]) -> bool:
        board, (name, place) = self._model.board, rule.labels[0]
        if name == INSIDE_RULE:
            return not any(literal in board.grid.segments for literal in forced)
        if name == CARRIED_RULE:
            return board.grid.segments.keys().isdisjoint(map(abs, forced))
        if rule.rank < Rank.CLUE or place is None:
            return rule.rank < Rank.CLUE
        node = board.visits(place)  # a clue may say only on which side of the loop it is
        return {*map(abs, forced)} <= {node, board.inside.get(place)}

"""The top rung, for when no single what-if helps: what-ifs within a what-if, or else the solver."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, OutOfBudgetError
from loopsat.core.geometry import Position, window
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.reasons import LOOP, Reason, of_conflict
from loopsat.kernel.propagator import ENDLESS
from loopsat.modelling.facts import fact_table
from loopsat.modelling.rules import FALSE
from loopsat.solving.clue_search import ClueSearch
from loopsat.solving.method import Method

# To show that a reason needs some clue or premise, the solver must find a whole answer without it.
# That can be slow, so it gets only so many steps.
STEPS_PER_ITEM, STEPS_FOR_A_REASON = 30, 600
MOST_PROOFS = 8  # found by probing, of which the shortest is told
MOST_POSITIONS_PROBED, NEAR = 400, 4  # on a larger board, the inner what-ifs stay near the outer


class Nesting(ExitStack):
    """Finds literals that all answers share, and what each rests on. Exiting frees the solver."""

    def __init__(
        self, knowledge: Knowledge, answers: Sequence[Answer], method: Method, budget: Budget
    ) -> None:
        super().__init__()
        self._knowledge, self._model = knowledge, knowledge.model
        self._method, self._budget = method, budget
        self._answers = answers
        self._near: dict[int, list[int]] = {}
        self._barren: set[int] = set()  # the literals that probing has tried in vain

    @cached_property
    def _search(self) -> ClueSearch[Any]:
        return self.enter_context(ClueSearch(self._model.puzzle, self._method, self._budget))

    @cached_property
    def _sayable(self) -> list[int]:
        return sorted(fact_table(self._model.board), key=lambda literal: (abs(literal), -literal))

    def _known(self) -> list[int]:
        grid, value = self._model.grid, self._knowledge.kernel.value
        return [v * value(v) for v in (*grid.visits, *grid.level, *grid.upright) if value(v)]

    def refutation(self) -> Reason:
        """For a puzzle with no answer: some clues and known literals that no line fits."""
        if self._search.fitting(self._model.puzzle.clues, known := self._known()):
            raise EngineError("an answer was found to a puzzle that has none")
        return self._by_core(FALSE, known)._replace(conclusions=())

    def next_forced(self) -> Reason | None:
        known = self._known()
        truths = (set(self._model.literals_of(answer)) for answer in self._answers)
        fitting = [truth for truth in truths if truth.issuperset(known)]
        if not fitting and (answer := self._search.fitting(self._model.puzzle.clues, known)):
            self._answers = [answer]
            fitting = [set(self._model.literals_of(answer))]
        shared = set.intersection(*fitting) if fitting else set()
        candidates = self._knowledge.most_useful(sorted(shared))
        return self._by_probing(candidates) or self._by_solver(candidates, known)

    def _by_probing(self, candidates: Sequence[int]) -> Reason | None:
        knowledge, kernel = self._knowledge, self._knowledge.kernel
        start, truth = kernel.length, knowledge.truth
        kernel.suspect(self._sayable)  # under a false supposition, true literals fail too
        is_large = len(knowledge.grid.node_at) > MOST_POSITIONS_PROBED
        found: list[Reason] = []
        try:
            for literal in sorted(candidates, key=self._barren.__contains__):
                if is_large and found and literal in self._barren:
                    break
                if is_large:
                    kernel.suspect(self._literals_near(abs(literal)))
                kernel.assume([-literal], True)
                while not kernel.conflict and kernel.probe(ENDLESS, True):
                    pass
                if kernel.conflict:
                    found.append(of_conflict(knowledge, start))
                elif is_large:
                    self._barren.add(literal)
                kernel.undo(start)
                if len(found) == MOST_PROOFS:
                    break
            return min(found, key=lambda reason: len(reason.rules), default=None)
        finally:
            knowledge.trust(truth)

    def _literals_near(self, variable: int) -> list[int]:
        if variable not in self._near:
            grid, self._near[variable] = self._model.grid, []
            centres = grid.segments.get(variable) or filter(None, [grid.position.get(variable)])
            for at in sorted(window(centres, NEAR) & grid.node_at.keys()):
                node, (_, down, _, right) = grid.node_at[at], grid.exits[at]
                self._near[variable] += node, -node, down, -down, right, -right
        return self._near[variable]

    def _by_solver(self, candidates: Sequence[int], known: list[int]) -> Reason | None:
        model, shared = self._model, set(candidates)
        for literal in candidates:
            if literal not in shared:
                continue
            if other := self._search.fitting(model.puzzle.clues, [*known, -literal]):
                shared.intersection_update(model.literals_of(other))
                self._answers = [*self._answers, other]
                continue
            return self._by_core(literal, known)
        return None

    def _by_core(self, literal: int, known: list[int]) -> Reason:
        model, (premises, cells) = self._model, self._needed(literal, known)
        labels = [(rule.name, rule.place) for cell in cells for rule in model.clue_rules[cell]]
        labels += [(rule.name, None) for rule in model.board_rules]
        return Reason([literal], [*dict.fromkeys(labels), LOOP], premises)

    def _needed(self, literal: int, known: list[int]) -> tuple[list[int], list[Position]]:
        """The known literals and clues that force a literal, less any quickly shown to be spare."""
        search = self._search

        def blamed() -> tuple[list[int], dict[Position, Any]]:
            core = set(search.core())
            return [fact for fact in known if fact in core], search.clues_to_blame()

        known, clues = blamed()
        effort = Budget(steps=STEPS_FOR_A_REASON, within=self._budget)
        for item in (*clues, *known):
            if effort.steps > 0 and (item in clues or item in known):
                fewer = {at: clue for at, clue in clues.items() if at != item}
                assumed = [*(fact for fact in known if fact != item), -literal]
                brief = Budget(steps=STEPS_PER_ITEM, within=effort)
                with suppress(OutOfBudgetError):
                    if not search.fitting(fewer, assumed, brief):
                        known, clues = blamed()
                self._budget.check()
        return known, list(clues)

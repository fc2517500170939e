"""A board in the kernel whose clues come and go. It reroutes answers, and probes designs."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position, window
from loopsat.kernel.reasoner import Reasoner
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Rule
from loopsat.modelling.switches import Clues, Switches
from loopsat.solving.presolve import settle

CLUES_MET_PER_POSITION = 4
DEAD_ENDS = 100  # before a reroute is given up


class ClueKernel:
    """Only the `rules` always hold. Each call names the clues in force, and the occupied cells."""

    def __init__(self, model: Model[Any], rules: Sequence[Rule], budget: Budget) -> None:
        self.model, self.grid = model, model.grid
        self._kernel = Reasoner(model.grid.network, model.variables.count, budget.check)
        self._kernel.add_clause(model.grid.nodes, TRUE)
        self._switches = Switches(model, self._add)
        self._definition_count = 0
        self._read: Answer | None = None
        self._add(rules, TRUE)
        self._near: dict[object, list[int]] = {}

    @property
    def is_worn(self) -> bool:
        """Each clue that it has met slows it a little, so in the end it pays to load it anew."""
        return len(self._switches.met) > CLUES_MET_PER_POSITION * len(self.grid.position)

    def _add(self, rules: Sequence[Rule], switch: int) -> None:
        variables = self.model.variables
        self._kernel.declare(variables.count)
        self._kernel.add_rules(variables.definitions[self._definition_count :], TRUE)
        self._definition_count = len(variables.definitions)
        self._kernel.add_rules(rules, switch)

    def _start(self, clues: Clues, occupied: Collection[Position], given: Iterable[int]) -> bool:
        self._kernel.undo(0)
        switches = self._switches.of(clues)
        layout = [v if at in occupied else -v for at, v in self.model.board.occupied.items()]
        return self._kernel.assume([TRUE, *switches, *layout, *given], True)

    def _literals_of(self, answer: Answer) -> list[int]:
        if answer is not self._read:
            self._read, self._literals = answer, self.model.literals_of(answer)
        return self._literals

    def undecided(self, clues: Clues, occupied: Collection[Position], answer: Answer) -> list[int]:
        """The variables of an answer that probing leaves open."""
        self._start(clues, occupied, ())
        either_way = [sign * each for each in self.model.board.suppositions for sign in (1, -1)]
        self._kernel.suspect([-literal for literal in self._literals_of(answer)] + either_way)
        settle(self._kernel, self.grid)
        return self._kernel.undecided()

    def variables_near(self, centres: Iterable[Position], radius: int, lines: bool) -> list[int]:
        """Of the shading and perhaps the `lines` round some positions, the nearest first."""
        key = *centres, radius, lines
        if key not in self._near:
            board, grid = self.model.board, self.grid
            around = ((row + r, column + c) for row, column in centres for r, c in _spiral(radius))
            free = [at for at in dict.fromkeys(around) if at in grid.node_at]
            variables = []
            for at in free:
                variables += [abs(board.shaded(at)), *(grid.node_at[at], *grid.exits[at]) * lines]
            kept = {TRUE, FALSE, *board.border(free)}
            self._near[key] = [v for v in dict.fromkeys(variables) if v not in kept]
        return self._near[key]

    def nearest(
        self,
        answer: Answer,
        loose: Sequence[int],
        clues: Clues,
        occupied: Collection[Position],
        wish: Sequence[int],
    ) -> Answer | None:
        """An answer with the literals of the `wish`, which differs only in some `loose` variables.

        It keeps what shading it can. The search is brief, so None is no proof.
        """
        kernel, model = self._kernel, self.model
        truth = set(self._literals_of(answer))
        guesses = [variable if variable in truth else -variable for variable in loose]
        if not self._start(clues, occupied, [*truth.difference(guesses), *wish]):
            return None
        shading = [model.board.shaded(at) for at in sorted(answer.shaded)]
        if not kernel.complete([*shading, *guesses], DEAD_ENDS):
            return None
        if not kernel.complete(self.grid.edges, 0):  # any that is not a line, such as a passage
            return None
        values = kernel.assignment()
        (cycle,) = self.grid.loops(self.grid.edges_in(values))
        return model.answer(cycle, values)


@cache
def _spiral(radius: int) -> list[Position]:
    return sorted(window([(0, 0)], radius), key=lambda at: (at[0] ** 2 + at[1] ** 2, at))

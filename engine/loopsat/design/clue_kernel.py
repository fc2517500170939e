"""A board in the kernel whose clues come and go, and the part of it that an edit may touch."""

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.kernel.reasoner import Reasoner
from loopsat.modelling.model import Model
from loopsat.modelling.rules import TRUE, Rule
from loopsat.modelling.switches import Clues, Switches


@dataclass(frozen=True, eq=False)
class Window:
    """Some positions of a large board, and the `sites` whose clues bear on them.

    While edits stay within the window, the rest of the answer stays on the kernel's trail, so an
    edit costs about what it does on a small board. Deduction takes that rest as known, except for
    the `undecided` variables. This is a guess, which a test of the whole board must confirm.
    """

    positions: Set[Position]
    sites: Collection[Position]
    undecided: Collection[int] = ()


class ClueKernel:
    """A loaded kernel in which each clue has a switch, so one load serves many designs."""

    def __init__(self, model: Model[Any], kernel: Reasoner, switches: Switches) -> None:
        self.model, self.grid, self.kernel, self.switches = model, model.grid, kernel, switches
        self._own_variables = model.variables.count
        self._entered: object = None
        self._last_answer: Answer | None = None

    @property
    def is_pristine(self) -> bool:
        """Whether it acts as if freshly loaded: no clue so far brought variables of its own."""
        return self.model.variables.count == self._own_variables + len(self.switches.met)

    @cached_property
    def _variables(self) -> dict[Position, tuple[int, ...]]:
        board, grid = self.model.board, self.grid
        return {
            at: tuple(v for v in (abs(board.shaded(at)), node, *grid.exits[at]) if v > TRUE)
            for at, node in grid.node_at.items()
        }

    def variables_at(self, positions: Iterable[Position]) -> list[int]:
        """The variables of the shading, visits and lines at each of some positions in turn."""
        return [*dict.fromkeys(chain(*map(self._variables.get, positions, repeat(()))))]

    def start(
        self,
        clues: Clues,
        occupied: Collection[Position],
        answer: Answer,
        window: Window | None,
        undecided: Collection[int] = (),
    ) -> list[int]:
        """Forget all but the answer outside the window. Returns the literals that set the clues."""
        switches = self.switches.of(clues)
        self.kernel.focus(switches)
        if self._entered == (entered := (window, len(self.model.variables.definitions))):
            self.kernel.undo(self._length)
        else:
            self._enter(occupied, answer, window, undecided)
            self._entered = None if self.kernel.conflict else entered
        return [*switches, *(v if at in occupied else -v for at, v in self._occupancy), TRUE]

    def _enter(
        self,
        occupied: Collection[Position],
        answer: Answer,
        window: Window | None,
        undecided: Collection[int],
    ) -> None:
        board, grid = self.model.board, self.grid
        inside = window.positions if window else grid.node_at
        variables = self.variables_at(inside)
        self._nodes = [(v, grid.position[v]) for v in variables if v in grid.position]
        self._lines = [(v, grid.segments[v]) for v in variables if v in grid.segments]
        self._shading = [(v, at) for at in inside if abs(v := board.shaded(at)) >= grid.stop]
        self._occupancy = [(at, board.occupied[at]) for at in inside if at in board.occupied]
        self.kernel.undo(0)
        if window:
            unknown, layout = {*variables, *undecided}, board.occupied.items()
            known = [each for each in self.model.literals_of(answer) if abs(each) not in unknown]
            known += [v if at in occupied else -v for at, v in layout if at not in inside]
            self.kernel.assume([TRUE, *known], True)
        self._length: int = self.kernel.length
        self._last_answer = None

    def literals(self, answer: Answer) -> Mapping[int, int]:
        """The answer's literals within the window, keyed by variable."""
        if answer is not self._last_answer:
            visited, drawn, shaded = answer.neighbours, answer.lines, answer.shaded
            self._last_answer = answer
            self._literals = {v: v if at in visited else -v for v, at in self._nodes}
            self._literals |= {v: v if line in drawn else -v for v, line in self._lines}
            self._literals |= {abs(v): v if at in shaded else -v for v, at in self._shading}
        return self._literals


def with_plain_rules(
    model: Model[Any], rules: Sequence[Rule], budget: Budget, kind: type[Switches] = Switches
) -> ClueKernel:
    """A kernel in which the `rules` always hold, and clues are switched.

    Each clause and count is loaded by itself, as in presolve, and not as deduction groups them.
    """
    variables, stated = model.variables, 0
    kernel = Reasoner(model.grid.network, variables.count, budget.check)

    def load(rules: Sequence[Rule], switch: int) -> None:
        nonlocal stated
        kernel.declare(variables.count)
        kernel.add_rules(variables.definitions[stated:], TRUE)
        stated = len(variables.definitions)
        kernel.add_rules(rules, switch)

    kernel.add_clause(model.grid.nodes, TRUE)
    load(rules, TRUE)
    return ClueKernel(model, kernel, kind(model, load))

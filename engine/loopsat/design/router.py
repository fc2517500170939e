"""Drawing a line anew in one place, much like the old one."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain, repeat

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position, window
from loopsat.design.clue_kernel import Window, with_plain_rules
from loopsat.design.theme import Theme, line_model
from loopsat.modelling.switches import Clues

DEAD_ENDS = 100  # before a reroute is given up


class Router:
    """Reroutes a line within a theme's rules. Unless it `moves_lines`, only shading changes."""

    def __init__(self, theme: Theme, moves_lines: bool, budget: Budget) -> None:
        self.loaded = with_plain_rules(*line_model(theme, budget), budget)
        self.board, self._moves_lines = self.loaded.model.board, moves_lines
        self._shading = {*self.board.shading.values()}
        self._near: dict[tuple[Position, int], list[int]] = {}

    def _loose(self, centre: Position, radius: int) -> list[int]:
        """The variables round a position, the nearest first."""
        if (centre, radius) not in self._near:
            near = [(centre[0] + down, centre[1] + right) for down, right in _spiral(radius)]
            shading = [abs(self.board.shaded(at)) for at in near if at in self.board.shading]
            variables = self.loaded.variables_at(near) if self._moves_lines else shading
            self._near[centre, radius] = variables
        return self._near[centre, radius]

    def nearest(
        self,
        answer: Answer,
        centres: Iterable[Position],
        radius: int,
        clues: Clues,
        occupied: Collection[Position],
        wish: Sequence[int],
        within: Window | None,
    ) -> Answer | None:
        """An answer with the literals of the `wish`, which differs only round some centres.

        It keeps what shading it can. The search is brief, so None is no proof.
        """
        loaded, kernel, grid = self.loaded, self.loaded.kernel, self.loaded.grid
        given = loaded.start(clues, occupied, answer, within)
        truth = {**loaded.literals(answer)}
        loose = chain(*(self._loose(centre, radius) for centre in centres))
        guesses = [*filter(None, map(truth.pop, loose, repeat(0)))]
        shading = [*filter(self._shading.__contains__, guesses)]
        if not kernel.assume([*given, *truth.values(), *wish], True):
            return None
        if not kernel.complete([*shading, *guesses], DEAD_ENDS):
            return None
        if loaded.model.line.crosses and not kernel.complete(grid.edges, 0):  # the passages
            return None
        return loaded.model.answer_in(kernel.assignment())


@cache
def _spiral(radius: int) -> list[Position]:
    return sorted(window([(0, 0)], radius), key=lambda at: (at[0] ** 2 + at[1] ** 2, at))

"""The edits for a genre with a composer: changes to its frame, and the usual edits within it."""

from collections.abc import Callable, Collection, Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from loopsat.core.answer import Answer, Drawing, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position, cells_at
from loopsat.core.puzzle import Puzzle
from loopsat.design.local_edits import Design, Edit, Editor
from loopsat.design.random_loops import winding_loop
from loopsat.design.request import Orbit, symmetry_group
from loopsat.design.router import Router
from loopsat.design.theme import Theme
from loopsat.modelling.composer import Composer, Composition
from loopsat.modelling.genre import traced, violations
from loopsat.modelling.line import Loop
from loopsat.modelling.model import Model
from loopsat.modelling.registry import is_a_puzzle
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from loopsat.solving.verdict import decide

OUTLINES = 200  # how many first frames are tried before the search gives up
STRETCH = 3
STEPS_TO_SOLVE, STEPS_TO_PROVE = 1000, 30_000  # conflicts, for each 100 cells
PROPOSALS = 6  # for one edit, since many come to nothing
METHOD = Method()  # a seed's board depends on the answers found, so this is not the user's choice

Change = Callable[[Composition, Position], Puzzle[Any] | None]


class Reviser(Editor):
    """An editor that can also change the frame. Unlike its base class, it never breaks a rule."""

    _frame: Puzzle[Any] | None = None

    @cached_property
    def composer(self) -> Composer:
        assert self.genre.composer
        return self.genre.composer

    @cached_property
    def has_only_a_frame(self) -> bool:
        """Whether every clue is part of the frame.

        A solver then judges designs, since deduction would need far more clues than setters give.
        """
        return not self.genre.placement.mix

    def forget_history(self) -> None:
        self._frame = None

    @cached_property
    def _edits(self) -> list[Edit]:
        composer, may_reroute = self.composer, self.request.answer is None
        changes = composer.fuller, composer.fuller, composer.shifted, composer.lighter
        # Only those that this composer overrides.
        own = [c for c in changes if getattr(Composer, c.__name__) is not c.__func__]  # type: ignore[attr-defined]
        usual: list[Edit] = [self._reclued, *[self._diverted] * 8 * may_reroute]
        usual += [self._regrown] * 3 * bool(self.theme.undivided)
        return [*(partial(self._revised, c) for c in own), *usual * (not self.has_only_a_frame)]

    def edited(self, design: Design, spot: Position, may_add: bool) -> Design | None:
        return self._if_valid(super().edited(design, spot, may_add))

    def _if_valid(self, design: Design | None) -> Design | None:
        """The design, unless it breaks a rule. A bare frame's answer is checked already."""
        is_valid = design and (self.has_only_a_frame or not violations(self.genre, *design))
        return design if is_valid else None

    def frame_sites(self, puzzle: Puzzle[Any]) -> set[Position]:
        return {at for at in puzzle.clues if self.composer.shapes(puzzle, at)}

    def _frame_of(self, puzzle: Puzzle[Any]) -> Puzzle[Any]:
        """The puzzle with only the clues of its frame and of the theme."""
        loose = puzzle.clues.keys() - self.frame_sites(puzzle) - self.theme.fixed.keys()
        return puzzle.with_clues(dict.fromkeys(loose))

    # The clues that stand alone.

    def truths(self, design: Design, cell: Position) -> Sequence[Any]:
        puzzle = design.puzzle
        if cell in puzzle.clues and self.composer.shapes(puzzle, cell):
            return [puzzle.clues[cell]]
        return () if self.has_only_a_frame else super().truths(design, cell)

    def restated(
        self, design: Design, spots: Collection[Position], known_true: Container[Position] = ()
    ) -> Design:
        """Restate every clue, since a change anywhere may bear on any of them."""
        return super().restated(design, design.puzzle.cells())

    def dropped(self, design: Design, orbit: Orbit) -> Design | None:
        if not self.composer.shapes(design.puzzle, orbit[0]):
            return super().dropped(design, orbit)
        return self._changed(self.composer.lighter, design, cells_at(orbit[0])[0])

    # The line.

    def _diverted(self, design: Design, spot: Position, may_add: bool) -> Design | None:
        self._load(design.puzzle)
        return super()._diverted(design, spot, may_add)

    def _load(self, puzzle: Puzzle[Any]) -> None:
        if (frame := self._frame_of(puzzle)) != self._frame:
            self._frame, self._router = frame, Router(Theme(frame), True, self.budget)

    def nearest(self, hint: Drawing, puzzle: Puzzle[Any]) -> Answer | None:
        """An answer much like a drawing. The search is brief, so None is no proof."""
        if not violations(self.genre, puzzle, hint):
            return traced(self.genre, puzzle, hint)
        model, budget = Model(puzzle, self.budget), self._steps(STEPS_TO_SOLVE)
        lines, visits = model.grid.lines.items(), model.grid.node_at.items()
        with suppress(OutOfBudgetError), Search(model, METHOD, self.budget) as search:
            search.prefer([line if ends in hint.lines else -line for ends, line in lines])
            search.prefer([node if hint.visits(at) else -node for at, node in visits])
            return search.find(budget=budget)
        self.budget.check()
        return None

    def _steps(self, steps: int) -> Budget:
        return Budget(
            steps=steps * max(1, len(self.request.blank.cells()) // 100), within=self.budget
        )

    def disputed_lines(self, design: Design) -> list[int]:
        """The lines in which some rival differs; or all lines, if the solver runs out of steps."""
        result = decide(design.puzzle, METHOD, self._steps(STEPS_TO_PROVE))
        self.budget.check()
        lines = self.genre.line.grid(design.puzzle).lines
        rivals = [answer.lines for answer in result.solutions if answer != design.answer]
        if not rivals:
            return [] if result.verdict == "unique" else [*lines.values()]
        return sorted(map(lines.__getitem__, rivals[0] ^ design.answer.lines))

    # The frame.

    def composed(self) -> Design | None:
        """A first design, or None if none was found."""
        blank, random = self.theme.puzzle, self.random
        for _ in self.budget.each(range(OUTLINES)):
            hint = self.request.answer or winding_loop(Loop().grid(blank), random, STRETCH)
            outline = blank
            if self.request.extra_clues and not self.request.answer:
                outline = self.composer.outline(blank, random, partial(self.nearest, hint))
            if design := self._solved(Design(blank, hint), outline):
                return self._stirred(self._grown(design))
            if outline == blank:
                break
        return None

    def _grown(self, design: Design) -> Design:
        cells = design.puzzle.cells()
        for cell in self.random.choices(cells, k=len(cells) * self.request.extra_clues):
            if len(design.puzzle.clues) < self.composer.share * len(cells):
                design = self._changed(self.composer.fuller, design, cell) or design
        return design

    def _stirred(self, design: Design) -> Design:
        cells = design.puzzle.cells()
        if not (self.has_only_a_frame or self.request.answer):
            self._load(design.puzzle)
            stirred = self.stirred(design, self.random.choices(cells, k=len(cells)))
            is_longer = len(stirred.answer.loop) >= len(design.answer.loop)
            design = self._if_valid(stirred if is_longer else None) or design
            design = self.regrown(design, cells) if design.puzzle.regions else design
        return self.restated(design, cells)

    def _revised(
        self, change: Change, design: Design, spot: Position, may_add: bool
    ) -> Design | None:
        if change == self.composer.fuller and not may_add:
            return None
        trials = (self._changed(change, design, cells_at(spot)[0]) for _ in range(PROPOSALS))
        return next(filter(None, trials), None)

    def _changed(self, change: Change, design: Design, cell: Position) -> Design | None:
        if cell not in design.puzzle:
            return None
        solve = partial(self.nearest, design.answer)
        changed = change(Composition(*design, self.random, solve), cell)
        new = None if changed in (None, design.puzzle) else self._solved(design, changed)
        least = min(len(design.answer.neighbours), self.composer.cover * len(design.puzzle.cells()))
        return new if new and len(new.answer.neighbours) >= least else None

    def _solved(self, old: Design, puzzle: Any) -> Design | None:
        """Find an answer to a composer's new frame, and restate the other clues to fit it."""
        hint, theme = puzzle.sketch or old.answer, self.theme
        puzzle = self._symmetric(old.puzzle, replace(puzzle, sketch=Sketch()))
        keeps_theme = theme.fixed.items() <= puzzle.clues.items() and theme.walls <= {*puzzle.walls}
        if not (keeps_theme and theme.barred.isdisjoint(puzzle.clues) and is_a_puzzle(puzzle)):
            return None
        answer = self.nearest(hint, self._frame_of(puzzle))
        if answer is None or answer.lines != (self.request.answer or answer).lines:
            return None
        return self._if_valid(self.restated(Design(puzzle, answer), ()))

    def _symmetric(self, old: Puzzle[Any], new: Puzzle[Any]) -> Puzzle[Any]:
        """Copy each change to the rest of its orbit. In an orbit, the first changed site wins."""
        changes: dict[Position, Any] = {}
        for site in sorted({*old.clues, *new.clues}) if self.request.symmetry else ():
            if (clue := new.clues.get(site)) != old.clues.get(site) and site not in changes:
                for move in symmetry_group(self.request.symmetry, new):
                    image = clue if clue is None else self.genre.transformed(clue, move)
                    changes.setdefault(move.position(site, new.height, new.width), image)
        return new.with_clues(changes)

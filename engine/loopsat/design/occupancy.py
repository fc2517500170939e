"""Designing genres whose clues occupy cells, as arrows do.

The solver places loop and shading round the clue cells, and each clue then reports the truth. A
new clue cell frees its neighbours to be shaded, so uniqueness is proven anew after every change.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Direction, Position, step
from loopsat.design.designer import Design, Designer, StuckError, window
from loopsat.design.level_test import Clues
from loopsat.design.request import Orbit

FIRST_CLUE_SHARE = 0.1
STRETCH = 1  # a short loop leaves many cells to shade
TIGHT_STRETCH = 6  # without shading, every cell off the loop is a clue, so the loop should be long
WINDOW_RADIUS = 2
CELLS_TRIED = 8
ORBITS_TRIED = 12
MENDS_PER_DROP = 5
MENDED_CELLS = 600  # a mend costs more on a larger board, which therefore gets fewer
PASSES_WITHOUT_SHADING = 6  # by parity, clues can then only go in pairs, which often fails
STEPS_PER_PROOF = 300  # a clue that takes longer to prove spare is kept


class OccupancyDesigner(Designer):
    def start(self) -> Design:
        if loop := self.request.answer:
            return self._round_the_loop(loop)
        if not self.search.board.shading:
            return self._clued(self.sample({}, TIGHT_STRETCH, open_cells=self.request.orbit_of))
        # Cells that one answer leaves out can be clue cells without making the board impossible.
        answer = self.sample({}, STRETCH)
        design = Design({}, answer)
        for orbit in self.orbits(answer.shaded):
            if len(design.clues) >= FIRST_CLUE_SHARE * len(self.request.orbit_of):
                break
            design = self._blocked(design, orbit) or design
        return self._clued(self.sample(self._layout(design.clues), STRETCH))

    def _round_the_loop(self, loop: Answer) -> Design:
        """Every cell that the loop misses is a clue, as far as the symmetry lets it be."""
        missed = [o for o in self.orbits(self.blank.cells()) if not any(map(loop.visits, o))]
        cells = [cell for orbit in missed for cell in orbit]
        answer = self.rerouted(loop, set(), self._layout(cells))
        if answer is None:
            raise StuckError("the cells off this loop cannot be clues in that symmetry")
        return self._clued(answer)

    def _layout(self, cells: Iterable[Position]) -> Clues:
        return dict.fromkeys(cells, self.genre.placement.blocker)

    def _clued(self, answer: Answer, old: Design | None = None) -> Design:
        """Make a clue of each cell that an answer leaves unused. A new one is the most telling."""
        cells = self.request.orbit_of.keys() - answer.neighbours.keys() - answer.shaded
        layout, clues = self.puzzle(self._layout(cells)), {}
        stale = set(self.affected(old.answer, answer, layout.clues)) if old else ()
        for cell in layout.clues:
            clue = old.clues.get(cell) if old else None
            if clue is None or cell in stale:
                truths = self.genre.true_clues(layout, answer, cell) or [
                    self.genre.placement.blocker
                ]
                clue = truths[0] if clue is None else self.genre.restated(clue, truths)
            clues[cell] = clue
        return Design(clues, answer)

    def mended(self, design: Design, rival: Answer) -> Design | None:
        spots = self._shuffled_dispute(design, rival)
        if not self.may_reroute:
            return self._reaimed(design, [rival]) or self._with_new_clue(design, spots)
        if len(rival.shaded) > len(design.answer.shaded):
            return self._clued(rival, design)
        return (
            self._shaded(design, spots)
            or self._with_new_clue(design, spots)
            or self._loosened(design, spots)
            or self._clued(rival, design)
        )

    def _loosened(self, design: Design, spots: Sequence[Position]) -> Design | None:
        """Where the loop is too hemmed in for any repair, take a clue away."""
        nearby = self.orbits(window(spots, WINDOW_RADIUS).intersection(design.clues))
        return self._unblocked(design, nearby[0]) if nearby else None

    def _shuffled_dispute(self, design: Design, rival: Answer) -> list[Position]:
        spots = disputed(design.answer, rival)
        self.random.shuffle(spots)
        return spots

    def reinforced(self, design: Design, spots: Collection[Position]) -> Design | None:
        orbits = [orbit for orbit in self.orbits(spots) if orbit[0] not in design.clues]
        # In random order: to take the shaded cells first would soon leave no shading.
        attempts = (self._blocked(design, orbit) for orbit in orbits)
        return next(filter(None, attempts), None)

    def _reaimed(self, design: Design, rivals: Sequence[Answer]) -> Design | None:
        """Change one clue to another true one, which refutes the last rival and readmits none."""
        layout, true_clues = self.puzzle(design.clues), self.genre.true_clues
        *earlier, last = (
            Answer(rival.loop, rival.shaded.difference(design.clues))
            for rival in rivals
            if rival.neighbours.keys().isdisjoint(design.clues)
        )
        changes: list[tuple[Position, Any]] = []
        for cell in self.affected(design.answer, last, design.clues):
            harmless = true_clues(layout, last, cell)
            useful = [c for c in true_clues(layout, design.answer, cell) if c not in harmless]
            for rival in earlier if useful else ():
                if design.clues[cell] not in (allowed := true_clues(layout, rival, cell)):
                    useful = [clue for clue in useful if clue not in allowed]
            changes += [(cell, clue) for clue in useful]
        if not changes:
            return None
        cell, clue = self.random.choice(changes)
        return Design({**design.clues, cell: clue}, design.answer)

    def _shaded(self, design: Design, spots: Sequence[Position]) -> Design | None:
        """One more shaded cell leaves the loop less room, and costs no clue."""
        answer, board = design.answer, self.search.board
        beside = {step(cell, way) for cell in answer.shaded for way in Direction}
        roomy = [
            cell
            for cell in spots
            if cell in board.shading and answer.visits(cell) and cell not in beside
        ]
        kept, layout = list(map(board.shaded, sorted(answer.shaded))), self._layout(design.clues)
        for cell in roomy[:CELLS_TRIED] if self.may_reroute else ():
            free = window([cell], WINDOW_RADIUS)
            if found := self.rerouted(answer, free, layout, [board.shaded(cell), *kept]):
                return self._clued(found, design)
        return None

    def _with_new_clue(self, design: Design, spots: Sequence[Position]) -> Design | None:
        """Turn a shaded cell into a clue, or else reroute the loop round a new clue cell."""
        orbits = dict.fromkeys(self.request.orbit_of[at] for at in spots if at not in design.clues)
        cheapest = sorted(orbits, key=lambda orbit: sum(map(design.answer.visits, orbit)))
        attempts = (self._blocked(design, orbit) for orbit in cheapest[:ORBITS_TRIED])
        return next(filter(None, attempts), None)

    def _blocked(self, design: Design, orbit: Orbit) -> Design | None:
        answer = design.answer
        if not any(map(answer.visits, orbit)):
            return self._clued(Answer(answer.loop, answer.shaded.difference(orbit)), design)
        free = window(orbit, WINDOW_RADIUS)
        return self._laid_out(
            design, [*design.clues, *orbit], free, free.difference(design.clues, orbit)
        )

    def _unblocked(self, design: Design, orbit: Orbit) -> Design | None:
        cells = [cell for cell in design.clues if cell not in orbit]
        free = window(orbit, WINDOW_RADIUS + (not self.search.board.shading))
        return self._laid_out(design, cells, free, free.intersection(cells))

    def _laid_out(
        self, design: Design, cells: list[Position], free: set[Position], spare: set[Position]
    ) -> Design | None:
        """Reroute round other clue cells.

        A loop has an even length. So without shading, one of the `spare` cells must change too.
        """
        if self.search.board.shading:
            spare = set()
        else:
            self.search.prefer(self.search.model.literals_of(design.answer))
        layout = self._layout(cell for cell in cells if cell not in spare)
        found = self.rerouted(design.answer, free, layout, open_cells=spare)
        return self._clued(found, design) if found else None

    def _without(self, design: Design, orbit: Orbit, mends: int, swap: bool) -> Design | None:
        """Drop an orbit, and mend the board without adding clues; or with `swap`, adding one."""
        trial, rivals = self._unblocked(design, orbit), []
        while trial:
            try:
                rival = self.rival(trial, Budget(steps=STEPS_PER_PROOF, within=self.budget), orbit)
            except OutOfBudgetError:
                self.budget.check()
                return None
            if rival is None:
                break
            rivals.append(rival)
            if len(rivals) > mends:
                return None
            spots = [at for at in self._shuffled_dispute(trial, rival) if at not in orbit]
            mended = self._reaimed(trial, rivals) or self._shaded(trial, spots)
            if swap and len(trial.clues) < len(design.clues):
                mended = mended or self._with_new_clue(trial, spots)
            trial = mended
        return trial if trial and len(trial.clues) <= len(design.clues) else None

    def thinned(self, design: Design, least: int) -> Design:
        for _ in range(1 if self.search.board.shading else PASSES_WITHOUT_SHADING):
            design = super().thinned(design, least)
        return design

    def dropped(self, design: Design, orbit: Orbit, least: float) -> Design | None:
        mends = min(MENDS_PER_DROP, max(1, MENDED_CELLS // len(self.request.orbit_of)))
        return self._without(design, orbit, mends, swap=False)

    def vaguest(self, design: Design, cell: Position) -> Any:
        return self.genre.placement.blocker if self.request.unknowns else design.clues[cell]

    def varied(self, design: Design) -> Design | None:
        orbit = self.request.orbit_of[self.random.choice(sorted(design.clues))]
        return self._without(design, orbit, MENDS_PER_DROP, swap=True)

"""The one search that generates and mends: edits where deduction is stuck, until it is not."""

from collections.abc import Collection, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from loopsat.core.answer import disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.design.edits import Design, Editor
from loopsat.design.level_test import LevelTest
from loopsat.design.random_loops import bare_patches
from loopsat.design.request import Request
from loopsat.design.reviser import Reviser
from loopsat.design.windows import Windows
from loopsat.modelling.line import Loop
from loopsat.modelling.terrain import line_positions

# A design's energy is the number of marks that deduction leaves open, and these prices.
BROKEN_RULE = 1_000_000  # for the first; each other one counts as a flaw
FLAW = 30
EXTRA_CLUE = 22
PRICE_DECAY = 0.5  # of an extra clue, in as many edits as cells. So in the end one is added
MISSED_POSITION = 3  # by which the loop is short of the least cover
SHADED_CELL = -15  # where clues occupy cells, since then fewer of them are needed
LEAST_COVER = 0.72
TEMPERATURE = 6

PATIENT_CELLS = 100  # on a larger board an edit costs more, so the search is greedier
PATIENCE_WITHOUT_EXTRAS = 1.6  # where no clue may be added, only wandering further helps
EDITS_PER_WINDOW = 25
IDLE_EDITS = 150  # in a row that come to nothing, before the search is taken to be stuck
DROP_CHANCE = 0.8  # that a variation starts by dropping a clue
EDITS_PER_VARIATION = 25


class State(NamedTuple):
    """A design is sound if it has no `flaws`, and no `open_spots` where deduction is stuck."""

    design: Design
    energy: float
    flaws: Sequence[Position]
    open_spots: Sequence[Position] = ()
    undecided: Sequence[int] = ()

    @property
    def is_sound(self) -> bool:
        return not (self.flaws or self.open_spots)


class Annealer:
    """Deduction is by the techniques up to `level`, or if that is None, by probing."""

    def __init__(self, request: Request, random: Random, budget: Budget) -> None:
        self.request, self.random, self.budget = request, random, budget
        self.genre, self.theme, self.level = request.genre, request.theme, request.ceiling
        kind = Reviser if self.genre.composer else Editor
        self.editor, self.edit_count = kind(request, random, budget), 0
        self.thins_at_once = self.genre.has_frame and not self.genre.placement.occupies
        self.has_only_a_frame = isinstance(self.editor, Reviser) and self.editor.has_only_a_frame
        patience = min(1, PATIENT_CELLS / len(request.orbit_of))
        self.patience = patience if request.extra_clues else PATIENCE_WITHOUT_EXTRAS
        self.usual_region_count = len(request.orbit_of) / self.genre.usual_region_size
        self._grid = Loop(self.genre.line.on_grid_lines).grid(request.blank)
        self._positions = {*line_positions(request.blank, self.genre.line.on_grid_lines)}
        self.windows = Windows(self.editor, self._positions)
        self.test, self._window_test = LevelTest(self.genre, budget), LevelTest(self.genre, budget)

    def restart(self, random: Random, budget: Budget) -> None:
        """For another board. It acts just as a new one would, but keeps what it has loaded."""
        self.random = self.editor.random = random
        self.level, self.edit_count = self.request.ceiling, 0
        self.budget.move_within(budget)
        self.editor.forget_history()
        self.test.forget_history()
        self._window_test.forget_history()

    def extra_count(self, design: Design) -> float:
        return len(design.puzzle.clues.keys() - self.theme.cells)

    def undecided(self, design: Design) -> list[int]:
        editor, within = self.editor, self.editor.window
        if isinstance(editor, Reviser) and editor.has_only_a_frame and not self.level:
            return editor.contested(design)
        return (self._window_test if within else self.test).undecided(design, self.level, within)

    def judged(self, design: Design, like: State | None = None) -> State:
        """Deduction is not run again if only the answer differs from that of the state `like`."""
        self.budget.check()
        (puzzle, answer), theme, request = design, self.theme, self.request
        within = self.editor.window
        may_break = self.genre.layout or self.genre.additions or self.genre.line.has_several
        if may_break and (broken := list(self.genre.check(self._in_sight(puzzle), answer))):
            places = [violation.place or answer.loop[0] for violation in broken]
            is_far = any(violation.rule in self.genre.rules_about_clues for violation in broken)
            spots = self.editor.within_reach(puzzle, places, far=True) if is_far else places
            return State(design, BROKEN_RULE + FLAW * len(places), spots)
        flaws = self.unfilled(design)
        energy: float = FLAW * len(flaws)
        energy += SHADED_CELL * len(answer.shaded) * self.genre.placement.occupies
        if request.answer is None:
            bare = bare_patches(self._grid, within.positions if within else self._positions, answer)
            missed = max(0, LEAST_COVER * len(self._positions) - len(answer.loop))
            energy += FLAW * len(bare) + MISSED_POSITION * missed
            flaws += [] if theme.cells or theme.walls else chain(*bare)  # a theme may demand one
        if (lacking := request.clue_counts[0] - len(puzzle.clues)) > 0:
            energy += FLAW * lacking
            flaws += [cell for cell in puzzle.cells() if cell not in puzzle.clues]
        is_known = like and like.design.puzzle is puzzle and like.energy < BROKEN_RULE
        undecided = like.undecided if like and is_known else self.undecided(design)
        segments = self.genre.line.grid(puzzle).segments
        spots = [at for variable in undecided for at in segments.get(variable, ())]
        spots = spots or [*puzzle.cells()] * bool(undecided)
        return State(design, energy + len(undecided), flaws, spots, undecided)

    def _in_sight(self, puzzle: Puzzle[Any]) -> Puzzle[Any]:
        """Without the clues that have no bearing on the window, if the others do not need them."""
        if (within := self.editor.window) is None or not self.thins_at_once:
            return puzzle
        return puzzle.with_clues(dict.fromkeys(puzzle.clues.keys() - within.sites))

    def unfilled(self, design: Design) -> list[Position]:
        """Cells that lack the real clue that they need."""
        clues, theme, blocker = design.puzzle.clues, self.theme, self.genre.placement.blocker
        cells = [at for at in theme.wanted if clues.get(at) in (None, theme.vague.get(at))]
        if self.request.only and not self.request.unknowns:
            cells += [at for at, clue in clues.items() if clue == blocker and at not in theme.cells]
        return sorted(cells)

    def annealed(self, design: Design, edits: int, most: float, is_full: bool = False) -> State:
        """The first sound design that some edits lead to, with at `most` so many clues; or else
        the nearest. If it `is_full`, it has every clue that lies on its answer."""
        self._price = 0.0 if is_full else self.patience * EXTRA_CLUE / self.request.orbit_size
        if len((repaired := self.editor.repaired(design)).puzzle.clues) <= most:
            design = repaired
        state = best = self.judged(design)
        if self.editor.window or not self.windows.are_used:
            return self._walked(state, edits, most, is_full)
        stop = self.edit_count + edits
        while not state.is_sound and self.edit_count < stop:
            design, undecided, before = state.design, set(state.undecided), self.edit_count
            for inner in self.windows.over([*state.flaws, *state.open_spots], undecided):
                if edits := min(EDITS_PER_WINDOW, stop - self.edit_count):
                    after = self._walked(self.judged(design), edits, most, is_full, {*inner})
                    undecided.difference_update(self.editor.loose_variables())
                    undecided.update(after.undecided)
                    design = after.design
            state = self.judged(design)
            if self.edit_count == before:  # the windows took too much as known
                state = self._walked(state, EDITS_PER_WINDOW, most, is_full)
            best = min(best, state, key=lambda each: each.energy)
        return state if state.is_sound else best

    def _walked(
        self,
        state: State,
        edits: int,
        most: float,
        is_full: bool,
        inner: Collection[Position] | None = None,
    ) -> State:
        """Edits begin only at `inner` positions, if there are such."""
        random, best, idle = self.random, state, 0
        for _ in range(edits):
            kinds = [state.flaws, state.open_spots]
            kinds = [[*filter(inner.__contains__, spots)] for spots in kinds] if inner else kinds
            if not any(kinds):
                return state
            if idle > IDLE_EDITS:
                break
            self.edit_count, idle = self.edit_count + 1, idle + 1
            self._price *= 1 - PRICE_DECAY / len(self.request.orbit_of)
            spot = random.choice(random.choice([*filter(None, kinds)]))
            trial = self.editor.edited(state.design, spot, len(state.design.puzzle.clues) < most)
            if trial and len(trial.puzzle.clues) <= most:
                trial = self._refilled(state.design, trial) if is_full else trial
                trial = self.editor.repaired(trial)
                if len(trial.puzzle.clues) > most and not is_full:
                    continue
                if self._accepts(state, new := self.judged(trial, state)):
                    state, best, idle = new, min(best, new, key=lambda each: each.energy), 0
        return state if state.is_sound or inner else best

    def _accepts(self, old: State, new: State) -> bool:
        added = self.extra_count(new.design) - self.extra_count(old.design)
        rise = new.energy - old.energy + self._price * added
        return new.is_sound or rise <= self.random.expovariate(1 / TEMPERATURE) * self.patience

    def _refilled(self, old: Design, new: Design) -> Design:
        spots = disputed(old.answer, new.answer)
        spots += [region[0] for region in set(new.puzzle.regions) - set(old.puzzle.regions)]
        return self.editor.filled(new, self.editor.within_reach(new.puzzle, spots))

    def varied(self, design: Design, room: int = 0) -> Design | None:
        """Another sound design, which has at most `room` more clues."""
        editor, most = self.editor, len(design.puzzle.clues) + room
        orbits = editor.orbits(design.puzzle.clues)
        if orbits and not room and self.random.random() < DROP_CHANCE:
            trial = editor.dropped(design, orbits[0])
        else:
            trial = editor.edited(design, self.random.choice(design.puzzle.cells()), room > 0)
        self.edit_count += 1
        if trial is None or len(trial.puzzle.clues) > most:
            return None
        state = self.annealed(trial, EDITS_PER_VARIATION, most)
        most_regions = max(len(design.puzzle.regions), self.usual_region_count)
        is_fit = state.is_sound and len(state.design.puzzle.regions) <= most_regions
        return state.design if is_fit else None

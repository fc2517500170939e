"""The local search behind generating and mending: edit a design where deduction is stuck."""

from collections.abc import Collection, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from loopsat.core.answer import disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.design.level_test import LevelTest
from loopsat.design.local_edits import Design, Editor
from loopsat.design.random_loops import bare_patches
from loopsat.design.request import Request
from loopsat.design.reviser import Reviser
from loopsat.design.windows import Windows
from loopsat.modelling.line import Loop
from loopsat.modelling.terrain import line_positions

# A design's energy is the number of marks that deduction leaves open, plus these prices.
BROKEN_RULE = 1_000_000  # once; each broken rule also counts as a flaw
FLAW = 30
EXTRA_CLUE = 22
PRICE_DECAY = 0.5  # of EXTRA_CLUE, over as many edits as cells, so a stuck search adds a clue
MISSED_POSITION = 3  # for each position by which the loop falls short of LEAST_COVER
SHADED_CELL = -15  # where clues occupy cells, each shaded cell saves a clue
LEAST_COVER = 0.72
TEMPERATURE = 6

PATIENT_CELLS = 100  # on a larger board an edit costs more, so the search is greedier
PATIENCE_WITHOUT_EXTRAS = 1.6  # where no clue may be added, only wandering further helps
EDITS_PER_WINDOW = 25
IDLE_EDITS = 150  # the search gives up after so many rejected edits in a row
DROP_CHANCE = 0.8  # that `varied` starts by dropping a clue
EDITS_PER_VARIATION = 25


class State(NamedTuple):
    """A design with its energy. It is *sound* if it has no flaws and no open spots.

    `flaws` are places that break a rule or fall short of the request. `undecided` has the variables
    that deduction leaves open, and `open_spots` their positions.
    """

    design: Design
    energy: float
    flaws: Sequence[Position]
    open_spots: Sequence[Position] = ()
    undecided: Sequence[int] = ()

    @property
    def is_sound(self) -> bool:
        return not (self.flaws or self.open_spots)


class Annealer:
    """Simulated annealing over designs.

    They are judged by the techniques up to `level`, or if that is None, by presolve's probing.
    """

    def __init__(self, request: Request, random: Random, budget: Budget) -> None:
        self.request, self.random, self.budget = request, random, budget
        self.genre, self.theme, self.level = request.genre, request.theme, request.ceiling
        kind = Reviser if self.genre.composer else Editor
        self.editor, self.edit_count = kind(request, random, budget), 0
        # Whether a clue can be dropped without any change to the answer.
        self.thins_at_once = self.genre.has_frame and not self.genre.placement.occupies
        self.has_only_a_frame = isinstance(self.editor, Reviser) and self.editor.has_only_a_frame
        patience = min(1, PATIENT_CELLS / len(request.orbit_of))
        self.patience = patience if request.extra_clues else PATIENCE_WITHOUT_EXTRAS
        self.usual_region_count = len(request.orbit_of) / self.genre.usual_region_size
        self._grid = Loop(self.genre.line.on_grid_lines).grid(request.blank)
        self._positions = {*line_positions(request.blank, self.genre.line.on_grid_lines)}
        self.windows = Windows(self.editor, self._positions)
        self.level_test, self._window_test = (
            LevelTest(self.genre, budget),
            LevelTest(self.genre, budget),
        )

    def restart(self, random: Random, budget: Budget) -> None:
        """Start another board just as a new annealer would, but keep the loaded kernels."""
        self.random = self.editor.random = random
        self.level, self.edit_count = self.request.ceiling, 0
        self.budget.move_within(budget)
        self.editor.forget_history()
        self.level_test.forget_history()
        self._window_test.forget_history()

    def extra_count(self, design: Design) -> float:
        """How many clues the design adds to the theme. The search pays a price for each."""
        return len(design.puzzle.clues.keys() - self.theme.cells)

    def undecided(self, design: Design) -> list[int]:
        editor, window = self.editor, self.editor.window
        if isinstance(editor, Reviser) and editor.has_only_a_frame and not self.level:
            return editor.disputed_lines(design)
        return (self._window_test if window else self.level_test).undecided(
            design, self.level, window
        )

    def judged(self, design: Design, previous: State | None = None) -> State:
        """The design's state. If `previous` has the same puzzle, its deduction is reused."""
        self.budget.check()
        (puzzle, answer), theme, request = design, self.theme, self.request
        window = self.editor.window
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
            bare = bare_patches(self._grid, window.positions if window else self._positions, answer)
            missed = max(0, LEAST_COVER * len(self._positions) - len(answer.loop))
            energy += FLAW * len(bare) + MISSED_POSITION * missed
            if not (theme.cells or theme.walls):  # a theme may force a bare patch
                flaws += chain(*bare)
        if (lacking := request.clue_counts[0] - len(puzzle.clues)) > 0:
            energy += FLAW * lacking
            flaws += [cell for cell in puzzle.cells() if cell not in puzzle.clues]
        if previous and previous.design.puzzle is puzzle and previous.energy < BROKEN_RULE:
            undecided = previous.undecided
        else:
            undecided = self.undecided(design)
        segments = self.genre.line.grid(puzzle).segments
        spots = [at for variable in undecided for at in segments.get(variable, ())]
        if undecided and not spots:
            spots = [*puzzle.cells()]
        return State(design, energy + len(undecided), flaws, spots, undecided)

    def _in_sight(self, puzzle: Puzzle[Any]) -> Puzzle[Any]:
        """The puzzle without the clues far from the window, if its clues are independent."""
        if (window := self.editor.window) is None or not self.thins_at_once:
            return puzzle
        return puzzle.with_clues(dict.fromkeys(puzzle.clues.keys() - window.sites))

    def unfilled(self, design: Design) -> list[Position]:
        """Cells that lack the real clue that they need."""
        clues, theme, blocker = design.puzzle.clues, self.theme, self.genre.placement.blocker
        cells = [at for at in theme.wanted if clues.get(at) in (None, theme.vague.get(at))]
        if self.request.only and not self.request.unknowns:
            cells += [at for at, clue in clues.items() if clue == blocker and at not in theme.cells]
        return sorted(cells)

    def annealed(
        self, design: Design, edits: int, most_clues: float, is_full: bool = False
    ) -> State:
        """The first sound state within so many edits, or else the one of least energy.

        No edit may exceed `most_clues`. A design that `is_full` has every clue that is true of its
        answer, and is filled up again after each edit.
        """
        self._price = 0.0 if is_full else self.patience * EXTRA_CLUE / self.request.orbit_size
        if len((repaired := self.editor.repaired(design)).puzzle.clues) <= most_clues:
            design = repaired
        state = best = self.judged(design)
        if self.editor.window or not self.windows.are_used:
            return self._walked(state, edits, most_clues, is_full)
        stop = self.edit_count + edits
        while not state.is_sound and self.edit_count < stop:
            design, undecided, before = state.design, set(state.undecided), self.edit_count
            for inner in self.windows.over([*state.flaws, *state.open_spots], undecided):
                if share := min(EDITS_PER_WINDOW, stop - self.edit_count):
                    after = self._walked(self.judged(design), share, most_clues, is_full, {*inner})
                    undecided.difference_update(self.editor.window_variables())
                    undecided.update(after.undecided)
                    design = after.design
            state = self.judged(design)
            if self.edit_count == before:  # no window saw a fault, so edit the whole board
                state = self._walked(state, EDITS_PER_WINDOW, most_clues, is_full)
            best = min(best, state, key=lambda each: each.energy)
        return state if state.is_sound else best

    def _walked(
        self,
        state: State,
        edits: int,
        most_clues: float,
        is_full: bool,
        inner: Collection[Position] | None = None,
    ) -> State:
        """The annealing loop itself. If `inner` is given, edits begin only at those positions."""
        random, best, idle = self.random, state, 0
        for _ in range(edits):
            kinds = [state.flaws, state.open_spots]
            if inner:
                kinds = [[at for at in spots if at in inner] for spots in kinds]
            if not any(kinds):
                return state
            if idle > IDLE_EDITS:
                break
            self.edit_count, idle = self.edit_count + 1, idle + 1
            self._price *= 1 - PRICE_DECAY / len(self.request.orbit_of)
            spot = random.choice(random.choice([*filter(None, kinds)]))
            may_add = len(state.design.puzzle.clues) < most_clues
            trial = self.editor.edited(state.design, spot, may_add)
            if trial and len(trial.puzzle.clues) <= most_clues:
                trial = self._refilled(state.design, trial) if is_full else trial
                trial = self.editor.repaired(trial)
                if len(trial.puzzle.clues) > most_clues and not is_full:
                    continue
                if self._accepts(state, new := self.judged(trial, state)):
                    state, best, idle = new, min(best, new, key=lambda each: each.energy), 0
        return state if state.is_sound or inner else best

    def _accepts(self, old: State, new: State) -> bool:
        added = self.extra_count(new.design) - self.extra_count(old.design)
        rise = new.energy - old.energy + self._price * added
        return new.is_sound or rise <= self.random.expovariate(1 / TEMPERATURE) * self.patience

    def _refilled(self, old: Design, new: Design) -> Design:
        """The new design, with every true clue added where its line or its regions changed."""
        spots = disputed(old.answer, new.answer)
        spots += [region[0] for region in set(new.puzzle.regions) - set(old.puzzle.regions)]
        return self.editor.filled(new, self.editor.within_reach(new.puzzle, spots))

    def varied(self, design: Design, room: int = 0) -> Design | None:
        """A nearby sound design with at most `room` more clues, or None if this try fails."""
        editor, most_clues = self.editor, len(design.puzzle.clues) + room
        orbits = editor.orbits(design.puzzle.clues)
        if orbits and not room and self.random.random() < DROP_CHANCE:
            trial = editor.dropped(design, orbits[0])
        else:
            trial = editor.edited(design, self.random.choice(design.puzzle.cells()), room > 0)
        self.edit_count += 1
        if trial is None or len(trial.puzzle.clues) > most_clues:
            return None
        state = self.annealed(trial, EDITS_PER_VARIATION, most_clues)
        most_regions = max(len(design.puzzle.regions), self.usual_region_count)
        is_fit = state.is_sound and len(state.design.puzzle.regions) <= most_regions
        return state.design if is_fit else None

"""The one search that generates and mends: edits where deduction is stuck, until it is not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from loopsat.core.answer import disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.design.clue_sets import needless
from loopsat.design.edits import Design, Editor
from loopsat.design.level_test import LevelTest, ProbingTest
from loopsat.design.random_loops import bare_patch
from loopsat.design.request import Orbit, Request
from loopsat.modelling.terrain import line_positions

# A design's energy is the number of marks that deduction leaves open, and these prices.
BROKEN_RULE = 1_000_000  # for the first; each other one counts as a flaw
FLAW = 30
EXTRA_CLUE = 15
PRICE_DECAY = 0.5  # of an extra clue, in as many edits as cells. So in the end one is added
MISSED_POSITION = 3  # by which the loop is short of the least cover
LEAST_COVER = 0.72
TEMPERATURE = 6

PATIENT_CELLS = 144  # on a larger board an edit costs more, so the search is greedier
PATIENCE_WITHOUT_EXTRAS = 1.6  # where no clue may be added, only wandering further helps
IDLE_EDITS = 150  # in a row that come to nothing, before the search is taken to be stuck
EDITS_PER_DROP = 6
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
        self.editor, self.edit_count = Editor(request, random, budget), 0
        self.thins_at_once = self.genre.clues_stand_alone and not self.genre.placement.occupies
        patience = min(1, PATIENT_CELLS / len(request.orbit_of))
        self._patience = patience if request.extra_clues else PATIENCE_WITHOUT_EXTRAS
        self._usual_region_count = len(request.orbit_of) / self.genre.usual_region_size
        self._grid = self.genre.line.grid(request.blank)
        self._positions = {*line_positions(request.blank, self.genre.line.on_grid_lines)}
        self._level_test = LevelTest(self.genre, budget)
        self._probing_test = ProbingTest(self.genre, budget)

    def extra_count(self, design: Design) -> float:
        return len(design.puzzle.clues.keys() - self.theme.cells)

    def undecided(self, design: Design) -> list[int]:
        if self.level is None:
            return self._probing_test.undecided(design)
        return self._level_test.undecided(design, self.level)

    def judged(self, design: Design, like: State | None = None) -> State:
        """If the design has the very puzzle of a state that it is `like`, the same is open."""
        self.budget.check()
        (puzzle, answer), theme, request = design, self.theme, self.request
        may_break = self.genre.layout or self.genre.additions
        if may_break and (broken := list(self.genre.check(puzzle, answer))):
            places = [violation.place or answer.loop[0] for violation in broken]
            is_far = any(violation.rule in self.genre.rules_about_clues for violation in broken)
            spots = self.editor.within_reach(puzzle, places, far=True) if is_far else places
            return State(design, BROKEN_RULE + FLAW * len(places), spots)
        flaws = self.unfilled(design)
        energy: float = FLAW * len(flaws)
        if request.answer is None:
            bare = bare_patch(self._grid, self._positions, answer)
            missed = max(0, LEAST_COVER * len(self._positions) - len(answer.loop))
            energy += FLAW * bool(bare) + MISSED_POSITION * missed
            flaws += [] if theme.cells or theme.walls else bare  # a theme may demand one
        if (lacking := request.clue_counts[0] - len(puzzle.clues)) > 0:
            energy += FLAW * lacking
            flaws += [cell for cell in puzzle.cells() if cell not in puzzle.clues]
        is_known = like and like.design.puzzle is puzzle and like.energy < BROKEN_RULE
        undecided = like.undecided if like and is_known else self.undecided(design)
        spots = [at for variable in undecided for at in self._grid.segments.get(variable, ())]
        spots = spots or [*puzzle.cells()] * bool(undecided)
        return State(design, energy + len(undecided), flaws, spots, undecided)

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
        self._price = 0.0 if is_full else self._patience * EXTRA_CLUE / self.request.orbit_size
        if len((repaired := self.editor.repaired(design)).puzzle.clues) <= most:
            design = repaired
        state = best = self.judged(design)
        random, idle = self.random, 0
        for _ in range(edits):
            if state.is_sound or idle > IDLE_EDITS:
                break
            self.edit_count, idle = self.edit_count + 1, idle + 1
            self._price *= 1 - PRICE_DECAY / len(self.request.orbit_of)
            spot = random.choice(random.choice([s for s in (state.flaws, state.open_spots) if s]))
            trial = self.editor.edited(state.design, spot, len(state.design.puzzle.clues) < most)
            if trial and len(trial.puzzle.clues) <= most:
                trial = self._refilled(state.design, trial) if is_full else trial
                trial = self.editor.repaired(trial)
                if len(trial.puzzle.clues) > most and not is_full:
                    continue
                if self._accepts(state, new := self.judged(trial, state)):
                    state, best, idle = new, min(best, new, key=lambda each: each.energy), 0
        return state if state.is_sound else best

    def _accepts(self, old: State, new: State) -> bool:
        added = self.extra_count(new.design) - self.extra_count(old.design)
        rise = new.energy - old.energy + self._price * added
        return new.is_sound or rise <= self.random.expovariate(1 / TEMPERATURE) * self._patience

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
        most_regions = max(len(design.puzzle.regions), self._usual_region_count)
        is_fit = state.is_sound and len(state.design.puzzle.regions) <= most_regions
        return state.design if is_fit else None

    def with_fewer_walls(self, design: Design) -> Design:
        """Merge the smallest regions of a sound design, down to the usual number."""
        walls = [wall for wall in design.puzzle.walls if self.theme.undivided.issuperset(wall)]
        self.random.shuffle(walls)
        tried = set()
        while walls and len(design.puzzle.regions) > self._usual_region_count:
            region_at = design.puzzle.regions.at
            walls.sort(key=lambda wall: -sum(map(len, map(region_at, wall))))
            pair = frozenset(map(region_at, walls.pop()))
            if len(pair) == 2 and pair not in tried:
                tried.add(pair)
                trial = self.editor.merged(design, pair)
                design = trial if trial and self.judged(trial).is_sound else design
        return design

    def thinned(self, design: Design) -> Iterator[Design]:
        """Sound designs with ever fewer clues, down to the least number asked for."""
        orbits, least = self._dropping_order(design), self.request.clue_counts[0]
        if not self.thins_at_once:
            yield from self._dropped_one_by_one(design, orbits, least)
            return
        most = len(design.puzzle.clues) - least
        if self.level is None:
            spare = needless(*design, orbits, most, self.request.method, self.budget)
        else:
            spare = self._level_test.spare(design, self.level, orbits, most)
        if self.level == "hard":  # those whose loss makes it hard go last
            harmless = self._level_test.spare(design, "medium", spare, most)
            spare.sort(key=lambda orbit: orbit not in harmless)
        for orbit in spare:
            yield (design := self.editor.dropped(design, orbit) or design)

    def _dropped_one_by_one(
        self, design: Design, orbits: Sequence[Orbit], least: int
    ) -> Iterator[Design]:
        """Where a drop may change the answer, a few edits may make up for it."""
        edits = int(self._patience * EDITS_PER_DROP)
        for orbit in orbits:
            most = len(design.puzzle.clues) - len(orbit)
            if orbit[0] in design.puzzle.clues and most >= least:
                is_occupied = self.editor.is_occupying(design.puzzle.clues[orbit[0]])
                trial = self.editor.dropped(design, orbit)
                state = trial and self.annealed(trial, edits * is_occupied, most)
                if state and state.is_sound and len(state.design.puzzle.clues) <= most:
                    yield (design := state.design)

    def _dropping_order(self, design: Design) -> list[Orbit]:
        """Random, but so that the clues that are left at any point have the usual mix of kinds."""
        clues, kind, shares = design.puzzle.clues, self.genre.kind, self.request.shares
        met: Counter[str] = Counter()

        def rank(orbit: Orbit) -> float:
            met[name := kind(clues[orbit[0]])] += 1
            return (met[name] - self.random.random()) / shares.get(name, 1)

        return sorted(self.editor.orbits(clues), key=rank, reverse=True)

"""Taking walls and clues from a sound design, for as long as it stays sound."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

from loopsat.core.geometry import Position
from loopsat.design.annealer import Annealer
from loopsat.design.clue_sets import spare_orbits
from loopsat.design.local_edits import Design
from loopsat.design.request import Orbit
from loopsat.design.reviser import Reviser

EDITS_PER_DROP = 6


class Thinning(Sequence[Design]):
    """A design with none, one, two and so on of some orbits dropped.

    Mostly only the last is needed, so the others are made on demand.
    """

    def __init__(self, design: Design, orbits: Sequence[Orbit]) -> None:
        self._design, self._orbits = design, orbits
        self._last = self._without(orbits)

    def __len__(self) -> int:
        return len(self._orbits) + 1

    def __getitem__(self, index: Any) -> Any:
        count = range(len(self))[index]
        return self._without(self._orbits[:count]) if count < len(self._orbits) else self._last

    def _without(self, orbits: Sequence[Orbit]) -> Design:
        puzzle, answer = self._design
        return Design(puzzle.with_clues(dict.fromkeys(chain(*orbits))), answer)


def with_fewer_walls(annealer: Annealer, design: Design) -> Design:
    """Merge the smallest regions of a sound design, down to the usual number."""
    cells, seen = sorted(annealer.theme.undivided), 0
    excess = len(design.puzzle.regions) - annealer.usual_region_count
    if annealer.has_only_a_frame or excess <= 0:
        return design
    for spots in annealer.windows.over(cells):
        seen += len(spots)
        most = annealer.usual_region_count + excess * (1 - seen / len(cells))
        if (merged := _merged(annealer, design, {*spots}, most)) is not design:
            design = merged if _is_sound_throughout(annealer, merged) else design
    return design


def _merged(annealer: Annealer, design: Design, cells: Collection[Position], most: float) -> Design:
    walls = [(a, b) for a, b in design.puzzle.walls if a in cells and b in annealer.theme.undivided]
    annealer.random.shuffle(walls)
    tried = set()
    while walls and len(design.puzzle.regions) > most:
        region_at = design.puzzle.regions.at
        walls.sort(key=lambda wall: -sum(map(len, map(region_at, wall))))
        pair = frozenset(map(region_at, walls.pop()))
        if len(pair) == 2 and pair not in tried:
            tried.add(pair)
            trial = annealer.editor.merged(design, pair)
            design = trial if trial and annealer.judged(trial).is_sound else design
    return design


def _is_sound_throughout(annealer: Annealer, design: Design) -> bool:
    """Whether a design that is sound within the current window is sound on the whole board."""
    within, annealer.editor.window = annealer.editor.window, None
    is_sound = within is None or annealer.judged(design).is_sound
    annealer.editor.window = within
    return is_sound


def thinned(annealer: Annealer, design: Design, what_ifs: int = 0) -> Sequence[Design]:
    """The design, then sound ones with ever fewer clues, down to the least number asked for.

    If the annealer `thins_at_once`, they may need about so many `what_ifs` beyond its level.
    """
    if not isinstance(annealer.editor, Reviser):
        return _thinned(annealer, design, _dropping_order(annealer, design), what_ifs)
    trail = [design, *_with_less_frame(annealer, annealer.editor, design)]
    frame = annealer.editor.frame_sites(trail[-1].puzzle)
    loose = [*filter(frame.isdisjoint, _dropping_order(annealer, trail[-1]))]
    return [*trail[:-1], *_thinned(annealer, trail[-1], loose, what_ifs)] if loose else trail


def _with_less_frame(annealer: Annealer, reviser: Reviser, design: Design) -> Iterator[Design]:
    sites = reviser.frame_sites(design.puzzle) if reviser.composer.is_thinned else set()
    for orbit in reviser.orbits(sites):
        trial = reviser.dropped(design, orbit) if orbit[0] in design.puzzle.clues else None
        if trial and annealer.judged(trial).is_sound:
            yield (design := trial)


def _thinned(
    annealer: Annealer, design: Design, orbits: Sequence[Orbit], what_ifs: int
) -> Sequence[Design]:
    least = annealer.request.clue_counts[0]
    if not annealer.thins_at_once:
        return [design, *_dropped_one_by_one(annealer, design, orbits, least)]
    most = len(design.puzzle.clues) - least
    if annealer.level is None:
        spare = spare_orbits(*design, orbits, most, annealer.request.method, annealer.budget)
    else:
        spare = annealer.level_test.spare(design, annealer.level, orbits, most, what_ifs)
    if annealer.level == "hard":  # drop last the clues whose loss makes the board hard
        harmless = annealer.level_test.spare(design, "medium", spare, most, 0)
        spare.sort(key=lambda orbit: orbit not in harmless)
    return Thinning(design, spare)


def _dropped_one_by_one(
    annealer: Annealer, design: Design, orbits: Sequence[Orbit], least: int
) -> Iterator[Design]:
    """Where a drop may change the answer, a few edits may make up for it."""
    edits = int(annealer.patience * EDITS_PER_DROP)
    for spots in annealer.windows.over([orbit[0] for orbit in orbits]):
        for orbit in (orbit for orbit in orbits if orbit[0] in spots):
            most = len(design.puzzle.clues) - len(orbit)
            if orbit[0] in design.puzzle.clues and most >= least:
                is_occupied = annealer.editor.is_occupying(design.puzzle.clues[orbit[0]])
                trial = annealer.editor.dropped(design, orbit)
                state = trial and annealer.annealed(trial, edits * is_occupied, most)
                is_fit = state and state.is_sound and len(state.design.puzzle.clues) <= most
                if state and is_fit and _is_sound_throughout(annealer, state.design):
                    yield (design := state.design)


def _dropping_order(annealer: Annealer, design: Design) -> list[Orbit]:
    """Random, but so that the clues that are left at any point have the usual mix of kinds."""
    clues, kind, shares = design.puzzle.clues, annealer.genre.kind, annealer.request.shares
    met: Counter[str] = Counter()

    def rank(orbit: Orbit) -> float:
        met[name := kind(clues[orbit[0]])] += 1
        return (met[name] - annealer.random.random()) / shares.get(name, 1)

    return sorted(annealer.editor.orbits(clues), key=rank, reverse=True)

"""Designing genres whose clues lie on the answer, as pearls do: more clues only ever help."""

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random
from typing import Any

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.design.designer import Design, Designer, window
from loopsat.design.level_test import Clues
from loopsat.design.random_loops import bare_patch
from loopsat.design.request import Orbit, Request

STRETCH = 1.2  # loops then cover about as much of the board as published ones do
WINDOW_RADIUS = 3
ORBITS_TRIED = 8
CLUES_GIVEN_UP = 3  # to make room for a new one
RIVALS_PER_VARIATION = 6
LEAST_COVER = 0.75  # of the positions, by a varied loop
SHARE_TOLERANCE = 0.12


class OverlayDesigner(Designer):
    def __init__(self, request: Request, random: Random, budget: Budget) -> None:
        super().__init__(request, random, budget)
        self._last_read: Design | None = None

    def start(self) -> Design:
        return self._fully_clued(self.request.answer or self.sample({}, STRETCH))

    def forceable(self, answer: Answer, repairs: int) -> Answer | None:
        """An answer near this one that all its clues together leave with no rival."""
        design = self._fully_clued(answer)
        for _ in range(repairs):
            if (rival := self.rival(design)) is None:
                return design.answer
            design = self.mended(design, rival) or design
        return None

    def clues_on(self, answer: Answer) -> Clues:
        """Every clue that the answer allows. Only what differs from the last one is read."""
        last, cells = self._last_read, self.request.orbit_of
        clues = dict(last.clues) if last else {}
        for cell in self.affected(last.answer, answer, cells) if last else cells:
            clues.pop(cell, None)
            for clue in self.genre.true_clues(self.blank, answer, cell)[:1]:
                if self.genre.kind(clue) in self.request.shares:
                    clues[cell] = clue
        clues |= self.blank.clues
        self._last_read = Design(clues, answer)
        return clues

    def _fully_clued(self, answer: Answer) -> Design:
        clues, orbit_of = self.clues_on(answer), self.request.orbit_of
        if self.request.symmetry:
            clues = {at: c for at, c in clues.items() if clues.keys() >= set(orbit_of[at])}
        return Design(clues, answer)

    def mended(self, design: Design, rival: Answer) -> Design | None:
        if not self.may_reroute:
            return None
        other = self._fully_clued(rival)
        if len(other.clues) > len(design.clues):
            return other
        return self.reinforced(design, disputed(design.answer, rival)) or other

    def reinforced(self, design: Design, spots: Collection[Position]) -> Design | None:
        allowed = self.clues_on(design.answer)
        orbits = self.orbits(window(spots, 1).difference(design.clues))[:ORBITS_TRIED]
        for orbit in sorted(orbits, key=lambda orbit: sum(at not in allowed for at in orbit)):
            if answer := self._with_clues_on(design, orbit):
                return self._fully_clued(answer)
        return None

    def _with_clues_on(self, design: Design, orbit: Orbit) -> Answer | None:
        answer: Answer | None = design.answer
        for cell in orbit:
            if answer and cell not in (allowed := self.clues_on(answer)):
                required = {at: allowed[at] for at in (*self.blank.clues, *orbit) if at in allowed}
                required[cell] = self._scarce_clue(design.clues)
                nearby = sorted(window([cell], WINDOW_RADIUS + 1).intersection(design.clues))
                wished = {at: allowed[at] for at in nearby if at in allowed}
                answer = self._rerouted_at(answer, cell, required, wished)
        return answer

    def _rerouted_at(
        self, answer: Answer, cell: Position, required: Clues, wished: dict[Position, Any]
    ) -> Answer | None:
        """Reroute the loop round a new clue, giving up as few of the others as we can."""
        free = window([cell], WINDOW_RADIUS)
        for _ in range(CLUES_GIVEN_UP + 1):
            if rerouted := self.rerouted(answer, free, {**required, **wished}):
                return rerouted
            in_the_way = [at for at in self.search.clues_to_blame() if at not in required]
            if not in_the_way:
                break
            del wished[self.random.choice(in_the_way)]
        return None

    def _surplus(self, clues: Clues) -> dict[str, float]:
        """For each kind, how many times its share it has."""
        counts, total = Counter(map(self.genre.kind, clues.values())), len(clues) + 1
        shares = self.request.shares
        return {kind: (counts[kind] + 0.5) / total / share for kind, share in shares.items()}

    def _scarce_clue(self, clues: Clues) -> Any:
        surplus, kind = self._surplus(clues), self.genre.kind
        choices = [clue for clue in self.genre.placement.mix if kind(clue) in surplus]
        return self.random.choices(choices, [1 / surplus[kind(clue)] for clue in choices])[0]

    def vaguest(self, design: Design, cell: Position) -> Any:
        return self.genre.true_clues(self.blank, design.answer, cell)[-1]

    def dead_area(self, design: Design) -> Collection[Position]:
        return bare_patch(self.grid, design.answer) if self.may_reroute else ()

    def thinned(self, design: Design, least: int) -> Design:
        if (level := self.request.ceiling) is None:
            return super().thinned(design, least)
        (clues, answer), orbits = self.dropping_order(design)
        gone = self.level_test.spare(clues, answer, level, orbits, len(clues) - least)
        return Design({at: clue for at, clue in clues.items() if at not in gone}, answer)

    def dropped(self, design: Design, orbit: Orbit, least: float) -> Design | None:
        fewer = {at: clue for at, clue in design.clues.items() if at not in orbit}
        if self.rival(Design(fewer, design.answer)):
            return None
        used = {at for cell in self.search.clues_to_blame() for at in self.request.orbit_of[cell]}
        if len(used) >= least:
            fewer = {at: clue for at, clue in fewer.items() if at in used}
        return Design(fewer, design.answer)

    def dropping_order(self, design: Design) -> tuple[Design, list[Orbit]]:
        """Random, but with the kinds that are over their share towards the front."""
        clues = design.clues
        surplus, kind = self._surplus(clues), self.genre.kind

        def turn(orbit: Orbit) -> float:
            mean = sum(surplus[kind(clues[cell])] for cell in orbit) / len(orbit)
            return self.random.random() / mean**2

        order = sorted(self.orbits(clues), key=turn)
        # A proof leans on the clues that the solver meets first, so put those to keep in front.
        keepers_first = {cell: clues[cell] for orbit in reversed(order) for cell in orbit}
        return Design(keepers_first, design.answer), order

    def varied(self, design: Design) -> Design | None:
        """Drop an orbit, and look for another that singles out one of the answers then allowed."""
        gone = self.request.orbit_of[self.random.choice(sorted(design.clues))]
        rest = {at: clue for at, clue in design.clues.items() if at not in gone}
        known, trial = [self._fully_clued(design.answer)], Design(rest, design.answer)
        cells: set[Position] = set()
        for _ in range(RIVALS_PER_VARIATION):
            rival = self.rival(trial)
            if rival is None:
                return None if self.dead_area(trial) else trial
            known.append(self._fully_clued(rival))
            cells.update(self.affected(design.answer, rival, self.request.orbit_of))
            orbits = [o for o in self.orbits(cells.difference(rest)) if len(o) <= len(gone)]
            swaps = _singled_out(known, orbits)
            swap = next((swap for swap in swaps if self._is_fair_swap(design, gone, *swap)), None)
            if swap is None:
                break
            new, answer = swap
            trial = Design({**rest, **new}, answer)
        return None

    def _is_fair_swap(self, design: Design, gone: Orbit, new: Clues, answer: Answer) -> bool:
        """Refuse swaps that shrink the loop or upset the mix, or the walk would drift that way."""
        if new.items() <= design.clues.items():
            return False
        least = min(LEAST_COVER * len(self.grid.nodes), len(design.answer.loop))
        if answer is not design.answer and (not self.may_reroute or len(answer.loop) < least):
            return False
        kind, shares = self.genre.kind, self.request.shares
        gained = Counter(map(kind, new.values())) - Counter(kind(design.clues[at]) for at in gone)
        return all(
            number + [*map(kind, design.clues.values())].count(name)
            <= (shares[name] + SHARE_TOLERANCE) * len(design.clues)
            for name, number in gained.items()
        )


def _singled_out(known: list[Design], orbits: Iterable[Orbit]) -> Iterable[tuple[Clues, Answer]]:
    """The ways to fill one orbit that only one of the known answers allows."""
    for orbit in orbits:
        ways = [[clues.get(cell) for cell in orbit] for clues, _ in known]
        for way, (_, answer) in zip(ways, known):
            if way[0] is not None and ways.count(way) == 1:
                yield dict(zip(orbit, way)), answer

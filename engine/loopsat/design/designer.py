"""What every designer does with its one long-lived solver: find rivals, repair, and drop clues."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse
from math import inf
from random import Random
from typing import Any, NamedTuple, Self

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.design.level_test import Clues, LevelTest
from loopsat.design.random_loops import winding_loop
from loopsat.design.request import Orbit, Request
from loopsat.modelling.genre import violations
from loopsat.modelling.rules import Rule
from loopsat.solving.clue_search import ClueSearch
from loopsat.solving.method import COUNTING_SOLVERS

STEPS_PER_REROUTE = 200
NEAR_RADIUS = 5
RIVALS_PER_SOLVER = 150  # after so many, retired selectors cost more than learned clauses save


class Design(NamedTuple):
    clues: Clues
    answer: Answer


class StuckError(Exception):
    """This attempt cannot be mended. The smaller the `gap`, the nearer it came."""

    def __init__(self, reason: str, gap: float = inf, worth_retrying: bool = True) -> None:
        super().__init__(reason)
        self.gap, self.worth_retrying = gap, worth_retrying


class AmbiguousError(StuckError):
    """No clue was found that tells a design's answer from its rival."""

    def __init__(self, design: Design, rival: Answer) -> None:
        place = place_name(disputed(design.answer, rival)[0])
        super().__init__(f"no clues were found that force the loop at {place}")
        self.design, self.rival = design, rival


def window(centres: Iterable[Position], radius: int) -> set[Position]:
    reach = range(-radius, radius + 1)
    return {(row + r, column + c) for row, column in centres for r in reach for c in reach}


class Designer(ABC):
    """The moves on a board. Each returns a new `Design`, and None where it finds none."""

    def __init__(self, request: Request, random: Random, budget: Budget) -> None:
        self.request, self.random, self.budget = request, random, budget
        self.genre, self.blank = request.genre, request.blank
        self.may_reroute = request.answer is None
        self.grid = self.genre.line.grid(self.blank)
        self._rivals_sought = 0
        self._traced: tuple[Answer, list[int]] | None = None

    @cached_property
    def level_test(self) -> LevelTest:
        return LevelTest(self.blank, self.budget)

    @cached_property
    def search(self) -> ClueSearch[Any]:
        """Started only when it is needed, since deduction alone makes many boards."""
        method = self.request.method
        can_count = method.cardinality == "auto" and method.solver in COUNTING_SOLVERS
        if self.genre.placement.occupies and can_count:  # counters for every ray would swamp it
            method = replace(method, cardinality="native")
        search = ClueSearch(self.blank, method, self.budget, movable=True)
        if self.request.symmetry and (occupied := search.board.occupied):
            orbits = self.request.orbit_of.items()
            alike = [(-occupied[cell], occupied[image]) for cell, o in orbits for image in o]
            search.add([Rule("symmetry", None, alike)])
        return search

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if search := vars(self).pop("search", None):
            search.__exit__()

    @abstractmethod
    def start(self) -> Design:
        """A first answer with clues that are true of it."""

    @abstractmethod
    def mended(self, design: Design, rival: Answer) -> Design | None:
        """A board that is nearer to being unique."""

    @abstractmethod
    def reinforced(self, design: Design, spots: Collection[Position]) -> Design | None:
        """A board with a new clue at or beside one of some positions. It need not be unique."""

    @abstractmethod
    def dropped(self, design: Design, orbit: Orbit, least: float) -> Design | None:
        """A unique board without an orbit. Others may go with it, while `least` clues remain."""

    @abstractmethod
    def varied(self, design: Design) -> Design | None:
        """A slightly different unique board, with no more clues."""

    def solves(self, design: Design, level: str) -> bool:
        return self.level_test.solves(design.clues, design.answer, level)

    def is_easy_enough(self, design: Design) -> bool:
        return self.request.ceiling is None or self.solves(design, self.request.ceiling)

    def is_sound(self, design: Design) -> bool:
        """Unique, and no harder than was asked."""
        return self.is_easy_enough(design) if self.request.ceiling else not self.rival(design)

    def thinned(self, design: Design, least: int) -> Design:
        """Drop what can go, down to `least` clues, while the board stays sound."""
        design, orbits = self.dropping_order(design)
        for orbit in orbits:
            if orbit[0] in design.clues and len(design.clues) - len(orbit) >= least:
                trial = self.dropped(design, orbit, least)
                design = trial if trial and self.is_easy_enough(trial) else design
        return design

    def dropping_order(self, design: Design) -> tuple[Design, list[Orbit]]:
        return design, self.orbits(design.clues)

    @abstractmethod
    def vaguest(self, design: Design, cell: Position) -> Any:
        """The least that the clue in a cell could say."""

    def dead_area(self, design: Design) -> Collection[Position]:
        """A stretch of the board in which nothing happens, if there is one."""
        return ()

    def puzzle(self, clues: Clues) -> Puzzle[Any]:
        return self.blank.with_clues(clues)

    def orbits(self, cells: Iterable[Position]) -> list[Orbit]:
        """The orbits of those positions that are cells, shuffled."""
        orbit_of = self.request.orbit_of
        orbits = sorted({orbit_of[cell] for cell in cells if cell in orbit_of})
        self.random.shuffle(orbits)
        return orbits

    def affected(self, before: Answer, after: Answer, cells: Iterable[Position]) -> list[Position]:
        """Those of some cells whose true clues may differ between two answers."""
        changed = disputed(before, after)
        near = window(changed, 1)
        if not self.genre.placement.looks_far:
            return sorted(near.intersection(cells))
        rows, columns = {row for row, _ in changed}, {column for _, column in changed}
        return [cell for cell in cells if cell[0] in rows or cell[1] in columns or cell in near]

    def sample(self, clues: Clues, stretch: float, open_cells: Collection[Position] = ()) -> Answer:
        """The solver's nearest answer to a random winding loop."""
        hint = winding_loop(self.grid, self.random, stretch)
        if not violations(self.genre, self.puzzle(clues), hint):
            return hint
        self.search.prefer(self.search.model.literals_of(hint))
        answer = self.search.fitting(clues, open_cells=open_cells)
        if answer is None:
            raise StuckError("no loop obeys the rules on this board")
        return answer

    def rival(
        self, design: Design, budget: Budget | None = None, near: Collection[Position] = ()
    ) -> Answer | None:
        """On a large board it pays to look first `near` the place of the last edit."""
        self._rivals_sought += 1
        if self._rivals_sought % RIVALS_PER_SOLVER == 0:
            self.__exit__()
        if 0 < len(free := window(near, NEAR_RADIUS)) < len(self.grid.nodes) / 3:
            with suppress(OutOfBudgetError):
                brief = Budget(steps=STEPS_PER_REROUTE, within=self.budget)
                kept = self._kept(design.answer, free)
                if rival := self.search.rival(design.answer, design.clues, brief, kept):
                    return rival
        return self.search.rival(design.answer, design.clues, budget)

    def rerouted(
        self,
        answer: Answer,
        free: set[Position],
        clues: Clues,
        assumptions: Sequence[int] = (),
        open_cells: Collection[Position] = (),
    ) -> Answer | None:
        """An answer to the clues that keeps this one's lines outside the `free` positions.

        It does not search for long, so None is no proof.
        """
        kept = self._kept(answer, free if self.may_reroute else set())
        try:
            budget = Budget(steps=STEPS_PER_REROUTE, within=self.budget)
            return self.search.fitting(clues, [*kept, *assumptions], budget, open_cells)
        except OutOfBudgetError:
            self.budget.check()
            return None

    def _kept(self, answer: Answer, free: set[Position]) -> list[int]:
        """The answer's lines, but for those within the `free` positions."""
        grid = self.grid
        if self._traced is None or self._traced[0] is not answer:
            self._traced = answer, grid.edges_along([grid.node_at[at] for at in answer.loop])
        within = {
            grid.line(at, other)
            for at in free
            for other in answer.neighbours.get(at, ())
            if other in free
        }
        return list(filterfalse(within.__contains__, self._traced[1]))

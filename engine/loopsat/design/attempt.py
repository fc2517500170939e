"""One attempt at a board: from a first answer to the number of clues and the level asked for."""

from collections.abc import Collection

from loopsat.core.answer import disputed
from loopsat.core.geometry import Position
from loopsat.core.words import counted
from loopsat.deduction.grades import Rating, by_clue_density, by_deduction
from loopsat.design.designer import AmbiguousError, Design, Designer, StuckError
from loopsat.modelling.pattern import LEVELS

REPAIRS_PER_CELL = 3
REPAIRS_WITHOUT_GAIN = 150
"""When too few clues fit: the repairs to try without getting more than before."""

# Steps of the random walk, per cell: for each unit of --effort, and at most to reach --clues.
VARIATIONS_PER_EFFORT, VARIATIONS_FOR_A_COUNT = 1, 8
HOPELESS_SHARE = 0.55  # of the clues at the start: long searches have never got below it
HARDENING_VARIATIONS = 200
NEAR_MISS = 2  # clues


class Attempt:
    def __init__(self, designer: Designer) -> None:
        self._designer, self._request = designer, designer.request
        self._cells = self._request.orbit_of.keys()
        self._least, self._most = self._request.clue_counts[0], self._request.clue_counts[-1]

    def board(self) -> tuple[Design, Rating]:
        """Raises StuckError if this attempt falls short."""
        design = self._lightened(self._thinned(self._drafted()))
        if not self._least <= len(design.clues) <= self._most:
            raise self._count_missed(design)
        if self._request.reasoning:
            return self._hardened(design)
        return self._rated(design)

    def _drafted(self) -> Design:
        """A unique board that is easy enough and has clues enough."""
        designer = self._designer
        design = fullest = designer.start()
        fruitless = 0
        spots: Collection[Position] = ()
        for _ in range(REPAIRS_PER_CELL * len(self._cells) + 10):
            is_solved = self._request.ceiling is not None and designer.is_easy_enough(design)
            if not is_solved and (rival := designer.rival(design, near=spots)):
                trouble: StuckError = AmbiguousError(design, rival)
                repaired, spots = designer.mended(design, rival), disputed(design.answer, rival)
            elif spots := designer.dead_area(design):
                trouble = StuckError("no loop over the whole board was found that clues can force")
                repaired = designer.reinforced(design, spots)
            elif len(design.clues) < self._least:
                fruitless = 0 if len(design.clues) > len(fullest.clues) else fruitless + 1
                fullest = max(design, fullest, key=lambda design: len(design.clues))
                trouble = self._count_missed(fullest)
                repaired = designer.reinforced(design, self._cells - design.clues.keys())
                if designer.may_reroute and fruitless < REPAIRS_WITHOUT_GAIN:
                    repaired = max(repaired or design, design, key=lambda d: len(d.clues))
            elif self._request.ceiling and not is_solved:
                trouble = StuckError(f"no board was {self._request.difficulty}, but only harder")
                repaired = designer.reinforced(design, designer.level_test.frontier())
            else:
                return design
            if repaired is None or fruitless >= REPAIRS_WITHOUT_GAIN:
                break
            design = repaired
        raise trouble

    def _thinned(self, design: Design) -> Design:
        return self._designer.thinned(design, self._least)

    def _varied(self, design: Design) -> Design | None:
        varied = self._designer.varied(design) if design.clues else None
        if varied is None or len(varied.clues) < self._least:
            return None
        return varied if self._designer.is_easy_enough(varied) else None

    def _lightened(self, design: Design) -> Design:
        """A random walk among unique boards with no more clues.

        It goes on until the effort is spent, and after that while the number of clues asked for is
        within reach at the pace so far.
        """
        owed = self._request.effort * VARIATIONS_PER_EFFORT * len(self._cells)
        allowance = owed + VARIATIONS_FOR_A_COUNT * len(self._cells)
        first, spent = design, 0
        hopeful = self._most >= HOPELESS_SHARE * len(first.clues)
        while (count := len(design.clues)) > self._least:
            pace = spent / (len(first.clues) - count + 1)
            in_sight = hopeful and 0 < count - self._most <= (allowance - spent) / max(pace, 1)
            if spent >= owed and not in_sight:
                break
            design, spent = self._varied(design) or design, spent + 1
        return design if design is first else self._thinned(design)

    def _saying_less(self, design: Design) -> Design:
        """Leave out the numbers that are not needed, where a clue can do without."""
        designer = self._designer
        vaguest = {cell: designer.vaguest(design, cell) for cell in design.clues}
        cells = [cell for cell, clue in vaguest.items() if clue != design.clues[cell]]
        for cell in designer.random.sample(cells, len(cells)):
            trial = Design({**design.clues, cell: vaguest[cell]}, design.answer)
            if designer.is_sound(trial):
                design = trial
        return design

    def _rated(self, design: Design) -> tuple[Design, Rating]:
        design = self._saying_less(design)
        puzzle = self._designer.puzzle(design.clues)
        if self._request.basis == "deduction":
            return design, by_deduction(puzzle, design.answer, self._designer.budget)[0]
        return design, by_clue_density(puzzle)

    def _hardened(self, design: Design) -> tuple[Design, Rating]:
        """A random walk, until the board needs all the reasoning that its level allows."""
        wanted, levels = str(self._request.reasoning), list(LEVELS)
        easier = levels[: levels.index(wanted)][-1:]
        trial: Design | None = design
        last = design
        for _ in range(HARDENING_VARIATIONS):
            if trial and not any(self._designer.solves(trial, level) for level in easier):
                finished, rating = self._rated(trial if trial is design else self._thinned(trial))
                if rating.level == wanted:
                    return finished, rating
            last = trial or last
            trial = self._varied(last)
        reached = self._rated(last)[1].level
        raise StuckError(f"the nearest to {wanted} was {reached}", gap=-levels.index(reached))

    def _count_missed(self, design: Design) -> StuckError:
        count = len(design.clues)
        wanted = min(self._request.clue_counts, key=lambda number: abs(number - count))
        share = count / len(self._cells)
        clues = counted(count, "clue")
        reason = f"the nearest was {clues}, a share of {share:.2f}, and not {wanted}"
        gap = abs(wanted - count)
        return StuckError(reason, gap, worth_retrying=gap <= NEAR_MISS)

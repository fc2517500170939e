"""Attempts at a board: from a first design to the clues and the difficulty asked for."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, place_name
from loopsat.core.words import counted
from loopsat.deduction.grades import Rating, by_clue_density
from loopsat.deduction.techniques import technique_levels
from loopsat.design.annealer import BROKEN_RULE, Annealer, State
from loopsat.design.clue_sets import rival_of
from loopsat.design.local_edits import Design
from loopsat.design.thinning import thinned, with_fewer_walls
from loopsat.modelling.genre import violations
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import genre_of, under_base_rules

# The edits that each stage may spend, for each cell.
EDITS_TO_FORCE = 15
EDITS_TO_TRY = 4  # for what would be better, but is not needed
EDITS_OF_A_FRAME = 1  # each calls a solver, so a new attempt pays better than more edits
EDITS_PER_EFFORT = 10
EDITS_FOR_A_COUNT = 50
EDITS_TO_STEER = 20
EDITS_FOR_A_THEME = 1500  # in all, not for each cell: to make do with fewer extra clues

THINNINGS = 12  # further orders in which a design is thinned, before it is edited to meet a level
HASTY_THINNINGS = 3  # the same for the first design, which is given up sooner
NEAR_MISS = 0.15  # an attempt that misses the number of clues by a larger share is not repeated


class StuckError(Exception):
    """An attempt fell short.

    The smaller the `gap`, the nearer its `design` came. A gap is the kind of miss (0 for the
    difficulty, 1 for the number of clues, 2 for an unsound design), and then its size.
    """

    def __init__(
        self,
        reason: str,
        design: Design,
        gap: tuple[int, float],
        spots: Sequence[Position] = (),
        worth_retrying: bool = True,
    ) -> None:
        super().__init__(reason)
        self.design, self.gap, self.spots, self.worth_retrying = design, gap, spots, worth_retrying


class Rated(NamedTuple):
    """A graded design. `miss` is above 0 if it is harder than asked, and below 0 if easier.

    If a usual hard board was asked for, `surplus` counts the what-ifs beyond the usual number.
    """

    design: Design
    rating: Rating
    techniques: Mapping[str, int]
    miss: float
    surplus: float

    def distance(self) -> tuple[float, ...]:
        """A sort key, the nearest first. Among designs that are too easy, a high score wins."""
        return abs(self.miss), self.surplus, -self.rating.score * (self.miss < 0)


class Attempt:
    """The stages that follow a first design: force its answer, thin it, and steer its grade."""

    def __init__(self, annealer: Annealer) -> None:
        self._annealer, request = annealer, annealer.request
        self._request, self._cell_count = request, len(request.orbit_of)
        is_usual = request.difficulty == "hard" and not (request.score or request.effort)
        usual = max(1, round(request.genre.usual_what_ifs * self._cell_count / 100))
        self._usual_what_ifs = usual if is_usual else 0

    def board(self, design: Design, is_first: bool = False) -> Rated:
        """Raises StuckError if this attempt falls short."""
        annealer, request = self._annealer, self._request
        state = None
        # A setter's hard board is a medium one, but for a few steps.
        if request.ceiling == "hard" and not annealer.has_only_a_frame:
            annealer.level = "medium"
            state = self._forced(design, EDITS_TO_TRY)
        if state is None or not state.is_sound:
            annealer.level = request.ceiling
            state = self._forced(state.design if state else design, EDITS_TO_FORCE)
        tries = self._thinnings(with_fewer_walls(annealer, self._sound(state)), is_first)
        best = next(tries)
        while best.miss and (other := next(tries, None)):
            best = min(best, other, key=Rated.distance)
        annealer.level = request.ceiling
        return self._steered(best)

    def _thinnings(self, design: Design, is_first: bool) -> Iterator[Rated]:
        """The design thinned once and then, where thinning is cheap, again in other orders."""
        annealer, request = self._annealer, self._request
        is_cheap = annealer.thins_at_once and not (request.effort or request.theme.cells)
        more = THINNINGS if is_cheap and request.clues is None else 0
        is_below = annealer.level != request.ceiling
        what_ifs = self._usual_what_ifs * is_below
        is_aimed = what_ifs or request.ceiling in ("easy", "medium")
        if more and is_aimed and not (request.score or request.forbid):
            for tried in range(1 + more):
                yield (rated := self._aimed(design, what_ifs))
                if is_first and tried == HASTY_THINNINGS:  # a new design is likelier to succeed
                    raise StuckError(self._shortfall(rated), rated.design, (0, abs(rated.miss)))
            return
        start = thinned(annealer, design)[-1] if is_below else design
        annealer.level = request.ceiling
        best = self._finished(start)
        yield min(best, self._finished(start), key=Rated.distance) if best.surplus else best
        yield from (self._finished(design) for _ in range(more))

    def needing_its_variant(self, best: Rated) -> Rated:
        """Vary the board until the base rules alone no longer give the same single answer."""
        annealer, request = self._annealer, self._request
        stop = annealer.edit_count + EDITS_TO_TRY * self._cell_count
        is_idle = self._needs_no_variant(best.design)
        while is_idle and annealer.edit_count < stop:
            varied = annealer.varied(best.design)
            is_new = varied and varied.puzzle != best.design.puzzle
            is_fit = varied and is_new and len(varied.puzzle.clues) in request.clue_counts
            if varied and is_fit and not (rated := self._rated(varied)).miss:
                best, is_idle = rated, self._needs_no_variant(varied)
        if is_idle:
            reason = "the added rules made no difference to any board found; try stricter ones"
            raise StuckError(reason, best.design, (0, inf))
        return best

    def _needs_no_variant(self, design: Design) -> bool:
        if (plain := under_base_rules(design.puzzle)) == design.puzzle:
            return False
        try:
            fits = not violations(genre_of(plain), plain, design.answer)
        except InputError:  # the base rules cannot read its clues
            return False
        return fits and not rival_of(
            plain, design.answer, self._request.method, self._annealer.budget
        )

    def _aimed(self, design: Design, what_ifs: int) -> Rated:
        """One thinning, as far as the level allows with the help of so many what-ifs."""
        annealer, level = self._annealer, self._annealer.level
        design = thinned(annealer, design, what_ifs)[-1]
        annealer.level = self._request.ceiling
        rated, annealer.level = self._best_of([design]), level
        return rated

    def _finished(self, design: Design) -> Rated:
        """Thin the design, search for one with fewer clues if that is called for, and rate it."""
        trail = thinned(self._annealer, design)
        if (lighter := self._lightened(trail)) is not None:
            trail = min(
                thinned(self._annealer, lighter), trail, key=lambda each: len(each[-1].puzzle.clues)
            )
        if len(trail[-1].puzzle.clues) > self._request.clue_counts[-1]:
            raise self._count_missed(trail[-1])
        return self._best_of(trail)

    def _forced(self, design: Design, edits: int) -> State:
        """Anneal until the answer is forced, adding clues at need. A theme is tried bare first."""
        annealer, request, cells = self._annealer, self._request, self._cell_count
        if annealer.has_only_a_frame:
            return annealer.annealed(design, EDITS_OF_A_FRAME * cells, inf, is_full=True)
        if request.theme.cells or not request.extra_clues:
            alone = EDITS_TO_TRY if request.extra_clues else edits
            state = annealer.annealed(design, alone * cells, len(design.puzzle.clues))
            if state.is_sound or not request.extra_clues:
                return state
            design = state.design
        if not request.genre.placement.overlays:
            return annealer.annealed(design, edits * cells, inf)
        full = annealer.editor.filled(design, request.orbit_of)
        return annealer.annealed(full, edits * cells, inf, is_full=True)

    def _sound(self, state: State) -> Design:
        """The state's design if it will do. Otherwise a StuckError says what is wrong."""
        design, request, annealer = state.design, self._request, self._annealer
        if len(design.puzzle.clues) < request.clue_counts[0]:
            raise self._count_missed(design)
        spots = state.flaws or state.open_spots
        if not spots:
            return design
        if state.energy >= BROKEN_RULE:
            reason = f"no design was found that obeys the rules at {place_name(min(spots))}"
        elif unfilled := annealer.unfilled(design):
            reason = f"no board was found with a fitting clue at {place_name(unfilled[0])}"
        elif state.flaws:
            reason = "no loop over the whole board was found that clues can force"
        elif rival_of(*design, request.method, annealer.budget):
            reason = f"no clues were found that force the loop at {place_name(min(spots))}"
        elif request.ceiling:
            reason = f"no board was {request.ceiling}, but only harder"
        else:
            return design
        raise StuckError(reason, design, (2, state.energy), spots)

    def _lightened(self, trail: Sequence[Design]) -> Design | None:
        """A random walk among sound designs that adds no clues.

        None unless the effort, a theme or the number of clues asked for calls for one.
        """
        annealer, request, cells = self._annealer, self._request, self._cell_count
        least, most = request.clue_counts[0], request.clue_counts[-1]
        stop = annealer.edit_count + request.effort * EDITS_PER_EFFORT * cells
        stop += min(EDITS_FOR_A_THEME, EDITS_TO_FORCE * cells) if request.theme.cells else 0

        def is_done(design: Design) -> bool:
            count = len(design.puzzle.clues)
            is_late = annealer.edit_count >= stop + (count > most) * EDITS_FOR_A_COUNT * cells
            return is_late or count <= least or not annealer.extra_count(design)

        if is_done(trail[-1]):
            return None
        # The solver may have thinned it past what probing can follow.
        design = next((d for d in reversed(trail) if not annealer.undecided(d)), trail[0])
        while not is_done(design):
            design = annealer.varied(design) or design
        return design

    def _best_of(self, trail: Sequence[Design]) -> Rated:
        """Bisect a trail of ever thinner sound designs for the last that is not too hard."""
        most = self._request.clue_counts[-1]
        vaguer = [*self._vaguer(trail[-1])]
        if (last := self._rated([trail[-1], *vaguer][-1])).miss <= 0 and not last.surplus:
            return last
        trail = [*(d for d in trail if len(d.puzzle.clues) <= most), *vaguer]
        rated = {len(trail) - 1: last}

        def is_too_hard(index: int) -> bool:
            rated[index] = self._rated(trail[index])
            return rated[index].miss > 0 or rated[index].surplus > 0

        bisect_left(range(len(trail) - 1), True, key=is_too_hard)
        return min((rated[index] for index in sorted(rated, reverse=True)), key=Rated.distance)

    def _vaguer(self, design: Design) -> Iterator[Design]:
        """Designs in which one clue after another says less, such as `?` for a needless number."""
        annealer, request, clues = self._annealer, self._request, design.puzzle.clues
        theme, placement = request.theme, request.genre.placement
        cells = [] if request.genre.rules_about_clues else sorted(clues.keys() - theme.fixed.keys())
        for cell in annealer.random.sample(cells, len(cells)):
            if cell in theme.vague and cell not in theme.wanted:
                vaguest = theme.vague[cell]
            elif annealer.editor.is_occupying(clues[cell]):
                vaguest = placement.blocker if request.unknowns else clues[cell]
            else:
                vaguest = [clues[cell], *annealer.editor.truths(design, cell)][-1]
            if vaguest != clues[cell]:
                trial = Design(design.puzzle.with_clues({cell: vaguest}), design.answer)
                # In a hybrid, the vaguer clue may belong to the other genre, and break a rule.
                is_broken = request.genre.additions and any(request.genre.check(*trial))
                if not is_broken and not annealer.undecided(trial):
                    yield (design := trial)

    def _steered(self, best: Rated) -> Rated:
        """A random walk that never moves away from the difficulty asked for."""
        annealer, request = self._annealer, self._request
        edits = EDITS_OF_A_FRAME if annealer.has_only_a_frame else EDITS_TO_STEER
        stop = annealer.edit_count + edits * self._cell_count
        orbit_size = request.orbit_size * request.extra_clues
        while best.miss and annealer.edit_count < stop:
            may_add = best.miss > 0 and annealer.random.random() < 0.5
            varied = annealer.varied(best.design, may_add * orbit_size)
            if varied and len(varied.puzzle.clues) in request.clue_counts:
                rated = self._rated(varied)
                if not (rated.miss or rated.surplus):
                    rated = min(self._best_of(thinned(annealer, varied)), rated, key=Rated.distance)
                best = min(rated, best, key=Rated.distance)
        if best.miss:
            raise StuckError(self._shortfall(best), best.design, (0, abs(best.miss)))
        return best

    def _rated(self, design: Design) -> Rated:
        request, surplus = self._request, 0.0
        techniques: Mapping[str, int] = {}
        if request.basis == "deduction":
            rating, techniques = self._annealer.level_test.rating(design)
        else:
            rating = by_clue_density(design.puzzle)
        low, high = request.score or (0, inf)
        steps = LEVELS.index(rating.level) - LEVELS.index(request.difficulty or rating.level)
        excess = 100 * max(steps, 0) + max(rating.score - high, 0)
        excess += 20 * sum(techniques.get(name, 0) for name in request.forbid)
        lack = 100 * max(-steps, 0) + max(low - rating.score, 0)
        lack += 20 * sum(name not in techniques for name in request.require)
        if self._usual_what_ifs:
            levels = technique_levels(request.genre)
            what_ifs = sum(count for name, count in techniques.items() if levels[name] == "hard")
            surplus = max(what_ifs - self._usual_what_ifs, 0)
        return Rated(design, rating, techniques, excess + lack if excess else -lack, surplus)

    def _shortfall(self, rated: Rated) -> str:
        request, (_, level, score) = self._request, rated.rating
        if request.difficulty not in (None, level):
            return f"the nearest to {request.difficulty} was {level}"
        for name in request.require:
            if name not in rated.techniques:
                return f"no board was found that needs {name}"
        for name in request.forbid:
            if name in rated.techniques:
                return f"the nearest board still needed {name}"
        return f"the nearest score was {score:g}"

    def _count_missed(self, design: Design) -> StuckError:
        count = len(design.puzzle.clues)
        wanted = min(self._request.clue_counts, key=lambda number: abs(number - count))
        clues, share, gap = counted(count, "clue"), count / self._cell_count, abs(wanted - count)
        reason = f"the nearest was {clues}, a share of {share:.2f}, and not {wanted}"
        return StuckError(reason, design, (1, gap), worth_retrying=gap <= 1 + NEAR_MISS * wanted)

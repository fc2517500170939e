"""A design, and the small random changes that lead from one to the next."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, filterfalse
from math import sqrt
from random import Random
from typing import Any, NamedTuple, TypeVar

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import (
    DOWN,
    LEFT,
    RIGHT,
    SYMMETRIES,
    UP,
    Position,
    cells_at,
    side,
    window,
)
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import Region, Regions
from loopsat.design.clue_kernel import Window
from loopsat.design.partitions import Partition
from loopsat.design.request import Orbit, Request
from loopsat.design.router import Router
from loopsat.modelling.layout import Layout
from loopsat.modelling.switches import Clues

RADII = (2, 3, 5)  # within which a line is rerouted
BINDING_CHANCES = (0, 0.8, 1)  # that a reroute must keep any one clue true
SHADING_CHANCE = 0.7  # that the line is diverted by shading a cell
REMOVAL_CHANCE = 0.2  # that a clue cell goes, and no other comes
MOST_CHOICES = 4  # clues that a repair tries in one cell
ALIKE_CHANCE = 0.8  # that new regions hold only cells that count alike


class Design(NamedTuple):
    """A puzzle with the answer that it is meant to have."""

    puzzle: Puzzle[Any]
    answer: Answer


Choice = TypeVar("Choice")
Edit = Callable[[Design, Position, bool], Design | None]


class Editor:
    """Random edits of a design. Each keeps the theme, and makes the clues fit the new answer.

    An edit returns None if it finds nothing to do. With regions, its result may break a rule.
    """

    def __init__(self, request: Request, random: Random, budget: Budget) -> None:
        self.request, self.random, self.budget = request, random, budget
        self.window: Window | None = None
        """If there is one, the line changes only within it."""
        self.genre, self.theme = request.genre, request.theme
        self._themed = self.theme.cells | self.theme.barred
        self._is_of_the_mix = cache(lambda clue: self.genre.kind(clue) in request.shares)
        self._occupies = self.genre.placement.occupies
        self._overlays = self.genre.placement.overlays
        self._walls_clues_off = self.genre.layout is Layout.CLUES_BETWEEN_REGIONS
        is_full = any(part.fills_board and not part.notation.shading for part in self.genre.parts)
        self._may_shade = self.genre.notation.shading and not is_full

    @cached_property
    def _router(self) -> Router:
        return Router(self.theme, self.request.answer is None, self.budget)

    def window_variables(self) -> list[int]:
        return self._router.loaded.variables_at(self.window.positions if self.window else ())

    def forget_history(self) -> None:
        """Drop whatever could make a later edit depend on the designs seen so far."""
        if "_router" in vars(self) and not self._router.loaded.is_pristine:
            del self._router

    @cached_property
    def _edits(self) -> list[Edit]:
        """The edits that apply, each repeated by its weight."""
        genre, request = self.genre, self.request
        may_reroute = request.answer is None
        may_wish = may_reroute and request.mix and not genre.layout
        may_divert = may_reroute and (self._occupies or genre.layout or genre.rules_about_clues)
        # Where clue cells can move, moving them helps far more than wishing for a clue.
        moves_clues = self._occupies and request.extra_clues
        table: list[tuple[Edit, object, int]] = [
            (self._reclued, True, 1 if moves_clues else 2),
            (self._wished, may_wish, 1 if moves_clues else 8),
            (self._diverted, may_divert, 3 if moves_clues else 2),
            (self._blocked, moves_clues, 8),
            (self._regrown, self.theme.undivided, 3),
        ]
        return [edit for edit, applies, weight in table if applies for _ in range(weight)]

    def edited(self, design: Design, spot: Position, may_add: bool) -> Design | None:
        """Any one edit near a spot. It makes a new clue only if it `may_add` one."""
        edited = self.random.choice(self._edits)(design, spot, may_add)
        return None if edited == design else edited

    def is_occupying(self, clue: Any) -> bool:
        """Whether the line must be drawn anew if this clue comes or goes."""
        is_mixed = self._occupies and self._overlays
        return clue is not None and self.genre.blocks(clue) if is_mixed else self._occupies

    def _occupied(self, puzzle: Puzzle[Any]) -> Collection[Position]:
        return self.genre.blocked(puzzle) if self._occupies else ()

    def orbits(self, cells: Iterable[Position], shuffled: bool = True) -> list[Orbit]:
        """The orbits of those positions where a clue may stand, except for the theme's."""
        orbit_of, themed = self.request.orbit_of, self._themed
        orbits = sorted({orbit_of[at] for at in cells if at in orbit_of and at not in themed})
        return sorted(orbits, key=lambda _: self.random.random()) if shuffled else orbits

    # Reading clues off an answer.

    def truths(self, design: Design, cell: Position) -> Sequence[Any]:
        """The clues that may stand in a cell, most telling first."""
        genre, request = self.genre, self.request
        truths = genre.true_clues(*design, cell)
        if self._occupies and self._overlays:
            is_occupied = self.is_occupying(design.puzzle.clues.get(cell))
            truths = [clue for clue in truths if genre.blocks(clue) == is_occupied]
        if vague := self.theme.vague.get(cell):  # which may give a direction, say
            truths = [clue for clue in truths if genre.restated(vague, [clue]) == clue] or truths
        is_free_choice = not genre.layout and cell not in self.theme.cells
        if request.only or (request.shares and is_free_choice):
            return [*filter(self._is_of_the_mix, truths)]
        return truths

    def within_reach(
        self, puzzle: Puzzle[Any], spots: Collection[Position], far: bool = False
    ) -> list[Position]:
        """The sites whose clues may bear on some spots."""
        sites, regions = self.request.orbit_of, puzzle.regions
        own = {cell for spot in spots if spot in regions.number for cell in regions.at(spot)}
        if regions and not self.genre.additions:
            return sorted(own)
        if self.genre.sites.has_sides:
            spots = [cell for spot in spots for cell in cells_at(spot)]
        near = window(spots, 1) | own
        large = puzzle.large_cells
        near.update([large.at(cell)[0] for cell in near if cell in large.number] if large else ())
        if self.genre.sites.has_sides:
            for ways in (UP, DOWN), (LEFT, RIGHT):  # the sides, and so the corners too
                near |= {side(at, way) for at in near for way in ways}
        if far or self.genre.placement.looks_far:
            rows, columns = {row for row, _ in spots}, {column for _, column in spots}
            return [at for at in sites if at[0] in rows or at[1] in columns or at in near]
        return sorted(near & sites.keys())

    def restated(
        self, design: Design, spots: Collection[Position], known_true: Container[Position] = ()
    ) -> Design:
        """Make the clues that bear on some spots true of the answer, skipping the `known_true`.

        A clue that cannot be made true is removed, or becomes vague if its cell must keep one.
        """
        theme, clues = self.theme, design.puzzle.clues
        changes: dict[Position, Any] = {}
        gone: list[Position] = []
        for cell in self.within_reach(design.puzzle, spots) if clues or theme.wanted else ():
            if cell in theme.fixed or not (cell in clues or cell in theme.wanted):
                continue
            clue, vague = clues.get(cell), theme.vague.get(cell, self.genre.placement.blocker)
            if cell in known_true and clue != vague:
                continue
            truths = self.truths(design, cell)
            # Where clues may lie, any clue is among the truths, so that is no reason to keep it.
            if clue in truths and not self.genre.rules_about_clues:
                continue
            if truths:
                closest = None if clue in (None, vague) else self.genre.restated(clue, truths)
                changes[cell] = closest if closest in truths else truths[0]
            elif cell not in theme.cells and not self.is_occupying(clue):
                gone += self.request.orbit_of[cell]
            elif clue != vague:
                changes[cell] = vague
        return _with_clues(design, changes | dict.fromkeys(gone))

    def filled(self, design: Design, cells: Iterable[Position]) -> Design:
        """The design with a true clue added in each of some cells that can have one."""
        added: dict[Position, Any] = {}
        # Where one clue bears on which others are true, they are added one by one, at random.
        shares_regions = self.genre.layout is Layout.CLUES_IN_REGIONS
        is_ordered = shares_regions or bool(self.genre.rules_about_clues)
        for orbit in self.orbits(filterfalse(design.puzzle.clues.__contains__, cells), is_ordered):
            truths = [self.truths(design, cell) for cell in orbit]
            if all(truths):
                added |= {cell: clues[0] for cell, clues in zip(orbit, truths)}
                if is_ordered:
                    design, added = _with_clues(design, added), {}
        return _with_clues(design, added)

    def repaired(self, design: Design) -> Design:
        """Repair clues that depend on each other, which cannot be restated one at a time.

        The plain checker says where a rule is broken, and clues near there are changed for as long
        as that leaves fewer rules broken.
        """
        broken = list(self.genre.check(*design)) if self.genre.rules_about_clues else []
        while places := sorted({violation.place or design.answer.loop[0] for violation in broken}):
            for trial in self.budget.each(self._one_change(design, self.random.choice(places))):
                if len(left := list(self.genre.check(*trial))) < len(broken):
                    design, broken = trial, left
                    break
            else:
                break
        return design

    def _one_change(self, design: Design, place: Position) -> Iterator[Design]:
        """The designs that differ in one clue near a place, starting with the place itself."""
        clues, theme, orbit_of = design.puzzle.clues, self.theme, self.request.orbit_of
        cells = self.within_reach(design.puzzle, [place], far=True)
        for cell in sorted(self.random.sample(cells, len(cells)), key=lambda at: at != place):
            if cell in theme.fixed:
                continue
            if cell not in clues:
                if self._overlays and (fuller := self.filled(design, [cell])) is not design:
                    yield fuller
                continue
            for clue in self.truths(design, cell)[:MOST_CHOICES]:
                if clue != clues[cell]:
                    yield _with_clues(design, {cell: clue})
            is_occupied = any(self.is_occupying(clues.get(at)) for at in orbit_of[cell])
            if cell not in theme.cells and not is_occupied:
                yield _with_clues(design, dict.fromkeys(orbit_of[cell]))

    # Edits of the clues.

    def _reclued(self, design: Design, spot: Position, may_add: bool) -> Design | None:
        """Another true clue in a cell, or a new one."""
        clues, may_add = design.puzzle.clues, may_add and self._overlays
        reached = self.within_reach(design.puzzle, [spot])
        cells = [at for at in reached if (may_add or at in clues) and at not in self.theme.closed]
        for cell in self.random.sample(cells, len(cells)):
            orbit = [cell] if cell in clues else self.request.orbit_of[cell]
            options = [[c for c in self.truths(design, at) if c != clues.get(at)] for at in orbit]
            if all(options) and self.theme.fixed.keys().isdisjoint(orbit):
                return _with_clues(design, dict(zip(orbit, map(self.random.choice, options))))
        return None

    def _wished(self, design: Design, spot: Position, may_add: bool) -> Design | None:
        """A clue is chosen first, and the line is rerouted to fit it."""
        clues, theme = design.puzzle.clues, self.theme
        may_add = may_add and self._overlays
        cells = [
            at
            for at in self.within_reach(design.puzzle, [spot])
            if at not in theme.closed and (may_add or at in clues or at in theme.wanted)
        ]
        if not cells:
            return None
        cell = self.random.choice(cells)
        wishes = {cell: self._wish(clues.get(cell))}
        if cell not in clues and cell not in theme.cells:
            for image in (at for at in self.request.orbit_of[cell] if at != cell):
                wishes[image] = (self.truths(design, image) or [self._wish(None)])[0]
        if None in wishes.values():  # in a hybrid, the mix may have only clues that occupy cells
            return None
        if self.genre.additions and not all(
            at in self.genre.owner(clue).sites.on(design.puzzle) for at, clue in wishes.items()
        ):
            return None
        far = self.within_reach(design.puzzle, wishes) if self.genre.placement.looks_far else []
        return self._rerouted(design, [*wishes, *far], wishes)

    def _wish(self, old: Any) -> Any:
        """A random other clue, facing any way. Rare clues say more, so they are favoured."""
        mix = self.request.mix
        alike = [clue for clue in mix if self.is_occupying(clue) == self.is_occupying(old)]
        others = [clue for clue in alike if clue != old] or alike or [old]
        (clue,) = self.random.choices(others, [sqrt(mix.get(clue, 1)) for clue in others])
        symmetry = self.random.choice(SYMMETRIES)
        return None if clue is None else self.genre.transformed(clue, symmetry)

    def dropped(self, design: Design, orbit: Orbit) -> Design | None:
        """Without the clues of an orbit."""
        if any(self.is_occupying(design.puzzle.clues.get(cell)) for cell in orbit):
            return self._toggled(design, orbit)
        return _with_clues(design, dict.fromkeys(orbit))

    def _blocked(self, design: Design, spot: Position, may_add: bool) -> Design | None:
        """Put a clue cell on the spot, either new or moved from nearby; or remove one nearby."""
        clues, removal = design.puzzle.clues, REMOVAL_CHANCE / (2 if self.window else 1)
        new = [] if spot in clues or self.random.random() < removal else self.orbits([spot])
        if new and may_add:
            return self._toggled(design, [*chain(*new)])
        nearby = self.orbits(window([spot], 2) & {*self._occupied(design.puzzle)})
        return self._toggled(design, [*chain(*new, nearby[0])]) if nearby else None

    def _toggled(self, design: Design, cells: Sequence[Position]) -> Design | None:
        """Clue cells become free, and free cells become clue cells."""
        clues, blocker = design.puzzle.clues, self.genre.placement.blocker
        near = window(cells[:1], 2)

        def imbalance(cells: Iterable[Position]) -> int:
            return sum(1 if (sum(at) + (at in clues)) % 2 else -1 for at in cells if at in near)

        # A loop visits as many dark cells of a chequerboard as light ones. If no shading can make
        # up the difference, another orbit must be toggled too.
        if not self._may_shade and (excess := imbalance(cells)):
            fitting = [o for o in self.orbits(near.difference(cells)) if imbalance(o) == -excess]
            if not fitting:
                return None
            alike = (orbit for orbit in fitting if (orbit[0] in clues) == (cells[0] in clues))
            cells = [*cells, *next(alike, fitting[0])]
        return self._rerouted(design, cells, {at: None if at in clues else blocker for at in cells})

    # Edits of the line.

    def _diverted(self, design: Design, spot: Position, _may_add: bool) -> Design | None:
        wish = self._diversion(design.answer, spot)
        return self._rerouted(design, [spot], {}, wish) if wish else None

    def _diversion(self, answer: Answer, spot: Position) -> list[int]:
        """Literals that make the line do something else at the spot; or none."""
        board = self._router.board
        if spot in board.shading and self.random.random() < SHADING_CHANCE:
            return [board.shaded(spot)] if answer.visits(spot) else []
        lines = [line for line in board.grid.exits.get(spot, ()) if line in board.grid.segments]
        if not lines:  # the spot is a side, say
            return []
        line = self.random.choice(lines)
        return [-line if board.grid.segments[line] in answer.lines else line]

    def stirred(self, design: Design, spots: Iterable[Position]) -> Design:
        """Divert the line at each spot, unless that loses shading. The clues are not updated."""
        (puzzle, answer), occupied = design, self._occupied(design.puzzle)
        for spot in spots:
            if spot not in occupied and (wish := self._diversion(answer, spot)):
                near = [spot], self._random_size(RADII)
                new = self._router.nearest(answer, *near, {}, occupied, wish, self.window)
                answer = new if new and len(new.shaded) >= len(answer.shaded) else answer
        return Design(puzzle, answer)

    def _random_size(self, choices: Sequence[Choice]) -> Choice:
        """One of some rising choices. In a window the largest does not pay, and is left out."""
        return self.random.choice(choices[:-1] if self.window else choices)

    def _rerouted(
        self, design: Design, centres: Sequence[Position], changes: Clues, wish: Sequence[int] = ()
    ) -> Design | None:
        """Change some clues, and draw the line anew round some centres, much like the old one."""
        if self.window and any(cells_at(at)[1] not in self.window.positions for at in changes):
            return None
        random, (puzzle, answer) = self.random, _with_clues(design, changes)
        chance = 0 if self.genre.layout else self._random_size(BINDING_CHANCES)
        binding = {
            at: clue
            for at, clue in puzzle.clues.items()
            if at in changes or (chance and random.random() < chance)
        }
        near = [cells_at(centre)[1] for centre in centres], self._random_size(RADII)
        occupied = self._occupied(puzzle)
        rerouted = self._router.nearest(answer, *near, binding, occupied, wish, self.window)
        if rerouted is None:
            return None
        spots = [*disputed(answer, rerouted), *changes]
        design = Design(puzzle, rerouted)
        if self.genre.region_visits:
            return self.regrown(design, spots)
        # The router leaves a clue's own variables open, so it may miss that such a clue is broken.
        is_exact = self._router.loaded.is_pristine and self.genre.clues_stand_alone
        return self.restated(design, spots, binding.keys() - changes.keys() if is_exact else ())

    # Edits of the walls.

    def _regrown(self, design: Design, spot: Position, _may_add: bool) -> Design | None:
        """Redraw the walls of a few regions near the spot.

        A region's number says most if it counts all of its cells or none, so cells that count alike
        are mostly kept together.
        """
        nearby, answer = sorted(window([spot], 1) & self.theme.undivided), design.answer
        spots = [spot, *self.random.sample(nearby, min(len(nearby), 2))]
        if self.genre.region_visits or self.random.random() > ALIKE_CHANCE:
            return self.regrown(design, spots)
        return self.regrown(design, spots, answer.visits if answer.shaded else answer.turns)

    def regrown(
        self,
        design: Design,
        spots: Collection[Position],
        kind: Callable[[Position], bool] | None = None,
    ) -> Design:
        """With new regions in place of those at some spots, where the theme leaves them open."""
        genre, theme, (puzzle, answer) = self.genre, self.theme, design
        old = {puzzle.regions.at(spot) for spot in spots if spot in theme.undivided}
        area, kind = set[Position]().union(*old), answer.visits if genre.fills_regions else kind
        alone = area.intersection(puzzle.clues if self._walls_clues_off else ())
        partition = Partition(area - alone, answer, genre.region_visits, theme.walls, kind)
        new = [*partition.grown(genre.usual_region_size, self.random), *zip(alone)]
        design = self._with_regions(design, old, new)
        if self._walls_clues_off:  # a clue cell may also be new in one of the theme's own regions
            design = Design(genre.layout.applied(design.puzzle), answer)
        return self.restated(design, area.union(spots))

    def merged(self, design: Design, regions: Collection[Region]) -> Design | None:
        """Some neighbouring regions become one."""
        area = set[Position]().union(*regions)
        has_clue_cell = self._walls_clues_off and not area.isdisjoint(design.puzzle.clues)
        if has_clue_cell or any(map(area.issuperset, self.theme.walls)):
            return None
        return self.restated(self._with_regions(design, regions, [area]), area)

    def _with_regions(
        self, design: Design, old: Collection[Region], new: Sequence[Collection[Position]]
    ) -> Design:
        """Replace some regions. If clues belong to regions, the number of clues is kept."""
        puzzle, kept = design.puzzle, self.theme.walls
        regions = Regions([*set(puzzle.regions).difference(old), *new])
        owners = [region[0] for region in old if self.genre.layout is Layout.CLUES_OF_REGIONS]
        numbered = puzzle.clues.keys() & owners
        puzzle = replace(
            puzzle,
            clues={at: clue for at, clue in puzzle.clues.items() if at not in numbered},
            regions=regions,
            inner_walls=kept and kept.difference(regions.walls),
        )
        firsts = self.random.sample(sorted(map(min, new)), min(len(new), len(numbered)))
        return self.filled(Design(puzzle, design.answer), firsts)


def unused_cells(puzzle: Puzzle[Any], answer: Answer) -> set[Position]:
    """Cells with no line, shading or clue. Where clues occupy cells, each of these needs one."""
    return set(puzzle.cells()).difference(answer.neighbours, answer.shaded, puzzle.clues)


def _with_clues(design: Design, changes: Clues) -> Design:
    return Design(design.puzzle.with_clues(changes), design.answer) if changes else design

"""Changed puzzles that may be unique, those with the fewest changes first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, product
from typing import Any, NamedTuple

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position, beside, cells_round
from loopsat.core.puzzle import Puzzle
from loopsat.design.changes import Locks, differences, with_clues
from loopsat.design.clue_sets import conflicting_clues
from loopsat.design.local_edits import unused_cells
from loopsat.design.request import Orbit, Request
from loopsat.design.theme import Theme
from loopsat.modelling.layout import Layout
from loopsat.modelling.registry import genre_of, is_a_puzzle
from loopsat.solving.verdict import first_answers

ANSWERS_READ = 40
MOST_MOVES = 2  # the depth of the search. A move changes one clue or one orbit
MOST_WANTED = 4
MOST_BRANCHES, MOST_PROPOSALS = 150, 400


class _Trial(NamedTuple):
    """A changed puzzle. Its `wanted` sites still need a clue, and so many `moves` are left."""

    puzzle: Puzzle[Any]
    wanted: tuple[Position, ...] = ()
    moves: int = 0


class FewestChanges:
    """A best-first search from the setter's puzzle, which is the request's theme.

    `bases` gathers the puzzles on the way that have an answer, for a later search to start from.
    """

    def __init__(self, request: Request, locks: Locks, budget: Budget) -> None:
        self._request, self._locks, self._budget = request, locks, budget
        self._puzzle, self._genre, self._method = request.blank, request.genre, request.method
        self.bases: list[Puzzle[Any]] = []

    def proposals(self, is_worth: Callable[[int], bool]) -> Iterator[Puzzle[Any]]:
        """Puzzles that may be unique, for as long as `is_worth` accepts their number of changes."""
        order, met, branches, leaves = count(), set(), 0, 0
        queue = [(0, next(order), iter([self._start()]))]
        while queue and is_worth(queue[0][0]) and leaves < MOST_PROPOSALS:
            trial = next(queue[0][2], None)
            if trial is None:
                heappop(queue)
            elif trial in met:
                continue
            elif not (trial.wanted or trial.moves):
                leaves += 1
                yield trial.puzzle
            elif (branches := branches + 1) <= MOST_BRANCHES:
                answers = self.answers(trial.puzzle)
                if answers:
                    self.bases.append(trial.puzzle)
                for more, trials in self._successors(trial, answers):
                    heappush(queue, (self._size(trial) + more, next(order), iter(trials)))
            met.add(trial)

    def _size(self, trial: _Trial) -> int:
        """The number of changes. A wanted site counts as one, whatever comes to stand there."""
        changes, walls = differences(self._puzzle, trial.puzzle)
        return len({*changes, *trial.wanted}) + len(walls)

    def answers(self, base: Puzzle[Any]) -> list[Answer]:
        """Up to ANSWERS_READ answers, the longest first, but any intended one before them."""
        self._budget.check()
        if not is_a_puzzle(base):  # it has lost its start, say
            return []
        intended = self._request.answer
        answers = first_answers(base, self._method, self._budget, ANSWERS_READ)
        answers.sort(key=lambda answer: -len(answer.loop))
        return [intended, *(a for a in answers if a.loop != intended.loop)] if intended else answers

    def _start(self) -> _Trial:
        """The first trial. A clue is wanted wherever the symmetry lacks one."""
        intended, orbit_of = self._request.answer, self._request.orbit_of
        puzzle = self._corrected(intended) if intended else self._puzzle
        theme = Theme(puzzle).opened(orbit_of, puzzle.clues)
        return _Trial(theme.puzzle, tuple(sorted(theme.wanted)), MOST_MOVES)

    def _successors(
        self, trial: _Trial, answers: Sequence[Answer]
    ) -> Iterator[tuple[int, Iterable[_Trial]]]:
        """Groups of the trials that come next, each with the number of changes that it adds."""
        (puzzle, wanted, moves), orbit_size = trial, self._request.orbit_size
        if answers and wanted:
            yield 0, self._fillings(trial, answers)  # a corrected clue beats none
        if len(answers) == 1:
            yield 0, [_Trial(puzzle)]
        for site in wanted if len(wanted) <= MOST_WANTED else ():
            orbit = self._request.orbit_of[site]
            if self._locks.sites.isdisjoint(puzzle.clues.keys() & orbit):
                rest = tuple(at for at in wanted if at not in orbit)
                lighter = with_clues(puzzle, dict.fromkeys(orbit))
                yield 0 if orbit_size == 1 else len(orbit) - 1, [_Trial(lighter, rest, moves)]
        if answers and moves and not wanted:
            singles = islice(self._singling_out(puzzle, answers), MOST_PROPOSALS)
            yield orbit_size, map(_Trial, singles)
            if self._genre.composer and moves == MOST_MOVES:
                loose = puzzle.clues.keys() - self._locks.sites
                yield 2, map(_Trial, self._with_a_clue_moved(puzzle, sorted(loose)))
        elif moves and not answers and is_a_puzzle(puzzle):
            yield from self._ways_out(trial)

    def _ways_out(self, trial: _Trial) -> Iterator[tuple[int, Iterable[_Trial]]]:
        """The successors of a trial with no answer. Something in its conflict must change."""
        (puzzle, wanted, moves), genre = trial, self._genre
        conflict = conflicting_clues(puzzle, self._method, self._budget)
        blocker = genre.placement.blocker
        cells = [at for at in conflict if at in puzzle.clues and at not in self._locks.sites]
        erased = (
            _Trial(puzzle.with_clues({at: blocker}), (*wanted, at), moves - 1) for at in cells
        )
        yield 1, erased
        if moves < MOST_MOVES:
            return
        if genre.layout is Layout.REGIONS_ALONE or (genre.layout and genre.composer):
            yield 1, (_Trial(each, moves=1) for each in _with_a_cell_moved(puzzle, conflict))
        if genre.composer:
            yield 2, (_Trial(each, moves=1) for each in self._with_a_clue_moved(puzzle, cells))
        # The setter may have left a clue out. A missing pearl cannot rule out every answer, but a
        # missing clue cell can, and so can a region's only moon.
        lost = [] if genre.clues_stand_alone else [*genre.placement.mix]
        lost = [blocker] if genre.placement.occupies else lost
        blank = [
            orbit for orbit in self._free_orbits(puzzle, conflict) if orbit[0] not in puzzle.clues
        ]
        fuller = (
            (with_clues(puzzle, dict.fromkeys(orbit, clue)), orbit)
            for orbit in blank
            for clue in lost
        )
        with_answers = (
            _Trial(each, (*wanted, *orbit))
            for each, orbit in self._budget.each(fuller)
            if is_a_puzzle(each) and first_answers(each, self._method, self._budget, 1)
        )
        yield self._request.orbit_size, with_answers

    def _with_a_clue_moved(
        self, puzzle: Puzzle[Any], places: Iterable[Position]
    ) -> Iterator[Puzzle[Any]]:
        """Each clue moved by one step, since a clue of a frame can seldom just be removed."""
        free = self._request.orbit_of.keys() - puzzle.clues.keys() - self._locks.sites
        for place in places:
            for other in filter(free.__contains__, beside(place)):
                yield puzzle.with_clues({place: None, other: puzzle.clues[place]})

    def _free_orbits(self, puzzle: Puzzle[Any], near: Sequence[Position]) -> list[Orbit]:
        """The orbits where a new clue may stand, the nearest first."""
        covered = {cell for _, *rest in puzzle.large_cells for cell in rest}
        taken = covered.union(Theme(puzzle).fixed, self._locks.sites, self._locks.barred)
        orbits = {*filter(taken.isdisjoint, self._request.orbit_of.values())}
        return sorted(orbits, key=lambda orbit: (min(_distance(at, near) for at in orbit), orbit))

    def _choices(
        self, base: Puzzle[Any], answers: Sequence[Answer], cells: Sequence[Position]
    ) -> Counter[tuple[Any, ...]]:
        """Each way to fill some cells, with the number of the answers that it is true of."""
        genre, counts = self._genre, Counter[tuple[Any, ...]]()
        for answer in answers:
            if genre.placement.overlays or not any(map(answer.visits, cells)):
                truths = (genre.true_clues(base, answer, cell) for cell in cells)
                ways = islice(product(*truths), MOST_PROPOSALS)
                is_other = self._request.answer and answer is not answers[0]
                counts.update(filter(counts.__contains__, ways) if is_other else ways)
        return counts

    def _fillings(self, trial: _Trial, answers: Sequence[Answer]) -> Iterator[_Trial]:
        """Ways to fill the wanted sites: those true of the fewest answers first, and among them the
        most like the old clues."""
        (base, wanted, moves), old = trial, self._puzzle.clues
        counts = self._choices(base, answers, wanted) if len(wanted) <= MOST_WANTED else Counter()

        def unlikeness(clues: Sequence[Any]) -> int:
            pairs = ((old[at], clue) for at, clue in zip(wanted, clues) if at in old)
            return sum(self._genre.restated(was, [clue]) != clue for was, clue in pairs)

        for clues in sorted(counts, key=lambda clues: (counts[clues], unlikeness(clues))):
            if (is_single := counts[clues] == 1) or moves:
                filled = with_clues(base, dict(zip(wanted, clues)))
                yield _Trial(filled, moves=0 if is_single else moves)

    def _singling_out(self, base: Puzzle[Any], answers: Sequence[Answer]) -> Iterator[Puzzle[Any]]:
        """Puzzles with one more orbit of clues, which is true of just one of the answers.

        If not all answers were read, clues that are true of none of those read come last.
        """
        spots = sorted({at for other in answers for at in disputed(answers[0], other)})
        unread = []
        for orbit in self._budget.each(self._free_orbits(base, spots)):
            counts = self._choices(base, answers, orbit)
            singles = (clues for clues in counts if counts[clues] == 1)
            yield from (with_clues(base, dict(zip(orbit, clues))) for clues in singles)
            if counts and len(answers) == ANSWERS_READ and not self._request.answer:
                others = (clue for clue in self._request.mix if (clue,) * len(orbit) not in counts)
                unread += [dict.fromkeys(orbit, clue) for clue in others]
        yield from (with_clues(base, change) for change in unread)

    def _corrected(self, intended: Answer) -> Puzzle[Any]:
        """With each clue that is false of the intended answer made true, or else removed."""
        puzzle, genre, changes = self._puzzle, self._genre, {}
        if genre.placement.occupies:
            unused = unused_cells(puzzle, intended)
            changes = dict.fromkeys(intended.neighbours.keys() & genre.blocked(puzzle))
            puzzle = with_clues(puzzle, changes | dict.fromkeys(unused, genre.placement.blocker))
        for _, cell, _ in genre.check(puzzle, intended):
            if cell is not None and cell in puzzle.clues:
                truths = genre.true_clues(puzzle, intended, cell)
                changes[cell] = genre.restated(puzzle.clues[cell], truths)
        return puzzle.with_clues(changes)


def _with_a_cell_moved(puzzle: Puzzle[Any], conflict: Sequence[Position]) -> Iterator[Puzzle[Any]]:
    """Puzzles in which one cell has moved into or out of a region of the conflict."""
    genre, number = genre_of(puzzle), puzzle.regions.number
    gaps = [(a, b) for a, b in genre.line.grid(puzzle).lines if a in puzzle and b in puzzle]
    blamed = {number.get(cell) for site in conflict for cell in cells_round(site)}
    for wall in puzzle.regions.walls:
        for cell, other in (wall, wall[::-1]) if {number[at] for at in wall} & blamed else ():
            moved = {**number, cell: number[other]}
            yield genre.layout.divided(puzzle, ((a, b) for a, b in gaps if moved[a] != moved[b]))


def _distance(cell: Position, others: Sequence[Position]) -> int:
    return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in others), default=0)

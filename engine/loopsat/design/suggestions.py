"""Suggested changes, each proven to make a puzzle unique."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from random import Random
from typing import Any

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position, Segment
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import Rating, by_deduction
from loopsat.design.annealer import Annealer
from loopsat.design.attempt import EDITS_TO_FORCE, Attempt, StuckError
from loopsat.design.clue_sets import contradiction
from loopsat.design.draft import first_design
from loopsat.design.edits import Design
from loopsat.design.request import Request
from loopsat.design.theme import Theme
from loopsat.formats.registry import portable_text
from loopsat.modelling.genre import violations
from loopsat.modelling.layout import Layout
from loopsat.modelling.registry import genre_of
from loopsat.solving.verdict import Verdict, decide, first_answers

SUGGESTIONS = 3
ANSWERS_READ = 40
SINGLE_CLUES_TRIED = 300
ATTEMPTS = 3
LIVELY_COVER = 0.5  # of the positions. A fix with a shorter loop comes last


@dataclass(frozen=True)
class Suggestion:
    """A puzzle whose only answer is `answer`. `changes` has its new clues, None where removed.

    `walls` has True for each new wall, and False for each that is removed.
    """

    puzzle: Puzzle[Any]
    answer: Answer
    changes: Mapping[Position, Any]
    walls: Mapping[Segment, bool] = field(default_factory=dict)
    rating: Rating | None = None

    def to_json(self) -> dict[str, Any]:
        label = genre_of(self.puzzle).label
        return {
            "puzzle": portable_text(self.puzzle),
            "changes": [
                {"cell": list(cell), "clue": None if clue is None else label(clue)}
                for cell, clue in self.changes.items()
            ],
            "walls": [{"cells": [*map(list, at)], "wall": new} for at, new in self.walls.items()],
            "rating": self.rating and self.rating._asdict(),
        }


def _differences(
    old: Puzzle[Any], new: Puzzle[Any]
) -> tuple[dict[Position, Any], dict[Segment, bool]]:
    """In the clues, and in the walls but for those that the new clues bring with them."""
    cells = sorted({*old.clues, *new.clues})
    changes = {at: new.clues.get(at) for at in cells if old.clues.get(at) != new.clues.get(at)}
    walls, implied = (
        set(new.walls),
        _with_clues(old, changes) if genre_of(old).placement.occupies else old,
    )
    return changes, {
        wall: wall in walls for wall in sorted(walls.symmetric_difference(implied.walls))
    }


def _with_clues(puzzle: Puzzle[Any], changes: Mapping[Position, Any]) -> Puzzle[Any]:
    return genre_of(puzzle).layout.applied(puzzle.with_clues(changes))


def _with_a_cell_moved(puzzle: Puzzle[Any], conflict: Sequence[Position]) -> Iterator[Puzzle[Any]]:
    """Over a wall of one of the regions in a conflict, either way."""
    genre, number = genre_of(puzzle), puzzle.regions.number
    gaps = [(a, b) for a, b in genre.line.grid(puzzle).lines if a in puzzle and b in puzzle]
    blamed = {number[cell] for cell in conflict}
    for wall in puzzle.regions.walls:
        for cell, other in (wall, wall[::-1]) if {number[at] for at in wall} & blamed else ():
            moved = {**number, cell: number[other]}
            yield genre.layout.divided(puzzle, ((a, b) for a, b in gaps if moved[a] != moved[b]))


class Mender:
    """The `request` has the puzzle as its theme, and any level, symmetry and answer to keep."""

    def __init__(self, request: Request, budget: Budget) -> None:
        self._request, self._budget = request, budget
        self._puzzle, self._genre, self._method = request.blank, request.genre, request.method
        self._random, self._seen = Random(0), {request.blank}
        self._found: list[Suggestion] = []

    def best(self) -> tuple[Suggestion, ...]:
        """Of those that are proven so far."""
        ranked = sorted(
            self._found, key=lambda s: (self._is_dull(s), len(s.changes) + len(s.walls))
        )
        return tuple(ranked[:SUGGESTIONS])

    def mend(self, conflict: Sequence[Position] | None) -> None:
        """Change one clue; failing that, add several; and failing that, move what is there.

        There is a `conflict` if the puzzle has no answer.
        """
        bases: list[Puzzle[Any]] = []
        for base, cells in self._bases(conflict):
            if answers := self._answers(base):
                bases.append(base)
                singles = islice(self._singling_out(base, answers, cells), SINGLE_CLUES_TRIED)
                # The base is a fix of its own if it is unique, but a corrected clue beats none.
                if self._offer(
                    chain([base], singles) if self._request.answer else chain(singles, [base])
                ):
                    return
        if conflict and not bases:
            bases.append(self._loosened(conflict))
        for search in self._with_more_clues, self._reworked:
            if not any(not self._is_dull(suggestion) for suggestion in self._found):
                self._offer(filter(None, map(search, (bases * ATTEMPTS)[:ATTEMPTS])))

    def accepts(self, answer: Answer) -> bool:
        """Whether the puzzle, which has just this answer, is already as was asked."""
        rating = self._rating(self._puzzle, answer) if self._request.difficulty else None
        return self._is_as_asked(self._puzzle, answer, rating)

    def _is_as_asked(self, puzzle: Puzzle[Any], answer: Answer, rating: Rating | None) -> bool:
        request = self._request
        images = {image for cell in puzzle.clues for image in request.orbit_of[cell]}
        return (
            images == puzzle.clues.keys()
            and answer.loop == (request.answer or answer).loop
            and request.difficulty in (None, rating and rating.level)
        )

    def _rating(self, puzzle: Puzzle[Any], answer: Answer) -> Rating | None:
        """A fix is worth having even if there is no time to grade it."""
        with suppress(OutOfBudgetError):
            return by_deduction(puzzle, answer, self._budget.share(0.5))[0]
        return None

    def _is_dull(self, suggestion: Suggestion) -> bool:
        rows, columns = self._genre.line.extent(self._puzzle)
        is_short = len(suggestion.answer.loop) < LIVELY_COVER * rows * columns
        return is_short and self._request.answer is None

    def _offer(self, proposals: Iterable[Puzzle[Any]]) -> bool:
        """Keep those that a fresh solver proves unique. Says whether there are now enough."""
        for puzzle in self._budget.each(proposals):
            if puzzle not in self._seen and (suggestion := self._proven(puzzle)):
                self._found.append(suggestion)
                if sum(not self._is_dull(found) for found in self._found) >= SUGGESTIONS:
                    return True
        self._budget.check()
        return False

    def _proven(self, puzzle: Puzzle[Any]) -> Suggestion | None:
        self._seen.add(puzzle)
        result = decide(puzzle, self._method, self._budget)
        if result.verdict is Verdict.UNIQUE:
            answer = result.solutions[0]
            if self._is_as_asked(puzzle, answer, rating := self._rating(puzzle, answer)):
                return Suggestion(puzzle, answer, *_differences(self._puzzle, puzzle), rating)
        return None

    # Puzzles with an answer, which are as like the setter's as can be.

    def _bases(
        self, conflict: Sequence[Position] | None
    ) -> Iterator[tuple[Puzzle[Any], Collection[Position]]]:
        """Each with the cells in which one clue might make it unique."""
        puzzle, genre, blocker = self._puzzle, self._genre, self._genre.placement.blocker
        if self._request.answer or conflict is None:
            base = self._corrected(self._request.answer) if self._request.answer else puzzle
            yield base, sorted(set(genre.sites.on(base)).difference(Theme(base).fixed))
            return
        for cell in filter(puzzle.clues.__contains__, conflict):  # a changed clue is one of these
            for clue in dict.fromkeys((blocker, None)):
                yield puzzle.with_clues({cell: clue}), [cell] * (clue == blocker)
        if genre.layout is Layout.REGIONS_ALONE:
            yield from ((base, ()) for base in _with_a_cell_moved(puzzle, conflict))
        # To lose a pearl leaves an answer. To lose a clue cell, or a region's only moon, may not.
        lost = [] if genre.clues_stand_alone else [*genre.placement.mix]
        lost = [blocker] if genre.placement.occupies else lost
        covered = {cell for _, *rest in puzzle.large_cells for cell in rest}
        blank = [at for at in puzzle.cells() if at not in puzzle.clues and at not in covered]
        for cell in sorted(blank, key=lambda at: _distance(at, conflict)) if lost else ():
            for clue in lost:
                yield _with_clues(puzzle, {cell: clue}), [cell]

    def _corrected(self, intended: Answer) -> Puzzle[Any]:
        """With each clue that is false of the intended answer made true, or else removed."""
        puzzle, genre, changes = self._puzzle, self._genre, {}
        if genre.placement.occupies:
            unused = set(puzzle.cells()).difference(
                intended.neighbours, intended.shaded, puzzle.clues
            )
            changes = dict.fromkeys(intended.neighbours.keys() & genre.blocked(puzzle))
            puzzle = _with_clues(puzzle, changes | dict.fromkeys(unused, genre.placement.blocker))
        for _, cell, _ in genre.check(puzzle, intended):
            if cell is not None and cell in puzzle.clues:
                truths = genre.true_clues(puzzle, intended, cell)
                changes[cell] = genre.restated(puzzle.clues[cell], truths)
        return puzzle.with_clues(changes)

    def _loosened(self, conflict: Sequence[Position]) -> Puzzle[Any]:
        """With one clue of each contradiction left out, as far as clues are to blame."""
        puzzle, blocker = self._puzzle, self._genre.placement.blocker
        while cells := [cell for cell in conflict if cell in puzzle.clues]:
            cell = cells[len(cells) // 2]
            puzzle = puzzle.with_clues({cell: None if puzzle.clues[cell] == blocker else blocker})
            conflict = (
                () if self._answers(puzzle) else contradiction(puzzle, self._method, self._budget)
            )
        return puzzle

    def _answers(self, base: Puzzle[Any]) -> list[Answer]:
        """Some of them, with any intended one first."""
        self._budget.check()
        intended = self._request.answer
        answers = first_answers(base, self._method, self._budget, ANSWERS_READ)
        answers.sort(key=lambda answer: -len(answer.loop))
        return [intended, *(a for a in answers if a.loop != intended.loop)] if intended else answers

    # Proposals.

    def _singling_out(
        self, base: Puzzle[Any], answers: Sequence[Answer], cells: Collection[Position]
    ) -> Iterator[Puzzle[Any]]:
        """Each has one clue that is true of just one of the answers, or perhaps an unread one."""
        genre, intended = self._genre, self._request.answer
        spots = sorted({at for other in answers for at in disputed(answers[0], other)})
        unread = []
        for cell in self._budget.each(sorted(cells, key=lambda at: _distance(at, spots))):
            truths = [
                ()
                if not genre.placement.overlays and answer.visits(cell)
                else genre.true_clues(base, answer, cell)
                for answer in answers
            ]
            counts = Counter(chain(*truths))
            clues = [clue for clue in (truths[0] if intended else counts) if counts[clue] == 1]
            if (old := self._puzzle.clues.get(cell)) is not None:
                clues.sort(key=lambda clue: genre.restated(old, [clue]) != clue)
            yield from (_with_clues(base, {cell: clue}) for clue in clues)
            if counts and len(answers) == ANSWERS_READ and not intended:
                unread += [{cell: clue} for clue in self._request.mix if clue not in counts]
        yield from (_with_clues(base, change) for change in unread)

    def _with_more_clues(self, base: Puzzle[Any]) -> Puzzle[Any] | None:
        """The generator's search, with the base as its theme."""
        theme = Theme(base).opened(self._request.orbit_of, self._puzzle.clues)
        annealer = Annealer(replace(self._request, theme=theme), self._random, self._budget)
        with suppress(StuckError):
            if design := first_design(annealer):
                return Attempt(annealer).board(design).design.puzzle
        return None

    def _reworked(self, base: Puzzle[Any]) -> Puzzle[Any] | None:
        """The same search, but any clue or wall may change, at a price."""
        blank = replace(base, clues={})
        blank = self._genre.layout.divided(blank, ()) if blank.regions else blank
        theme = Theme(blank, undivided=frozenset(blank.cells() if blank.regions else ()))
        annealer = _Reworker(replace(self._request, theme=theme), self._random, self._budget)
        annealer.original = base
        for answer in self._answers(base)[:1]:
            if base.regions or not violations(self._genre, base, answer):
                state = annealer.annealed(
                    Design(base, answer), EDITS_TO_FORCE * len(base.cells()), len(base.cells())
                )
                return state.design.puzzle if state.is_sound else None
        return None


class _Reworker(Annealer):
    original: Puzzle[Any]

    def extra_count(self, design: Design) -> float:
        changes, walls = _differences(self.original, design.puzzle)
        return len(changes) + len(walls) / 2


def _distance(cell: Position, others: Sequence[Position]) -> int:
    return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in others), default=0)

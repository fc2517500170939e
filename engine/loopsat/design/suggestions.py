"""Suggested changes, each proven to make a puzzle unique."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, filterfalse
from random import Random
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position, Segment
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import Rating, by_deduction
from loopsat.design.annealer import Annealer
from loopsat.design.attempt import EDITS_OF_A_FRAME, EDITS_TO_FORCE, Attempt, StuckError
from loopsat.design.changes import Locks, differences
from loopsat.design.clue_sets import conflicting_clues
from loopsat.design.fewest_changes import FewestChanges
from loopsat.design.first_design import first_design
from loopsat.design.local_edits import Design
from loopsat.design.request import Request
from loopsat.design.theme import Theme
from loopsat.formats.registry import portable_text
from loopsat.modelling.genre import violations
from loopsat.modelling.registry import genre_of, is_a_puzzle
from loopsat.modelling.strands import pins_of
from loopsat.solving.method import Method
from loopsat.solving.verdict import Verdict, decide

SUGGESTIONS = 3
ATTEMPTS = 3
ROUNDS_FOR_A_FRAME = 4  # rounds of ATTEMPTS, since with a frame each is short and often fails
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

    @property
    def size(self) -> int:
        return len(self.changes) + len(self.walls)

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


class Mender:
    """Searches for fixes that leave the `locked` sites as they are, with or without a clue.

    Every fix has the `difficulty`, `symmetry` and `answer` that are given.
    """

    def __init__(
        self,
        puzzle: Puzzle[Any],
        method: Method,
        budget: Budget,
        locked: Collection[Position] = (),
        difficulty: str | None = None,
        symmetry: str | None = None,
        answer: Answer | None = None,
    ) -> None:
        self._request = request = Request(
            Theme(puzzle),
            method,
            basis="deduction" if difficulty else "clue-density",
            difficulty=difficulty,
            symmetry=symmetry,
            answer=answer,
        )
        self._puzzle, self._genre, self._method = puzzle, request.genre, method
        self._budget, self._locks = budget, Locks(request, locked)
        self._fewest = FewestChanges(request, self._locks, budget)
        self._random, self._seen = Random(0), {puzzle}
        self._found: list[Suggestion] = []

    def best(self) -> tuple[Suggestion, ...]:
        """The best fixes that are proven so far: lively loops first, then the fewest changes."""
        ranked = sorted(self._found, key=lambda s: (self._is_dull(s), s.size))
        return tuple(ranked[:SUGGESTIONS])

    def mend(self) -> Iterator[Suggestion]:
        """Change a clue or two; failing that, add several; failing that, move what is there."""
        yield from self._offer(self._fewest.proposals(self._is_worth))
        bases = self._fewest.bases or ([] if self._lively() else [self._loosened()])
        rounds = ROUNDS_FOR_A_FRAME if self._genre.composer else 1
        for search in (self._with_more_clues, self._reworked) * rounds:
            if not self._lively():
                yield from self._offer(filter(None, map(search, (bases * ATTEMPTS)[:ATTEMPTS])))

    def complete(self) -> Iterator[Suggestion]:
        """Add clues to a draft that is barely begun, and divide its large regions."""
        drafts = (self._with_more_clues(self._puzzle, may_divide=True) for _ in range(ATTEMPTS))
        yield from self._offer(filter(None, drafts))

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
            and self._locks.hold_in(puzzle)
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

    def _is_worth(self, size: int) -> bool:
        sizes = [suggestion.size for suggestion in self._lively()]
        return len(sizes) < SUGGESTIONS and size <= min(sizes, default=size)

    def _lively(self) -> list[Suggestion]:
        return [*filterfalse(self._is_dull, self._found)]

    def _offer(self, proposals: Iterable[Puzzle[Any]]) -> Iterator[Suggestion]:
        """Keep those that a fresh solver proves unique."""
        for puzzle in self._budget.each(proposals):
            if (
                puzzle not in self._seen
                and is_a_puzzle(puzzle)
                and (suggestion := self._proven(puzzle))
            ):
                self._found.append(suggestion)
                yield suggestion
        self._budget.check()

    def _proven(self, puzzle: Puzzle[Any]) -> Suggestion | None:
        self._seen.add(puzzle)
        result = decide(puzzle, self._method, self._budget)
        if result.verdict is Verdict.UNIQUE:
            answer = result.solutions[0]
            if self._is_as_asked(puzzle, answer, rating := self._rating(puzzle, answer)):
                return Suggestion(puzzle, answer, *differences(self._puzzle, puzzle), rating)
        return None

    def _loosened(self) -> Puzzle[Any]:
        """The puzzle less one unlocked clue of each conflict, until it has an answer if it can."""
        puzzle = self._puzzle
        while not self._fewest.answers(puzzle):
            conflict = conflicting_clues(puzzle, self._method, self._budget)
            cells = [at for at in conflict if at in puzzle.clues.keys() - self._locks.sites]
            if not (trials := [*filter(is_a_puzzle, (self._without(puzzle, at) for at in cells))]):
                break
            puzzle = trials[len(trials) // 2]
        return puzzle

    def _without(self, puzzle: Puzzle[Any], cell: Position) -> Puzzle[Any]:
        """The puzzle with a clue erased. If that is the end of a path, the other end goes too."""
        blocker, line = self._genre.placement.blocker, self._genre.line
        pins = pins_of(line, puzzle) if line.is_open else {}
        partners = [at for at in pins if pins[at] == pins[cell]]
        left = None if puzzle.clues[cell] == blocker else blocker
        return puzzle.with_clues(dict.fromkeys([cell, *partners], left))

    # The generator's search.

    def _with_more_clues(self, base: Puzzle[Any], may_divide: bool = False) -> Puzzle[Any] | None:
        """Generate a board that has the base as its theme."""
        theme = Theme(base, barred=self._locks.barred).opened(
            self._request.orbit_of, self._puzzle.clues
        )
        theme = theme.divisible() if may_divide else theme
        annealer = Annealer(replace(self._request, theme=theme), self._random, self._budget)
        with suppress(StuckError):
            if design := first_design(annealer):
                return Attempt(annealer).board(design).design.puzzle
        return None

    def _reworked(self, base: Puzzle[Any]) -> Puzzle[Any] | None:
        """Anneal from the base itself, where any unlocked clue or wall may change at a price."""
        blank = base.with_clues(dict.fromkeys(base.clues.keys() - self._locks.sites))
        if base.regions and blank.clues:  # the walls round a locked clue must stay
            return None
        blank = self._genre.layout.divided(blank, ()) if blank.regions else blank
        undivided = frozenset(blank.cells() if blank.regions else ())
        partners = (self._request.orbit_of[at] for at in blank.clues)
        wanted = frozenset(chain(*partners)).difference(blank.clues)
        if self._genre.placement.occupies and wanted - base.clues.keys():
            return None  # the base's line may run where those clues must stand
        theme = Theme(blank, wanted, undivided, self._locks.barred)
        annealer = _Reworker(replace(self._request, theme=theme), self._random, self._budget)
        annealer.original = base
        for answer in self._fewest.answers(base)[:1]:
            if base.regions or not violations(self._genre, base, answer):
                edits = EDITS_OF_A_FRAME if annealer.has_only_a_frame else EDITS_TO_FORCE
                cells = len(base.cells())
                state = annealer.annealed(Design(base, answer), edits * cells, cells)
                return state.design.puzzle if state.is_sound else None
        return None


class _Reworker(Annealer):
    """An annealer that pays for each change from the `original`, and not for each clue."""

    original: Puzzle[Any]

    def extra_count(self, design: Design) -> float:
        changes, walls = differences(self.original, design.puzzle)
        return len(changes) + len(walls) / 2


def can_be_mended(puzzle: Puzzle[Any]) -> bool:
    genre = genre_of(puzzle)
    return genre.placement.readable and min(genre.line.extent(puzzle)) > 1

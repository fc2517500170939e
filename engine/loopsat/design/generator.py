"""One board from one seed, and a run of distinct boards from a first seed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, GenerationError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import Rating
from loopsat.design.attempt import Attempt
from loopsat.design.designer import AmbiguousError, Design, StuckError
from loopsat.design.occupancy import OccupancyDesigner
from loopsat.design.overlay import OverlayDesigner
from loopsat.design.request import Request
from loopsat.modelling.symmetry import fingerprint
from loopsat.solving.verdict import Result, Verdict, decide

VERSION = 3
"""Raised whenever a seed would give a different board."""

# A small board may have no room for a repair, so it gets more attempts.
ATTEMPTED_CELLS, FEWEST_ATTEMPTS, MOST_ATTEMPTS = 600, 2, 30
REPEATS_BEFORE_GIVING_UP = 200


@dataclass(frozen=True)
class Generated(Result):
    """A new puzzle with its proof of uniqueness, and the seed and options that make it again."""

    seed: int
    rating: Rating
    options: Mapping[str, Any] = field(compare=False, repr=False)
    seconds: float = field(compare=False, repr=False)
    certificate: Path | None = field(default=None, compare=False)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "seed": self.seed,
            "options": dict(self.options),
            "generator_version": VERSION,
            "clue_count": len(self.puzzle.clues),
            "rating": self.rating._asdict(),
            "certificate": self.certificate and str(self.certificate),
        }


def make_board(request: Request, seed: int, budget: Budget) -> Generated:
    started = perf_counter()
    late = OutOfBudgetError(f"out of time on the board of seed {seed}")
    try:
        (clues, answer), rating = _design(request, Random(seed), budget)
    except OutOfBudgetError:
        raise late from None
    puzzle = request.blank.with_clues(clues)
    # The proof is a fresh solver's, and owes nothing to the kernel.
    proof = decide(puzzle, replace(request.method, presolve="off"), budget)
    if proof.verdict is Verdict.TIMEOUT:
        raise late
    if proof.solutions != (answer,):
        raise EngineError(
            f"the board of seed {seed} failed its final proof ({proof.verdict}); this is a bug in "
            f"loopsat, or the true_clues of {puzzle.genre} disagree with its rules"
        )
    details = seed, rating, request.to_json(), perf_counter() - started
    return Generated(puzzle, proof.verdict, proof.solutions, proof.stats, *details)


def _design(request: Request, random: Random, budget: Budget) -> tuple[Design, Rating]:
    blank = request.blank
    failed = f"could not make a {blank.width}x{blank.height} {request.genre.title}"
    if not request.clue_counts:
        where = "on a board of this size" if request.clues is None else "at that share"
        raise GenerationError(f"{failed}: no number of clues is {request.difficulty} {where}")
    designer_class = OccupancyDesigner if request.genre.placement.occupies else OverlayDesigner
    attempts = ATTEMPTED_CELLS // len(request.orbit_of)
    shortfalls = []
    for _ in range(max(FEWEST_ATTEMPTS, min(attempts, MOST_ATTEMPTS))):
        with designer_class(request, random, budget) as designer:
            try:
                return Attempt(designer).board()
            except StuckError as error:
                shortfalls.append(error)
                if not error.worth_retrying:
                    break
    nearest = min(shortfalls, key=lambda error: error.gap)
    raise GenerationError(f"{failed}: {nearest}", _evidence(request, nearest))


def _evidence(request: Request, error: StuckError) -> Result | None:
    if request.answer is None or not isinstance(error, AmbiguousError):
        return None
    clues, answer = error.design
    return Result(request.blank.with_clues(clues), Verdict.MULTIPLE, (answer, error.rival), {})


def seeds_from(first: int) -> Iterator[int]:
    """The first seed itself, then others that a run from any other seed will not meet."""
    yield first
    for index in count(1):
        yield Random(f"{first}/{index}").getrandbits(48)


class Novelty:
    """Keeps repeats, turned and mirrored ones too, out of a run."""

    def __init__(self) -> None:
        self._seen: set[bytes] = set()
        self._repeats = 0

    def admits(self, puzzle: Puzzle[Any]) -> bool:
        if (key := fingerprint(puzzle)) not in self._seen:
            self._seen.add(key)
            self._repeats = 0
            return True
        self._repeats += 1
        if self._repeats >= REPEATS_BEFORE_GIVING_UP:
            raise GenerationError(
                f"found only {len(self._seen)} different boards of this size: "
                f"the next {self._repeats} were all repeats"
            )
        return False

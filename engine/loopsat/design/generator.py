"""One board from one seed, and the seeds of a run."""

import json
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, GenerationError, InputError, OutOfBudgetError
from loopsat.core.geometry import place_name
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import areas
from loopsat.deduction.grades import Rating
from loopsat.design.annealer import Annealer
from loopsat.design.attempt import Attempt, Rated, StuckError
from loopsat.design.clue_sets import rival_of
from loopsat.design.diagnosis import Diagnosis
from loopsat.design.first_design import first_design, theme_conflict
from loopsat.design.request import Request
from loopsat.design.wishes import request_for
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import portable_text, record_head
from loopsat.modelling.genre import Genre, violations
from loopsat.modelling.line import Loop
from loopsat.modelling.registry import is_a_puzzle
from loopsat.solving.verdict import Result, Verdict, decide

VERSION = 8
"""Raised whenever a seed would give a different board."""

# A small board may have no room for a repair, so it gets more attempts.
ATTEMPTED_CELLS, FEWEST_ATTEMPTS, MOST_ATTEMPTS = 600, 2, 8
CHANCY_ATTEMPTS = 8  # a factor, for where no clue can simply be added

MOST_CELLS_KEPT = 1000
# The annealer of the last board, if that was small and succeeded. Reusing it saves loading kernels.
_idle: deque[Annealer] = deque(maxlen=1)


@dataclass(frozen=True)
class Generated(Result):
    """A new puzzle with its proof of uniqueness, and the seed and options that make it again."""

    seed: int
    rating: Rating
    options: Mapping[str, Any] = field(compare=False, repr=False)
    seconds: float = field(compare=False, repr=False)
    certificate: Path | None = field(default=None, compare=False)

    @property
    def id(self) -> str:
        """The same seed with other options gives another board, so a digest tells them apart."""
        digest = sha256(portable_text(self.puzzle).encode()).hexdigest()
        return f"{self.puzzle.genre}-{self.seed}-{digest[:8]}"

    def to_json(self) -> dict[str, Any]:
        """The whole record, as `loopsat generate --json` prints it."""
        return {
            "id": self.id,
            "command": "generate",
            **record_head(self.puzzle),
            **super().to_json(),
            "seed": self.seed,
            "options": dict(self.options),
            "generator_version": VERSION,
            "clue_count": len(self.puzzle.clues),
            "rating": self.rating._asdict(),
            "certificate": self.certificate and str(self.certificate),
            "seconds": round(self.seconds, 6),
        }


def make_board(request: Request, seed: int, budget: Budget) -> Generated:
    started = perf_counter()
    late = OutOfBudgetError(f"out of time on the board of seed {seed}")
    try:
        # The options are part of the seed, so that other options give an unrelated board.
        random = Random(json.dumps([seed, request.blank.genre, request.to_json()]))
        annealer = _annealer(request, random, budget)
        (puzzle, answer), rating, *_ = _design(annealer, budget)
    except OutOfBudgetError:
        raise late from None
    if len(request.orbit_of) <= MOST_CELLS_KEPT:
        _idle.append(annealer)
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


def _annealer(request: Request, random: Random, budget: Budget) -> Annealer:
    with suppress(IndexError):
        if (annealer := _idle.pop()).genre is request.genre and annealer.request == request:
            annealer.restart(random, budget)
            return annealer
    return Annealer(request, random, Budget(within=budget))


def _design(annealer: Annealer, budget: Budget) -> Rated:
    request, blank = annealer.request, annealer.request.blank
    article = "an" if blank.width in (11, 18) or str(blank.width).startswith("8") else "a"
    failed = f"could not make {article} {blank.width}x{blank.height} {request.genre.title}"
    if not request.clue_counts:
        where = "on a board of this size" if request.clues is None else "at that share"
        raise GenerationError(f"{failed}: no number of clues is {request.difficulty} {where}")
    attempts = max(FEWEST_ATTEMPTS, min(ATTEMPTED_CELLS // len(request.orbit_of), MOST_ATTEMPTS))
    shortfalls = []
    is_chancy = annealer.has_only_a_frame or not request.extra_clues
    for number in range(attempts * (CHANCY_ATTEMPTS if is_chancy else 1)):
        if (first := first_design(annealer)) is None:
            raise _impossibility(failed, request, budget)
        attempt = Attempt(annealer)
        try:
            return attempt.needing_its_variant(attempt.board(first, is_first=number == 0))
        except StuckError as error:
            shortfalls.append(error)
            if not error.worth_retrying:
                break
    nearest = min(shortfalls, key=lambda error: error.gap)
    raise GenerationError(f"{failed}: {nearest}", _evidence(request, nearest, budget))


def _impossibility(failed: str, request: Request, budget: Budget) -> GenerationError:
    blank, line = request.blank, request.genre.line
    if request.genre.composer and not (request.theme.cells and is_a_puzzle(blank)):
        return GenerationError(f"{failed}: no board was found that has an answer; change the size")
    if cells := theme_conflict(request, budget):
        problem = "does not fit your loop" if request.answer else "cannot work"
        evidence = Diagnosis(blank, Verdict.NONE, (), {}, 0, True, conflict=cells)
        places = ", ".join(map(place_name, cells))
        return GenerationError(f"{failed}: the theme {problem}, because of {places}", evidence)
    if request.answer:
        return GenerationError(f"{failed}: the rules do not allow your loop")
    rows, columns = line.extent(blank)
    is_full = request.genre.fills_board or blank.flags or not request.genre.parts
    is_bare = not (request.theme.cells or blank.has_terrain)
    if isinstance(line, Loop) and rows * columns % 2 and is_full and is_bare:
        positions = f"{rows * columns} {'points' if line.on_grid_lines else 'cells'}"
        cause = f"a loop has an even length, so none can visit all {positions}"
        return GenerationError(
            f"{failed}: no loop obeys the rules, as {cause}; change the size by one"
        )
    return GenerationError(
        f"{failed}: no loop obeys the rules on this board; change the size or the flags"
    )


def _evidence(request: Request, error: StuckError, budget: Budget) -> Diagnosis | None:
    """The nearest board to the setter's theme or loop, with what stays open in it."""
    if request.answer is None and request.theme.text is None:
        return None
    puzzle, answer = error.design
    if violations(request.genre, puzzle, answer):
        return None
    rival = rival_of(puzzle, answer, request.method, budget)
    verdict, answers = (Verdict.MULTIPLE, (answer, rival)) if rival else (Verdict.UNIQUE, (answer,))
    found = tuple(sorted(areas(set(error.spots)), key=len, reverse=True))
    return Diagnosis(puzzle, verdict, answers, {}, len(answers), rival is None, open_areas=found)


@cache
def example_of(genre: Genre[Any]) -> Puzzle[Any] | None:
    """The genre's own example. A variant gets a generated one, which is the same every time."""
    if genre.example:
        is_inherited = "example" not in vars(type(genre))
        return read_puzzle(genre.example, None if is_inherited else genre.name)
    with suppress(GenerationError, InputError):
        side = 6 - genre.line.on_grid_lines
        return make_board(request_for(genre.name, size=side), 1, Budget()).puzzle
    return None


def seeds_from(first: int) -> Iterator[int]:
    """The first seed itself, then others that a run from any other seed will not meet."""
    yield first
    for index in count(1):
        yield Random(f"{first}/{index}").getrandbits(48)

"""Suggested changes, each proven to make a puzzle unique."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.deadline import until
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.registry import genre_of
from loopsat.review.clues import contradiction
from loopsat.review.pinning import Pinner
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.verdict import Verdict, decide, first_answers

TARGETS_TRIED = 6
ANSWERS_READ = 20


@dataclass(frozen=True)
class Suggestion:
    """A puzzle whose only answer is `answer`. `changes` has its new clues, None where removed."""

    puzzle: Puzzle[Any]
    answer: Answer
    changes: Mapping[Position, Any]


def proven(
    original: Puzzle[Any], proposals: Iterable[Puzzle[Any]], method: Method, budget: Budget
) -> Iterator[Suggestion]:
    """Those of the proposals that are unique, each once."""
    seen = {original}
    for puzzle in proposals:
        if puzzle not in seen:
            seen.add(puzzle)
            result = decide(puzzle, method, budget)
            if result.verdict is Verdict.UNIQUE:
                cells = sorted({*original.clues, *puzzle.clues})
                changed = (at for at in cells if original.clues.get(at) != puzzle.clues.get(at))
                changes = {at: puzzle.clues.get(at) for at in changed}
                yield Suggestion(puzzle, result.solutions[0], changes)
        budget.check()


def pinned(
    puzzle: Puzzle[Any],
    answers: Sequence[Answer],
    intended: Answer | None,
    method: Method,
    budget: Budget,
) -> Iterator[Puzzle[Any]]:
    """Proposals that single out the intended answer, or else any answer."""
    pinner = Pinner(puzzle, method, budget)
    targets = [intended] * TARGETS_TRIED if intended else pinner.targets(answers)
    for target in islice(targets, TARGETS_TRIED):
        if proposal := pinner.pin(target, answers, movable=intended is None):
            yield proposal


def mended(
    puzzle: Puzzle[Any], conflict: Sequence[Position], method: Method, budget: Budget
) -> Iterator[Puzzle[Any]]:
    """Proposals for a puzzle with no answer: one clue changed, then one added, then more."""
    genre = genre_of(puzzle)
    solvable: list[tuple[Puzzle[Any], list[Answer]]] = []

    def try_cell(cell: Position, clue: Any) -> Iterator[Puzzle[Any]]:
        weakened = puzzle.with_clues({cell: clue})
        if answers := first_answers(weakened, method, budget, ANSWERS_READ):
            solvable.append((weakened, answers))
            if clue == genre.blocker:
                for answer in answers:
                    for truth in genre.true_clues(weakened, answer, cell):
                        yield puzzle.with_clues({cell: truth})
            yield weakened

    for cell in conflict:  # any one change that helps must be to one of these
        for clue in dict.fromkeys((genre.blocker, None)):
            yield from try_cell(cell, clue)

    if genre.blocker:  # a lost clue cell, unlike a lost pearl, can do this
        blank = (at for at in until(budget.deadline, puzzle.cells()) if at not in puzzle.clues)
        for _, cell in sorted((_distance_to(at, conflict), at) for at in blank):
            yield from try_cell(cell, genre.blocker)

    for weakened, answers in solvable[:3] or [_loosened(puzzle, conflict, method, budget)]:
        yield from islice(pinned(weakened, answers, None, method, budget), 1)


def _loosened(
    puzzle: Puzzle[Any], conflict: Sequence[Position], method: Method, budget: Budget
) -> tuple[Puzzle[Any], list[Answer]]:
    """The puzzle with one clue of each contradiction left out, and some of its answers."""
    blocker = genre_of(puzzle).blocker
    while conflict:
        cell = conflict[len(conflict) // 2]
        puzzle = puzzle.with_clues({cell: None if puzzle.clues[cell] == blocker else blocker})
        if answers := first_answers(puzzle, method, budget, ANSWERS_READ):
            return puzzle, answers
        conflict = contradiction(puzzle, method, budget)
    return puzzle, []


def _distance_to(cell: Position, others: Sequence[Position]) -> int:
    return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in others), default=0)

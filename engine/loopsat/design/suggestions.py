"""Suggested changes, each proven to make a puzzle unique."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import Any, Generic

from loopsat.core.answer import Answer, disputed
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.design.clue_sets import contradiction, rival_of
from loopsat.design.overlay import OverlayDesigner
from loopsat.design.request import Request
from loopsat.modelling.genre import violations
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.solving.method import Method
from loopsat.solving.search import Search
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
    blocker = genre.placement.blocker
    solvable: list[tuple[Puzzle[Any], list[Answer]]] = []

    def try_cell(cell: Position, clue: Any) -> Iterator[Puzzle[Any]]:
        weakened = puzzle.with_clues({cell: clue})
        if answers := first_answers(weakened, method, budget, ANSWERS_READ):
            solvable.append((weakened, answers))
            if clue == blocker:
                for answer in answers:
                    for truth in genre.true_clues(weakened, answer, cell):
                        yield puzzle.with_clues({cell: truth})
            yield weakened

    for cell in conflict:  # any one change that helps must be to one of these
        for clue in dict.fromkeys((blocker, None)):
            yield from try_cell(cell, clue)

    if genre.placement.occupies:  # a lost clue cell, unlike a lost pearl, can do this
        blank = (at for at in budget.each(puzzle.cells()) if at not in puzzle.clues)
        for _, cell in sorted((_distance_to(at, conflict), at) for at in blank):
            yield from try_cell(cell, blocker)

    for weakened, answers in solvable[:3] or [_loosened(puzzle, conflict, method, budget)]:
        yield from islice(pinned(weakened, answers, None, method, budget), 1)


def _loosened(
    puzzle: Puzzle[Any], conflict: Sequence[Position], method: Method, budget: Budget
) -> tuple[Puzzle[Any], list[Answer]]:
    """The puzzle with one clue of each contradiction left out, and some of its answers."""
    blocker = genre_of(puzzle).placement.blocker
    while conflict:
        cell = conflict[len(conflict) // 2]
        puzzle = puzzle.with_clues({cell: None if puzzle.clues[cell] == blocker else blocker})
        if answers := first_answers(puzzle, method, budget, ANSWERS_READ):
            return puzzle, answers
        conflict = contradiction(puzzle, method, budget)
    return puzzle, []


def _distance_to(cell: Position, others: Sequence[Position]) -> int:
    return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in others), default=0)


REPAIRS = 300
DETOURS_TRIED = 8


class Pinner(Generic[Clue]):
    """It only proposes. Whoever offers a puzzle from here must prove it first."""

    def __init__(self, puzzle: Puzzle[Clue], method: Method, budget: Budget) -> None:
        self._puzzle, self._method, self._budget = puzzle, method, budget
        self._genre = genre_of(puzzle)
        self._placement = self._genre.placement
        self._random = Random(0)

    def pin(self, loop: Answer, known: Sequence[Answer], movable: bool) -> Puzzle[Clue] | None:
        """The puzzle, changed so that only this loop is left. `known` answers guide the choice.

        A `movable` loop may be rerouted round a new clue cell where nothing else helps.
        """
        edits: dict[Position, Clue] = {}
        puzzle = self._edited(edits, loop)
        if not self._fits(puzzle, loop):
            return None
        witnesses = [other for other in known if other.loop != loop.loop]
        while rival := self._rival(puzzle, loop):
            witnesses = [self._on(puzzle, other) for other in witnesses]
            useful = [
                edit
                for edit in self._options(puzzle, loop)
                if edits.get(edit[0]) in (None, self._placement.blocker)  # each cell only once
                and self._refutes(puzzle, edit, rival)
            ]
            if useful:
                self._random.shuffle(useful)
                edit = max(self._budget.each(useful), key=partial(self._worth, puzzle, witnesses))
                witnesses = [other for other in witnesses if not self._refutes(puzzle, edit, other)]
                edits[edit[0]] = edit[1]
            elif movable and (detour := self._detour(puzzle, loop, rival)):
                blockers, loop = detour
                edits |= blockers
            else:
                return None
            puzzle = self._edited(edits, loop)
        return self._with_fewest(edits, loop)

    def _with_fewest(self, edits: dict[Position, Clue], loop: Answer) -> Puzzle[Clue]:
        for cell in self._budget.each(list(edits)):
            fewer = {at: clue for at, clue in edits.items() if at != cell}
            lighter = self._edited(fewer, loop)
            if self._fits(lighter, loop) and self._rival(lighter, loop) is None:
                edits = fewer
        return self._edited(edits, loop)

    def _detour(
        self, puzzle: Puzzle[Clue], loop: Answer, rival: Answer
    ) -> tuple[dict[Position, Clue], Answer] | None:
        """New clue cells where the two differ, and a loop round them: if possible one that keeps
        the other clues true."""
        if (blocker := self._placement.blocker) is None:
            return None
        spots = disputed(self._on(puzzle, loop), rival)
        spots = self._random.sample(spots, min(len(spots), DETOURS_TRIED))
        # With no shading to take up the slack, the loop can only lose one cell of each colour.
        pairs = [pair for pair in combinations(spots, 2) if sum(map(sum, pair)) % 2]
        choices = zip(spots) if self._genre.notation.shading else pairs
        layouts = [dict.fromkeys(cells, blocker) for cells in choices]
        for base in puzzle, puzzle.with_clues(dict.fromkeys(puzzle.clues, blocker)):
            for blockers in layouts:
                model = Model(base.with_clues(blockers))
                with Search(model, self._method, self._budget) as search:
                    search.prefer(model.literals_of(loop))
                    if found := search.find():
                        off_loop = found.shaded.union(model.puzzle.clues)
                        return blockers, Answer(found.loop, off_loop)
        return None

    def _fits(self, puzzle: Puzzle[Clue], loop: Answer) -> bool:
        return not violations(self._genre, puzzle, self._on(puzzle, loop))

    def _edited(self, edits: Mapping[Position, Clue], loop: Answer) -> Puzzle[Clue]:
        """The edited puzzle, with each clue that is false of the loop made true or else removed."""
        puzzle = self._puzzle.with_clues(edits)
        in_the_way = puzzle.clues.keys() & loop.neighbours if self._placement.occupies else ()
        puzzle = puzzle.with_clues(dict.fromkeys(in_the_way))
        answer, changes = self._on(puzzle, loop), {}
        for _, cell, _ in self._budget.each(self._genre.check(puzzle, answer)):
            if cell is not None and cell in puzzle.clues:
                truths = self._genre.true_clues(puzzle, answer, cell)
                changes[cell] = self._genre.restated(puzzle.clues[cell], truths)
        return puzzle.with_clues(changes)

    def _on(self, puzzle: Puzzle[Clue], loop: Answer) -> Answer:
        """The answer once some of its shaded cells have become clues."""
        return Answer(loop.loop, loop.shaded.difference(puzzle.clues))

    def _rival(self, puzzle: Puzzle[Clue], loop: Answer) -> Answer | None:
        return rival_of(puzzle, self._on(puzzle, loop), self._method, self._budget)

    def _options(self, puzzle: Puzzle[Clue], loop: Answer) -> Iterator[tuple[Position, Clue]]:
        answer = self._on(puzzle, loop)
        occupiable = [*puzzle.clues, *sorted(answer.shaded)]
        cells = occupiable if self._placement.occupies else puzzle.cells()
        for cell in self._budget.each(cells):
            for clue in self._genre.true_clues(puzzle, answer, cell):
                if clue != puzzle.clues.get(cell):
                    yield cell, clue

    def _refutes(self, puzzle: Puzzle[Clue], edit: tuple[Position, Clue], other: Answer) -> bool:
        cell, clue = edit
        if self._placement.occupies and other.visits(cell):
            return True
        return clue not in self._genre.true_clues(puzzle, other, cell)

    def _worth(
        self, puzzle: Puzzle[Clue], witnesses: Sequence[Answer], edit: tuple[Position, Clue]
    ) -> tuple[bool, bool, int]:
        """Best is to fill a cell that says nothing; worst, to overwrite what a clue says."""
        old = puzzle.clues.get(edit[0])
        refuted = sum(self._refutes(puzzle, edit, other) for other in witnesses)
        return old == self._placement.blocker, old is None, refuted

    def targets(self, known: Sequence[Answer]) -> Iterator[Answer]:
        """Answers that look as if clues could single them out."""
        if self._placement.occupies or not known:
            yield from sorted(known, key=lambda answer: -len(answer.shaded))
            return
        request = Request(self._puzzle, self._method)
        with OverlayDesigner(request, self._random, self._budget) as designer:
            ranks = {answer: -len(designer.clues_on(answer)) for answer in self._budget.each(known)}
            for answer in sorted(ranks, key=ranks.__getitem__):
                if target := designer.forceable(answer, REPAIRS):
                    yield target

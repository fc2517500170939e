"""Finding a few clues that leave a puzzle with one chosen answer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Generic, TypeVar

from loopsat.core.answer import Answer, disputed
from loopsat.core.deadline import until
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.checking import violations
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.review.clues import rival_of
from loopsat.solving.budget import Budget
from loopsat.solving.clue_search import ClueSearch
from loopsat.solving.method import Method
from loopsat.solving.search import Search

T = TypeVar("T")

CLIMBING_STEPS = 300
DETOURS_TRIED = 8


class Pinner(Generic[Clue]):
    """It only proposes. Whoever offers a puzzle from here must prove it first."""

    def __init__(self, puzzle: Puzzle[Clue], method: Method, budget: Budget) -> None:
        self._puzzle, self._method, self._budget = puzzle, method, budget
        self._genre = genre_of(puzzle)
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
                if edits.get(edit[0]) in (None, self._genre.blocker)  # each cell only once
                and self._refutes(puzzle, edit, rival)
            ]
            if useful:
                self._random.shuffle(useful)
                edit = max(self._in_time(useful), key=partial(self._worth, puzzle, witnesses))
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
        for cell in self._in_time(list(edits)):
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
        if (blocker := self._genre.blocker) is None:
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
                with Search(model.board, model.rules(), self._method, self._budget) as search:
                    search.prefer(model.board.literals_of(loop))
                    if found := search.find():
                        off_loop = found.shaded.union(model.puzzle.clues)
                        return blockers, Answer(found.loop, off_loop)
        return None

    def _in_time(self, items: Iterable[T]) -> Iterator[T]:
        return until(self._budget.deadline, items)

    def _fits(self, puzzle: Puzzle[Clue], loop: Answer) -> bool:
        return not violations(self._genre, puzzle, self._on(puzzle, loop))

    def _edited(self, edits: Mapping[Position, Clue], loop: Answer) -> Puzzle[Clue]:
        """The edited puzzle, with each clue that is false of the loop made true or else removed."""
        puzzle = self._puzzle.with_clues(edits)
        in_the_way = puzzle.clues.keys() & loop.neighbours if self._genre.blocker else ()
        puzzle = puzzle.with_clues(dict.fromkeys(in_the_way))
        answer, changes = self._on(puzzle, loop), {}
        for _, cell, _ in self._in_time(self._genre.check(puzzle, answer)):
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
        cells = [*puzzle.clues, *sorted(answer.shaded)] if self._genre.blocker else puzzle.cells()
        for cell in self._in_time(cells):
            for clue in self._genre.true_clues(puzzle, answer, cell):
                if clue != puzzle.clues.get(cell):
                    yield cell, clue

    def _refutes(self, puzzle: Puzzle[Clue], edit: tuple[Position, Clue], other: Answer) -> bool:
        cell, clue = edit
        if self._genre.blocker and other.visits(cell):
            return True
        return clue not in self._genre.true_clues(puzzle, other, cell)

    def _worth(
        self, puzzle: Puzzle[Clue], witnesses: Sequence[Answer], edit: tuple[Position, Clue]
    ) -> tuple[bool, bool, int]:
        """Best is to fill a cell that says nothing; worst, to overwrite what a clue says."""
        old = puzzle.clues.get(edit[0])
        refuted = sum(self._refutes(puzzle, edit, other) for other in witnesses)
        return old == self._genre.blocker, old is None, refuted

    def targets(self, known: Sequence[Answer]) -> Iterator[Answer]:
        """Answers that look as if clues could single them out."""
        if self._genre.blocker:
            yield from sorted(known, key=lambda answer: -len(answer.shaded))
            return
        with ClueSearch(self._puzzle, self._method, self._budget) as search:
            ranked = sorted(known, key=lambda answer: -len(self._all_clues(answer)))
            yield from filter(None, (self._climb(search, answer) for answer in ranked))

    def _all_clues(self, answer: Answer) -> Mapping[Position, Clue]:
        cells = self._in_time(self._puzzle.cells())
        truths = ((at, self._genre.true_clues(self._puzzle, answer, at)) for at in cells)
        return {**self._puzzle.clues, **{at: clues[0] for at, clues in truths if clues}}

    def _climb(self, search: ClueSearch[Clue], answer: Answer) -> Answer | None:
        """Move to answers that allow more clues, until all of one's clues leave no other."""
        clues = self._all_clues(answer)
        for _ in range(CLIMBING_STEPS):
            rival = search.rival(answer, clues)
            if rival is None:
                return answer
            if len(self._all_clues(rival)) <= len(clues):
                spots = disputed(answer, rival)
                attempts = (self._with_a_new_clue(search, clues, spots) for _ in range(10))
                rival = next(filter(None, attempts), rival)
            answer, clues = rival, self._all_clues(rival)
        return None

    def _with_a_new_clue(
        self, search: ClueSearch[Clue], clues: Mapping[Position, Clue], spots: Sequence[Position]
    ) -> Answer | None:
        row, column = (n + self._random.randint(-1, 1) for n in self._random.choice(spots))
        if (row, column) not in self._puzzle or (row, column) in clues:
            return None
        far = {(r, c): k for (r, c), k in clues.items() if max(abs(r - row), abs(c - column)) > 3}
        new = self._random.choice(list(self._genre.clue_mix))
        return search.find({**far, **self._puzzle.clues, (row, column): new})

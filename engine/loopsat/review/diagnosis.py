"""What is wrong with a puzzle, and how to mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from math import isfinite
from typing import Any

from loopsat.core.answer import Answer, Drawing, Sketch
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.formats.registry import portable_text
from loopsat.modelling.checking import loop_violations, misplaced_marks
from loopsat.modelling.genre import can_place_clues
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.review.clues import contradiction, redundant_clues
from loopsat.review.mending import Suggestion, mended, pinned, proven
from loopsat.review.overlap import Area, overlap
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.verdict import CountResult, Verdict, count_answers, first_answers

SUGGESTIONS = 3
GUIDING_ANSWERS = 40


@dataclass(frozen=True)
class Diagnosis(CountResult):
    """A finding is None if it does not apply to the verdict, or if time ran out before it."""

    shared: Sketch | None = None
    open_areas: tuple[Area, ...] | None = None
    conflict: tuple[Position, ...] | None = None
    redundant: tuple[Position, ...] | None = None
    suggestions: tuple[Suggestion, ...] = ()
    intended_fits: bool | None = None
    complete: bool = True

    def to_json(self) -> dict[str, Any]:
        label = genre_of(self.puzzle).label
        shared = self.shared
        return super().to_json() | {
            "shared": None
            if shared is None
            else _lists({"lines": sorted(shared.lines), "shaded": sorted(shared.shaded)}),
            "open_areas": _lists(self.open_areas),
            "conflict": _lists(self.conflict),
            "redundant": _lists(self.redundant),
            "suggestions": [
                {
                    "puzzle": portable_text(suggestion.puzzle),
                    "changes": [
                        {"cell": list(cell), "clue": None if clue is None else label(clue)}
                        for cell, clue in suggestion.changes.items()
                    ],
                }
                for suggestion in self.suggestions
            ],
            "intended_fits": self.intended_fits,
            "complete": self.complete,
        }


def _lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lists(item) for key, item in value.items()}
    return [_lists(item) for item in value] if isinstance(value, tuple | list) else value


def examine(
    puzzle: Puzzle[Any], drawn: Drawing | None, limit: int, method: Method, budget: Budget
) -> Diagnosis:
    intended = _intended_answer(puzzle, drawn) if drawn is not None else None
    counted = count_answers(puzzle, method, budget, limit=1)
    found: dict[str, Any] = vars(counted) | {"complete": counted.verdict is not Verdict.TIMEOUT}
    suggestions: list[Suggestion] = []

    @contextmanager
    def stage() -> Iterator[None]:
        try:
            yield
        except OutOfBudgetError:
            found["complete"] = False

    def suggest(proposals: Iterable[Puzzle[Any]]) -> None:
        # One by one, so that those proven before time runs out are kept.
        for suggestion in islice(proven(puzzle, proposals, method, budget), SUGGESTIONS):
            suggestions.append(suggestion)

    if intended:
        found["intended_fits"] = not any(genre_of(puzzle).check(puzzle, intended))

    if counted.verdict is Verdict.UNIQUE:
        with stage():
            time = _share_of(budget, 0.8)
            found["redundant"] = redundant_clues(puzzle, counted.solutions[0], method, time)
    elif counted.verdict is Verdict.NONE:
        with stage():
            found["conflict"] = contradiction(puzzle, method, _share_of(budget, 0.5))
    elif counted.verdict is Verdict.MULTIPLE:
        with stage():
            time = _share_of(budget, 0.25)
            more = count_answers(puzzle, method, time, limit)
            found |= {"count": max(more.count, counted.count), "exact": more.exact}
            time.check()
        with stage():
            time = _share_of(budget, 0.3)
            found["shared"], found["open_areas"] = overlap(puzzle, counted.solutions, method, time)

    if not can_place_clues(genre_of(puzzle)):
        return Diagnosis(**found)
    with stage():
        if counted.verdict is Verdict.MULTIPLE or (intended and not found["intended_fits"]):
            budget.check()
            answers = first_answers(puzzle, method, budget, GUIDING_ANSWERS)
            suggest(pinned(puzzle, answers, intended, method, budget))
        elif counted.verdict is Verdict.NONE:
            budget.check()
            suggest(mended(puzzle, found.get("conflict", list(puzzle.clues)), method, budget))
    return Diagnosis(**found, suggestions=tuple(sorted(suggestions, key=lambda s: len(s.changes))))


def _share_of(budget: Budget, share: float) -> Budget:
    """Part of the time left, so that one hard question does not starve the rest.

    With none left it raises, since merely to set up a search takes long on a large board.
    """
    budget.check()
    seconds = budget.seconds_left * share + 1e-9
    return Budget(seconds if isfinite(seconds) else None, within=budget)


def _intended_answer(puzzle: Puzzle[Any], drawn: Drawing) -> Answer:
    """The setter's loop, with its shading filled in. It need not fit the clues."""
    model = Model(puzzle)
    for problem in list(misplaced_marks(model.genre, puzzle, drawn)) or loop_violations(drawn):
        raise InputError(f"the intended answer is not one closed loop ({problem})")
    grid = model.board.grid
    (nodes,) = grid.loops(grid.edge_between(a, b) for a, b in drawn.lines)
    loop = tuple(grid.position[node] for node in nodes)
    return Answer(loop, frozenset(model.board.shading).difference(loop))

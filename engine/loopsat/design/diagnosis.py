"""What is wrong with a puzzle, and how to mend it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from loopsat.core.answer import Answer, Drawing, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.design.clue_sets import conflicting_clues, redundant_clues
from loopsat.design.suggestions import Mender, Suggestion, can_be_mended
from loopsat.modelling.board import Board
from loopsat.modelling.genre import traced, violations
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.modelling.terrain import line_positions
from loopsat.solving.backbone import backbone
from loopsat.solving.method import Method
from loopsat.solving.verdict import CountResult, Verdict, count_answers

Area = tuple[Position, ...]

LEAST_OPEN_POSITIONS, LEAST_OPEN_SHARE = 40, 0.9
MOST_OF_THE_USUAL_CLUES = 0.35  # low enough to exclude a sparse board that has lost one clue


def overlap(
    puzzle: Puzzle[Any], answers: Sequence[Answer], method: Method, budget: Budget
) -> tuple[Sketch, tuple[Area, ...]]:
    """The marks that every answer has, and the connected areas left open, largest first.

    The known `answers` only give the search a start: the result covers every answer.
    """
    model = Model(puzzle, budget)
    shared = backbone(model, answers, method, budget)
    return _marks(model.board, shared), _open_areas(model.board, shared)


def _marks(board: Board[Any], shared: set[int]) -> Sketch:
    return Sketch(
        frozenset(ends for ends, line in board.grid.lines.items() if line in shared),
        frozenset(cell for cell, literal in board.shading.items() if literal in shared),
    )


def _open_areas(board: Board[Any], shared: set[int]) -> tuple[Area, ...]:
    import networkx

    settled = set(map(abs, shared))
    graph: networkx.Graph[Position] = networkx.Graph()
    graph.add_edges_from(ends for ends, line in board.grid.lines.items() if line not in settled)
    graph.add_nodes_from(cell for cell, lit in board.shading.items() if abs(lit) not in settled)
    areas = (tuple(sorted(area)) for area in networkx.connected_components(graph))
    return tuple(sorted(areas, key=lambda area: (-len(area), area)))


def is_barely_begun(puzzle: Puzzle[Any], areas: Sequence[Area]) -> bool:
    """Whether so much is open that any way to finish it would be arbitrary."""
    genre = genre_of(puzzle)
    free = len(line_positions(puzzle, genre.line.on_grid_lines)) - len(genre.blocked(puzzle))
    is_open = sum(map(len, areas)) >= max(LEAST_OPEN_POSITIONS, LEAST_OPEN_SHARE * free)
    usual = genre.usual_clue_share * len(genre.sites.on(puzzle))
    return is_open and len(puzzle.clues) <= MOST_OF_THE_USUAL_CLUES * usual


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
    options: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    needs_change: bool = field(default=False, repr=False)
    is_barely_begun: bool = field(default=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        shared = None
        if self.shared is not None:
            shared = {"lines": sorted(self.shared.lines), "shaded": sorted(self.shared.shaded)}
        return super().to_json() | {
            "shared": _lists(shared),
            "open_areas": _lists(self.open_areas),
            "conflict": _lists(self.conflict),
            "redundant": _lists(self.redundant),
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "options": dict(self.options),
            "intended_fits": self.intended_fits,
            "complete": self.complete,
        }


def _lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lists(item) for key, item in value.items()}
    return [_lists(item) for item in value] if isinstance(value, tuple | list) else value


def examine(
    puzzle: Puzzle[Any],
    drawn: Drawing | None,
    limit: int,
    method: Method,
    budget: Budget,
    difficulty: str | None = None,
    symmetry: str | None = None,
    locked: Collection[Position] = (),
) -> Diagnosis:
    intended = _intended_answer(puzzle, drawn) if drawn is not None else None
    options = {
        "difficulty": difficulty,
        "symmetry": symmetry,
        "lock": _lists(sorted(locked)) or None,
    }
    mender = None
    if can_be_mended(puzzle):
        mender = Mender(puzzle, method, budget, locked, difficulty, symmetry, intended)
    counted = count_answers(puzzle, method, budget, limit=1)
    found: dict[str, Any] = vars(counted) | {"complete": counted.verdict is not Verdict.TIMEOUT}

    @contextmanager
    def stage() -> Iterator[None]:
        try:
            yield
        except OutOfBudgetError:
            found["complete"] = False

    if intended:
        found["intended_fits"] = not violations(genre_of(puzzle), puzzle, intended)

    # Each question gets only part of the time left, so that a hard one does not starve the rest.
    if counted.verdict is Verdict.UNIQUE:
        with stage():
            time = budget.share(0.8)
            found["redundant"] = redundant_clues(puzzle, counted.solutions[0], method, time)
    elif counted.verdict is Verdict.NONE:
        with stage():
            found["conflict"] = conflicting_clues(puzzle, method, budget.share(0.5))
    elif counted.verdict is Verdict.MULTIPLE:
        with stage():
            time = budget.share(0.25)
            more = count_answers(puzzle, method, time, limit)
            found |= {"count": max(more.count, counted.count), "exact": more.exact}
            time.check()
        with stage():
            time = budget.share(0.3)
            found["shared"], found["open_areas"] = overlap(puzzle, counted.solutions, method, time)

    is_flawed = counted.verdict in (Verdict.NONE, Verdict.MULTIPLE)
    found["needs_change"] = is_flawed or found.get("intended_fits") is False
    found["is_barely_begun"] = not intended and is_barely_begun(puzzle, found.get("open_areas", ()))
    if mender and counted.verdict is not Verdict.TIMEOUT and not found["is_barely_begun"]:
        with stage():
            if is_flawed or not mender.accepts(counted.solutions[0]):
                found["needs_change"] = True
                list(mender.mend())  # the mender keeps what it finds, even if time runs out
        found["suggestions"] = mender.best()
    return Diagnosis(**found, options=options)


def _intended_answer(puzzle: Puzzle[Any], drawn: Drawing) -> Answer:
    """The setter's loop, read as `check` reads it. It need not fit the clues."""
    model = Model(puzzle)
    line = model.line
    if problems := [*line.misplaced(puzzle, drawn)] or [*line.violations(puzzle, drawn)]:
        raise InputError(f"the intended answer is not one {line.kind} ({problems[0]})")
    return traced(model.genre, puzzle, model.with_implied_shading(drawn))

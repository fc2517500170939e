"""What to show of a puzzle, a verdict, a check or a diagnosis."""

from collections.abc import Sequence
from typing import Any

from loopsat.core.answer import Drawing, Sketch, disputed
from loopsat.core.geometry import Position, place_name
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.core.puzzle import Puzzle
from loopsat.core.words import counted
from loopsat.counting.results import Shares
from loopsat.deduction.explanation import Explanation
from loopsat.design.diagnosis import Diagnosis
from loopsat.design.suggestions import Suggestion
from loopsat.display.sentences import (
    MOST_PLACES_NAMED,
    check_sentence,
    findings,
    number_of_answers,
    places,
    shortcomings,
)
from loopsat.modelling.rules import Violation
from loopsat.pictures import step_shapes
from loopsat.pictures.figure import Figure, kind_of, picture
from loopsat.pictures.panel import LINE_WEIGHT, Panel
from loopsat.pictures.storyboard import pointing_at, step_panels
from loopsat.pictures.svg import svg_document
from loopsat.solving.drawing_check import CheckResult
from loopsat.solving.verdict import Result, Verdict

Subject = Puzzle[Any] | Result | CheckResult

_VERDICTS = {
    Verdict.UNIQUE: "This puzzle has exactly one answer.",
    Verdict.MULTIPLE: "This puzzle has more than one answer.",
    Verdict.NONE: "This puzzle has no answer.",
    Verdict.TIMEOUT: "Time ran out before anything was proven.",
}


def figure_of(subject: Subject, steps: tuple[int, int] | None = None) -> Figure:
    """`steps` are the first and last to show of an explanation."""
    match subject:
        case Puzzle():
            return Figure(subject, [Panel(subject)])
        case CheckResult(puzzle, drawing, _, violations):
            return _marking(puzzle, drawing, check_sentence(subject), violations)
        case Explanation() if subject.mistakes:
            return _marking(subject.puzzle, subject.start, "There is a mistake.", subject.mistakes)
        case Explanation():
            return _explanation(subject, steps)
        case Diagnosis():
            return _diagnosis(subject)
        case Shares() if subject.shares:
            key = "The wider and darker a line, the more of them have it."
            notes = [f"This puzzle has {counted(subject.count, 'answer')}. {key}"]
            return Figure(subject.puzzle, [Panel(subject.puzzle, shares=subject.shares)], notes)
    return _verdict(subject)


def _verdict(result: Result) -> Figure:
    puzzle, answers, note = result.puzzle, result.solutions[:2], _VERDICTS[result.verdict]
    if result.key:
        return Figure(
            puzzle, [Panel(puzzle, answers[0], marking=result.key.marking)], [f"Key: {result.key}"]
        )
    if len(set(answers)) < 2:  # a sample may repeat one
        notes = [] if result.verdict is Verdict.UNIQUE else [note]
        return Figure(puzzle, [Panel(puzzle, answers[0] if answers else Sketch())], notes)
    differences = disputed(*answers)
    panels = [
        Panel(puzzle, one, base=other, tinted=differences)
        for one, other in (answers, answers[::-1])
    ]
    marks = (
        "Double lines and hatching" if answers[0].shaded != answers[1].shaded else "Double lines"
    )
    key = f"{marks} mark where these two differ, first at {place_name(differences[0])}."
    return Figure(puzzle, panels, [f"{note} {key}"], numbered=True)


def _marking(
    puzzle: Puzzle[Any], drawing: Drawing, verdict: str, violations: Sequence[Violation]
) -> Figure:
    panel = pointing_at(Panel(puzzle, drawing), [(rule, place) for rule, place, _ in violations])
    notes = [verdict, *map(str, violations[:MOST_PLACES_NAMED])]
    if more := len(violations[MOST_PLACES_NAMED:]):
        notes.append(f"And {more} more.")
    return Figure(puzzle, [panel], notes, numbered=bool(violations))


def _explanation(result: Explanation, steps: tuple[int, int] | None) -> Figure:
    panels, total = step_panels(result, steps)
    notes = [] if result.verdict is Verdict.UNIQUE else [_VERDICTS[result.verdict]]
    if len(panels) < total:
        notes.append(f"These are {len(panels)} of {total} steps.")
    if not result.complete:
        notes.append("Time ran out before the end of the path.")
    if panels:
        notes.append(step_shapes.KEY)
    else:
        notes.append("No step follows.")
    return Figure(
        result.puzzle,
        panels or [Panel(result.puzzle, result.start)],
        notes,
        numbered=True,
        flows=True,
        names_cells=True,
    )


def _diagnosis(diagnosis: Diagnosis) -> Figure:
    puzzle, verdict = diagnosis.puzzle, diagnosis.verdict
    found = list(findings(diagnosis, MOST_PLACES_NAMED))
    if diagnosis.shared is None and len(diagnosis.solutions) == 2:
        rivals = _verdict(diagnosis)
        panels, notes = rivals.panels, [*rivals.notes, *found]
    else:
        lead = number_of_answers(diagnosis) if verdict is Verdict.MULTIPLE else _VERDICTS[verdict]
        answer = next(iter(diagnosis.solutions), Sketch())
        drawing = answer if diagnosis.shared is None else diagnosis.shared
        boxed = diagnosis.conflict or diagnosis.redundant or ()
        tinted = [position for area in diagnosis.open_areas or () for position in area]
        caption = " ".join([lead, *found])
        panels, notes = [Panel(puzzle, drawing, caption, boxed=boxed, tinted=tinted)], []
    fixes = [_fix(puzzle, *numbered) for numbered in enumerate(diagnosis.suggestions, 1)]
    return Figure(puzzle, [*panels, *fixes], [*notes, *shortcomings(diagnosis)], numbered=True)


def _fix(puzzle: Puzzle[Any], number: int, fix: Suggestion) -> Panel:
    changes: dict[str, list[Position]] = {}
    for cell, clue in fix.changes.items():
        verb = "remove" if clue is None else "change" if cell in puzzle.clues else "add"
        changes.setdefault(verb, []).append(cell)
    parts = [
        f"{verb} the clue{'s' * (len(cells) > 1)} at {places(cells, MOST_PLACES_NAMED)}"
        for verb, cells in changes.items()
    ]
    if walled := sorted({cell for wall in fix.walls for cell in wall}):
        parts.append(f"redraw the walls at {places(walled, MOST_PLACES_NAMED)}")
    level = f" ({fix.rating.level})" if fix.rating else ""
    caption = f"Fix {number}{level}: {'; '.join(parts)}. This is then the only answer."
    return Panel(fix.puzzle, fix.answer, caption, boxed=list(fix.changes), tinted=walled)


CELL, WIDEST = 32, 960  # pixels
STEPS = 9


def preview(subject: Subject) -> str | None:
    if isinstance(getattr(subject, "puzzle", subject), GraphPuzzle):
        return None
    figure = figure_of(subject, (1, STEPS))
    sheet = picture([figure], LINE_WEIGHT)
    return svg_document(sheet, min(CELL, WIDEST / sheet.width), kind_of(figure.puzzle))

"""Checks and diagnoses in the terminal."""

from collections.abc import Iterator
from typing import Any

from loopsat.cli.wording import Page, verdict_sentence
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.display.terminal import in_style
from loopsat.formats.registry import portable_text
from loopsat.modelling.registry import genre_of
from loopsat.review.diagnosis import Diagnosis
from loopsat.review.marking import CheckResult
from loopsat.review.wording import CHECK_SENTENCES, findings, number_of_answers, shortcomings
from loopsat.solving.verdict import Verdict


def describe_check(page: Page, name: str | int, result: CheckResult) -> str:
    lines = [CHECK_SENTENCES[result.verdict], *(f"  {broken}" for broken in result.violations)]
    genre, clues = genre_of(result.puzzle), result.puzzle.clues
    # Along grid lines, only a clue's rule is placed at a cell rather than a point.
    places = [
        place
        for rule, place, _ in result.violations
        if place and (not genre.on_grid_lines or (rule in genre.rules and place in clues))
    ]
    return page.entry(name, result.puzzle, "\n".join(lines), [result.drawing], places)


def describe_diagnosis(page: Page, name: str | int, diagnosis: Diagnosis) -> str:
    drawings = diagnosis.solutions if diagnosis.shared is None else [diagnosis.shared]
    marked = diagnosis.conflict or diagnosis.redundant or ()
    lines = [
        _verdict(diagnosis),
        *findings(diagnosis),
        *_fixes(diagnosis),
        *shortcomings(diagnosis),
    ]
    text = in_style("\n".join(lines), page.style)
    return page.entry(name, diagnosis.puzzle, text, drawings, marked)


def _verdict(diagnosis: Diagnosis) -> str:
    if diagnosis.verdict is not Verdict.MULTIPLE:
        return verdict_sentence(diagnosis)
    capped = diagnosis.complete and not diagnosis.exact
    return f"Multiple. {number_of_answers(diagnosis)}" + " Raise --limit to count on." * capped


def _fixes(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.suggestions:
        yield "Each of these is proven to make it unique:"
    for number, suggestion in enumerate(diagnosis.suggestions, 1):
        changes = (_change(diagnosis.puzzle, *change) for change in suggestion.changes.items())
        yield f"  {number}. {'; '.join(changes)}"
        yield f"     {portable_text(suggestion.puzzle)}"


def _change(puzzle: Puzzle[Any], cell: Position, clue: Any) -> str:
    label, place = genre_of(puzzle).label, place_name(cell)
    if cell not in puzzle.clues:
        return f"add {label(clue)} at {place}"
    old = f"{label(puzzle.clues[cell])} at {place}"
    return f"remove {old}" if clue is None else f"change {old} to {label(clue)}"

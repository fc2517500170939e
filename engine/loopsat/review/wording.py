"""Checks and diagnoses in words, for the terminal and for pictures alike."""

from collections.abc import Iterator, Sequence

from loopsat.core.geometry import Position, place_name
from loopsat.core.words import counted
from loopsat.modelling.genre import can_place_clues
from loopsat.modelling.registry import genre_of
from loopsat.review.diagnosis import Diagnosis
from loopsat.review.overlap import Area
from loopsat.solving.verdict import Verdict

MOST_LISTED = 8

CHECK_SENTENCES = {
    "correct": "Correct: this drawing is an answer.",
    "unfinished": "Unfinished: nothing is wrong so far, and it can still be completed.",
    "timeout": "Timeout: it is unfinished, and time ran out before more was known.",
    "wrong": "Wrong: this drawing is not an answer, and drawing more will not make it one.",
}


def number_of_answers(diagnosis: Diagnosis) -> str:
    """For a puzzle that has several."""
    if diagnosis.exact:
        return f"This puzzle has exactly {counted(diagnosis.count, 'answer')}."
    if diagnosis.complete:
        return f"This puzzle has more than {counted(diagnosis.count, 'answer')}."
    return f"This puzzle has at least {counted(max(diagnosis.count, 2), 'answer')}."


def findings(diagnosis: Diagnosis, most_places: int | None = None) -> Iterator[str]:
    if diagnosis.intended_fits is False:
        yield "The intended answer does not fit the clues."
    if diagnosis.open_areas:
        areas = _first_few([*map(_area, diagnosis.open_areas)], MOST_LISTED)
        yield f"All answers share what is drawn. Left open: {areas}."
    if diagnosis.conflict:
        lead = "These clues contradict each other" if diagnosis.conflict[1:] else "This cannot hold"
        if diagnosis.puzzle.regions:
            lead = "What the clues or regions at these cells ask cannot hold"
        yield f"{lead}: {places(diagnosis.conflict, most_places)}."
    elif diagnosis.conflict is not None:
        yield "No loop obeys the rules on this board, whatever its clues say."
    if diagnosis.redundant:
        how = "blanked to ?" if genre_of(diagnosis.puzzle).blocker else "removed"
        yield f"Any one of these clues can be {how}: {places(diagnosis.redundant, most_places)}."
    elif diagnosis.redundant is not None:
        yield "Every clue is needed."


def shortcomings(diagnosis: Diagnosis) -> Iterator[str]:
    """What a reader would look for in this diagnosis, and not find."""
    flawed = diagnosis.verdict in (Verdict.MULTIPLE, Verdict.NONE)
    if (flawed or diagnosis.intended_fits is False) and not diagnosis.suggestions:
        genre = genre_of(diagnosis.puzzle)
        if can_place_clues(genre):
            yield "No change that makes it unique was found."
        else:
            yield f"loopsat cannot suggest changes to {genre.title} puzzles."
    if not diagnosis.complete and diagnosis.verdict is not Verdict.TIMEOUT:
        yield "Time ran out on part of this diagnosis; raise the timeout for the rest."


def places(positions: Sequence[Position], most: int | None) -> str:
    return _first_few([*map(place_name, positions)], most)


def _first_few(items: Sequence[str], most: int | None) -> str:
    more = len(items) - len(items[:most])
    return ", ".join(items[:most]) + f" and {more} more" * bool(more)


def _area(area: Area) -> str:
    rows, columns = zip(*area)
    return f"{place_name((min(rows), min(columns)))} to {place_name((max(rows), max(columns)))}"

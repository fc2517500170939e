"""What the setter asks for by a button: to open, to save, to play, to finish and to mend."""

from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from loopsat.certificates.certificate import text_of
from loopsat.certificates.prover import certify, file_name
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, OutOfBudgetError, must_be_among
from loopsat.deduction.explanation import explain_puzzle
from loopsat.design.changes import home_of
from loopsat.design.diagnosis import is_barely_begun, overlap
from loopsat.design.suggestions import Mender, Suggestion, can_be_mended
from loopsat.design.theme import Theme
from loopsat.desk.draft import Draft
from loopsat.desk.findings import METHOD, Parts
from loopsat.formats.registry import begins_puzzle, write_puzzle
from loopsat.formats.sources import Entry, entries_in
from loopsat.modelling.layout import Layout
from loopsat.page.contents import board_json, why_unplayable
from loopsat.page.document import page_html
from loopsat.pictures.panel import LINE_WEIGHT, Panel, panel_shapes
from loopsat.pictures.printer import Printer
from loopsat.pictures.svg import svg_elements
from loopsat.pictures.views import figure_of
from loopsat.solving.verdict import Verdict, decide


def opened(budget: Budget, draft: Draft, data: str, name: str) -> Parts:
    """Read a file, whose `data` is in base 64. If there are doubts, the page asks the setter."""
    first, *others = islice(entries_in(b64decode(data), name, lambda _: None), 2)
    new = _read(first, draft)
    remarks = ["there are several puzzles in it, and this is the first"] * bool(others)
    remarks += [f"the grid was read as {new.genre.title}"] * _is_a_grid(first)
    yield {"draft": new.to_json(), "doubts": new.board.doubts, "remarks": remarks}


def _read(entry: Entry, draft: Draft) -> Draft:
    """A grid that names no genre is read as the draft's genre, if that is possible."""
    rules = tuple(name for name in draft.genre.additions if "@" in name)
    genres = [entry.genre, entry.genre or draft.genre.name]
    for genre in reversed(genres) if _is_a_grid(entry) else genres:
        with suppress(InputError):
            return Draft.read(entry._replace(genre=genre, rules=rules))
    return Draft.read(entry._replace(as_read=True, rules=rules))


def _is_a_grid(entry: Entry) -> bool:
    return not any(map(begins_puzzle, entry.text.splitlines()))


def exported(budget: Budget, draft: Draft, to: str) -> Parts:
    must_be_among("format", to, ("link", "penpa", "svg", "certificate"))
    puzzle = draft.puzzle
    if to == "svg":
        yield {"text": Printer("svg").pictures([figure_of(puzzle, None)])[0].decode()}
    elif to == "certificate":
        budget.check()
        result = certify(puzzle, timeout=budget.seconds_left)
        if result.verdict is Verdict.TIMEOUT:
            raise OutOfBudgetError("out of time")
        if result.certificate is None:
            raise InputError("only a puzzle with just one answer has a certificate")
        yield {"text": text_of(result.certificate), "name": file_name(puzzle)}
    else:
        text, warnings = write_puzzle(puzzle, to)
        yield {"text": text, "warnings": warnings}


def playable(budget: Budget, draft: Draft) -> Parts:
    if problem := why_unplayable(draft.puzzle):
        raise InputError(problem)
    explanation = explain_puzzle(draft.puzzle, None, METHOD, budget.share(0.5))
    if explanation.verdict is Verdict.NONE:
        raise InputError("it has no answer, so it cannot be played")
    yield {"html": page_html([board_json("", explanation)])}


def fixes(budget: Budget, draft: Draft, level: str | None, only_adds: bool) -> Parts:
    """To finish, clues are only added, or put in place of a `?`. To mend, any may change."""
    puzzle, genre = draft.puzzle, draft.genre
    if not can_be_mended(puzzle):
        raise InputError(f"loopsat cannot finish or mend this {genre.title}")
    has_orbits = genre.layout not in (Layout.CLUES_OF_REGIONS, Layout.REGIONS_ALONE)
    locked = draft.locked.union(Theme(puzzle).fixed if only_adds else ())
    mender = Mender(puzzle, METHOD, budget, locked, level, draft.symmetry if has_orbits else None)
    if draft.symmetry and genre.layout:
        yield {"remark": "New walls take no notice of the symmetry."}
    result = decide(puzzle, METHOD, budget)
    only_narrows = genre.clues_stand_alone and not (genre.placement.occupies or genre.layout)
    if result.verdict is Verdict.NONE and only_adds and only_narrows:
        raise InputError("it has no answer, and more clues cannot give it one: use Mend")
    if result.verdict is Verdict.UNIQUE and mender.accepts(result.solutions[0]):
        raise InputError("it is unique already, and all that you asked for")
    is_open = result.verdict is Verdict.MULTIPLE
    areas = overlap(puzzle, result.solutions, METHOD, budget)[1] if is_open else ()
    is_undivided = only_adds and Theme(puzzle).divisible().undivided
    for _ in mender.complete() if is_undivided or is_barely_begun(puzzle, areas) else mender.mend():
        kept = (fix for fix in mender.best() if not only_adds or all(fix.walls.values()))
        yield {"fixes": [_preview(draft, fix) for fix in kept]}
    yield {"isDone": True}


def _preview(draft: Draft, fix: Suggestion) -> dict[str, Any]:
    board = replace(fix.puzzle, title=draft.board.title, author=draft.board.author)
    places = {home_of(board, at): at for at in draft.board.clues}  # where the setter put them
    board = replace(board, clues={places.get(at, at): clue for at, clue in board.clues.items()})
    panel = Panel(fix.puzzle, fix.answer, boxed=[*fix.changes])
    return {
        "draft": replace(draft, board=Draft.of(board).board).to_json(),
        "svg": svg_elements(panel_shapes(panel, LINE_WEIGHT)),
        "changes": fix.size,
        "level": fix.rating and fix.rating.level,
    }

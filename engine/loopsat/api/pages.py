"""play."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Unpack

from loopsat.api.boards import generate
from loopsat.api.declaration import READING, WORKERS, command
from loopsat.api.reviews import explain
from loopsat.batch.reports import Job, Report, Reporter, must_pass, on_puzzle, tasks_of
from loopsat.batch.safeguards import refuse_if_puzzles, refuse_to_write_into
from loopsat.batch.session import Session
from loopsat.core.errors import GenerationError, InputError
from loopsat.core.files import refuse_unless_writable
from loopsat.core.options import POSITIVE, Option, Seed, verb
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.deduction.explanation import Explanation
from loopsat.design.wishes import Difficulty, Size, sides_of
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Entry, Source, own_name
from loopsat.modelling.registry import genre_called, genre_named
from loopsat.page.contents import DOUBTS, MAX_BOARDS, board_json, why_too_large, why_unplayable
from loopsat.page.document import open_in_browser, write_page
from loopsat.solving.keywords import Solving, budget_of, method_of
from loopsat.solving.verdict import Verdict

TOO_MANY = f"a page holds at most {MAX_BOARDS} puzzles"
DEALT_SIZE, DEALT_COUNT = 6, 10


@verb
def play(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    output: Annotated[
        Source | None,
        Option("Write the page to this file instead of opening it.", "FILE", short="-o"),
    ] = None,
    **how: Unpack[Solving],
) -> Path:
    """Write a page to play one puzzle or several on, offline, and return its path.

    A puzzle that has no answer, or is too large for a page, raises InputError.

    >>> loopsat.play(loopsat.load("mashu/6/6/36001399300b"), "masyu.html").name
    'masyu.html'
    """
    method_of(how)
    path = None if output is None else Path(output)
    if path:
        refuse_unless_writable(path)
    chosen = list(islice(puzzles, MAX_BOARDS + 1)) if isinstance(puzzles, Iterable) else [puzzles]
    if not 0 < len(chosen) <= MAX_BOARDS:
        raise InputError(TOO_MANY if chosen else "there is no puzzle to play")
    boards = []
    for number, puzzle in enumerate(chosen, 1):
        try:
            must_be_a_puzzle(puzzle)
            explanation = _prepared(puzzle, **how)
            if explanation.verdict is Verdict.NONE:
                raise InputError("it has no answer")
        except InputError as error:
            raise InputError(f"puzzle {number}: {error}") from None
        boards.append(board_json("", explanation))
    page = write_page(boards, path)
    if path is None:
        open_in_browser(page)
    return page


def _prepared(puzzle: Puzzle[Any], **how: Unpack[Solving]) -> Explanation:
    """The verdict and the hints of a puzzle that a page can hold."""
    if problem := why_unplayable(puzzle):
        raise InputError(problem)
    return explain(puzzle, **how)


def _dealt(
    genre: str, size: int | tuple[int, int] = DEALT_SIZE, count: int | None = None, **options: Any
) -> Iterator[Entry]:
    """Fresh puzzles. With no `count`, a tiny size may give fewer than usual."""
    if problem := why_too_large(*sides_of(size)):
        raise InputError(problem)
    if (count or 0) > MAX_BOARDS:
        raise InputError(TOO_MANY)
    dealt = 0
    try:
        for board in generate(genre, size=size, count=count or DEALT_COUNT, **options):
            dealt += 1
            yield Entry(board.id, board.id, portable_text(board.puzzle))
    except GenerationError:
        if count or not dealt:
            raise


@command(*READING, *WORKERS, of=play, usage="GENRE | INPUT...")
def run_play(
    session: Session,
    *sources: Source,
    size: Size = None,
    count: Annotated[int | None, Option("Boards to make.", POSITIVE)] = None,
    difficulty: Difficulty = None,
    seed: Seed = None,
    output: Source | None = None,
    **how: Any,
) -> None:
    """Play fresh boards of a GENRE, or given puzzles, in a browser.

    --size, --count, --difficulty and --seed are for fresh boards, by default ten of 6x6. The page
    is one file that works offline. The status is 1 if a puzzle has several answers, which the page
    then says, or none, in which case it is left out.
    """
    asked: dict[str, Any] = {"size": size, "count": count, "difficulty": difficulty, "seed": seed}
    wishes = {name: value for name, value in asked.items() if value is not None}
    method_of(how), budget_of(how)  # to refuse them before any work
    prepare = partial(_prepared, **how)
    path = None if output is None else Path(output)
    if path:
        refuse_to_write_into(sources, path)
        refuse_unless_writable(path)
        refuse_if_puzzles(path)
    if dealt_genre := lone_genre(sources, session.genre):
        workers: dict[str, Any] = {"jobs": session.jobs, "scheduler": session.scheduler}
        found = _dealt(session.varied(dealt_genre), **wishes, **workers, **how)
    elif wishes:
        raise InputError(f"--{next(iter(wishes))} is for fresh boards, not for given puzzles")
    else:
        found = session.entries(sources)
    if len(chosen := list(islice(found, MAX_BOARDS + 1))) > MAX_BOARDS:
        raise InputError(TOO_MANY)

    boards: list[str] = []
    job = Job(partial(on_puzzle, prepare), Reporter("play", must_pass, _board))
    reports = job.reports(tasks_of(chosen), session.workers)
    session.deliver(_collecting(boards, reports), lambda: len(chosen))
    if not boards:
        session.remark("loopsat: there is no puzzle to play, so no page was written")
        return
    page = write_page(boards, path)
    session.remark(f"The page is {page}")
    if path is None and not open_in_browser(page):
        session.remark("No browser could be started: open that file in one.")


def lone_genre(sources: Sequence[Source], option: str | None) -> str | None:
    """A lone word is a genre, unless no genre and some file has that name."""
    word = sources[0] if len(sources) == 1 else None
    if not isinstance(word, str) or not re.fullmatch(r"[A-Za-z][A-Za-z-]*(\+[\w.@-]+)*", word):
        return None
    if os.path.lexists(word) and not genre_called(word):
        return None
    name = genre_named(word).name
    if option not in (None, name):
        raise InputError(f"--genre {option} does not agree with {name}")
    return name


def _board(name: str | int, explanation: Explanation) -> str:
    """The id that the generator gives is a seed and a digest, which mean nothing to a player."""
    is_seed = re.fullmatch(
        f"{re.escape(explanation.puzzle.genre)}-[0-9]+(-[0-9a-f]{{8}})?", str(name)
    )
    return board_json("" if is_seed else own_name(name), explanation)


def _collecting(boards: list[str], reports: Iterable[Report]) -> Iterator[Report]:
    """Move each report's text to the page, and warn of every puzzle that is not unique."""
    for record, text, status in reports:
        if record["verdict"] == "none":
            record["warnings"].append("this puzzle has no answer, so it is left out")
        elif text:
            boards.append(text)
            record["warnings"] += filter(None, [DOUBTS.get(record["verdict"])])
        yield Report(record, "", status)

"""play."""

from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from loopsat.api.generating import generate
from loopsat.api.how import How, method_of
from loopsat.api.reviewing import explain
from loopsat.core.errors import GenerationError, InputError
from loopsat.core.files import refuse_unless_writable
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.deduction.explaining import Explanation
from loopsat.playing.limits import MAX_BOARDS, why_too_large, why_unplayable
from loopsat.solving.verdict import Verdict

DEALT_SIZE, DEALT_COUNT = 6, 10
TOO_MANY = f"a page holds at most {MAX_BOARDS} puzzles"


def play(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    output: str | PathLike[str] | None = None,
    **how: Unpack[How],
) -> Path:
    """Write a page to play some puzzles on. Without an `output`, it opens in the browser."""
    from loopsat.playing.boards import board_json
    from loopsat.playing.page import open_in_browser, write_page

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
            explanation = prepare(puzzle, **how)
            if explanation.verdict is Verdict.NONE:
                raise InputError("it has no answer")
        except InputError as error:
            raise InputError(f"puzzle {number}: {error}") from None
        boards.append(board_json("", explanation))
    page = write_page(boards, path)
    if path is None:
        open_in_browser(page)
    return page


def prepare(puzzle: Puzzle[Any], **how: Unpack[How]) -> Explanation:
    """The verdict and the hints of a puzzle that a page can hold."""
    if problem := why_unplayable(puzzle):
        raise InputError(problem)
    return explain(puzzle, **how)


def deal(
    genre: str, size: tuple[int, int], seed: int | None, count: int | None, **settings: Any
) -> Iterator[tuple[str, Puzzle[Any]]]:
    """Fresh puzzles with their names. With no `count`, a tiny size may give fewer than usual."""
    if problem := why_too_large(*size):
        raise InputError(problem)
    dealt = 0
    try:
        for board in generate(genre, size=size, seed=seed, count=count or DEALT_COUNT, **settings):
            dealt += 1
            yield f"{board.puzzle.genre}-{board.seed}", board.puzzle
    except GenerationError:
        if count or not dealt:
            raise

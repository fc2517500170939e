"""Puzzles and drawings from text, and back."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from os import PathLike
from typing import Any

from loopsat.api.how import DEFAULT_TIMEOUT
from loopsat.api.solving import verify
from loopsat.batch.reports import own_name
from loopsat.core.answer import Drawing, Sketch
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.answers import read_answer
from loopsat.formats.penpa.reader import PENPA_WITH_CHECK
from loopsat.formats.registry import write_puzzle, written
from loopsat.formats.sources import Source, entries
from loopsat.solving.verdict import Verdict


def load(source: Source, *, genre: str | None = None) -> Puzzle[Any]:
    """Read one puzzle from a link, a file, or text in any format that loopsat knows."""
    puzzles = list(islice(load_all(source, genre=genre), 2))
    if len(puzzles) != 1:
        raise InputError("expected exactly one puzzle; use load_all for several")
    return puzzles[0]


def load_all(*sources: Source, genre: str | None = None) -> Iterator[Puzzle[Any]]:
    """Read every puzzle from links, files, folders or text, one at a time."""
    for source in sources:
        if not isinstance(source, str | PathLike):
            raise InputError(f"expected a link, a file or text, not {type(source).__name__}")
    for entry in entries(sources, genre):
        try:
            yield entry.puzzle()
        except InputError as error:
            if len(sources) == 1 and not own_name(entry.place):
                raise
            raise InputError(f"{entry.place}: {error}") from None


def convert(
    puzzle: Puzzle[Any],
    to: str = "link",
    *,
    answer_check: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> tuple[str, tuple[str, ...]]:
    """A puzzle's text in some format, and a warning for each thing that the format left out.

    With `answer_check`, a Penpa+ link is for solving. The puzzle must then be proven unique.
    """
    must_be_a_puzzle(puzzle)
    if not answer_check:
        return write_puzzle(puzzle, to)
    if to != "penpa":
        raise InputError("only a Penpa+ link can have an answer check")
    result = verify(puzzle, timeout=timeout)
    if result.verdict is not Verdict.UNIQUE:
        error = OutOfBudgetError if result.verdict is Verdict.TIMEOUT else InputError
        raise error(f"an answer check needs a unique puzzle, but the verdict is {result.verdict}")
    return written(replace(puzzle, sketch=Sketch(result.solutions[0].lines)), PENPA_WITH_CHECK)


def as_drawing(puzzle: Puzzle[Any], answer: Drawing | Source) -> Drawing:
    return answer if isinstance(answer, Drawing) else read_answer(puzzle, answer)

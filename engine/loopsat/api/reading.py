"""Puzzles and drawings from text, and back."""

from collections.abc import Iterator
from itertools import islice
from os import PathLike
from typing import Any

from loopsat.batch.reports import own_name
from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.answers import read_answer
from loopsat.formats.sources import Source, entries
from loopsat.formats.writing import write_puzzle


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


def convert(puzzle: Puzzle[Any], to: str = "link") -> tuple[str, tuple[str, ...]]:
    """A puzzle's text in some format, and a warning for each thing that the format left out."""
    must_be_a_puzzle(puzzle)
    return write_puzzle(puzzle, to)


def as_drawing(puzzle: Puzzle[Any], answer: Drawing | Source) -> Drawing:
    return answer if isinstance(answer, Drawing) else read_answer(puzzle, answer)

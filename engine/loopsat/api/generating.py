"""generate and genres."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

from loopsat.api.how import Tuned, method_of
from loopsat.batch.generating import generate_run
from loopsat.batch.workers import Workers
from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.formats.sources import Source
from loopsat.generation.asking import request_for
from loopsat.generation.generator import Generated
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import all_genres


def generate(
    genre: str,
    *,
    size: int | tuple[int, int] | None = None,
    seed: int | None = None,
    count: int = 1,
    difficulty: str | None = None,
    basis: str | None = None,
    clues: float | None = None,
    symmetry: str | None = None,
    effort: int = 0,
    flags: Iterable[str] = "",
    only: str | Iterable[str] = (),
    unknowns: bool = False,
    answer: Drawing | Source | Sequence[Position] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **how: Unpack[Tuned],
) -> Iterator[Generated]:
    """Make different puzzles, each proven unique. `size` is one side, or (width, height)."""
    if count < 0 or (seed is not None and seed < 0):
        raise InputError("the count and the seed cannot be negative")
    request = request_for(
        genre,
        method_of(how, Tuned),
        size=size,
        flags=flags,
        answer=answer,
        difficulty=difficulty,
        basis=basis,
        only=only,
        clues=clues,
        symmetry=symmetry,
        effort=effort,
        unknowns=unknowns,
    )
    return generate_run(request, seed, count, how.get("timeout"), Workers(jobs, scheduler), made={})


def genres() -> list[Genre[Any]]:
    """The installed genres, by name."""
    return all_genres()

"""load, convert and genres."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from os import PathLike
from typing import Any

from loopsat.api.options import DEFAULT_TIMEOUT
from loopsat.api.verdicts import verify
from loopsat.batch.reports import Status
from loopsat.batch.session import Session
from loopsat.core.answer import Drawing, Sketch
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.design.generator import example_of
from loopsat.display import sentences
from loopsat.display.sentences import Page
from loopsat.formats.answers import read_answer
from loopsat.formats.penpa.reader import PENPA_WITH_CHECK
from loopsat.formats.registry import formats_of, portable_text, write_puzzle, written
from loopsat.formats.sources import Source, entries, own_name
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import all_genres, all_variants, genre_named, genre_of
from loopsat.modelling.rules_file import Paths, load_rules
from loopsat.solving.verdict import Verdict


def load(
    source: Source, *, genre: str | None = None, rules: Paths = None, as_read: bool = False
) -> Puzzle[Any]:
    """Read one puzzle from a link, a file, or text in any format that loopsat knows."""
    puzzles = list(islice(load_all(source, genre=genre, rules=rules, as_read=as_read), 2))
    if len(puzzles) != 1:
        raise InputError("expected exactly one puzzle; use load_all for several")
    return puzzles[0]


def load_all(
    *sources: Source, genre: str | None = None, rules: Paths = None, as_read: bool = False
) -> Iterator[Puzzle[Any]]:
    """Read every puzzle from links, files, folders or text, one at a time."""
    for source in sources:
        if not isinstance(source, str | PathLike):
            raise InputError(f"expected a link, a file or text, not {type(source).__name__}")
    for entry in entries(sources, genre, as_read=as_read, rules=load_rules(rules)):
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
    if isinstance(answer, Sketch):
        return genre_of(puzzle).line.without_stubs(puzzle, answer)
    if isinstance(answer, Drawing):
        return answer
    if not isinstance(answer, str | PathLike):
        raise InputError(
            f"expected an Answer, a Sketch, a file or text, not {type(answer).__name__}: give the "
            "answer itself, and not its .loop"
        )
    return read_answer(puzzle, answer)


@dataclass(frozen=True)
class GenreSummary:
    """`rules` are those in force, by name. `flags` has the optional ones, by letter."""

    name: str
    title: str
    rules: Mapping[str, str]
    flags: Mapping[str, str]
    example: str


def genres() -> list[GenreSummary]:
    """The installed genres, by name."""
    return [*map(_summary, all_genres())]


def _summary(genre: Genre[Any]) -> GenreSummary:
    flags = {letter: genre.rules[name] for letter, name in genre.flags.items()}
    return GenreSummary(genre.name, genre.title, genre.rules_in_force(), flags, genre.example)


@dataclass(frozen=True)
class _Converted:
    puzzle: Puzzle[Any]
    text: str
    losses: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        warnings = [*self.puzzle.warnings, *self.losses]
        return {"verdict": "converted", "text": self.text, "warnings": warnings}


def _converted(puzzle: Puzzle[Any], **options: Any) -> _Converted:
    return _Converted(puzzle, *convert(puzzle, **options))


def run_convert(
    session: Session,
    *sources: Source,
    genre: str | None = None,
    to: str = "link",
    answer_check: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> None:
    if answer_check and to != "penpa":
        raise InputError("--answer-check goes with --to penpa")
    verb = partial(_converted, to=to, answer_check=answer_check, timeout=timeout)
    session.apply(verb, lambda _record: Status.OK, _describe_converted, sources, genre)


def _describe_converted(_page: Page, _name: str | int, result: _Converted) -> str:
    """A blank line parts one text of several lines from the next."""
    return f"{result.text}\n" if "\n" in result.text else result.text


def run_genres(session: Session, *names: str) -> None:
    for genre in [genre_named(session.varied(name)) for name in names] or all_genres():
        record = {
            "name": genre.name,
            "title": genre.title,
            "rules": [*genre.rules_in_force().values()],
            "flags": _summary(genre).flags,
            "generate": genre.placement.readable,
            "play": True,
            "suggest": genre.placement.readable,
            "formats": formats_of(genre),
            "example": (example := example_of(genre)) and portable_text(example),
        }
        lines = [json.dumps(record)] if session.json else sentences.genre_lines(record)
        session.listener.write("\n".join(lines) + "\n")
        session.listener.record(record)
    if not (names or session.json):
        lines = [f"  +{variant.name:<12} {variant.summary}" for variant in all_variants()]
        session.listener.write("\n".join(["Variants, as in masyu+alternating:", *lines, ""]))

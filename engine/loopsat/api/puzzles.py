"""load, convert, fingerprint and genres."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from os import PathLike
from typing import Annotated, Any

from loopsat.api.declaration import READING, command
from loopsat.api.verdicts import verify
from loopsat.batch.reports import Status
from loopsat.batch.session import Session
from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError, OutOfBudgetError
from loopsat.core.options import TIMEOUT, AsRead, GenreName, Option, Timeout, verb
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.design.generator import example_of
from loopsat.display import sentences
from loopsat.display.sentences import Presentation
from loopsat.formats.answers import Drawn, drawing_of
from loopsat.formats.fingerprints import answer_fingerprint, board_fingerprint
from loopsat.formats.penpa.reader import PENPA_WITH_CHECK
from loopsat.formats.registry import WRITABLE, formats_of, portable_text, write_puzzle, written
from loopsat.formats.sources import Source, entries, own_name, sources_of
from loopsat.modelling.genre import Genre
from loopsat.modelling.model import Model
from loopsat.modelling.registry import all_genres, all_variants, genre_named, genre_of
from loopsat.modelling.rules_file import RulesFiles, load_rules
from loopsat.solving.verdict import Verdict


@verb
def load(
    source: Source | Mapping[str, Any],
    *,
    genre: GenreName = None,
    rules: RulesFiles = None,
    as_read: AsRead = False,
) -> Puzzle[Any]:
    """Read one puzzle from a link, a file, a record, or text in any format that loopsat knows.

    What cannot be read, or could be read in two ways, raises InputError.

    >>> print(loopsat.load("https://puzz.link/p?mashu/3/3/i02"))
    3 3
    b - -
    - - -
    - - b
    """
    puzzles = list(islice(load_all(source, genre=genre, rules=rules, as_read=as_read), 2))
    if len(puzzles) != 1:
        raise InputError("expected exactly one puzzle; use load_all for several")
    return puzzles[0]


@verb
def load_all(
    *sources: Source | Mapping[str, Any],
    genre: GenreName = None,
    rules: RulesFiles = None,
    as_read: AsRead = False,
) -> Iterator[Puzzle[Any]]:
    """Read every puzzle from links, files, folders, records or text, one at a time.

    The first that cannot be read, or could be read in two ways, raises InputError.

    >>> [puzzle.genre for puzzle in loopsat.load_all("mashu/3/3/i02", "slither/1/2/33")]
    ['masyu', 'slitherlink']
    """
    for source in sources:
        if not isinstance(source, str | PathLike | Mapping):
            raise InputError(f"expected a link, a file or text, not {type(source).__name__}")
    for entry in entries(sources_of(sources), genre, as_read=as_read, rules=load_rules(rules)):
        try:
            yield entry.puzzle()
        except InputError as error:
            if len(sources) == 1 and not own_name(entry.place):
                raise
            raise InputError(f"{entry.place}: {error}") from None


@verb
def convert(
    puzzle: Puzzle[Any],
    to: Annotated[str, Option("The format to write.", WRITABLE)] = "link",
    *,
    answer_check: Annotated[
        bool,
        Option("For penpa: a link for solving, which tells the solver when the loop is right."),
    ] = False,
    timeout: Timeout = TIMEOUT,
) -> tuple[str, tuple[str, ...]]:
    """A puzzle's text in some format, and a warning for each thing that the format left out.

    To lose a clue or a rule raises InputError. So does an answer check of a puzzle that is not
    unique; if that is not known in time, the error is OutOfBudgetError.

    >>> loopsat.convert(loopsat.load("b - -\\n- - -\\n- - b"))
    ('https://puzz.link/p?mashu/3/3/i02', ())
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


def fingerprint(puzzle: Puzzle[Any], answer: Drawn | None = None) -> str:
    """32 hexadecimal digits for a board; or, given an answer, for its lines and the board's size.

    They stay the same if it is turned, mirrored, or read back from a file, and from one version
    of loopsat to the next. A bad puzzle or drawing raises InputError.

    >>> one, mirrored = loopsat.load("b - -\\n- - -\\n- - b"), loopsat.load("- - b\\n- - -\\nb - -")
    >>> loopsat.fingerprint(one) == loopsat.fingerprint(mirrored)
    True
    """
    must_be_a_puzzle(puzzle)
    if answer is None:
        return board_fingerprint(puzzle)
    drawn = drawing_of(puzzle, answer, may_be_a_name=False).lines | Model(puzzle).given_lines
    return answer_fingerprint(Sketch(drawn), *genre_of(puzzle).line.extent(puzzle))


@dataclass(frozen=True)
class GenreSummary:
    """`rules` are those in force, by name. `flags` has the optional ones, by letter."""

    name: str
    title: str
    rules: Mapping[str, str]
    flags: Mapping[str, str]
    example: str


def genres() -> list[GenreSummary]:
    """The installed genres, by name. A faulty plug-in raises InputError when it is used.

    >>> [genre.title for genre in loopsat.genres() if genre.name == "masyu"]
    ['Masyu']
    """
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


@command(*READING, "json", "output", of=convert)
def run_convert(session: Session, *sources: Source, **options: Any) -> None:
    """Write puzzles in another format.

    A puzzle is refused if the format cannot hold one of its clues or rules. Losing a title or a
    drawn answer gives a warning.
    """
    if options.get("answer_check") and options.get("to") != "penpa":
        raise InputError("--answer-check goes with --to penpa")
    session.apply(partial(_converted, **options), lambda _: Status.OK, _describe_converted, sources)


def _describe_converted(_page: Presentation, _name: str | int, result: _Converted) -> str:
    """A blank line parts one text of several lines from the next."""
    return f"{result.text}\n" if "\n" in result.text else result.text


@command("rules", "json", usage="[GENRE]...")
def run_genres(session: Session, *names: str) -> None:
    """List the genres and the variants, with their rules."""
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

"""check, diagnose and convert."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import click

import loopsat
from loopsat.api.reviewing import DEFAULT_DIAGNOSIS_LIMIT
from loopsat.batch.reports import Status, must_pass
from loopsat.cli import options, review_wording
from loopsat.cli.session import Session
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.formats.registry import WRITTEN


def _must_be_sound(record: dict[str, Any]) -> Status:
    if record["intended_fits"] is False:
        return Status.FAILED
    unfinished = Status.OK if record["complete"] else Status.OUT_OF_TIME
    return Status.worst([must_pass(record), unfinished])


@click.command()
@click.argument("puzzle")
@click.argument("answer", required=False)
@options.genre()
@options.timeout()
@options.method()
@options.output()
def check(puzzle: str, answer: str | None, genre: str | None, **settings: Any) -> Status:
    """Judge a drawn answer, and name each broken rule.

    ANSWER is a file, text or - that holds the drawing. Leave it out if PUZZLE has the drawing, as
    a pzprv3 file can. Of an unfinished drawing, check says whether it can still be completed. The
    status is 0 only for a finished, correct answer.
    """
    if puzzle == answer == "-":
        raise InputError("the puzzle and the answer cannot both come from standard input")
    verb = partial(loopsat.check, answer=answer, **options.take_method(settings))
    session = Session(**settings)
    session.refuse_to_write_into([answer])
    return session.run(verb, must_pass, review_wording.describe_check, [puzzle], genre)


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@options.answer("The answer that suggestions must keep")
@options.number("--limit", "Stop counting answers here.", DEFAULT_DIAGNOSIS_LIMIT)
@options.timeout()
@options.method()
@options.switches()
@options.output()
@options.archive()
def diagnose(
    sources: tuple[str, ...], genre: str | None, answer: str | None, limit: int, **settings: Any
) -> Status:
    """Say what is wrong with each puzzle, and how to mend it.

    For several answers: what they share, and clues that leave one. For none: the clues that
    contradict each other, and changes that mend it. For one: the redundant clues. Every
    suggestion is proven unique.
    """
    verb = partial(loopsat.diagnose, answer=answer, limit=limit, **options.take_method(settings))
    session = Session(**settings)
    session.refuse_to_write_into([answer])
    describe = review_wording.describe_diagnosis
    return session.run(verb, _must_be_sound, describe, sources, genre, answer=answer, limit=limit)


@dataclass(frozen=True)
class _Converted:
    puzzle: Puzzle[Any]
    text: str
    losses: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        warnings = [*self.puzzle.warnings, *self.losses]
        return {"verdict": "converted", "text": self.text, "warnings": warnings}


def _converted(puzzle: Puzzle[Any], **options: Any) -> _Converted:
    return _Converted(puzzle, *loopsat.convert(puzzle, **options))


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@click.option(
    "--to",
    type=click.Choice(list(WRITTEN), case_sensitive=False),
    default="link",
    show_default=True,
    help="The format to write.",
)
@click.option(
    "--answer-check",
    is_flag=True,
    help="With --to penpa: a link for solving, which tells the solver when the loop is right.",
)
@options.timeout()
@options.as_json()
@options.output_file()
def convert(
    sources: tuple[str, ...],
    genre: str | None,
    to: str,
    answer_check: bool,
    timeout: float | None,
    **settings: Any,
) -> Status:
    """Write puzzles in another format.

    A puzzle is refused if the format cannot hold one of its clues or rules. Losing a title or a
    drawn answer gives a warning.
    """
    if answer_check and to != "penpa":
        raise InputError("--answer-check goes with --to penpa")
    return Session(**settings).run(
        partial(_converted, to=to, answer_check=answer_check, timeout=timeout),
        lambda _record: Status.OK,
        lambda _page, _name, result: result.text + "\n" * ("\n" in result.text),
        sources,
        genre,
    )

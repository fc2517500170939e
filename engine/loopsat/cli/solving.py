"""solve, verify and count."""

from functools import partial
from typing import Any

import click

import loopsat
from loopsat.api.solving import DEFAULT_COUNT_LIMIT
from loopsat.batch.reports import Status, must_pass
from loopsat.cli import options, wording
from loopsat.cli.session import Session


def must_have_an_answer(record: dict[str, Any]) -> Status:
    return Status.OK if record["solutions"] else must_pass(record)


def must_finish(record: dict[str, Any]) -> Status:
    return Status.OUT_OF_TIME if record["verdict"] == "timeout" else Status.OK


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@options.timeout()
@options.method()
@options.switches()
@options.output()
@options.archive()
def solve(sources: tuple[str, ...], genre: str | None, **settings: Any) -> Status:
    """Show an answer to each puzzle.

    The status is 1 if a puzzle has none.
    """
    verb = partial(loopsat.solve, **options.take_method(settings))
    return Session(**settings).run(
        verb, must_have_an_answer, wording.describe_verdict, sources, genre
    )


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@options.timeout()
@options.method()
@options.switches()
@options.output()
@options.archive()
def verify(sources: tuple[str, ...], genre: str | None, **settings: Any) -> Status:
    """Prove that each puzzle has exactly one answer.

    The status is 1 if a puzzle has none or several. Two of several are shown, with their
    differences marked.
    """
    verb = partial(loopsat.verify, **options.take_method(settings))
    return Session(**settings).run(verb, must_pass, wording.describe_verdict, sources, genre)


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@options.number("--limit", "Stop counting answers here.", DEFAULT_COUNT_LIMIT)
@options.timeout()
@options.method()
@options.switches()
@options.output()
@options.archive()
def count(sources: tuple[str, ...], genre: str | None, limit: int, **settings: Any) -> Status:
    """Count each puzzle's answers."""
    verb = partial(loopsat.count, limit=limit, **options.take_method(settings))
    return Session(**settings).run(
        verb, must_finish, wording.describe_count, sources, genre, limit=limit
    )

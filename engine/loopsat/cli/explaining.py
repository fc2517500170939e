"""explain and grade."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import click

import loopsat
from loopsat.batch.reports import Status, must_pass
from loopsat.cli import options
from loopsat.cli.session import Session
from loopsat.cli.wording import Page, verdict_sentence
from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.deduction.explaining import Explanation
from loopsat.deduction.grading import BASES, Grade
from loopsat.deduction.outline import group_text, grouped
from loopsat.deduction.steps import Fact, Step
from loopsat.display.terminal import draw_boards, in_style
from loopsat.modelling.registry import genre_of
from loopsat.solving.verdict import Verdict


def _must_be_explained(record: dict[str, Any]) -> Status:
    status = Status.FAILED if record["mistakes"] else must_pass(record)
    return Status.worst([status, Status.OK if record["complete"] else Status.OUT_OF_TIME])


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@click.option("--next", "one_hint", is_flag=True, help="Give one hint, or point at the mistake.")
@options.answer("With --next, what is drawn so far")
@click.option("--boards", is_flag=True, help="Show the board after each step.")
@options.timeout()
@options.method()
@options.output()
@options.archive()
def explain(
    sources: tuple[str, ...],
    genre: str | None,
    one_hint: bool,
    answer: str | None,
    boards: bool,
    **settings: Any,
) -> Status:
    """Solve each puzzle step by step, by the simplest reasoning.

    With --next it starts from the drawing in --answer, or from the one in the puzzle's file.
    """
    if answer is not None and not one_hint:
        raise InputError("--answer goes with --next")
    how = options.take_method(settings)
    verb = (
        partial(loopsat.hint, answer=answer, **how) if one_hint else partial(loopsat.explain, **how)
    )
    describe = _describe_hint if one_hint else partial(_describe_path, boards)
    session = Session(**settings)
    session.refuse_to_write_into([answer])
    return session.run(verb, _must_be_explained, describe, sources, genre, next=one_hint)


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@click.option(
    "--basis",
    type=click.Choice(BASES),
    default=BASES[0],
    show_default=True,
    help="Rate by the reasoning needed, or by the share of clue cells.",
)
@options.timeout()
@options.method()
@options.output()
@options.archive()
def grade(sources: tuple[str, ...], genre: str | None, basis: str, **settings: Any) -> Status:
    """Rate each puzzle easy, medium, hard or expert."""
    verb = partial(loopsat.grade, basis=basis, **options.take_method(settings))
    return Session(**settings).run(verb, must_pass, _describe_grade, sources, genre, basis=basis)


def _describe_grade(page: Page, name: str | int, result: Grade) -> str:
    if result.rating is None:
        return page.entry(name, result.puzzle, f"{verdict_sentence(result)} It has no rating.")
    basis, level, score = result.rating
    return page.entry(name, result.puzzle, f"{level.title()}, with a score of {score} by {basis}.")


def _describe_path(boards: bool, page: Page, name: str | int, result: Explanation) -> str:
    lines, drawn = [""] * page.brief, result.start
    for number, group in enumerate(grouped(result.steps), 1):
        lines.append(f"{number:3}. {group_text(group)}")
        if boards:
            drawn = _after(drawn, group)
            lines += [draw_boards(result.puzzle, [drawn], page.style, _cells(result, group)), ""]
    lines += _ending(result)
    text = in_style("\n".join(lines), page.style)
    return page.entry(name, result.puzzle, text, [_after(result.start, result.steps)])


def _describe_hint(page: Page, name: str | int, result: Explanation) -> str:
    if result.mistakes:
        lines = ["There is a mistake:", *(f"  {mistake}" for mistake in result.mistakes)]
    elif result.steps:
        lines = [step.text for step in result.steps]
    else:
        lines = ["No more lines or shading follow from this drawing."] * result.complete
    if result.verdict is not Verdict.UNIQUE or not result.complete:
        lines += _ending(result)
    text, drawn = in_style("\n".join(lines), page.style), _after(result.start, result.steps)
    return page.entry(name, result.puzzle, text, [drawn], _cells(result, result.steps[-1:]))


def _ending(result: Explanation) -> Iterator[str]:
    if not result.complete:
        yield "Time ran out before the end of the path."
    yield (
        verdict_sentence(result)
        if result.verdict is not Verdict.MULTIPLE
        else ("Multiple: this puzzle has several answers, so only part of it is forced.")
    )


def _after(sketch: Sketch, steps: Iterable[Step]) -> Sketch:
    facts: list[Fact] = [fact for step in steps for fact in step.conclusions]
    return Sketch(
        sketch.lines | {(at[0], at[1]) for kind, at in facts if kind == "line"},
        sketch.shaded | {at[0] for kind, at in facts if kind == "shaded"},
    )


def _cells(result: Explanation, steps: Sequence[Step]) -> set[Position]:
    """The cells that a step speaks of. Along grid lines, those are only its clues."""
    if len(steps) != 1:
        return set()
    genre = genre_of(result.puzzle)
    clues = {at for rule, at in steps[0].rules if at and rule in genre.rules}
    concluded = {at for fact in steps[0].conclusions for at in fact.at}
    return clues if genre.on_grid_lines else clues or concluded

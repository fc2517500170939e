"""generate."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack

from loopsat.api.options import Tuned, method_of
from loopsat.batch.reports import Report, must_pass
from loopsat.batch.resumption import earlier_report, examining
from loopsat.batch.series import earlier_board, generate_run, new_seed
from loopsat.batch.session import Session
from loopsat.batch.workers import Workers
from loopsat.core.answer import Drawing
from loopsat.core.errors import GenerationError, InputError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.design.diagnosis import Diagnosis
from loopsat.design.generator import Generated
from loopsat.design.request import request_for
from loopsat.display import sentences
from loopsat.display.sentences import Page
from loopsat.formats.json_puzzle import plain_data
from loopsat.formats.sources import Source
from loopsat.modelling.rules_file import Paths, load_rules
from loopsat.solving.verdict import Result


def generate(
    genre: str,
    *,
    size: int | tuple[int, int] | None = None,
    seed: int | None = None,
    count: int = 1,
    theme: Puzzle[Any] | Source | None = None,
    no_extra_clues: bool = False,
    difficulty: str | None = None,
    basis: str | None = None,
    score: str | Sequence[float] | None = None,
    require: str | Iterable[str] = (),
    forbid: str | Iterable[str] = (),
    clues: float | None = None,
    symmetry: str | None = None,
    effort: int = 0,
    flags: Iterable[str] = "",
    only: str | Iterable[str] = (),
    unknowns: bool = False,
    answer: Drawing | Source | Sequence[Position] | None = None,
    rules: Paths = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **how: Unpack[Tuned],
) -> Iterator[Generated]:
    """Make different puzzles, each proven unique. `size` is one side, or (width, height)."""
    if count < 0 or (seed is not None and seed < 0):
        raise InputError("the count and the seed cannot be negative")
    request = request_for(
        "+".join([genre, *names]) if (names := load_rules(rules)) else genre,
        method_of(how, Tuned),
        size=size,
        flags=flags,
        theme=theme,
        no_extra_clues=no_extra_clues,
        answer=answer,
        difficulty=difficulty,
        basis=basis,
        score=score,
        require=require,
        forbid=forbid,
        only=only,
        clues=clues,
        symmetry=symmetry,
        effort=effort,
        unknowns=unknowns,
    )
    return generate_run(request, seed, count, how.get("timeout"), Workers(jobs, scheduler), made={})


def run_generate(
    session: Session,
    genre: str,
    *,
    seed: int | None = None,
    count: int = 1,
    certify: Source | bool = False,
    timeout: float | None = None,
    theme: Any = None,
    answer: Any = None,
    data: bool = False,
    **options: Any,
) -> None:
    if theme == answer == "-":
        raise InputError("the theme and the answer cannot both come from standard input")
    how: Any = {name: options.pop(name) for name in Tuned.__annotations__ if name in options}
    options |= {"theme": session.drawing(theme), "answer": session.drawing(answer)}
    request = request_for(
        session.varied(genre), method_of(how, Tuned), as_read=session.as_read, **options
    )
    for warning in request.blank.warnings:
        session.remark(f"the theme: warning: {warning}")
    folder = Path("certificates" if certify is True else certify) if certify else None
    if session.output and session.output.suffix == ".jsonl" and not (session.json or session.brief):
        session.remark("warning: without --json, the output will hold boards to look at")
    reporter = session.reporter(must_pass, _describe)

    def reports() -> Iterator[Report]:
        made: dict[int, Puzzle[Any]] = {}
        for number, record in enumerate(session.earlier_records(), 1):
            with examining(number):
                report = earlier_report(reporter, record)
                if ("clues" in record) != data:
                    raise InputError(f"the output was made {'without' if data else 'with'} --data")
                made[record["seed"]] = earlier_board(record, request, folder is not None)
            yield report
        first = seed if seed is not None else next(iter(made), None)
        if first is None:
            first = new_seed()
            session.remark(f"seed: {first}")
        try:
            for board in generate_run(
                request, first, count, timeout, session.workers, made, folder
            ):
                extra = plain_data(board.puzzle) if data else {}
                yield reporter.report(board.name, board, board.seconds, **extra)
        except GenerationError as error:
            if error.evidence and not session.resume:
                yield reporter.report("your theme" if theme else "your answer", error.evidence, 0)
            raise

    session.deliver(reports(), lambda: count)


def _describe(page: Page, name: str | int, board: Result) -> str:
    if isinstance(board, Generated):
        return sentences.describe_generated(page, name, board)
    assert isinstance(board, Diagnosis)
    return "" if page.brief else sentences.describe_shortfall(page, name, board)

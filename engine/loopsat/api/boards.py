"""generate."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Unpack

from loopsat.api.declaration import APPEARANCE, WORKERS, command
from loopsat.batch.reports import Report, must_pass
from loopsat.batch.resumption import earlier_report, examining
from loopsat.batch.series import Novelty, earlier_board, exclusions, generate_run, new_seed
from loopsat.batch.session import Session
from loopsat.batch.workers import Workers
from loopsat.core.errors import GenerationError, InputError
from loopsat.core.options import POSITIVE, Jobs, Option, Scheduler, Seed, Timeout, verb
from loopsat.core.puzzle import Puzzle
from loopsat.design.diagnosis import Diagnosis
from loopsat.design.generator import Generated
from loopsat.design.wishes import Wishes, request_for
from loopsat.display import sentences
from loopsat.display.sentences import Presentation
from loopsat.formats.json_puzzle import plain_data
from loopsat.formats.sources import Entry, Source, entries, sources_of
from loopsat.modelling.rules_file import RulesFiles, load_rules
from loopsat.solving.verdict import Result

Count = Annotated[int, Option("Boards to make.", POSITIVE)]
Certify = Annotated[
    Source | bool,
    Option(
        "Also write each board's certificate into this folder, or else into ./certificates.",
        "[DIR]",
        bare="certificates",
    ),
]


@verb
def generate(
    genre: str,
    *,
    count: Count = 1,
    seed: Seed = None,
    exclude: Annotated[
        object,
        Option(
            "Avoid the boards and the answers of these puzzles, even turned or mirrored: links, "
            "files or folders, and in Python also puzzles, results and records.",
            "INPUT...",
        ),
    ] = (),
    rules: RulesFiles = None,
    timeout: Timeout = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    **wishes: Unpack[Wishes],
) -> Iterator[Generated]:
    """Make different puzzles of a genre or variant, each proven unique. The usual size is 10.

    A bad keyword raises InputError. What cannot be made raises GenerationError, or in time
    OutOfBudgetError; the boards already yielded stand.

    >>> (board,) = loopsat.generate("yajilin", size=(8, 6), difficulty="easy", seed=1)
    >>> board.puzzle.width, board.rating.level, board.to_json()["id"] == board.id
    (8, 'easy', True)
    """
    if count < 0 or (seed is not None and seed < 0):
        raise InputError("the count and the seed cannot be negative")
    request = request_for(
        "+".join([genre, *names]) if (names := load_rules(rules)) else genre, **wishes
    )
    workers = Workers(jobs, scheduler)
    novelty = Novelty(excluded=exclusions(_excluded(exclude), timeout, workers))
    return generate_run(request, seed, count, timeout, workers, {}, novelty=novelty)


def _excluded(given: object, as_read: bool = False) -> Iterator[Entry | Result]:
    """A result is left as it is, since it need not be solved again."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    for each in given if isinstance(given, Iterable) and is_list else filter(None, [given]):
        yield from (
            [each] if isinstance(each, Result) else entries(sources_of([each]), as_read=as_read)
        )


@command("rules", "as_read", *APPEARANCE, *WORKERS, "output", "resume", of=generate, usage="GENRE")
def run_generate(
    session: Session,
    genre: str,
    *,
    certify: Certify = False,
    data: Annotated[bool, Option("With --json, add the clues and regions as plain data.")] = False,
    **wishes: Any,
) -> None:
    """Make new puzzles of a GENRE, each proven unique.

    The usual size is 10, and there is no limit of time.
    """
    seed, count = wishes.pop("seed", None), wishes.pop("count", 1)
    timeout, exclude = wishes.pop("timeout", None), wishes.pop("exclude", ())
    exclude = [*exclude] if isinstance(exclude, list | tuple | Iterator) else [exclude]
    names = [source for source in exclude if isinstance(source, str | Path)]
    theme, answer = wishes.get("theme"), wishes.get("answer")
    if [theme, answer, *names].count("-") > 1:
        raise InputError(
            "only one of the theme, the answer and --exclude can come from standard input"
        )
    session.refuse_to_write_into(names)
    wishes |= {"theme": session.drawing(theme), "answer": session.drawing(answer)}
    request = request_for(session.varied(genre), session.as_read, **wishes)
    novelty = Novelty(
        excluded=exclusions(_excluded(exclude, session.as_read), timeout, session.workers)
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
                request, first, count, timeout, session.workers, made, folder, novelty
            ):
                extra = plain_data(board.puzzle) if data else {}
                yield reporter.report(board.id, board, board.seconds, **extra)
        except GenerationError as error:
            if error.evidence and not session.resume:
                yield reporter.report("your theme" if theme else "your answer", error.evidence, 0)
            raise

    session.deliver(reports(), lambda: count)


def _describe(page: Presentation, name: str | int, board: Result) -> str:
    if isinstance(board, Generated):
        return sentences.describe_generated(page, name, board)
    assert isinstance(board, Diagnosis)
    return "" if page.brief else sentences.describe_shortfall(page, name, board)

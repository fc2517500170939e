"""certify and audit."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import click

from loopsat import certificates
from loopsat.batch.reports import Report, Reporter, Status, must_pass
from loopsat.certificates import Audit, Certification
from loopsat.cli import options, wording
from loopsat.cli.console import printable
from loopsat.cli.session import Session
from loopsat.core.errors import LoopsatError
from loopsat.core.files import make_folder, refuse_if_input, refuse_unless_writable_in
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Entry


def describe_certification(page: wording.Page, name: str | int, result: Certification) -> str:
    saved = f"Certificate: {printable(result.path)}" if result.path else "It gets no certificate."
    sentence = f"{wording.verdict_sentence(result)} {saved}"
    return page.entry(name, result.puzzle, sentence, result.solutions)


@click.command(epilog=options.INPUT_HELP)
@options.inputs()
@click.option(
    "--output",
    "-o",
    "folder",
    type=options.FOLDER,
    required=True,
    help="Write the certificates into this folder.",
)
@click.option("--dimacs", is_flag=True, help="Also write .cnf and .drat files for other checkers.")
@options.timeout()
@options.appearance()
@options.batch()
def certify(
    sources: tuple[str, ...],
    genre: str | None,
    folder: Path,
    dimacs: bool,
    timeout: float | None,
    **settings: Any,
) -> Status:
    """Write a proof of uniqueness that anyone can audit.

    The status is 1 if a puzzle has no answer or several.
    """
    session = Session(**settings)
    refuse_if_input(folder, sources)
    refuse_unless_writable_in(make_folder(folder))
    if session.scheduler:  # its workers have a working folder of their own
        folder = folder.absolute()
    verb = partial(certificates.certify_into, folder, timeout=timeout, dimacs=dimacs)
    return session.run(verb, must_pass, describe_certification, sources, genre)


def describe_audit(page: wording.Page, name: str | int, result: Audit) -> str:
    text = printable(portable_text(result.puzzle))
    if result.answer is not None:
        sentence = f"Valid: exactly one answer is proven for {text}"
        return page.entry(name, result.puzzle, sentence, [result.answer])
    sentence = f"{result.verdict.title()}: {result.reason}. Nothing is proven for {text}"
    return page.entry(name, result.puzzle, sentence)


def _certificate_files(path: Path) -> list[Entry]:
    """The file, or the .json files in the folder and below it. An entry's text is its path."""
    name = str(path)
    try:
        found = list(_json_files(path)) if path.is_dir() else [path]
    except OSError as error:
        return [Entry(name, name, problem=f"cannot be read: {error.strerror}")]
    if not found:
        return [Entry(name, name, problem="there is no .json file in the folder")]
    return [Entry(str(file), str(file), str(file.absolute())) for file in found]


def _json_files(folder: Path) -> Iterator[Path]:
    for child in sorted(folder.iterdir()):
        if child.name.startswith("."):
            continue
        # A link to a folder could lead in a circle, and a pipe or device might never end.
        if child.is_dir() and not child.is_symlink():
            yield from _json_files(child)
        elif child.suffix.lower() == ".json" and (child.is_file() or not child.exists()):
            yield child


def _audit_file(reporter: Reporter[Audit], timeout: float | None, entry: Entry) -> Report:
    if entry.problem is not None:
        return reporter.failure(entry, entry.problem)
    started = perf_counter()
    try:
        result = certificates.audit(entry.text, timeout=timeout)
        return reporter.report(entry.id, result, perf_counter() - started)
    except LoopsatError as error:
        return reporter.failure(entry, str(error), perf_counter() - started)


@click.command(epilog="FILE is a certificate, or a folder whose .json files are certificates.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.timeout(each="certificate")
@options.output()
@options.batch()
def audit(files: tuple[str, ...], timeout: float | None, **settings: Any) -> Status:
    """Check certificates, with no SAT solver.

    The status is 1 if one is invalid, and 2 if a file cannot be read as a certificate.
    """
    session = Session(**settings)
    session.refuse_to_write_into(files)
    found = [entry for file in files for entry in _certificate_files(Path(file))]
    reporter = session.reporter(must_pass, describe_audit)
    reports = session.workers.map(
        partial(_audit_file, reporter, timeout),
        found,
        partial(reporter.failure, cause="the worker process died on this certificate"),
    )
    return session.deliver(reports, found.__len__)

"""The commands certify and audit."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from loopsat.api.declaration import APPEARANCE, READING, WORKERS, command
from loopsat.batch.reports import Job, Status, must_pass, tasks_of
from loopsat.batch.session import Record, Session
from loopsat.certificates.auditor import Audit
from loopsat.certificates.prover import certify, certify_into, file_name
from loopsat.certificates.renewal import audit
from loopsat.core.errors import InputError
from loopsat.core.files import make_folder, refuse_if_input, refuse_unless_writable_in
from loopsat.core.options import TIMEOUT, Option
from loopsat.display import sentences
from loopsat.formats.sources import Entry, Source


@command(*READING, *APPEARANCE, *WORKERS, of=certify)
def run_certify(
    session: Session,
    *sources: Source,
    output: Annotated[
        Source, Option("Write the certificates into this folder.", "DIR", short="-o")
    ],
    dimacs: Annotated[bool, Option("Also write .cnf and .drat files for other checkers.")] = False,
    **options: Any,
) -> None:
    """Write a proof of uniqueness that anyone can audit.

    The status is 1 if a puzzle has no answer or several.
    """
    refuse_if_input(Path(output), sources)
    refuse_unless_writable_in(folder := make_folder(output))
    if session.scheduler:  # its workers have a working folder of their own
        folder = folder.absolute()
    verb = partial(certify_into, folder, dimacs=dimacs, **options)
    session.apply(verb, _must_be_certified, sentences.describe_certification, sources)


def _must_be_certified(record: Record) -> Status:
    return Status.OK if record["certificate"] else must_pass(record)


@command("rules", *APPEARANCE, *WORKERS, "output", of=audit, usage="FILE...")
def run_audit(
    session: Session,
    *files: Source,
    dimacs: Annotated[
        Source | None,
        Option("Write each valid formula and proof into this folder, for other checkers.", "DIR"),
    ] = None,
    timeout: float | None = TIMEOUT,
) -> None:
    """Check certificates, trusting no SAT solver.

    FILE is a certificate, or a folder whose .json files are certificates. The status is 1 if one
    is invalid, and 2 if a file cannot be read as a certificate.
    """
    session.refuse_to_write_into(files)
    folder = None if dimacs is None else make_folder(dimacs).absolute()
    if folder:
        refuse_unless_writable_in(folder)
    found = [entry for file in files for entry in _certificate_files(Path(file))]
    job = Job(
        partial(_audited, timeout, folder), session.reporter(must_pass, sentences.describe_audit)
    )
    session.deliver(job.reports(tasks_of(found), session.workers), lambda: len(found))


def _audited(timeout: float | None, folder: Path | None, entry: Entry) -> Audit:
    if entry.problem is not None:
        raise InputError(entry.problem)
    result = audit(entry.text, timeout=timeout)
    if folder and (certificate := result.certificate):
        path = folder / file_name(certificate.puzzle)
        certificate.save_dimacs(path.with_suffix(".cnf"), path.with_suffix(".drat"))
    return result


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

"""The commands certify and audit."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from loopsat.api.options import DEFAULT_TIMEOUT
from loopsat.batch.reports import Job, Status, must_pass, tasks_of
from loopsat.batch.session import Record, Session
from loopsat.certificates.auditor import Audit
from loopsat.certificates.prover import certify_into, file_name
from loopsat.certificates.renewal import audit
from loopsat.core.errors import InputError
from loopsat.core.files import make_folder, refuse_if_input, refuse_unless_writable_in
from loopsat.display import sentences
from loopsat.formats.sources import Entry, Source


def run_certify(
    session: Session,
    *sources: Source,
    output: Source,
    genre: str | None = None,
    dimacs: bool = False,
    also_none: bool = False,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> None:
    refuse_if_input(Path(output), sources)
    refuse_unless_writable_in(folder := make_folder(output))
    if session.scheduler:  # its workers have a working folder of their own
        folder = folder.absolute()
    verb = partial(certify_into, folder, timeout=timeout, dimacs=dimacs, also_none=also_none)
    session.apply(verb, _must_be_certified, sentences.describe_certification, sources, genre)


def _must_be_certified(record: Record) -> Status:
    return Status.OK if record["certificate"] else must_pass(record)


def run_audit(
    session: Session,
    *files: Source,
    dimacs: Source | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> None:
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

"""Carrying out a plan, with each run on disk as soon as it is made."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from loopsat.batch.output import OutputFile
from loopsat.batch.workers import Workers
from loopsat.core.errors import InputError
from loopsat.lab.plan import Plan
from loopsat.lab.runs import HEADER, LINE_STARTS, Run, is_table, line_of, read_runs


def carry_out(
    plan: Plan, workers: Workers, path: Path | None, resume: bool
) -> Generator[Run, None, None]:
    """Every run of the plan, starting with those that `path` already has if we `resume`."""
    if path is None:
        if resume:
            raise InputError("to resume, name the output file to continue")
        yield from plan.runs(workers)
        return
    table = is_table(path)
    with OutputFile(path, resume) as file:
        lines = list(file.earlier_lines(*LINE_STARTS))
        earlier = list(read_runs(lines, f"cannot resume: {path}"))
        if lines and lines[0].startswith(HEADER.encode()) != table:
            raise InputError(f"cannot resume: {path} is not in the form that its name says")
        plan.refuse_unless_started_by(earlier)
        yield from earlier
        header = [HEADER] if table and not lines else []
        with closing(plan.runs(workers, len(earlier))) as runs:
            for run in runs:
                file.write("\n".join([*header, line_of(run, table)]))
                header = []
                yield run

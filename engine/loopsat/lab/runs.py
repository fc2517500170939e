"""The stored results of a benchmark: one flat row a run, as JSON lines or as CSV."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping
from math import isfinite
from pathlib import Path
from typing import Any

from loopsat.batch.safeguards import RECORD_START
from loopsat.batch.table import csv_header, csv_line
from loopsat.core.errors import InputError, quoted
from loopsat.core.words import printable
from loopsat.formats.sheet import plain_text
from loopsat.solving.method import AIDS

BenchRun = dict[str, Any]

FORMAT, VERSION = "loopsat-bench", 3
SOLVED = ("unique", "multiple", "none", "solved")
VERDICTS = (*SOLVED, "timeout", "refused", "error")

_FIRST_COLUMNS: Mapping[str, type] = {
    "id": str,
    "number": int,
    "genre": str,
    "width": int,
    "height": int,
    **dict.fromkeys(("configuration", "backend", "solver", "encoding"), str),
    **dict.fromkeys(("joining", "parity", "cardinality"), str),
    "repeat": int,
    "verdict": str,
    **dict.fromkeys(("seconds", "encode_seconds", "solve_seconds"), float),
    **dict.fromkeys(("variables", "clauses", "rounds", "cuts", "joins", "conflicts"), int),
    "killed": bool,
    **dict.fromkeys(("error", "answer", "puzzle"), str),
    "timeout": float,
    **dict.fromkeys(("repeats", "seed", "jobs", "planned_runs"), int),
    "plan": str,
    **dict.fromkeys(("loopsat_version", "python_sat_version", "ortools_version"), str),
    **dict.fromkeys(("networkx_version", "python_version", "format"), str),
    "version": int,
}
COLUMNS: Mapping[str, type] = {
    **_FIRST_COLUMNS,
    **dict.fromkeys((*AIDS, "presolve", "solver_command"), str),
    "shuffled": bool,
    "run_seed": int,
    "cpu_seconds": float,
    "peak_bytes": int,
    "machine": str,
    "first": bool,
}
REQUIRED = (
    *("id", "number", "genre", "configuration", "repeat", "verdict", "seconds"),
    *("repeats", "planned_runs", "plan"),
)
HEADER = csv_header(COLUMNS)
LINE_STARTS = (RECORD_START, HEADER.encode(), b'"')


def as_run(fields: Mapping[str, Any]) -> BenchRun:
    """Every column, in order. Text is made printable, which also keeps a CSV row on one line."""
    fields = {"killed": False, "format": FORMAT, "version": VERSION, **fields}
    return {name: _tidied(kind, fields.get(name)) for name, kind in COLUMNS.items()}


def _tidied(kind: type, value: Any) -> Any:
    if value is not None and kind is str:
        return printable(value)
    return value if value is None else kind(value)


def is_table(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def line_of(run: BenchRun, table: bool) -> str:
    return csv_line(run.values()) if table else json.dumps(run)


def read_runs(lines: Iterable[bytes], name: object) -> Iterator[BenchRun]:
    """The runs of a file in either form."""
    columns = None
    for number, line in enumerate(lines, 1):
        try:
            text = line.decode("utf-8-sig")
            if number == 1 and text.startswith(("id,", '"id",')):
                columns = next(csv.reader([text]))
                if not set(columns) >= _FIRST_COLUMNS.keys():
                    raise ValueError
            elif columns:
                yield _checked(_from_cells(zip(columns, next(csv.reader([text])), strict=True)))
            else:
                yield _checked(json.loads(text))
        except InputError as error:
            raise InputError(f"{name}:{number}: {error}") from None
        except (ValueError, OverflowError, RecursionError, csv.Error):
            raise InputError(f"{name}:{number} is not a result of loopsat bench") from None


def _from_cells(cells: Iterable[tuple[str, str]]) -> BenchRun:
    readers: dict[type, Any] = {str: plain_text, bool: lambda cell: cell.lower() == "true"}
    kinds = ((name, COLUMNS.get(name, str), cell) for name, cell in cells)
    return {name: readers.get(kind, kind)(cell) if cell else None for name, kind, cell in kinds}


def _checked(record: Any) -> BenchRun:
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ValueError
    if (found := record.get("version")) not in range(1, VERSION + 1):
        raise InputError(
            f"this loopsat reads versions 1 to {VERSION} of results, not {quoted(found)}"
        )
    record["id"] = record.get("id") or ""  # CSV cannot tell an empty id from none
    for name, kind in COLUMNS.items():
        value = record.get(name)
        if value is None:
            sound = name not in REQUIRED
        elif kind in (int, float):
            sound = type(value) in (int, kind) and isfinite(value) and value >= 0
        else:
            sound = isinstance(value, kind) and (name != "verdict" or value in VERDICTS)
        if not sound:
            raise InputError(f"{name} cannot be {quoted(value)}")
    return as_run(record)

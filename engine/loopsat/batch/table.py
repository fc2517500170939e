"""Records as the rows of a CSV table."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

from loopsat.formats.sheet import FORMULA_STARTS

COLUMNS = (
    "id",
    "genre",
    "width",
    "height",
    "verdict",
    "count",
    "exact",
    "level",
    "score",
    "duplicate_of",
    "puzzle",
    "warnings",
    "error",
    "seconds",
    "title",
    "author",
    "same_answer_as",
)


def csv_header(columns: Iterable[str]) -> str:
    return "\ufeff" + ",".join(columns)  # without the mark, Excel does not take it for UTF-8


HEADER = csv_header(COLUMNS)


def csv_row(record: Mapping[str, Any]) -> str:
    fields = {**record, **(record.get("rating") or {})}
    return csv_line(map(fields.get, COLUMNS))


def csv_line(values: Iterable[object]) -> str:
    # All text is quoted, since a spreadsheet may also split at semicolons or tabs.
    csv.writer(line := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, values))
    return line.getvalue().removesuffix("\r\n")


def _cell(value: object) -> object:
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return "'" + value  # or a spreadsheet would run it as a formula
    return value

"""An xlsx workbook as sheets of CSV rows, which are then read like those of any file."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from loopsat.core.errors import InputError, quoted
from loopsat.formats.grid.rows import LONGEST_TOKEN
from loopsat.formats.registry import one_liners

SIGNATURE = b"PK\x03\x04"
MAX_BYTES = 50_000_000  # packed or not
MAX_CELLS = 2_000_000

Rows = list[tuple[int, str]]


def worksheets(content: bytes) -> dict[str, Rows]:
    """The numbered rows of each sheet, by its name."""
    import openpyxl

    data = io.BytesIO(content[:MAX_BYTES])
    try:
        if sum(member.file_size for member in ZipFile(data).infolist()) > MAX_BYTES:
            raise InputError(f"the workbook unpacks to over the limit of {MAX_BYTES:,} bytes")
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            values = openpyxl.load_workbook(data, data_only=True)
            formulas = openpyxl.load_workbook(data)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(
            f"this is not a text file, nor an xlsx workbook of up to {MAX_BYTES:,} bytes "
            f"({quoted(error, 80)})"
        ) from None
    return {sheet.title: list(_rows(sheet, formulas[sheet.title])) for sheet in values.worksheets}


def _rows(values: Any, formulas: Any) -> Iterator[tuple[int, str]]:
    """A sheet's rows as CSV. Empty cells in a drawn frame become -, to keep the board's size."""
    if values.max_row * values.max_column > MAX_CELLS:
        raise InputError(
            f"the sheet {quoted(values.title)} is over the limit of {MAX_CELLS:,} cells"
        )
    rows = [[*map(_text, *pair)] for pair in zip(values.rows, formulas.rows)]
    framed = _framed(values)
    if all(len(rows[row][column]) <= LONGEST_TOKEN for row, column in framed):
        for row, column in framed:
            rows[row][column] = rows[row][column].strip() or "-"
    for number, texts in enumerate(rows, 1):
        # Quotes keep a title that starts with # from making its row a comment.
        quoting: Any = csv.QUOTE_ALL if one_liners(",".join(texts[1:]))[0] else csv.QUOTE_MINIMAL
        line = io.StringIO()
        csv.writer(line, quoting=quoting).writerow([] if texts == [""] else texts)
        yield number, line.getvalue().removesuffix("\r\n")


def _framed(sheet: Any) -> set[tuple[int, int]]:
    """The cells that have a drawn border somewhere above, below, left and right of them."""

    def between(cells: Any, first: str, last: str) -> range:
        sides = (getattr(cell.border, name) for cell in cells for name in (first, last))
        drawn = [(index + 1) // 2 for index, side in enumerate(sides) if side and side.style]
        return range(min(drawn, default=0), max(drawn, default=0))

    across = {(r, c) for r, row in enumerate(sheet.rows) for c in between(row, "left", "right")}
    columns = enumerate(sheet.columns) if across else ()
    return across & {(r, c) for c, column in columns for r in between(column, "top", "bottom")}


def _text(cell: Any, formula: Any) -> str:
    """A cell's text, or `[text](<target>)` as in Markdown if it has a hyperlink to a puzzle.

    If the text is itself a puzzle link, the target is ignored, since long targets get cut short.
    """
    text, target = "" if cell.value is None else str(cell.value), _target(formula)
    text = text.removesuffix(".0") if isinstance(cell.value, float) else text
    return f"[{text}](<{target}>)" if one_liners(target)[0] and not one_liners(text)[0] else text


def _target(cell: Any) -> str:
    if link := cell.hyperlink:
        return "#".join(filter(None, (link.target, link.location)))
    formula = re.match(r'(?i)=\s*HYPERLINK\(\s*"([^"]*)"', str(cell.value))
    return formula[1] if formula else ""

"""An xlsx workbook as sheets of CSV rows, which are then read like those of any file."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from loopsat.core.errors import InputError, quoted
from loopsat.formats.registry import one_liners

SIGNATURE = b"PK\x03\x04"
MAX_BYTES = 50_000_000  # packed or not
MAX_CELLS = 2_000_000

Rows = list[tuple[int, str]]


def worksheets(stream: io.BufferedReader) -> dict[str, Rows]:
    """The numbered rows of each sheet, by its name."""
    import openpyxl

    data = io.BytesIO(stream.read(MAX_BYTES + 1))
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
    if values.max_row * values.max_column > MAX_CELLS:
        raise InputError(
            f"the sheet {quoted(values.title)} is over the limit of {MAX_CELLS:,} cells"
        )
    for number, (row, formula_row) in enumerate(zip(values.rows, formulas.rows), 1):
        texts = [*map(_text, row, formula_row)]
        # Quotes keep a title that starts with # from making its row a comment.
        quoting: Any = csv.QUOTE_ALL if one_liners(",".join(texts[1:]))[0] else csv.QUOTE_MINIMAL
        texts += [] if any(texts) else [""]
        csv.writer(line := io.StringIO(), quoting=quoting).writerow(texts)
        yield number, line.getvalue().removesuffix("\r\n")


def _text(cell: Any, formula: Any) -> str:
    """A hyperlink is as in Markdown. A puzzle that is shown wins, as long targets get cut short."""
    text, target = "" if cell.value is None else str(cell.value), _target(formula)
    return f"[{text}](<{target}>)" if one_liners(target)[0] and not one_liners(text)[0] else text


def _target(cell: Any) -> str:
    if link := cell.hyperlink:
        return "#".join(filter(None, (link.target, link.location)))
    formula = re.match(r'(?i)=\s*HYPERLINK\(\s*"([^"]*)"', str(cell.value))
    return formula[1] if formula else ""

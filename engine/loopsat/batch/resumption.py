"""Whether the records of an interrupted run are ones that this run could have written."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from loopsat.batch.reports import Report, Reporter, Status, Task, text_if_readable
from loopsat.core.answer import answer_from_json
from loopsat.core.errors import InputError
from loopsat.formats.sources import Entry
from loopsat.modelling.answer_key import lanes_named
from loopsat.modelling.registry import genre_of

Record = dict[str, Any]


def earlier_reports(
    reporter: Reporter[Any],
    records: Iterable[Record],
    options: Mapping[str, Any],
    tasks: Iterator[Task],
) -> Iterator[Report]:
    """Use up one of `tasks` for each record. `options` are those of this run."""
    for number, record in enumerate(records, 1):
        entry, extra = next(tasks, (None, {}))
        with examining(number):
            if entry is None or not _belongs_to(record, entry):
                raise InputError(f"record {number} of the output is not for this input")
            report = earlier_report(reporter, record)
            if option := next(_mismatches(record, entry, extra, options), None):
                raise InputError(f"--{option} was set otherwise for record {number} of the output")
        yield report


def earlier_report(reporter: Reporter[Any], record: Record) -> Report:
    """It has no text, as that is written already."""
    if record.get("command") != reporter.command:
        raise InputError("another command wrote the output")
    return Report(record, "", Status.BAD_INPUT if "error" in record else reporter.judge(record))


@contextmanager
def examining(number: int) -> Iterator[None]:
    """Turn whatever is wrong with a stored record, which anyone may have edited, into a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"cannot resume: {error}") from None
    except (LookupError, TypeError):
        raise InputError(f"cannot resume: record {number} of the output is damaged") from None


def _belongs_to(record: Record, entry: Entry) -> bool:
    return (record["id"], record.get("puzzle")) == (entry.id, text_if_readable(entry))


def _mismatches(
    record: Record, entry: Entry, extra: Record, options: Mapping[str, Any]
) -> Iterator[str]:
    if ("duplicate_of" in record) != ("duplicate_of" in extra):
        yield "duplicates"
    for name, value in options.items():
        if "error" not in record and name in _FITS and not _FITS[name](record, entry, value):
            yield name


def _fits_limit(record: Record, _entry: Entry, limit: int | None) -> bool:
    count: int = record["count"]
    if limit is None or "shares" in record:
        return bool(record["exact"] or record["verdict"] == "timeout")
    out_of_time = record["verdict"] == "timeout" or not record.get("complete", True)
    return count <= limit if record["exact"] or out_of_time else count == limit


def _fits_basis(record: Record, _entry: Entry, basis: str) -> bool:
    return record["rating"] is None or record["rating"]["basis"] == basis


def _fits_answer(record: Record, entry: Entry, answer: str | None) -> bool:
    """A diagnosis tells whether there was an intended answer, but not which."""
    if record["command"] != "diagnose":
        return True
    if record["intended_fits"] is None:
        return answer is None
    return answer is not None or bool(entry.puzzle().sketch)


def _fits_next(record: Record, _entry: Entry, one_hint: bool) -> bool:
    """A hint has one step that draws, and the whole path of a unique puzzle draws every line."""
    steps = [[fact["kind"] for fact in step["conclusions"]] for step in record["steps"]]
    if one_hint:
        return sum("line" in kinds or "shaded" in kinds for kinds in steps) <= 1
    if record["verdict"] == "unique" and record["complete"]:
        length = len(answer_from_json(record["solutions"][0]).lines)
        return sum(kinds.count("line") for kinds in steps) == length
    return not record["mistakes"]


def _fits_option(name: str, record: Record, _entry: Entry, value: str | None) -> bool:
    return bool(record.get("options", {}).get(name) == value)


def _fits_lock(record: Record, entry: Entry, places: Any) -> bool:
    puzzle = entry.puzzle()
    locked = [*map(list, genre_of(puzzle).sites.named(puzzle, places))] or None
    return bool(record.get("options", {}).get("lock") == locked)


def _fits_key(record: Record, _entry: Entry, kind: str | None) -> bool:
    return record["verdict"] != "unique" or bool(record.get("key", {}).get("kind") == kind)


def _fits_marked(record: Record, _entry: Entry, marked: Any) -> bool:
    lanes = [*map(str, lanes_named(marked))]
    return not (lanes and "key" in record) or bool(record["key"]["marked"] == lanes)


_PROVEN = "unique", "multiple"
_FITS: dict[str, Callable[[Record, Entry, Any], bool]] = {
    "limit": _fits_limit,
    "shares": lambda record, _, shares: ("shares" in record) == shares,
    "first": lambda record, _, first: record["verdict"] not in (_PROVEN if first else ["solved"]),
    "basis": _fits_basis,
    "answer": _fits_answer,
    "next": _fits_next,
    "lock": _fits_lock,
    "key": _fits_key,
    "marked": _fits_marked,
    "difficulty": partial(_fits_option, "difficulty"),
    "symmetry": partial(_fits_option, "symmetry"),
}

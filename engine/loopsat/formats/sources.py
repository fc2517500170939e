"""Splitting links, files, folders and standard input into entries, one for each puzzle.

Entries stream, so input of any length takes constant memory. They are not parsed here: that is
left to whoever works on them, perhaps in another process.
"""

import json
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from loopsat.core.errors import InputError, quoted
from loopsat.core.puzzle import Puzzle
from loopsat.formats.decoding import opened, split_lines, text_lines
from loopsat.formats.json_puzzle import NAME, is_ours
from loopsat.formats.one_liners import puzzles_in_line
from loopsat.formats.reading import read_puzzle
from loopsat.formats.splitting import pieces

Source = str | os.PathLike[str]


class Entry(NamedTuple):
    """One puzzle's text, or the `problem` that kept us from it. `place` says where it stood.

    `level` and `basis` are those of the record's rating, if it came with one.
    """

    id: str | int
    place: str
    text: str = ""
    genre: str | None = None
    problem: str | None = None
    level: str = ""
    basis: str = ""

    def puzzle(self) -> Puzzle[Any]:
        if self.problem is not None:
            raise InputError(self.problem)
        return read_puzzle(self.text, self.genre)


def entries(sources: Iterable[Source], genre: str | None = None) -> Iterator[Entry]:
    """`genre` applies to every entry that does not name its own."""
    for number, source in enumerate(sources, 1):
        for entry in _source_entries(source, f"arg{number}"):
            yield entry._replace(genre=entry.genre or genre)


def _source_entries(source: Source, place: str) -> Iterator[Entry]:
    if source == "-":
        try:
            with opened(source) as stream:
                yield from _stream_entries(text_lines(stream), "stdin")
        except OSError as error:
            yield _unreadable("stdin", error)
    elif not isinstance(source, str) or os.path.lexists(source):
        yield from _path_entries(Path(source))
    elif looks_like_a_path(source):
        yield Entry(source, source, problem="no such file or folder, and not a puzzle link")
    else:
        found = list(_stream_entries(split_lines(source), place))
        yield from [found[0]._replace(id=place, place=place)] if len(found) == 1 else found


def looks_like_a_path(text: str) -> bool:
    if "\n" in text or "\r" in text or "://" in text or text.lstrip().startswith("{"):
        return False
    has_suffix = text.lower().endswith((".txt", ".json", ".jsonl", ".csv", ".tsv"))
    return bool(text) and (has_suffix or not puzzles_in_line(text))


def _path_entries(path: Path) -> Iterator[Entry]:
    name = str(path)
    try:
        if not path.is_dir():
            with opened(path) as stream:
                yield from _named_if_alone(_stream_entries(text_lines(stream), name), name)
            return
        children = sorted(child for child in path.iterdir() if not child.name.startswith("."))
        if not children:
            yield Entry(name, name, problem="the folder is empty")
        for child in children:
            # A link to a folder could lead in a circle, and a pipe or device might never end.
            if child.is_file() or (child.is_dir() and not child.is_symlink()):
                yield from _path_entries(child)
    except OSError as error:
        yield _unreadable(name, error)


def _unreadable(name: str, error: OSError) -> Entry:
    return Entry(name, name, problem=f"cannot be read: {error.strerror or error}")


def _named_if_alone(found: Iterator[Entry], name: str) -> Iterator[Entry]:
    first = list(islice(found, 2))
    if len(first) == 1 and first[0].id == first[0].place:
        first = [first[0]._replace(id=name, place=name if first[0].text else first[0].place)]
    yield from first
    yield from found


def _stream_entries(lines: Iterable[str | None], name: str) -> Iterator[Entry]:
    empty = True
    for piece in pieces(lines):
        empty = False
        place = f"{name}:{piece.line}"
        if piece.record is None:
            label = f"{place}.{piece.part}" if piece.part else place
            yield Entry(label, place, piece.text, problem=piece.problem)
        elif "puzzle" not in piece.record and (data := _data_set(piece.record)):
            yield from (_data_set_entry(key, item, place) for key, item in data.items())
        else:
            yield _record_entry(piece.record, piece.text, place)
    if empty:
        yield Entry(name, name, problem="there is no puzzle in it")


def _record_entry(record: dict[str, Any], text: str, place: str) -> Entry:
    name, puzzle, genre = record.get("id"), record.get("puzzle"), record.get("genre")
    if not isinstance(name, str) and type(name) is not int:
        name = place if name is None else json.dumps(name)
    if is_ours(record):
        return Entry(name, place, text)
    if isinstance(puzzle, dict) and is_ours(puzzle):
        puzzle = json.dumps(puzzle)
    if puzzle is None and "format" in record:
        problem = f'"format" should be "{NAME}", not {quoted(record["format"])}'
        return Entry(name, place, problem=problem)
    if not isinstance(puzzle, str):
        return Entry(name, place, problem='the record needs a "puzzle" key that holds text')
    if genre is not None and not isinstance(genre, str):
        return Entry(name, place, problem=f'"genre" should be a name, not {quoted(genre)}')
    rating = record.get("rating")
    told = (rating.get(key) if isinstance(rating, dict) else None for key in ("level", "basis"))
    level, basis = (word if isinstance(word, str) else "" for word in told)
    return Entry(name, place, puzzle, genre or None, level=level, basis=basis)


def _data_set(record: dict[str, Any]) -> dict[str, Any]:
    """puzzlekit keeps a `problem` and a `solution` under `data`, for each id."""
    data = record.get("data")
    return data if isinstance(data, dict) and not is_ours(record) else {}


def _data_set_entry(name: str, item: object, place: str) -> Entry:
    place = f"{place}: {quoted(name)}"
    if not isinstance(item, dict) or not isinstance(item.get("problem"), str):
        return Entry(name, place, problem='the item needs a "problem" key that holds text')
    return Entry(name, place, f"{item['problem']}\n[solution]\n{item.get('solution') or ''}")

"""Splitting links, files, folders and standard input into entries, one for each puzzle.

Entries are not parsed here: that is left to whoever works on them, perhaps in another process.
"""

import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from loopsat.core.errors import InputError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle, is_networkx, puzzle_or_graph
from loopsat.core.puzzle import Puzzle, must_be_beyond_doubt, with_doubts
from loopsat.formats import workbook
from loopsat.formats.captions import doubts_about_rules, mentions
from loopsat.formats.format import Piece
from loopsat.formats.grid.puzzle import GRID, block_of
from loopsat.formats.json_puzzle import FORMAT_NAME, JSON, is_ours, parse_json
from loopsat.formats.pieces import pieces, read_puzzle
from loopsat.formats.registry import begins_puzzle, portable_text, write_puzzle
from loopsat.formats.text import contents, decoded, split_lines
from loopsat.modelling.registry import genre_called, genre_named
from loopsat.solving.verdict import Result

Source = str | os.PathLike[str]
Remark = Callable[[str], None]


class Entry(NamedTuple):
    """One puzzle's text, or the `problem` that kept us from getting it. `place` says where it
    stood.

    Most other fields come from its JSON record or its row in a spreadsheet. `level` and `basis` are
    those of a rating. `kind` is a genre's name that we do not know, and `others` are the links in
    the row's other columns. `as_read` and `rules` are the user's options.
    """

    id: str | int
    place: str
    text: str = ""
    genre: str | None = None
    problem: str | None = None
    level: str = ""
    basis: str = ""
    title: str = ""
    author: str = ""
    kind: str = ""
    sheet: str = ""
    others: tuple[str, ...] = ()
    as_read: bool = False
    rules: tuple[str, ...] = ()

    def puzzle(self) -> Puzzle[Any]:
        if self.problem is not None:
            raise InputError(self.problem)
        name = " ".join(str(self.id).split("/")[-2:])  # the name of its file, and of the folder
        captions = self.title, self.kind, self.sheet, name
        puzzle = read_puzzle(self.text, self.genre, *captions, rules=self.rules)
        # A variant that was saved as our JSON can be loaded. Its doubt still bars a verdict later.
        is_saved_variant = puzzle.variant and self.text.startswith("{")
        if self.title or self.author or self.kind:
            title, author = self.title or puzzle.title, self.author or puzzle.author
            puzzle = replace(puzzle, title=title, author=author)
            kind = self.kind and f"{puzzle.genre}: {self.kind}"
            names_variant = "+" in puzzle.genre or "+" in (self.genre or "")
            if not names_variant:
                puzzle = with_doubts(puzzle, *doubts_about_rules(self.title, kind))
        if not all(_is_the_same(text, puzzle) for text in self.others):
            puzzle = with_doubts(
                puzzle, "another column has another puzzle: call both Link, or move it"
            )
        if self.as_read:
            return replace(puzzle, as_read=True)
        if not is_saved_variant:
            must_be_beyond_doubt(puzzle)
        return puzzle


def _is_the_same(text: str, puzzle: Puzzle[Any]) -> bool:
    with suppress(InputError):
        return read_puzzle(text, puzzle.genre) == puzzle
    return False


def own_name(name: str | int) -> str:
    """An entry's id, unless that only tells which argument it was."""
    return "" if re.fullmatch("arg[0-9]+", str(name)) else str(name)


def _python_warning(text: str) -> None:
    # `warnings.warn` would remember each text, and a large batch can have very many.
    warnings.warn_explicit(text, UserWarning, "loopsat", 0)


def entries(
    sources: Iterable[Source],
    genre: str | None = None,
    remark: Remark = _python_warning,
    as_read: bool = False,
    rules: tuple[str, ...] = (),
) -> Iterator[Entry]:
    """An entry for each puzzle in the sources.

    `genre` applies to each entry that names no genre, or names one of which `genre` is a variant.
    `remark` is told of input that is passed over, and so has no entry to carry a warning.
    """
    for number, source in enumerate(sources, 1):
        for entry in _source_entries(source, f"arg{number}", remark):
            own = entry.genre
            if own and genre and "+" in genre and (named := genre_called(own)):
                own = None if genre_named(genre).varies(named) else own
            yield entry._replace(genre=own or genre, as_read=as_read, rules=rules)


def sources_of(inputs: Iterable[object]) -> Iterator[Source]:
    """The inputs as sources: a puzzle, graph, result or record becomes text, and lists are
    flattened.
    """
    for given in inputs:
        if isinstance(given, Result):
            given = given.puzzle
        if isinstance(given, GraphPuzzle) or is_networkx(given):
            yield portable_text(puzzle_or_graph(given)) + "\n"
        elif isinstance(given, Puzzle):
            yield write_puzzle(given, "json")[0]
        elif isinstance(given, str | os.PathLike):
            yield given
        elif isinstance(given, Mapping):
            yield json.dumps(given, default=str)
        elif isinstance(given, Iterable):
            yield from sources_of(given)
        else:
            raise InputError(f"expected a Puzzle, a link, a file or text, not {quoted(given)}")


def _source_entries(source: Source, place: str, remark: Remark) -> Iterator[Entry]:
    if source == "-":
        yield from _file_entries("-", "stdin", remark)
    elif not isinstance(source, str) or os.path.lexists(source):
        yield from _path_entries(Path(source), remark)
    elif looks_like_a_path(source):
        yield Entry(source, source, problem="no such file or folder, and not a puzzle link")
    else:
        found = list(_text_entries(enumerate(split_lines(source), 1), place, remark))
        yield from [found[0]._replace(id=place, place=place)] if len(found) == 1 else found


def looks_like_a_path(text: str) -> bool:
    if any(sign in text for sign in ("\n", "\r", "://", "[[")) or text.lstrip().startswith("{"):
        return False
    has_suffix = text.lower().endswith((".txt", ".json", ".jsonl", ".csv", ".tsv", ".xlsx"))
    return bool(text) and (has_suffix or not begins_puzzle(text))


def _path_entries(path: Path, remark: Remark) -> Iterator[Entry]:
    name = str(path)
    try:
        if not path.is_dir():
            yield from _named_if_alone(_file_entries(path, name, remark), name)
            return
        hidden = ".", "~$"  # the second marks Excel's lock on an open workbook
        children = sorted(child for child in path.iterdir() if not child.name.startswith(hidden))
        if not children:
            yield Entry(name, name, problem="the folder is empty")
        for child in children:
            # A link to a folder could lead in a circle, and a pipe or device might never end.
            if child.is_file() or (child.is_dir() and not child.is_symlink()):
                yield from _path_entries(child, remark)
    except OSError as error:
        yield _unreadable(name, error)


def _file_entries(source: Source, name: str, remark: Remark) -> Iterator[Entry]:
    try:
        yield from entries_in(contents(source), name, remark)
    except OSError as error:
        yield _unreadable(name, error)
    except InputError as error:
        yield Entry(name, name, problem=str(error))


def entries_in(data: bytes, name: str, remark: Remark) -> Iterator[Entry]:
    """The entries in a file's contents, which are never taken for the name of another file."""
    if data.startswith(workbook.SIGNATURE):
        return _workbook_entries(data, name, remark)
    return _text_entries(enumerate(split_lines(decoded(data)), 1), name, remark)


def _workbook_entries(data: bytes, name: str, remark: Remark) -> Iterator[Entry]:
    """The entries of each sheet that has puzzles, or else of the first sheet.

    If the workbook has links, a sheet of bare numbers is taken for statistics, and not for a grid.
    """
    sheets = workbook.worksheets(data)
    found = {title: list(pieces(rows, lambda *_: None)) for title, rows in sheets.items()}
    has_links = any(begins_puzzle(piece.text) for each in found.values() for piece in each)

    def is_statistics(title: str, piece: Piece) -> bool:
        if not has_links or piece.format is not GRID or any(mentions(f"{title} {piece.text}")):
            return False
        return bool(re.fullmatch(r'[-\d.,\s"]*', "".join(block_of(piece.text).rows)))

    chosen = [
        title
        for title, each in found.items()
        if any(
            (piece.format or piece.entry_fields) and not is_statistics(title, piece)
            for piece in each
        )
    ] or [*sheets][:1]
    for title, rows in sheets.items():
        if rows and title not in chosen:
            remark(f"{name}: warning: skipped the sheet {quoted(title)}, which names no puzzle")
    for title in chosen or [""]:
        place = f"{name}:{title}" if len(chosen) > 1 else name
        for entry in _text_entries(sheets.get(title, []), place, remark):
            yield entry._replace(sheet=title)


def _unreadable(name: str, error: OSError) -> Entry:
    return Entry(name, name, problem=f"cannot be read: {error.strerror or error}")


def _named_if_alone(found: Iterator[Entry], name: str) -> Iterator[Entry]:
    """The entries of a file. If there is only one, it takes the file's name with no line number."""
    first = list(islice(found, 2))
    if len(first) == 1 and first[0].id == first[0].place:
        first = [first[0]._replace(id=name, place=name if first[0].text else first[0].place)]
    return chain(first, found)


def _text_entries(
    lines: Iterable[tuple[int, str | None]], name: str, remark: Remark
) -> Iterator[Entry]:
    empty = True
    for piece in pieces(lines, lambda line, text: remark(f"{name}:{line}: warning: {text}")):
        place = f"{name}:{piece.line}"
        label = f"{place}.{piece.part}" if piece.part else place
        entry = Entry(label, place, piece.text, problem=piece.problem)._replace(
            **piece.entry_fields
        )
        for each in _json_entries(piece, place) if piece.format is JSON else [entry]:
            empty = False
            yield each
    if empty:
        yield Entry(name, name, problem="there is no puzzle in it")


def _json_entries(piece: Piece, place: str) -> Iterator[Entry]:
    try:
        value = parse_json(piece.text)
    except InputError as error:
        yield Entry(place, place, problem=str(error))
        return
    if isinstance(value, dict) and "puzzle" not in value and (data := _data_set(value)):
        yield from (_data_set_entry(key, item, place) for key, item in data.items())
    elif isinstance(value, dict):
        yield _record_entry(value, place)
    elif any(isinstance(item, list) for item in value):  # the rows of a grid
        yield Entry(place, place, json.dumps(value, ensure_ascii=False))
    else:
        for number, item in enumerate(value, 1):
            record = item if isinstance(item, dict) else {"puzzle": item}
            yield _record_entry(record, f"{place}.{number}")


def _record_entry(record: dict[str, Any], place: str) -> Entry:
    name, genre = record.get("id"), record.get("genre")
    puzzle = next((record[key] for key in ("puzzle", "link", "url") if key in record), None)
    if not isinstance(name, str) and type(name) is not int:
        name = place if name is None else json.dumps(name)
    if is_ours(record):
        return Entry(name, place, json.dumps(record))
    if is_ours(puzzle):
        puzzle = json.dumps(puzzle)
    if puzzle is None and "format" in record:
        problem = f'"format" should be "{FORMAT_NAME}", not {quoted(record["format"])}'
        return Entry(name, place, problem=problem)
    if not isinstance(puzzle, str):
        return Entry(name, place, problem='the record needs a "puzzle" key that holds text')
    if genre is not None and not isinstance(genre, str):
        return Entry(name, place, problem=f'"genre" should be a name, not {quoted(genre)}')
    rating = record.get("rating")
    fields = {key: record.get(key) for key in ("title", "author")}
    fields |= {key: rating.get(key) for key in ("level", "basis") if isinstance(rating, dict)}
    texts: dict[str, Any] = {key: value for key, value in fields.items() if isinstance(value, str)}
    return Entry(name, place, puzzle, genre or None, **texts)


def _data_set(record: dict[str, Any]) -> dict[str, Any]:
    """puzzlekit keeps a `problem` and a `solution` under `data`, for each id."""
    data = record.get("data")
    return data if isinstance(data, dict) and not is_ours(record) else {}


def _data_set_entry(name: str, item: object, place: str) -> Entry:
    place = f"{place}: {quoted(name)}"
    if not isinstance(item, dict) or not isinstance(item.get("problem"), str):
        return Entry(name, place, problem='the item needs a "problem" key that holds text')
    return Entry(name, place, f"{item['problem']}\n[solution]\n{item.get('solution') or ''}")

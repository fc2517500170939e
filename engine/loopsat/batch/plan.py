"""A book's plan, as a TOML file. docs/books.md gives the format."""

import os
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from loopsat.core.errors import InputError, must_be_among, quoted
from loopsat.core.words import listed
from loopsat.design.request import Request
from loopsat.design.wishes import request_for
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Entry, Remark, Source, entries, looks_like_a_path
from loopsat.formats.text import document_in
from loopsat.modelling.answer_key import KINDS, Marking, marking_of
from loopsat.modelling.registry import genre_named
from loopsat.pictures.book import Chapter, Edition, Imprint
from loopsat.pictures.gallery import Item
from loopsat.pictures.lettering import LONGEST_TEXT
from loopsat.pictures.paper import MM, length_of, paper_named
from loopsat.pictures.print_limits import trim_problem
from loopsat.pictures.printer import POINTS, Printer, check_per_page
from loopsat.solving.method import Method

VERSION = 2  # in 1, a text was plain and not Markdown
MOST_PUZZLES, MOST_POINTS = 5000, 9999
LONGEST_NAME = 200
GUTTER, WIDEST_GUTTER = "7mm", 30 * MM
ORDERS, PRINTERS = ("given", "score"), ("kdp",)

Table = dict[str, Any]
Kinds = Mapping[str, tuple[type, ...]]

_TEXT, _WHOLE, _FLAG, _WORDS = (str,), (int,), (bool,), (str, list)
_KIND_WORDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
}
_NAMES = "title", "subtitle", "author", "level"
_BOOK: Kinds = {
    **dict.fromkeys(("title", *Imprint._fields, "paper", "gutter", "cell", "font"), _TEXT),
    **dict.fromkeys(("printer", "key"), _TEXT),
    **dict.fromkeys(("version", "seed", "per_page", "points"), _WHOLE),
    **dict.fromkeys(("answers", "page_references", "page_headings"), _FLAG),
    "exclude": _WORDS,
    "chapter": (list,),
}
_METHOD = "backend", "solver", "encoding", "joining", "parity", "cardinality"
_REQUEST: Kinds = {
    **dict.fromkeys(("theme", "answer", "difficulty", "basis", "symmetry", "flags"), _TEXT),
    **dict.fromkeys(("score", "require", "forbid"), _WORDS),
    **dict.fromkeys(("no_extra_clues", "unknowns"), _FLAG),
    "size": (int, str, list),
    "clues": (float, int, str),
    "only": (str, int, list),
    "effort": _WHOLE,
}
_CHAPTER: Kinds = {
    **dict.fromkeys(("title", "text", "author", "order", "genre", *_METHOD), _TEXT),
    **dict.fromkeys(("count", "seed", "per_page"), _WHOLE),
    **_REQUEST,
    "timeout": (float, int),
    "puzzles": _WORDS,
    "tutorial": _FLAG,
    "key": _TEXT,
    "marked": _WORDS,
    "points": (int, list),
}
_SCORING: Kinds = {"key": _TEXT, "marked": _WORDS, "points": _WHOLE}
_PUZZLE: Kinds = {**dict.fromkeys(("puzzle", "title", "author", "level"), _TEXT), **_SCORING}


class Scoring(NamedTuple):
    """What a contest asks of one puzzle, and gives for it."""

    marking: Marking | None
    points: int | None


class ChapterPlan(NamedTuple):
    """It has `given` puzzles, or a `request` for new ones, or only words.

    `scorings` has one for each puzzle. A `ladder` has points for them once they are in order.
    """

    place: str
    keys: Table
    chapter: Chapter
    author: str
    by_score: bool
    method: Method
    timeout: float | None
    given: Sequence[Entry] = ()
    request: Request | None = None
    scorings: Sequence[Scoring] = ()
    ladder: Sequence[int] = ()
    seed: int | None = None

    @property
    def size(self) -> int:
        return len(self.scorings)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class Plan:
    """All that can be wrong with it is found as it is read. `sources` are the files it names."""

    def __init__(
        self, source: Source, remark: Remark, as_read: bool = False, rules: Sequence[str] = ()
    ) -> None:
        self._folder, self._remark, self._as_read = Path(source).parent, remark, as_read
        self.sources: list[Source] = [source]
        with _naming("stdin" if source == "-" else str(source)):
            self._table = table = _document(source)
            # A rules file that the plan names applies just there. Any other applies throughout.
            self._rules = tuple(
                name for name in rules if f"+{name.partition('@')[0]}" not in str(table)
            )
            imprint = Imprint(*(table.get(key, "") for key in Imprint._fields))
            shown = (table.get(key, True) for key in ("answers", "page_references"))
            self.edition = Edition(table["title"], imprint, *shown)
            with _naming("printer"):
                must_be_among(
                    "printer", printer := table.get("printer", "").lower() or None, PRINTERS
                )
            self.for_kdp, self.sets_gutter = printer == "kdp", "gutter" in table
            with _naming("key"):
                marking_of(table.get("key"), ())
            with _naming("exclude"):
                self.excluded = self._excluded(table.get("exclude", []))
            # Two volumes that differ only in their titles should not hold the same puzzles.
            digest = sha256(self.edition.title.encode()).digest()
            self.seed: int = table.get("seed", int.from_bytes(digest[:4]))
            self.printer = self._printer()
            self.chapters = [self._chapter(n, t) for n, t in enumerate(table["chapter"], 1)]
            if not 0 < (total := sum(chapter.size for chapter in self.chapters)) <= MOST_PUZZLES:
                raise InputError(f"a book holds 1 to {MOST_PUZZLES:,} puzzles, not {total:,}")

    def _printer(self) -> Printer:
        table, cell = self._table, None
        with _naming("paper"):
            width, height, _ = paper_named(paper := table.get("paper", "a4"))
            if self.for_kdp and (problem := trim_problem(width, height)):
                raise InputError(problem)
        with _naming("gutter"):
            if (gutter := length_of(table.get("gutter", GUTTER))) > WIDEST_GUTTER:
                raise InputError(f"it can be {WIDEST_GUTTER / MM:g} mm at most")
        with _naming("per_page"):
            check_per_page(table.get("per_page"))
        if "cell" in table:
            with _naming("cell"):
                if not 2.5 * MM <= (cell := length_of(table["cell"])) <= 100 * MM:
                    raise InputError("it must be 2.5 to 100 mm")
        font = self._folder / table["font"] if table.get("font") else None
        self.sources += filter(None, [font])
        printer = Printer("pdf", cell and cell / POINTS, paper=paper, font=font, gutter=gutter)
        printer.gallery = replace(printer.gallery, page_headings=table.get("page_headings", True))
        return printer

    def _excluded(self, names: str | list[Any]) -> list[Entry]:
        sources = [
            self._source(str(name)) for name in ([names] if isinstance(names, str) else names)
        ]
        return [*entries(sources, None, self._remark, self._as_read)]

    def _chapter(self, number: int, table: object) -> ChapterPlan:
        with _naming(place := f"chapter {number}"):
            keys = _checked(table, _CHAPTER, required="title")
            with _naming("order"):
                must_be_among("order", keys.get("order"), ORDERS)
            with _naming("per_page"):
                check_per_page(per_page := keys.get("per_page", self._table.get("per_page")))
            with _naming("genre"):
                genre = genre_named(keys["genre"]).name if "genre" in keys else None
            choices = {key: keys[key] for key in _METHOD if key in keys}
            with _naming(listed(list(choices))):
                method = Method.choose(**choices)
            with _naming("text"):
                chapter = Chapter(keys["title"], self._markdown(keys.get("text", "")), (), per_page)
            details = keys.get("author", ""), keys.get("order") == "score", method
            plan = ChapterPlan(place, keys, chapter, *details, keys.get("timeout"))
            options = [key for key in keys if key in (*_REQUEST, "count", "seed")]
            if "puzzles" in keys and options:
                raise InputError(f"{options[0]}: this is for new puzzles, and not for given ones")
            if "puzzles" in keys:
                with _naming("puzzles"):
                    given, own = zip(*self._given(keys["puzzles"], genre, place))
                return self._scored(plan._replace(given=given), own)
            if genre:
                request = self._request(genre, choices, keys)
                with _naming(next((k for k in ("theme", "answer") if k in keys), "size")):
                    self.printer.gallery.check_fit(request.blank, per_page)
                if (count := keys.get("count", 1)) > MOST_PUZZLES:
                    raise InputError(f"count: a book holds 1 to {MOST_PUZZLES:,} puzzles")
                return self._scored(
                    plan._replace(request=request, seed=keys.get("seed")), [{}] * count
                )
            if options or "text" not in keys or keys.get("tutorial"):
                raise InputError("genre: give a genre to generate, or puzzles, or only text")
            return plan

    def _markdown(self, text: str) -> str:
        from loopsat.pictures.prose import literal, parsed

        parsed(text := literal(text) if self._table.get("version") == 1 else text)
        return text

    def _scored(self, plan: ChapterPlan, own: Sequence[Table]) -> ChapterPlan:
        """A puzzle's `own` keys go before its chapter's, and those before the book's."""
        shared = {
            k: v for table in (self._table, plan.keys) for k, v in table.items() if k in _SCORING
        }
        points = shared.get("points")
        with _naming("points"):
            if isinstance(points, list) and len(points) != len(own):
                raise InputError(f"the list has {len(points)} numbers, for {len(own)} puzzles")
            if isinstance(points, list) and any("points" in keys for keys in own):
                raise InputError("give a list, or give each puzzle its own, but not both")
            ladder = (
                [_checked_value("points", n, _WHOLE) for n in points]
                if isinstance(points, list)
                else []
            )
        scorings = []
        for number, keys in enumerate(own):
            keys = shared | ({"points": ladder[number]} if ladder else {}) | keys
            with _naming(
                "marked" if "marked" in keys and keys.get("key") in (*KINDS, None) else "key"
            ):
                marking = marking_of(keys.get("key"), keys.get("marked", ()))
                if marking and plan.request:
                    marking.check(plan.request.blank)
            scorings.append(Scoring(marking, keys.get("points")))
        return plan._replace(scorings=scorings, ladder=ladder if plan.by_score else ())

    def _source(self, text: str) -> Source:
        """A file is looked for beside the plan, and never in the working folder."""
        path = self._folder / text
        if os.path.lexists(path):
            self.sources.append(path)
            return path
        if looks_like_a_path(text) or not text.strip():
            raise InputError(f"there is no file {quoted(path, 200)}, and it is no puzzle link")
        return text + "\n"

    def _given(
        self, puzzles: str | list[Any], genre: str | None, place: str
    ) -> list[tuple[Entry, Table]]:
        """Each with its own keys for a contest."""
        found: list[tuple[Entry, Table]] = []
        for number, item in enumerate([puzzles] if isinstance(puzzles, str) else puzzles, 1):
            with _naming(f"item {number}"):
                about = _checked({"puzzle": item} if type(item) is str else item, _PUZZLE, "puzzle")
                source = self._source(about.pop("puzzle"))
                own = {key: about.pop(key) for key in _SCORING if key in about}
            if isinstance(source, str):
                about |= dict.fromkeys(("id", "place"), f"{place}, item {number}")
            # A plan that was saved with a variant's link in it must still make its book.
            is_saved = "version" in self._table and type(item) is dict and "/v:/" in str(source)
            for entry in entries(
                [source], genre, self._remark, self._as_read or is_saved, self._rules
            ):
                found.append((entry._replace(**{"level": "", **about}), own))
                if len(found) > MOST_PUZZLES:
                    raise InputError(f"a book holds at most {MOST_PUZZLES:,} puzzles")
        if not found:
            raise InputError("the list is empty")
        return found

    def _request(self, genre: str, choices: Table, keys: Table) -> Request:
        options = {key: keys[key] for key in keys if key in _REQUEST}
        for key in options.keys() & {"theme", "answer"}:
            with _naming(key):
                options[key] = self._source(options[key])

        def attempt(without: str = "") -> Request | str:
            kept = {key: value for key, value in options.items() if key != without}
            try:
                return request_for(
                    "+".join([genre, *self._rules]), self._as_read, **choices, **kept
                )
            except InputError as error:
                return str(error)

        if isinstance(outcome := attempt(), Request):
            return outcome
        # To blame are the keys without which all is well, or else something else is wrong.
        outcomes = {key: attempt(key) for key in options}
        blamed = [key for key, other in outcomes.items() if isinstance(other, Request)]
        blamed = blamed or [key for key, other in outcomes.items() if other != outcome]
        raise InputError(f"{listed(blamed) or 'genre'}: {outcome}")

    def reprint(self, chapters: Iterable[tuple[ChapterPlan, Chapter]], folder: Path) -> str:
        """The plan of the same book, to be kept in a `folder`, with each puzzle spelled out."""
        import tomli_w

        spent = "seed", "exclude", "chapter", *_SCORING
        table = {key: value for key, value in self._table.items() if key not in spent}
        if table.get("font"):
            font = (self._folder / table["font"]).absolute()
            with suppress(ValueError):  # on Windows, no relative path leads to another drive
                font = Path(os.path.relpath(font, folder))
            table["font"] = font.as_posix()
        table["chapter"] = [
            {key: plan.keys[key] for key in ("title", "text", "tutorial") if key in plan.keys}
            | _filled(per_page=chapter.per_page, puzzles=[*map(_saved, chapter.items)] or None)
            for plan, chapter in chapters
        ]
        return tomli_w.dumps({"version": VERSION, **table}, multiline_strings=True)


def _saved(item: Item) -> Table:
    puzzle, marking = item.puzzle, item.marking
    key = {"key": marking.kind, "marked": [*map(str, marking.lanes)]} if marking else {}
    about = _filled(title=puzzle.title, author=puzzle.author, level=item.level, points=item.points)
    return {"puzzle": portable_text(puzzle), **about, **key}


def _filled(**values: object) -> Table:
    return {key: value for key, value in values.items() if value not in (None, "")}


def _document(source: Source) -> Table:
    try:
        table = tomllib.loads(document_in(source))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from None
    if table.get("version", VERSION) not in range(1, VERSION + 1):
        found = quoted(table["version"])
        raise InputError(f"version: this loopsat reads plans up to version {VERSION}, not {found}")
    if not isinstance(table.get("chapter", table.get("chapters")), list):
        raise InputError("chapter: begin each chapter with a line [[chapter]]")
    return _checked(table, _BOOK, required="title")


def _checked(table: object, kinds: Kinds, required: str) -> Table:
    """A key may be spelled with hyphens, as on the command line."""
    if not isinstance(table, dict):
        raise InputError(f"expected keys with values, not {quoted(table)}")
    keys: Table = {}
    for spelled, value in table.items():
        if (key := spelled.replace("-", "_")) not in kinds:
            raise InputError(f"there is no key {quoted(spelled)}{_advice(key, kinds)}")
        with _naming(spelled):
            if key in keys:
                raise InputError("it is given twice")
            keys[key] = _checked_value(key, value, kinds[key])
            if kinds is not _PUZZLE:  # a saved plan has whatever titles the puzzles' files had
                _check_length(key, value)
    if not keys.get(required, "").strip():
        raise InputError(f"{required}: this is missing")
    return keys


def _checked_value(key: str, value: Any, kinds: tuple[type, ...]) -> Any:
    if type(value) not in kinds:
        expected = " or ".join(_KIND_WORDS[kind] for kind in kinds)
        raise InputError(f"expected {expected}, not {quoted(value)}")
    if key in ("count", "timeout") and not value > 0:
        raise InputError("it must be more than 0")
    if key in ("seed", "points") and type(value) is int and value < 0:
        raise InputError("it cannot be negative")
    if key == "points" and type(value) is int and value > MOST_POINTS:
        raise InputError(f"it can be {MOST_POINTS:,} at most")
    return value


def _check_length(key: str, value: Any) -> None:
    longest = LONGEST_NAME if key in _NAMES else LONGEST_TEXT
    if key in (*_NAMES, "text", "copyright") and len(value) > longest:
        raise InputError(f"it has {len(value):,} characters, and the limit is {longest:,}")


def _advice(key: str, kinds: Kinds) -> str:
    if kinds is _CHAPTER and key in _BOOK:
        return " here; put it above the first [[chapter]]"
    if kinds is _BOOK and key in _CHAPTER:
        return " here; put it in a [[chapter]]"
    close = get_close_matches(key.lower(), kinds, 1)
    return f"; did you mean {close[0]}?" if close else f"; use {', '.join(sorted(kinds))}"

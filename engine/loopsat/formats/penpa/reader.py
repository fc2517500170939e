"""Penpa+ link to puzzle. A link is only a drawing, so every mark left unread is reported."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, place_name, segment
from loopsat.core.puzzle import Puzzle, check_size
from loopsat.core.regions import areas
from loopsat.formats.clues import clue_or_none, laid_out, read_clues, required
from loopsat.formats.format import Format
from loopsat.formats.genre_guess import mentions, only_names, read_unnamed
from loopsat.formats.link import read_link, read_side
from loopsat.formats.penpa.data import FORM, Points, unpack, walls_round
from loopsat.formats.penpa.layer import Layer, Look
from loopsat.formats.penpa.writer import write_penpa, write_with_answer_check
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.registry import all_genres, genre_called, genre_named

# The lines of a link's data.
_PROBLEM, _ANSWER, _CELLS, _COLOURS_ON, _COLOURS, _TAGS = 3, 4, 5, 13, 14, 17

# If `p` is itself a link, the Penpa+ address only wraps it.
_IN_TEXT = re.compile(
    r"(?:(?<![\w/])m=(?:edit|solve)&(?:amp;)?|penpa[\w./-]{0,40}[#?])"
    r"p=(?!https?[:%])(?>(?:[\w+/=%-]++|&(?:amp;)?)*)",
    re.IGNORECASE,
)


def read_penpa(link: str, given: Genre[Any] | None) -> Puzzle[Any]:
    fields = dict(re.findall(r"(?:^|[?#&;])([pa])=([^&#]*)", link))
    lines = unpack(fields.get("p", "")).split("\n")
    header = lines[0].split(",")
    if header[0] != "square":
        raise InputError(f"only square Penpa+ grids can be read, not {quoted(header[0])}")
    if len(header) < 7 or len(lines) <= _CELLS:
        raise InputError("the Penpa+ link ends before its board")
    points, board = _board(header, _part(lines, _CELLS, list))
    title, author, source, rules = (
        text.replace("%2C", ",") for text in [*header, *[""] * 12][15:19]
    )
    title, author = title.removeprefix("Title:").strip(), author.removeprefix("Author:").strip()
    rules = rules.replace("%2D", " ")
    is_painted = lines[_COLOURS_ON : _COLOURS_ON + 1] in (["1"], ['"true"'])
    colours = _part(lines, _COLOURS, dict) if is_painted else {}
    problem = Layer(_part(lines, _PROBLEM, dict), colours, points, board)
    tags = [tag for tag in _part(lines, _TAGS, list) if isinstance(tag, str)]
    original = None
    with suppress(InputError):  # Penpa+ notes the puzz.link link that a board was imported from
        original = read_link(source)

    puzzle = _read_any_genre(
        problem, board, given, tags, [title, rules, original.genre if original else ""]
    )
    genre, warnings = genre_named(puzzle.genre), [*puzzle.warnings]
    if others := [tag for tag in tags if genre_called(tag) is not genre]:
        warnings.append(f"read as plain {genre.title}, though tagged {quoted(', '.join(others))}")
    if dict(mentions(title)).get(genre):
        warnings.append(
            f"the title {quoted(title)} may name a variant; any verdict is for the standard rules"
        )
    if not only_names(rules, genre):
        warnings.append("the link's own rules were not read; any verdict is for the standard rules")
    if original and (original != puzzle or original.variant):
        warnings.append("this differs from its source link, so was edited or imported only in part")
    if header[4:7] != ["0", "1", "1"]:
        warnings.append("Penpa+ shows this board turned or mirrored; it is read as first drawn")

    sketch, ignored = Layer(_part(lines, _ANSWER, dict), {}, points, board).sketch(genre)
    if not sketch and "a" in fields:
        try:
            sketch, more = Layer(_expected_answer(fields["a"]), {}, points, board).sketch(genre)
            ignored += more
        except InputError:
            warnings.append("ignored the link's expected answer, which could not be read")
    if ignored:
        warnings.append(f"ignored {ignored} mark(s) in the answer layer of the link")
    return replace(puzzle, title=title, author=author, sketch=sketch, warnings=tuple(warnings))


def _part(lines: list[str], number: int, kind: type) -> Any:
    if number >= len(lines) or lines[number] in ("", "undefined", "null"):
        return kind()
    try:
        value = json.loads(lines[number])
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, kind):
        raise InputError(f"part {number + 1} of the Penpa+ link is damaged")
    return value


def _board(header: list[str], steps: list[Any]) -> tuple[Points, Puzzle[Any]]:
    """The board is the listed cells: margins and deleted rows lie outside it."""
    sheet = Points(read_side(header[1], "width") + 4, read_side(header[2], "height") + 4, 0, 0)
    if not steps or any(type(step) is not int or abs(step) > 10**9 for step in steps):
        raise InputError("the Penpa+ link does not list the cells of its board")
    cells = {divmod(index, sheet.columns) for index in accumulate(steps)}
    rows, columns = zip(*cells)
    top, left = min(rows), min(columns)
    width, height = max(columns) - left + 1, max(rows) - top + 1
    check_size(width, height)
    board: Puzzle[Any] = Puzzle("", width, height)
    for row, column in board.cells():
        if (row + top, column + left) not in cells:
            raise InputError(f"{place_name((row, column))} is cut out; boards must be rectangles")
    return sheet._replace(top=top, left=left), board


def _read_any_genre(
    problem: Layer, board: Puzzle[Any], given: Genre[Any] | None, tags: list[str], hints: list[str]
) -> Puzzle[Any]:
    read = partial(_read_problem, problem, board)
    tagged = [genre for genre in all_genres() if genre in map(genre_called, tags)]
    if given and (given in tagged or not tagged):
        return read(given)
    if len(tagged) == 1:
        return read(tagged[0])
    genres = tagged or [genre for genre in all_genres() if genre.notation.penpa]
    has_walls = bool(problem.all_walls())
    return read_unnamed(read, genres, hints, lambda genre: has_walls or not genre.layout)


def _read_problem(problem: Layer, board: Puzzle[Any], genre: Genre[Any]) -> Puzzle[Any]:
    spelling = required(genre.notation.penpa, genre, FORM)
    looks, warnings = problem.looks(small_numbers=genre.layout is Layout.CLUES_OF_REGIONS)
    walls, tokens = problem.all_walls(), {}
    for cell, look in looks.items():
        readable = (token for token in look.tokens() if clue_or_none(spelling, token) is not None)
        if token := next(readable, ""):
            tokens[cell] = token
            warnings += _doubts(genre, cell, look)
        elif look.symbol or look.number:  # to be refused
            tokens[cell] = "+".join(filter(None, (look.symbol, look.number)))
    if not genre.layout and clue_or_none(spelling, "cell:white") is not None:
        tokens |= dict.fromkeys(_boxed_blanks(board, walls, tokens), "cell:white")
    clues = read_clues(genre, spelling, tokens)
    warnings += _other_marks(problem, board, genre, clues)
    puzzle = Puzzle(genre.name, board.width, board.height, clues, warnings=tuple(warnings))
    return laid_out(genre, puzzle, walls)


def _doubts(genre: Genre[Any], cell: Position, look: Look) -> Iterator[str]:
    place, is_bare = place_name(cell), not (look.symbol or look.number)
    if look.hides_its_number:
        yield f"{place}: the number was read, though it is {look.ink} on {look.ink}"
    elif is_bare and genre.notation.shading and look.fill == "dark":
        yield f"{place}: the dark cell was read as a clue cell, not as a shaded one"
    elif is_bare and genre.placement.occupies and not look.fill:
        yield f"{place}: the space was read as ?, though a solver sees nothing there"


def _boxed_blanks(
    board: Puzzle[Any], walls: Collection[Segment], clues: Collection[Position]
) -> Iterator[Position]:
    """Blank cells in a box of their own, and not merely hemmed in by the boxes of other clues."""
    boxes = sorted(areas(board.cells(), lambda a, b: segment(a, b) not in walls), key=len)[:-1]
    for box in boxes:
        blanks = [cell for cell in box if cell not in clues]
        own = (wall for cell in blanks for wall in walls_round(cell) if wall in walls)
        if any(a not in clues and b not in clues for a, b in own):
            yield from blanks


def _other_marks(
    problem: Layer, board: Puzzle[Any], genre: Genre[Any], clues: Collection[Position]
) -> Iterator[str]:
    def is_read(name: str, key: str) -> bool:
        if name in ("lineE", "freelineE", "deletelineE"):  # a wall, the frame, or a clue's box
            walls = problem.walls(name, key)
            if genre.layout and name != "deletelineE":
                return bool(walls)
            return bool(walls) and all(
                any(cell in clues or cell not in board for cell in wall) for wall in walls
            )
        cell = problem.cell(name, key)
        if name == "surface":
            return cell in clues
        small = ("numberS",) * (genre.layout is Layout.CLUES_OF_REGIONS)
        return name in ("number", "symbol", *small) and cell is not None

    for name, marks in problem.marks.items():
        if isinstance(marks, dict):
            marks = [
                key for key in marks if not (name.startswith("command_") or is_read(name, key))
            ]
        if not (marks := [*filter(None, marks if isinstance(marks, list) else [marks])]):
            continue
        if name in ("number", "symbol"):
            yield f"ignored {len(marks)} {name} mark(s) outside the board or between cells"
        else:
            yield problem.left_over(name, marks)


def _expected_answer(data: str) -> dict[str, Any]:
    """The `a` of a link lists shaded cells, lines through cells and lines along edges."""
    groups = _part([unpack(data)], 0, list)[:3]
    if len(groups) < 3 or not all(isinstance(group, list) for group in groups):
        raise InputError("the expected answer is damaged")
    return {
        name: {",".join(str(item).split(",")[:ends]): 1 for item in group}
        for name, ends, group in zip(("surface", "line", "lineE"), (1, 2, 2), groups)
    }


PENPA = Format(
    name="penpa", noun=FORM, pattern=_IN_TEXT, read=read_penpa, write=write_penpa, spelling="penpa"
)
PENPA_WITH_CHECK = replace(PENPA, write=write_with_answer_check)

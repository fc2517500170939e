"""Penpa+ link to puzzle. A link is only a drawing, so any mark that is not read raises a doubt."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, product
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, heading, place_name, positions, segment, side
from loopsat.core.puzzle import Puzzle, check_size, with_doubts
from loopsat.core.regions import Regions, areas
from loopsat.formats.captions import doubts_about_rules, has_qualifier, is_plain, sole_genre_in
from loopsat.formats.clues import for_board, laid_out, read_clues, required
from loopsat.formats.format import Context, Format
from loopsat.formats.genre_guess import ADVICE, could_be_meant, read_assumed
from loopsat.formats.link import LINK, read_dimension, read_link
from loopsat.formats.penpa.data import (
    BOX,
    CORNER,
    NOUN,
    WALL,
    Points,
    cell_list,
    unpack,
    walls_round,
)
from loopsat.formats.penpa.first_format import modern_layer
from loopsat.formats.penpa.layer import Appearance, PenpaLayer
from loopsat.formats.penpa.writer import write_penpa, write_with_answer_check
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import clue_or_none
from loopsat.modelling.registry import genre_called, genre_named
from loopsat.solving.corroboration import is_only_answer

# The lines of a link's data.
_PROBLEM, _ANSWER, _CELLS, _COLOURS_ON, _COLOURS, _TAGS = 3, 4, 5, 13, 14, 17
_MOST_DOUBTS = 3

# If `p` is itself a link, the Penpa+ address only wraps it.
_IN_TEXT = re.compile(
    r"(?:(?<![\w/])m=(?:edit|solve)&(?:amp;)?|penpa[\w./-]{0,40}[#?])"
    r"p=(?!https?[:%])(?>(?:[\w+/=%-]++|&(?:amp;)?)*)",
    re.IGNORECASE,
)


def read_penpa(link: str, context: Context) -> Puzzle[Any]:
    fields = dict(re.findall(r"(?:^|[?#&;])([pa])=([^&#]*)", link))
    lines = unpack(fields.get("p", "")).split("\n")
    lines = _modernised(lines) if lines[0][:1].isdigit() else lines
    header = lines[0].split(",")
    if header[0] != "square":
        raise InputError(f"only square Penpa+ grids can be read, not {quoted(header[0])}")
    if len(header) < 7 or len(lines) <= _CELLS:
        raise InputError("the Penpa+ link ends before its board")
    points, board = _board(header, _part(lines, _CELLS, list))
    header += [""] * 14  # older links have fewer fields
    title, author, source, rules, _, any_of = (text.replace("%2C", ",") for text in header[15:21])
    title, author = title.removeprefix("Title:").strip(), author.removeprefix("Author:").strip()
    rules = rules.replace("%2D", " ")
    is_painted = lines[_COLOURS_ON : _COLOURS_ON + 1] in (["1"], ['"true"'])
    colours = _part(lines, _COLOURS, dict) if is_painted else {}
    problem = PenpaLayer(_part(lines, _PROBLEM, dict), colours, points, board)
    tags = [tag for tag in _part(lines, _TAGS, list) if isinstance(tag, str)]
    # Penpa+ notes the puzz.link link that a board was imported from.
    origin = re.findall(r"\?([a-z][\w-]*)/", source)[:1] if LINK.pattern.search(source) else []

    puzzle = _read_any_genre(problem, board, context, tags, origin, [title, rules])
    genre, warnings = genre_named(puzzle.genre), []
    doubts = _caption_doubts(genre, title, rules, tags)
    with suppress(InputError):
        original = read_link(source)
        has_rules = (original.variant or original.flags) and not genre.additions
        if has_rules or (original.clues and not puzzle.clues):
            doubts.append("its source link has rules or clues that Penpa+ did not import")
    if header[4:7] != ["0", "1", "1"]:
        warnings.append("Penpa+ shows this board turned or mirrored; it is read as first drawn")

    sketch, ignored = PenpaLayer(_part(lines, _ANSWER, dict), {}, points, board).sketch(genre)
    expected = sketch
    try:
        if "a" in fields:
            marks = _expected_answer(fields["a"], any_of == "true", points)
            expected, more = PenpaLayer(marks, {}, points, board).sketch(genre)
            ignored += 0 if sketch else more
    except InputError:
        warnings.append("ignored the link's expected answer, which could not be read")
    if ignored:
        warnings.append(f"ignored {ignored} mark(s) in the answer layer of the link")
    puzzle = with_doubts(replace(puzzle, warnings=(*puzzle.warnings, *warnings)), *doubts)
    if expected.lines:  # Penpa+ does not ask for the given lines again
        expected = replace(expected, lines=expected.lines | puzzle.given.lines)
    if puzzle.doubts and is_only_answer(puzzle, expected):
        puzzle = replace(puzzle, doubts=())
    return replace(puzzle, title=title, author=author, sketch=sketch or expected)


def _caption_doubts(genre: Genre[Any], title: str, rules: str, tags: list[str]) -> list[str]:
    """The signs, in a link's words, that its rules are not those of the genre."""
    if genre.additions:  # the user or the tag has said what the rules are
        return []
    doubts = list(doubts_about_rules(title))
    if others := [tag for tag in tags if genre_called(tag) is not genre]:
        doubts.append(f"it is tagged {quoted(', '.join(others))}")
    if not doubts and has_qualifier(title, genre):
        doubts.append(f"the title {quoted(title)} may name a variant")
    if not is_plain(rules) and sole_genre_in(rules) is not genre:
        doubts.append(f"the link has rules of its own, {quoted(rules, 60)}")
    return doubts


def _modernised(lines: list[str]) -> list[str]:
    """The lines of a link from 2019, in today's form.

    Its first line has the size with the margins, the pixels of a cell, and the four margins.
    """
    numbers = [*lines[0].split(","), *[""] * 6][:7]
    width, height, _, top, bottom, left, right = (read_dimension(n, "size") for n in numbers)
    check_size(width, height)
    inside = product(range(top, height - bottom), range(left, width - right))
    layers = [modern_layer(_part(lines, number, list), width, height) for number in (1, 2)]
    parts = [*layers, cell_list(Points(width + 4, height + 4), inside)]
    return [f"square,{width},{height},0,0,1,1", "", "", *map(json.dumps, parts)]


def _part(lines: list[str], number: int, kind: type) -> Any:
    """One line of a link's data, as JSON of this kind. A missing line is an empty value."""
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
    """The numbering of points, and the blank board: the listed cells, without the margins."""
    sheet = Points(
        read_dimension(header[1], "width") + 4, read_dimension(header[2], "height") + 4, 0, 0
    )
    if not steps or any(type(step) is not int or abs(step) > 10**9 for step in steps):
        raise InputError("the Penpa+ link does not list the cells of its board")
    cells = {divmod(index, sheet.columns) for index in accumulate(steps)}
    rows, columns = zip(*cells)
    top, left = min(rows), min(columns)
    width, height = max(columns) - left + 1, max(rows) - top + 1
    check_size(width, height)
    holes = frozenset(
        (r, c) for r, c in positions(height, width) if (r + top, c + left) not in cells
    )
    return sheet._replace(top=top, left=left), Puzzle("", width, height, holes=holes)


def _read_any_genre(
    problem: PenpaLayer,
    board: Puzzle[Any],
    context: Context,
    tags: list[str],
    origin: list[str],
    captions: list[str],
) -> Puzzle[Any]:
    """Read the problem as the genre that the user, a tag or a caption names, or else guess one."""
    read, given = partial(_read_problem, problem, board, context), context.genre
    tagged = {genre for tag in tags if (genre := genre_called(tag))}
    if given and (not tagged or any(map(given.varies, tagged))):
        return read(given)
    tokens = {token for seen in problem.appearances(True)[0].values() for token in seen.tokens()}

    def is_possible(genre: Genre[Any]) -> bool:
        return could_be_meant(genre.notation.penpa, tokens)

    named = filter(is_possible, filter(None, map(sole_genre_in, [*captions, *origin])))
    if len(tagged) <= 1 and (genre := tagged.pop() if tagged else next(named, None)):
        return read(genre)
    if tags or origin:
        raise InputError(f"the link is tagged {quoted(', '.join(tags or origin))}; {ADVICE}")
    return read_assumed(read, [*captions, *context.captions], is_possible)


def _read_problem(
    problem: PenpaLayer, board: Puzzle[Any], context: Context, genre: Genre[Any]
) -> Puzzle[Any]:
    genre = context.full_genre(genre)
    board = _with_terrain(problem, board, genre)
    spelling = for_board(required(genre.notation.penpa, genre, NOUN), board)
    sites = {*genre.sites.on(board)}
    appearances, doubts = problem.appearances(_has_small_numbers(genre), sites)
    tokens = {at: token for at, token in problem.figures().items() if _reads(genre, token)}
    walls = problem.all_walls()
    if _reads(genre, WALL):
        tokens |= dict.fromkeys(sorted(sites & {side(a, heading(a, b)) for a, b in walls}), WALL)
    walls = {(a, b) for a, b in walls if a in board and b in board}
    figured = {*tokens}
    for cell, seen in appearances.items():
        if cell in figured:
            doubts.append(f"{place_name(cell)}: ignored all but the lines that are drawn there")
            continue
        readable = (token for token in seen.tokens() if clue_or_none(spelling, token) is not None)
        if token := next(readable, ""):
            tokens[cell] = token
            doubts += (f"{place_name(cell)}: {doubt}" for doubt in _clue_doubts(genre, seen, token))
        elif seen.symbol or seen.number:  # to be refused
            tokens[cell] = "+".join(filter(None, (seen.symbol, seen.number)))
    if not genre.layout and _reads(genre, BOX):
        tokens |= dict.fromkeys(_boxed_blanks(board, walls, tokens), BOX)
    clues, warnings = read_clues(genre, spelling, tokens), []
    for name, keys in _unread_marks(problem, board, genre, appearances, clues, figured):
        what = f"{len(keys)} {quoted(name)} mark(s)"
        if not (on_board := [key for key in keys if not problem.is_off_the_board(key)]):
            warnings.append(f"ignored {what} outside the board")
            continue
        spots = [(max(int(r), 0), max(int(c), 0)) for r, c in problem.spots(on_board[0])[:1]]
        near = "".join(f" (one near {place_name(spot)})" for spot in spots)
        doubts.append(f"it has {what}{near} that mean nothing in {genre.title}")
    puzzle = replace(board, clues=clues, warnings=tuple(warnings))
    return with_doubts(laid_out(genre, puzzle, walls), *doubts[:_MOST_DOUBTS])


def _with_terrain(problem: PenpaLayer, board: Puzzle[Any], genre: Genre[Any]) -> Puzzle[Any]:
    """The board with its given lines and its large cells."""
    board, given = replace(board, genre=genre.name), problem.given(genre.line.on_grid_lines)
    if genre.line.on_grid_lines and _reads(genre, WALL):  # then bold lines are its clues
        given = replace(given, lines=frozenset())
    # Lines that branch or close cannot be part of the answer. They are a frame or a picture.
    if not genre.line.has_inside or not any(genre.line.lasting_violations(board, given)):
        board = replace(board, given=given)
    if not genre.measures_large_cells:
        return board
    erased = {
        wall for key in problem.table("deletelineE") for wall in problem.walls("deletelineE", key)
    }
    merged = areas(board.cells(), lambda a, b: segment(a, b) in erased) if erased else ()
    return replace(board, large_cells=Regions(merged))


def _reads(genre: Genre[Any], token: str) -> bool:
    return clue_or_none(genre.notation.penpa, token) is not None


def _has_small_numbers(genre: Genre[Any]) -> bool:
    """Whether the genre has numbers in the corners of cells: a region's, or a triangle's."""
    return genre.layout is Layout.CLUES_OF_REGIONS or _reads(genre, "tri:1")


def _clue_doubts(genre: Genre[Any], seen: Appearance, token: str) -> Iterator[str]:
    is_bare, occupies = not (seen.symbol or seen.number), genre.placement.occupies
    if seen.hides_its_number:
        yield f"the number was read, though it is {seen.ink} on {seen.ink}"
    elif is_bare and genre.notation.shading and seen.fill == "dark":
        yield "the dark cell was read as a clue cell, not as a shaded one"
    elif is_bare and occupies and not seen.fill:
        yield "the space was read as ?, though a solver sees nothing there"
    elif seen.fill and "cell:" not in token and not (occupies and seen.fill in ("dark", "grey")):
        yield f"the cell is {seen.fill}, which means nothing in {genre.title}"
    elif seen.disc and "circle:" not in token and not _reads(genre, BOX):
        yield f"the number is in a circle, which means nothing in {genre.title}"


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


def _unread_marks(
    problem: PenpaLayer,
    board: Puzzle[Any],
    genre: Genre[Any],
    appearances: Mapping[Position, Appearance],
    clues: Collection[Position],
    figured: Collection[Position],
) -> Iterator[tuple[str, list[Any]]]:
    """The name of each table that has marks that were not read, and their keys."""
    has_boxes = genre.placement.occupies or _reads(genre, BOX)
    boxed = {at for at in clues if has_boxes or appearances.get(at, Appearance()).fill}
    has_walls = genre.layout or _reads(genre, WALL)

    def is_read(name: str, key: str) -> bool:
        on_grid_lines = genre.line.on_grid_lines
        if figured and (figure := problem.figure(name, key)):
            return figure[0] in figured
        if board.given and problem.is_given(name, key, on_grid_lines):
            return True
        if name == "deletelineE" and board.large_cells:
            return bool(problem.walls(name, key))
        if name in ("lineE", "freelineE", "deletelineE"):  # a wall, the frame, or a clue's box
            walls = problem.walls(name, key)
            if has_walls and name != "deletelineE":
                return bool(walls)
            is_box = (any(cell in boxed or cell not in board for cell in wall) for wall in walls)
            return bool(walls) and all(is_box) and not on_grid_lines
        cell = problem.site(name, key, appearances)
        if name == "surface":
            return (
                cell is not None
                and cell in clues
                and bool(appearances.get(cell, Appearance()).fill)
            )
        small = ["numberS"] if _has_small_numbers(genre) else []
        is_unseen = name.startswith("number") and str(problem.table(name)[key]).startswith("['',")
        return is_unseen or (name in ("number", "symbol", *small) and cell is not None)

    for name, marks in problem.marks.items():
        if isinstance(marks, dict):
            marks = [k for k in marks if not (name.startswith("command_") or is_read(name, k))]
        if marks := [*filter(None, marks if isinstance(marks, list) else [marks])]:
            yield name, marks


def _expected_answer(data: str, any_of: bool, points: Points) -> dict[str, Any]:
    """The answer that a link's `a` field expects, as the marks of a layer.

    The field has lists of shaded cells, lines through cells, lines along edges, and more. If
    `any_of` several kinds of drawing will do, it has a list for each kind instead. So a mark is
    told by its form, and not by the list that it is in.
    """
    groups = _part([unpack(data)], 0, list)[: None if any_of else 3]
    if not all(isinstance(group, list) for group in groups):
        raise InputError("the expected answer is damaged")
    layer: dict[str, Any] = {"surface": {}, "line": {}, "lineE": {}}
    for number, group in enumerate(groups):
        for parts in (str(item).split(",") for item in group):
            if len(parts) > 2 and parts[0].isdecimal():
                is_edge = points.locate(int(parts[0][:9]))[0] == CORNER
                layer["lineE" if is_edge else "line"][",".join(parts[:2])] = 1
            elif len(parts) == 1 or not (number or any_of):
                layer["surface"][parts[0]] = 1
    return layer


PENPA = Format(
    name="penpa",
    noun=NOUN,
    pattern=_IN_TEXT,
    read=read_penpa,
    write=write_penpa,
    notation_field="penpa",
)
PENPA_WITH_CHECK = replace(PENPA, write=write_with_answer_check)

"""Puzzle to Penpa+ link: for editing, with any drawing in the answer layer, or for solving."""

import json
from dataclasses import replace
from html import escape
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, cells_at, is_side, outline
from loopsat.core.puzzle import Puzzle
from loopsat.formats.clues import for_board, required, write_clues
from loopsat.formats.penpa.data import (
    BELOW,
    BESIDE,
    BLACK,
    BLUE,
    BOX,
    CENTRE,
    CORNER,
    CROSS,
    DARK_GREY,
    GREEN,
    LIGHT_GREY,
    LIST_MODE,
    NOUN,
    WALL,
    Points,
    cell_list,
    line_table,
    pack,
    walls_round,
)
from loopsat.formats.penpa.figures import ARROW_STYLES, CROSS_OF_ARROWS, FIGURES
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.registry import genre_of, with_flags_named
from loopsat.modelling.terrain import LARGE_CELL, missing_gaps

ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
_LONGEST_SIDE = 100
_CELL_PIXELS = 38
_BOLD_LINE, _GREEN_LINE = 2, 3
_BLACK_INK, _WHITE_INK = 1, 4
_FILLS = {"black": BLACK, "dark": DARK_GREY, "grey": LIGHT_GREY, "blue": BLUE}
_CORNERS_OF_TRIANGLES = {"tri:1": 0, "tri:2": 2, "tri:3": 3, "tri:4": 1}
_SIZELESS_SHAPES = "tri", "cross"
_TABLES = "surface number numberS symbol freeline freelineE line lineE wall cage deletelineE"
_LISTS = "thermo arrows direction squareframe polygon killercages nobulbthermo"


def write_penpa(puzzle: Puzzle[Any]) -> str:
    return f"{ADDRESS}#m=edit&p={_data(puzzle, solving=False)}"


def write_with_answer_check(puzzle: Puzzle[Any]) -> str:
    """A link for solving, in which the puzzle's drawing is the answer that Penpa+ expects.

    Only the loop is checked, since many solvers leave the shading implied.
    """
    on_grid_lines, points = genre_of(puzzle).line.on_grid_lines, _points(puzzle)
    # Penpa+ compares this with the solver's drawing as text: six lists, each sorted as text.
    expected: list[list[str]] = [[] for _ in range(6)]
    keys = (points.key(line, on_grid_lines) for line in puzzle.sketch.lines - puzzle.given.lines)
    expected[2 if on_grid_lines else 1] = sorted(f"{key},1" for key in keys)
    data = _data(replace(puzzle, sketch=Sketch()), solving=True)
    return f"{ADDRESS}#m=solve&p={data}&a={pack(_json(expected))}"


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _points(puzzle: Puzzle[Any]) -> Points:
    return Points(puzzle.width + 4, puzzle.height + 4)


def _data(puzzle: Puzzle[Any], solving: bool) -> str:
    if max(puzzle.width, puzzle.height) > _LONGEST_SIDE:
        raise InputError(
            f"Penpa+ takes up to {_LONGEST_SIDE} cells a side, not {puzzle.width}x{puzzle.height}"
        )
    genre, points = genre_of(with_flags_named(puzzle)), _points(puzzle)
    mode = _mode(genre, puzzle)
    tool = mode["pu_a"]["edit_mode"]
    solving_mode = "~".join(map(_json, (mode["grid"], tool, mode["pu_a"][tool])))
    checks = (
        {"sol_loopedge" if genre.line.on_grid_lines else "sol_loopline": True} if solving else {}
    )
    parts = [
        _problem(genre, puzzle, points),
        _answer(genre, puzzle, points),
        cell_list(points, puzzle.cells()),
        *([], checks, "x", "x"),  # tools for the Tab key, answer checks, timer and contest
        [3, 1, 4],  # the version of Penpa+ whose layout this is
        mode,
        *("x", 0, _layer(), _layer(), {}),  # theme, custom colours and more answer checks
        [genre.notation.penpa_tag or genre.name],
    ]
    head = _header(genre, puzzle, points), "[0,0,0,0]", solving_mode if solving else _json(mode)
    return pack("\n".join([*head, *map(_json, parts)]))


def _header(genre: Genre[Any], puzzle: Puzzle[Any], points: Points) -> str:
    width, height = puzzle.width, puzzle.height
    kind = ((CORNER, BELOW), (BESIDE, CENTRE))[height % 2][width % 2]
    middle = points.number(kind, ((height - 1) // 2, (width - 1) // 2))
    canvas = (width + 1) * _CELL_PIXELS, (height + 1) * _CELL_PIXELS
    title, author = (
        " ".join(text.split()).replace(",", "%2C") for text in (puzzle.title, puzzle.author)
    )
    view = (_CELL_PIXELS, 0, 1, 1, *canvas, middle, middle, 0, 0, 0, 0)
    # On saving, Penpa+ drops a tag that it does not know. It keeps the rules.
    rules = "" if genre.notation.penpa_tag else f"Standard {genre.title} rules."
    if genre.additions:  # Penpa+ shows them as HTML
        rules = escape(" ".join(" ".join(genre.rules_in_force().values()).split()), quote=False)
    rules = rules.replace(",", "%2C").replace("&", "%2E").replace("=", "%2F")
    notes = (f"Title: {title}", f"Author: {author}", "", rules, "OFF", "false")
    return ",".join(map(str, ("square", width, height, *view, *notes)))


def _mode(genre: Genre[Any], puzzle: Puzzle[Any]) -> dict[str, Any]:
    tools = {
        "edit_mode": line_table(genre.line.on_grid_lines),
        **{name: ["1", _GREEN_LINE] for name in ("line", "lineE")},
        **{name: ["1", 1] for name in ("number", "sudoku")},
        **{name: ["", 1] for name in ("surface", "multicolor")},
        "wall": ["", _GREEN_LINE],
        "cage": ["1", 10],
        "symbol": ["circle_L", 1],
        "special": ["thermo", ""],
        "board": ["", ""],
        "move": ["1", ""],
        "combi": ["linex", ""],
    }
    # The styles of the grid's lines, dots and frame. Dots alone would not show a hole or a large
    # cell, so such a board gets dashed lines as well.
    among_dots = ["2" if puzzle.holes or puzzle.large_cells else "3", "1", "2"]
    grid = among_dots if genre.line.on_grid_lines else ["1", "2", "1"]
    return {"qa": "pu_a", "grid": grid, "pu_q": tools, "pu_a": tools}


def _layer() -> dict[str, Any]:
    return {
        **{f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")},
        **{name: {} for name in _TABLES.split()},
        **{name: [] for name in _LISTS.split()},
    }


def _problem(genre: Genre[Any], puzzle: Puzzle[Any], points: Points) -> dict[str, Any]:
    layer, walls = _layer(), puzzle.walls
    spelling = for_board(required(genre.notation.penpa, genre, NOUN), puzzle)
    for place, token in write_clues(genre, spelling, puzzle, NOUN).items():
        _draw_clue(layer, genre, points, place, token.split("+"))
        is_boxed = "cell:" in token and "cell:blue" not in token
        if is_boxed and genre.layout is not Layout.CLUES_IN_REGIONS:  # a box would cut a region
            walls += walls_round(place)
        if token == WALL:
            walls.append(cells_at(place))
    layer["lineE"] |= {points.key(outline(wall), True): _BOLD_LINE for wall in walls}
    _draw(layer, puzzle.given, genre, points, _BOLD_LINE)
    erased = (gap for gap, rule in missing_gaps(puzzle, True).items() if rule == LARGE_CELL)
    layer["deletelineE"] = {points.key(gap, True): 1 for gap in sorted(erased)}
    return layer


def _draw_clue(
    layer: dict[str, Any], genre: Genre[Any], points: Points, place: Position, parts: list[str]
) -> None:
    index, ink, depth = points.at(place), _BLACK_INK, 1 + is_side(place)
    corner = 0 if genre.layout is Layout.CLUES_OF_REGIONS else None  # for a small number
    for part in parts:
        shape, _, style = part.partition(":")
        if part == BOX:  # a space marks the cell, in case other boxes surround it
            layer["number"][index] = [" ", ink, "1"]
        elif shape == "cell":
            layer["surface"][index] = _FILLS[style]
        elif shape == "line" or part in FIGURES:
            for figure in [f"line:{side}" for side in style] if shape == "line" else [part]:
                table, styles, ends = FIGURES[figure]
                numbers = sorted(points.at((place[0] + r, place[1] + c)) for r, c in ends)
                layer[table][",".join(map(str, numbers))] = styles[0]
        elif part in ARROW_STYLES:
            in_cell = "arrow_B_W" if ink == _WHITE_INK else "arrow_B_B"
            arrow = "arrow_N_B" if is_side(place) else in_cell
            layer["symbol"][index] = [ARROW_STYLES[part], arrow, depth]
        elif shape == "arrow_cross":
            drawn = [int(way in style) for way in CROSS_OF_ARROWS]
            layer["symbol"][index] = [[*drawn, 0, 0, 0, 0], shape, depth]
        elif shape == "list":
            layer["number"][index] = [style, ink, LIST_MODE]
        elif style:
            name = shape if "_" in shape or shape in _SIZELESS_SHAPES else f"{shape}_L"
            layer["symbol"][index] = [int(style), name, depth]
            corner = _CORNERS_OF_TRIANGLES.get(part, corner)
        elif corner is not None:
            layer["numberS"][points.small_number(place, corner)] = [part, ink]
        elif part != WALL:
            layer["number"][index] = [part, ink, "2" if "_" in part else "1"]
        if part in ("cell:black", "cell:dark", "circle:2", *_CORNERS_OF_TRIANGLES):
            ink = _WHITE_INK


def _draw(
    layer: dict[str, Any], sketch: Sketch, genre: Genre[Any], points: Points, style: int
) -> None:
    on_grid_lines = genre.line.on_grid_lines
    lines = layer[line_table(on_grid_lines)]
    for line in sorted(sketch.lines):
        lines[points.key(line, on_grid_lines)] = style
    for line in sorted(sketch.crosses):
        lines[points.key(line, on_grid_lines, is_cross=True)] = CROSS


def _answer(genre: Genre[Any], puzzle: Puzzle[Any], points: Points) -> dict[str, Any]:
    layer, sketch = _layer(), puzzle.sketch
    _draw(layer, sketch, genre, points, _GREEN_LINE)
    for cells, colour in (sketch.unshaded, GREEN), (sketch.shaded, DARK_GREY):
        layer["surface"] |= {points.number(CENTRE, cell): colour for cell in sorted(cells)}
    return layer

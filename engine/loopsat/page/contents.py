"""Everything that the page is told about one puzzle, and the limits on what it can hold."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from math import dist
from typing import Any

from loopsat.core.geometry import Position, is_side, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import Point, Shape, Text, moved
from loopsat.deduction.explanation import Explanation
from loopsat.formats.registry import portable_text
from loopsat.modelling import terrain
from loopsat.modelling.board import TooManyLiteralsError
from loopsat.modelling.genre import Genre
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_named, genre_of, without_idle_walls
from loopsat.page.hints import hints
from loopsat.page.rulebook import only_forbids, rulebook
from loopsat.pictures.figure import rules_that_apply
from loopsat.pictures.panel import board_shapes, overhang
from loopsat.pictures.ruling import clue_centre
from loopsat.pictures.svg import svg_elements
from loopsat.pictures.tags import discs_of
from loopsat.solving.verdict import Verdict

DOUBTS = {
    Verdict.MULTIPLE: "this puzzle has more than one answer; any of them counts",
    Verdict.TIMEOUT: "time ran out before this puzzle was shown to have exactly one answer",
}


def board_json(name: str | int, explanation: Explanation) -> str:
    puzzle = explanation.puzzle
    model = Model(puzzle)
    genre = model.genre
    problem = portable_text(
        replace(without_idle_walls(puzzle), display_flags=frozenset(), variant=False, doubts=())
    )
    board = {
        "key": sha256(problem.encode()).hexdigest()[:32],
        "kind": f"{genre.name}/{puzzle.width}x{puzzle.height}",
        "name": str(name),
        "title": puzzle.title,
        "author": puzzle.author,
        "genre": genre.title,
        **picture(puzzle),
        "onPoints": genre.line.on_points,
        "noun": "drawing" if genre.line.has_several else genre.line.noun,
        "unique": explanation.verdict is Verdict.UNIQUE,
        "notices": list(filter(None, (DOUBTS.get(explanation.verdict), *puzzle.warnings))),
        "ruleSheet": rules_that_apply(genre, [puzzle], puzzle.flags),
        "ruleTexts": {**genre.rules, **terrain.rules_in_force(puzzle)},
        "clues": {place_name(cell): _words(genre, clue) for cell, clue in puzzle.clues.items()},
        "badges": {place_name(cell): _badge_point(puzzle, cell) for cell in puzzle.clues},
        "silentClues": [place_name(cell) for cell in puzzle.clues if _is_silent(model, cell)],
        **rulebook(model),
        **hints(model, explanation),
    }
    return json.dumps(board, separators=(",", ":"), default=list)


def picture(puzzle: Puzzle[Any]) -> dict[str, Any]:
    return {
        "width": puzzle.width,
        "height": puzzle.height,
        "onGridLines": genre_named(puzzle.genre).line.on_grid_lines,
        "overhang": overhang(puzzle),
        "artwork": artwork(puzzle),
    }


def _words(genre: Genre[Any], clue: Any) -> str:
    """A clue that has a rule named after it, as a black cell has, goes by that name."""
    return str(clue) if clue in genre.rules else f"clue {genre.label(clue)}"


def _is_silent(model: Model[Any], cell: Position) -> bool:
    """Whether the page never ticks a clue off, as with a wall or ice. It ticks even a 0."""
    genre, clue = model.genre, model.puzzle.clues[cell]
    is_a_number = bool(model.clue_rules[cell]) and bool(re.search("[0-9]", genre.label(clue)))
    return genre.owner(clue).draws_lines or (only_forbids(model, cell) and not is_a_number)


def _badge_point(puzzle: Puzzle[Any], cell: Position) -> Point:
    """The first corner of a clue's cell that has no lettering."""
    genre = genre_of(puzzle)
    reach = 0.27 if genre.line.on_grid_lines or is_side(cell) else 0.33
    texts = (shape for shape in genre.draw_at(puzzle, cell) if isinstance(shape, Text))
    discs = [disc for text in texts for disc in discs_of(text)]
    corners = [(x * reach, y * reach) for y in (1, -1) for x in (-1, 1)]
    x, y = min(corners, key=lambda at: sum(dist(at, c) < size + 0.12 for c, size in discs))
    return round(cell[1] + 0.5 + x, 2), round(cell[0] + 0.5 + y, 2)


# Stand-ins that show where the scene puts paint and lines among its own shapes.
_UNDER, _OVER = Text((0, 0), "under", 0), Text((0, 0), "over", 0)


def artwork(puzzle: Puzzle[Any]) -> str:
    """Each clue's shapes are grouped under its cell's name, so that the page can colour them."""
    genre = genre_named(puzzle.genre)
    labels: dict[Shape, str] = {
        moved(shape, *clue_centre(puzzle, cell)): f' data-clue="{place_name(cell)}"'
        for cell in puzzle.clues
        for shape in genre.draw_at(puzzle, cell)
    }
    labels |= {_UNDER: ' id="under"', _OVER: ' id="over"'}
    groups = []
    for label, shapes in groupby(board_shapes(puzzle, [_UNDER], [_OVER]), labels.get):
        drawn = [shape for shape in shapes if shape not in (_UNDER, _OVER)]
        groups.append(f"<g{label or ''}>{svg_elements(drawn) if drawn else ''}</g>")
    return "".join(groups)


MAX_PLAYABLE_SIDE = 100
MAX_BOARDS = 200
MAX_LITERALS = 1_000_000  # the page reads them all after every move


def why_unplayable(puzzle: Puzzle[Any]) -> str | None:
    """What keeps a puzzle off the page, if anything. Whether it has an answer is not asked."""
    if problem := why_too_large(puzzle.width, puzzle.height):
        return problem
    with suppress(TooManyLiteralsError):
        model = Model(puzzle, most_literals=MAX_LITERALS)
        if model.size_of([*model.rules(), *model.variables.definitions]) <= MAX_LITERALS:
            return None
    return f"its rules are too long to play: they have over {MAX_LITERALS:,} literals"


def why_too_large(width: int, height: int) -> str | None:
    if max(width, height) > MAX_PLAYABLE_SIDE:
        limit = f"a side can be {MAX_PLAYABLE_SIDE} at most"
        return f"a board of {width}x{height} is too large to play: {limit}"
    return None

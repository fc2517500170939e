"""Everything that the page is told about one puzzle, and the limits on what it can hold."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from typing import Any

from loopsat.core.geometry import place_name
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import Shape, Text, moved
from loopsat.deduction.explanation import Explanation
from loopsat.deduction.steps import Fact, Step, chain_lines, clues_used, fact_table
from loopsat.formats.registry import portable_text
from loopsat.modelling import terrain
from loopsat.modelling.board import TooManyLiteralsError
from loopsat.modelling.genre import Genre
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of, without_idle_walls
from loopsat.modelling.rules import units_of
from loopsat.page.rulebook import given_literals, only_blocks, rulebook
from loopsat.pictures.figure import rules_that_apply
from loopsat.pictures.panel import board_shapes, overhang
from loopsat.pictures.ruling import clue_centre
from loopsat.pictures.step_shapes import StepShapes
from loopsat.pictures.svg import svg_elements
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
        "width": puzzle.width,
        "height": puzzle.height,
        "onGridLines": genre.line.on_grid_lines,
        "onPoints": genre.line.on_points,
        "noun": genre.line.noun,
        "overhang": overhang(puzzle),
        "unique": explanation.verdict is Verdict.UNIQUE,
        "notices": list(filter(None, (DOUBTS.get(explanation.verdict), *puzzle.warnings))),
        "ruleSheet": rules_that_apply(genre, [puzzle], puzzle.flags),
        "ruleTexts": {**genre.rules, **terrain.rules_in_force(puzzle)},
        "clues": {place_name(cell): _words(genre, clue) for cell, clue in puzzle.clues.items()},
        "sites": {place_name(cell): cell for cell in puzzle.clues},
        "silentClues": [place_name(cell) for cell in puzzle.clues if only_blocks(model, cell)],
        "artwork": artwork(puzzle),
        **rulebook(model),
        **hints(model, explanation),
    }
    return json.dumps(board, separators=(",", ":"), default=list)


def _words(genre: Genre[Any], clue: Any) -> str:
    """A clue that has a rule named after it, as a black cell has, goes by that name."""
    return str(clue) if clue in genre.rules else f"clue {genre.label(clue)}"


# Stand-ins that show where the scene puts paint and lines among its own shapes.
_UNDER, _OVER = Text((0, 0), "under", 0), Text((0, 0), "over", 0)


def artwork(puzzle: Puzzle[Any]) -> str:
    """Each clue's shapes are grouped under its cell's name, so that the page can colour them."""
    return "".join(_groups(puzzle))


def _groups(puzzle: Puzzle[Any]) -> Iterator[str]:
    genre = genre_of(puzzle)
    labels: dict[Shape, str] = {
        moved(shape, *clue_centre(puzzle, cell)): f' data-clue="{place_name(cell)}"'
        for cell in puzzle.clues
        for shape in genre.draw_at(puzzle, cell)
    }
    labels |= {_UNDER: ' id="under"', _OVER: ' id="over"'}
    for label, shapes in groupby(board_shapes(puzzle, [_UNDER], [_OVER]), labels.get):
        drawn = [shape for shape in shapes if shape not in (_UNDER, _OVER)]
        yield f"<g{label or ''}>{svg_elements(drawn) if drawn else ''}</g>"


def hints(model: Model[Any], explanation: Explanation) -> dict[str, Any]:
    """The `steps`, and what is `certain`: true in every answer, so that to deny it is a mistake."""
    literal_of = {fact: literal for literal, fact in fact_table(model.board).items()}
    obvious = _lines_into_blocked_cells(model) | {-literal for literal in given_literals(model)}

    def literals(facts: Iterable[Fact]) -> list[int]:
        return [literal_of[fact] for fact in facts if fact in literal_of]

    steps = [
        {
            "text": step.text,
            "premises": literals(step.premises),
            "conclusions": [lit for lit in literals(step.conclusions) if -lit not in obvious],
            "clues": clues_used(step, model.puzzle),
            "places": _cells_named(step.text),
            **_reason_artwork(model.puzzle, step),
        }
        for step in explanation.steps
    ]
    if explanation.verdict is Verdict.UNIQUE:
        certain = model.literals_of(explanation.solutions[0])
    else:
        certain = literals(fact for step in explanation.steps for fact in step.conclusions)
    return {"steps": steps, "certain": certain}


def _cells_named(text: str) -> list[tuple[int, int]]:
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"\br([0-9]+)c([0-9]+)", text)]


def _reason_artwork(puzzle: Puzzle[Any], step: Step) -> dict[str, Any]:
    """The page draws the premises itself, since nearly every step has some."""
    if not (step.chain or step.area or any(step.colours)):
        return {}
    shapes = StepShapes(puzzle, step)
    tints, chain = svg_elements(shapes.tints()), svg_elements(shapes.chain())
    return {"tints": tints, "chain": chain, "links": list(chain_lines(step))}


def _lines_into_blocked_cells(model: Model[Any]) -> set[int]:
    """Nobody needs a hint to cross these out."""
    grid = model.grid
    blocked = (grid.position[-unit] for unit in units_of(model.rules()) if -unit in grid.position)
    return {line for position in blocked for line in grid.exits[position]}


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

"""Everything that the page is told about one puzzle."""

import json
from dataclasses import replace
from hashlib import sha256

from loopsat.core.geometry import place_name
from loopsat.deduction.explaining import Explanation
from loopsat.formats.registry import portable_text
from loopsat.modelling.model import Model
from loopsat.modelling.registry import without_idle_walls
from loopsat.pictures.figure import rules_that_apply
from loopsat.playing.artwork import artwork
from loopsat.playing.hints import hints
from loopsat.playing.rulebook import rulebook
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
        replace(without_idle_walls(puzzle), display_flags=frozenset(), variant=False)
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
        "onGridLines": genre.on_grid_lines,
        "unique": explanation.verdict is Verdict.UNIQUE,
        "notices": list(filter(None, (DOUBTS.get(explanation.verdict), *puzzle.warnings))),
        "ruleSheet": rules_that_apply(genre, puzzle.clues.values(), puzzle.flags),
        "ruleTexts": dict(genre.rules),
        "clues": {place_name(cell): genre.label(clue) for cell, clue in puzzle.clues.items()},
        "silentClues": [place_name(cell) for cell, said in model.clue_rules.items() if not said],
        "artwork": artwork(puzzle),
        **rulebook(model),
        **hints(model, explanation),
    }
    return json.dumps(board, separators=(",", ":"), default=list)

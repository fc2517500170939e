"""The first design of an attempt: a random line that obeys the theme, with regions and clues."""

from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.design.annealer import Annealer
from loopsat.design.clue_sets import conflicting_places
from loopsat.design.local_edits import Design, Editor, unused_cells
from loopsat.design.random_loops import winding_loop
from loopsat.design.request import Request
from loopsat.design.reviser import Reviser
from loopsat.design.theme import line_model
from loopsat.modelling.genre import traced, violations
from loopsat.modelling.line import Loop
from loopsat.modelling.model import Model
from loopsat.modelling.rules import Rule
from loopsat.solving.search import Search
from loopsat.solving.verdict import first_answers

STRETCH = 1.2  # loops then cover about as much of the board as published ones do
LEAST_STIRRED = 0.3  # the least share of the cells at which the line is diverted
TIGHT_STRETCH = 4  # where the loop leaves few cells free


def first_design(annealer: Annealer) -> Design | None:
    """Unless the genre has a composer, None is a proof that no line fits the request."""
    editor, genre, puzzle = annealer.editor, annealer.genre, annealer.theme.puzzle
    if isinstance(editor, Reviser):
        return editor.composed()
    if (answer := _first_answer(editor)) is None:
        return None
    if genre.placement.occupies:
        unused = unused_cells(puzzle, answer)
        puzzle = puzzle.with_clues(dict.fromkeys(unused, genre.placement.blocker))
    design = Design(puzzle, answer)
    # Stir the line if it visits everything, since the solver's is then dull. Stirring also shades
    # more cells, each of which saves a clue.
    is_full = len(answer.neighbours) == len(genre.line.grid(puzzle).position)
    wants_shading = answer.shaded and (genre.placement.occupies or genre.layout)
    is_free = editor.request.answer is None and not editor.theme.cells and not genre.region_visits
    if is_free and (is_full or wants_shading):
        share = max(annealer.patience, LEAST_STIRRED)
        for cells in annealer.windows.over(puzzle.cells()):
            spots = editor.random.choices(cells, k=round(len(cells) * share))
            design = editor.stirred(design, spots)
    return (editor.regrown if puzzle.regions else editor.restated)(design, puzzle.cells())


def _first_answer(editor: Editor) -> Answer | None:
    """A random winding loop if it obeys the rules, or else a solver's answer close to it."""
    request, genre, blank = editor.request, editor.genre, editor.theme.puzzle
    is_tight = genre.placement.occupies or (genre.notation.shading and not genre.layout)
    stretch = TIGHT_STRETCH if is_tight else STRETCH
    grid = Loop(genre.line.on_grid_lines).grid(blank)
    hint = request.answer or winding_loop(grid, editor.random, stretch)
    if not genre.placement.occupies and not violations(genre, blank, hint):
        return traced(genre, blank, hint)
    if genre.rules_about_clues and request.theme.cells and not request.answer:
        answers = first_answers(blank, request.method, editor.budget, 1)
        if answers:
            return answers[0]
    model, rules = _constraints(request, editor.budget)
    missed = frozenset(model.board.shading).difference(hint.neighbours)
    vacancies = [-literal for at, literal in model.board.occupied.items() if at not in blank.clues]
    with Search(model, request.method, editor.budget, rules) as search:
        inside = [v if hint.encloses(at) else -v for at, v in model.board.inside.items()]
        search.prefer([*model.literals_of(Answer(hint.loop, missed)), *vacancies, *inside])
        return (request.theme.cells and vacancies and search.find(vacancies)) or search.find()


def theme_conflict(request: Request, budget: Budget) -> tuple[Position, ...]:
    """If there is no first design: a minimal set of the clues and regions that are to blame."""
    return conflicting_places(*_constraints(request, budget), request.method, budget)


def _constraints(request: Request, budget: Budget) -> tuple[Model[Any], list[Rule]]:
    model, rules = line_model(request.theme, budget)
    blocked = request.genre.blocked(request.blank)
    for cell, occupied in model.board.occupied.items():
        images = [model.board.occupied[image] for image in request.orbit_of[cell]]
        if cell in request.blank.clues:
            rules.append(Rule("clue cell", cell, [(occupied if cell in blocked else -occupied,)]))
        elif request.extra_clues and cell not in request.theme.barred:
            rules.append(Rule("symmetry", None, [(-occupied, image) for image in images]))
        else:
            rules.append(Rule("no extra clue", None, [(-occupied,)]))
    if request.answer:
        drawn = {model.grid.lines[line] for line in request.answer.lines}
        lines = [(line if line in drawn else -line,) for line in model.grid.segments]
        rules.append(Rule("given answer", None, lines))
    return model, rules

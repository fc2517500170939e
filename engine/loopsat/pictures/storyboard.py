"""An explanation as one board for each step, numbered as `explain` numbers them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.deduction.explanation import Explanation
from loopsat.deduction.steps import after, clues_used, group_text, grouped
from loopsat.modelling.registry import genre_named
from loopsat.pictures.figure import MAX_PDF_CELLS, too_many_cells
from loopsat.pictures.panel import Panel


def step_panels(result: Explanation, span: tuple[int, int] | None) -> tuple[list[Panel], int]:
    """The panels from the first to the last step of `span`, and how many steps there are."""
    puzzle, groups = result.puzzle, list(grouped(result.steps))
    genre = genre_named(puzzle.genre)
    first, last = span or (1, len(groups))
    if span and not 1 <= first <= last:
        raise InputError(f"steps run upward from 1, so {first} to {last} is no range of them")
    if first > max(len(groups), 1):
        raise InputError(f"there is no step {first}: the explanation has {len(groups)}")
    shown = groups[first - 1 : last]
    # Each panel holds a whole drawing, so they could fill the memory before a printer saw them.
    if (cells := len(shown) * puzzle.width * puzzle.height) > MAX_PDF_CELLS:
        raise too_many_cells(len(shown), cells)
    blocked, dots = set(puzzle.clues if genre.placement.occupies else ()), genre.notation.shading
    panels, drawn = [], after(result.start, chain(*groups[: first - 1]), dots)
    for number, group in enumerate(shown, first):
        before = _tidied(drawn, blocked, genre.line.most_exits)
        drawn = after(before, group, dots)
        caption = f"{number}. {group_text(group)}"
        if len(group) > 1:
            tidy = _tidied(drawn, blocked, genre.line.most_exits)
            panels.append(Panel(puzzle, tidy, caption, before))
        else:
            (step,) = group
            cited = {(fact.at[0], fact.at[-1]) for fact in step.premises if fact.kind == "no line"}
            before = replace(before, crosses=before.crosses | cited)
            boxed, shown_now = clues_used(step, puzzle), after(before, group, dots)
            panels.append(Panel(puzzle, shown_now, caption, before, boxed, step=step))
    return panels, len(groups)


def pointing_at(panel: Panel, faults: Iterable[tuple[str, Position | None]]) -> Panel:
    """Box each clue that is at fault, and put a diamond on each other place."""
    puzzle = panel.puzzle
    rules = genre_named(puzzle.genre).rules
    places = {(at, rule in rules and at in puzzle.clues) for rule, at in faults if at}
    return panel._replace(
        boxed=[at for at, is_clue in places if is_clue],
        faulted=[at for at, is_clue in places if not is_clue],
    )


def _tidied(sketch: Sketch, blocked: set[Position], most_exits: int) -> Sketch:
    """Without the crosses that nobody would trouble to draw."""
    settled = blocked | sketch.shaded
    settled |= {at for at, others in sketch.neighbours.items() if len(others) == most_exits}
    return replace(sketch, crosses=frozenset(filter(settled.isdisjoint, sketch.crosses)))

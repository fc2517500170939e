"""Judging what someone drew, finished or not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from loopsat.core.answer import Answer, Drawing, Sketch, as_sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.geometry import Position, place_name
from loopsat.core.preview import Previewed
from loopsat.core.puzzle import Puzzle
from loopsat.modelling import terrain
from loopsat.modelling.genre import broken_rules, checked, violations
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Violation
from loopsat.solving.method import Method
from loopsat.solving.search import Search

DEAD_END = "dead end"
_OFF_BOARD = terrain.HOLE, terrain.LARGE_CELL


@dataclass(frozen=True)
class CheckResult(Previewed):
    """The verdict on a drawing. `unfinished` means that nothing is wrong so far.

    Such a drawing can be completed, unless `rules_only` is set: then no solver was asked.
    """

    puzzle: Puzzle[Any]
    drawing: Sketch
    verdict: Literal["correct", "wrong", "unfinished", "timeout"]
    violations: tuple[Violation, ...] = ()
    rules_only: bool = False

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "violations": [v.to_json() for v in self.violations]}


def mark(
    puzzle: Puzzle[Any], drawing: Drawing, method: Method, budget: Budget, rules_only: bool = False
) -> CheckResult:
    try:
        return _mark(Model(puzzle, budget), drawing, method, budget, rules_only)
    except OutOfBudgetError:
        return CheckResult(puzzle, as_sketch(drawing), "timeout")


def _mark(
    model: Model[Any], drawing: Drawing, method: Method, budget: Budget, rules_only: bool
) -> CheckResult:
    puzzle = model.puzzle
    sketch = model.line.without_stubs(puzzle, as_sketch(drawing))
    if misplaced := tuple(model.line.misplaced(puzzle, sketch)):
        return CheckResult(puzzle, Sketch(), "wrong", misplaced)

    sketch = replace(sketch, lines=sketch.lines | model.given_lines)
    broken: tuple[Violation, ...] = ()
    if model.line.is_finished(puzzle, sketch):
        sketch = model.with_implied_shading(sketch)
        broken = tuple(violations(model.genre, puzzle, sketch))
        if not (broken and model.line.may_grow):
            return CheckResult(puzzle, sketch, "wrong" if broken else "correct", broken)

    lasting = _broken_for_good(model, sketch)
    if not (lasting or rules_only):
        lasting = _dead_ends(model, sketch, method, budget)
    if not lasting:
        return CheckResult(puzzle, sketch, "unfinished", (), rules_only)
    return CheckResult(puzzle, sketch, "wrong", broken or tuple(lasting))


def marks(model: Model[Any], sketch: Sketch) -> list[tuple[int, Position, str]]:
    """Each mark's literal, place and description."""
    board, found = model.board, []
    for lines, sign, what in (sketch.lines, 1, "line to"), (sketch.crosses, -1, "cross towards"):
        for a, b in sorted(lines):
            found.append((sign * board.between(a, b), a, f"the {what} {place_name(b)}"))
    found += [(board.shaded(cell), cell, "the shading") for cell in sorted(sketch.shaded)]
    found += [(-board.shaded(cell), cell, "the dot") for cell in sorted(sketch.unshaded)]
    return found


def _broken_for_good(model: Model[Any], sketch: Sketch) -> list[Violation]:
    """Those of the plain checker's complaints that more drawing cannot cure."""
    board = model.board
    failing = set(_failing_rules(model, sketch))
    impossible = {c for c in sketch.shaded if sketch.visits(c) or board.shaded(c) == FALSE}
    broken = [
        violation
        for violation in broken_rules(model.genre, model.puzzle, sketch)
        if violation[:2] in failing or violation.place in impossible or violation.rule in _OFF_BOARD
    ]
    return [*broken, *model.line.lasting_violations(model.puzzle, sketch)]


def _failing_rules(model: Model[Any], sketch: Sketch) -> Iterator[tuple[str, Position | None]]:
    """The name and place of each rule that the marks have already made false."""
    grid = model.grid
    true = {TRUE, *grid.closure, *(literal for literal, _, _ in marks(model, sketch))} - {FALSE}
    true.update(map(model.board.visits, sketch.neighbours))
    for position, node in grid.node_at.items():
        exits = set(grid.exits[position])
        if -node in true or len(exits & true) == model.line.most_exits:
            true.update(-line for line in exits - true)

    for name, place, clauses, counts in model.rules():
        for clause in clauses:
            if all(-literal in true for literal in clause):
                nodes = [abs(literal) for literal in clause if abs(literal) in grid.position]
                places = [place] if place else [grid.position[node] for node in nodes]
                yield from ((name, at) for at in places)
        for literals, low, high, when in counts:
            certain = sum(literal in true for literal in literals)
            possible = sum(-literal not in true for literal in literals)
            if when in true and (certain > high or possible < low):
                yield name, place


def _dead_ends(
    model: Model[Any], sketch: Sketch, method: Method, budget: Budget
) -> list[Violation]:
    """Marks that have to be erased before the rest can be completed: none if all can stay."""
    budget.check()
    made = marks(model, sketch)
    literals = [literal for literal, _, _ in made]
    with Search(model, method, budget) as search:
        search.prefer(literals)
        answer = search.find(literals) or search.find()
        if answer is None:
            return [Violation(DEAD_END, None, "the puzzle itself has no answer")]
        kept = _true_in(model, answer).intersection(literals)
        for literal in literals:
            if literal not in kept and (closer := search.find([*sorted(kept), literal])):
                kept = _true_in(model, closer).intersection(literals)
    return [
        Violation(DEAD_END, place, f"{what} leads to no answer")
        for literal, place, what in made
        if literal not in kept
    ]


def _true_in(model: Model[Any], answer: Answer) -> set[int]:
    return {TRUE, *model.literals_of(checked(model.genre, model.puzzle, answer))}

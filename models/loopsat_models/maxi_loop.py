"""Maxi Loop: one loop through every cell, whose longest visit to a region is its number."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from loopsat.authoring import (
    DOWN,
    FALSE,
    LEFT,
    RIGHT,
    UP,
    Board,
    Clause,
    Count,
    Direction,
    Drawing,
    Genre,
    Layout,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Position,
    Puzzle,
    Region,
    Rule,
    Shape,
    Violation,
    areas,
    corner_numeral,
    heading,
    step,
)
from loopsat_models.full_loop import FULL_LOOP, check_all_visited, visit_all
from loopsat_models.regions import border_lines

_WAYS = {UP: "upwards", DOWN: "downwards", LEFT: "to the left", RIGHT: "to the right"}
_LITERALS = 60  # for each cell and each length, roughly

Onward = Mapping[tuple[Position, Position], int]
"""For each step within a region: the loop takes it, and stays in the region for so many in all."""


class MaxiLoop(Genre[Number]):
    name = "maxi-loop"
    title = "Maxi Loop"
    layout = Layout.CLUES_OF_REGIONS
    rules = {
        FULL_LOOP: "The loop visits every cell.",
        "number": "A number counts the cells of the loop's longest visit to its region.",
    }
    example = "maxi/6/6/dnrvtt961080g35g212"
    usual_clue_share = 0.17
    usual_what_ifs = 4
    usual_region_size = 5
    heeds_inner_walls = True
    placement = Overlay[Number](dict.fromkeys(range(1, 9), 1))
    notation = Notation(
        link_names=("maxi",),
        link=Numbers(),
        grid=NumberTokens("?"),
        pzprv3=NumberTokens("-"),
    )

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        yield visit_all(board, board.positions())

    def clue_rules(self, board: Board[Number], cell: Position, clue: Number) -> Iterator[Rule]:
        region = board.puzzle.regions.at(cell)
        if not isinstance(clue, int):
            return
        if clue > len(region):
            yield Rule("number", cell, [(FALSE,)])
            return
        # A visit of n cells takes n - 1 steps.
        by_steps = dict(enumerate(_onward(board, region, min(clue, len(region) - 1)), 1))
        clauses: list[Clause] = [(-literal,) for literal in by_steps.get(clue, {}).values()]
        if clue > 1:
            clauses.append(list(by_steps[clue - 1].values()))
        # It follows that the visits are neither too few nor too many, which a person sees at once.
        fewest, most = -(-len(region) // clue), len(region) - clue + 1
        may_stay = len(region) == len(board.puzzle.cells())
        visits = Count(border_lines(board, region), 0 if may_stay else 2 * fewest, 2 * most)
        yield Rule("number", cell, clauses, [visits])

    def check(self, puzzle: Puzzle[Number], drawing: Drawing) -> Iterator[Violation]:
        yield from check_all_visited(drawing, puzzle.cells())
        for cell, number in puzzle.clues.items():
            if number not in ("?", longest := _longest_visit(puzzle, drawing, cell)):
                problem = f"the longest visit to this region is {longest}, not {number}"
                yield Violation("number", cell, problem)

    def true_clues(
        self, puzzle: Puzzle[Number], answer: Drawing, cell: Position
    ) -> Sequence[Number]:
        return [_longest_visit(puzzle, answer, cell)] if puzzle.regions.at(cell)[0] == cell else []

    def is_clue(self, clue: object) -> bool:
        return clue == "?" or (type(clue) is int and clue > 0)

    def label(self, clue: Number) -> str:
        return str(clue)

    def draw(self, clue: Number) -> Sequence[Shape]:
        return corner_numeral(str(clue))


def _onward(board: Board[Number], region: Region, most: int) -> Sequence[Onward]:
    """For each number of steps up to `most`, the literals that say a visit goes on that far."""
    walls, cells = board.puzzle.inner_walls, set(region)
    beside = ((a, step(a, way)) for a in region for way in Direction)
    lines = {
        (a, b): board.between(a, b)
        for a, b in beside
        if b in cells and (min(a, b), max(a, b)) not in walls
    }
    levels = [lines]
    for steps in range(2, most + 1):
        board.expect(_LITERALS * len(region))
        levels.append({})
        for (a, b), line in lines.items():
            next_steps = ((b, step(b, way)) for way in Direction if step(b, way) != a)
            if rests := [levels[-2][each] for each in next_steps if each in levels[-2]]:
                words = f"followed {_WAYS[heading(a, b)]} by {steps} more cells of its region"
                define = partial(_goes_on, line, rests)
                levels[-1][a, b] = board.statement(a, words, f"not {words}", define, carried=True)
    return levels


def _goes_on(line: int, rests: Sequence[int], literal: int) -> list[Clause]:
    return [(-literal, line), (-literal, *rests), *((literal, -line, -rest) for rest in rests)]


def _longest_visit(puzzle: Puzzle[Number], drawing: Drawing, cell: Position) -> int:
    def is_joined(a: Position, b: Position) -> bool:
        return (gap := (min(a, b), max(a, b))) in drawing.lines and gap not in puzzle.inner_walls

    return max(map(len, areas(puzzle.regions.at(cell), is_joined)))

"""The constraints that make a cycle of a lattice into a line that crosses, ends or is directed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from loopsat.core.geometry import Position, beside
from loopsat.modelling.board import CARRIED_RULE, Board, Passive
from loopsat.modelling.graph import CrossingGrid, Lattice, nearest_on_board
from loopsat.modelling.rules import FALSE, LOOP_RULE, PATH_RULE, TRUE, Clause, Rule


@lru_cache(maxsize=4)
def shape_rules(grid: Lattice) -> Sequence[Rule]:
    rules: list[Rule] = [Rule(LOOP_RULE, None, list(zip(grid.closure)))] if grid.closure else []
    if isinstance(grid, CrossingGrid):
        rules += [Passive(PATH_RULE, at, list(_passage_clauses(grid, at))) for at in grid.node_at]
    return rules


def _passage_clauses(grid: CrossingGrid, position: Position) -> Iterator[Clause]:
    """Each line at a position takes one passage there. Only straight ones go together."""
    up, down, left, right = grid.exits[position]
    lines = sorted({up, down, left, right} - {FALSE})
    visited, passages = grid.node_at[position], grid.passages[position]
    yield -visited, *passages
    for line in lines:
        yield -line, visited
        yield -line, *(passage for passage in passages if line in grid.ends[passage])
    for passage in passages:
        ends = grid.ends[passage]
        yield from ((-passage, line) for line in ends)
        if {*ends} not in ({up, down}, {left, right}):
            yield from ((-passage, -line) for line in lines if line not in ends)


def direction_rules(board: Board[Any], ends: Sequence[Position]) -> Iterator[Rule]:
    """Give the board its arcs: a line is just one of its two, and leads both in and out."""
    grid, arcs = board.grid, board.arcs
    board.start = ends[0] if ends else None
    start, goal = ends if len(ends) == 2 else (None, None)
    for (a, b), line in grid.lines.items():
        there = arcs[a, b] = board.new_variable()
        back = arcs[b, a] = board.new_variable()
        board.carried += there, back
        clauses: list[Clause] = [(-line, there, back), (line, -there), (line, -back)]
        yield Passive(CARRIED_RULE, a, [*clauses, (-there, -back)])
    if start and start not in grid.node_at:
        arcs[start, nearest_on_board(start, grid.rows, grid.columns)] = TRUE
    if goal and goal not in grid.node_at:
        arcs[nearest_on_board(goal, grid.rows, grid.columns), goal] = TRUE
    for at in grid.node_at:
        ins, outs = (
            [arcs.get((to, at)) for to in beside(at)],
            [arcs.get((at, to)) for to in beside(at)],
        )
        clauses = [*_just_one(grid, at, ins, at == start), *_just_one(grid, at, outs, at == goal)]
        yield Passive(CARRIED_RULE, at, clauses)


def _just_one(
    grid: Lattice, position: Position, arcs: Sequence[int | None], is_end: bool
) -> Iterator[Clause]:
    """Of the arcs into a visited position, or out of it. An end has none, and a crossing two.

    They are in the order of the position's exits, so the opposite of way w is `w ^ 1`.
    """
    denials = [(way, -arc) for way, arc in enumerate(arcs) if arc]
    if is_end:
        yield from ((denial,) for _, denial in denials)
        return
    yield -grid.node_at[position], *filter(None, arcs)
    crosses, exits = isinstance(grid, CrossingGrid), grid.exits[position]
    for (one, not_one), (other, not_other) in combinations(denials, 2):
        if crosses and one != other ^ 1:
            yield from ((not_one, not_other, exits[way ^ 1]) for way in (one, other))
        else:
            yield not_one, not_other

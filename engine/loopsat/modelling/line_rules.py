"""The constraints that make a cycle of a lattice into a line that crosses, ends or is directed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from loopsat.core.geometry import Direction, Position, step
from loopsat.modelling.board import CARRIED_RULE, Board
from loopsat.modelling.graph import CrossingGrid, Lattice, nearest_on_board
from loopsat.modelling.rules import FALSE, LOOP_RULE, PATH_RULE, TRUE, Clause, Rule


@lru_cache(maxsize=4)
def shape_rules(grid: Lattice) -> Sequence[Rule]:
    rules = [Rule(LOOP_RULE, None, list(zip(grid.closure)))] if grid.closure else []
    if isinstance(grid, CrossingGrid):
        rules += [Rule(PATH_RULE, at, list(_passage_clauses(grid, at))) for at in grid.node_at]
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
        clauses: list[Clause] = [(-line, there, back), (line, -there), (line, -back)]
        yield Rule(CARRIED_RULE, a, [*clauses, (-there, -back)])
    if start and start not in grid.node_at:
        arcs[start, nearest_on_board(start, grid.rows, grid.columns)] = TRUE
    if goal and goal not in grid.node_at:
        arcs[nearest_on_board(goal, grid.rows, grid.columns), goal] = TRUE
    for at in grid.node_at:
        ins = {way: board.heads(step(at, way), at) for way in Direction}
        outs = {way: board.heads(at, step(at, way)) for way in Direction}
        clauses = [*_just_one(board, at, ins, at == start), *_just_one(board, at, outs, at == goal)]
        yield Rule(CARRIED_RULE, at, clauses)


def _just_one(
    board: Board[Any], position: Position, arcs: dict[Direction, int], is_end: bool
) -> Iterator[Clause]:
    """Of the arcs into a visited position, or out of it. An end has none, and a crossing two."""
    arcs = {way: arc for way, arc in arcs.items() if arc != FALSE}
    if is_end:
        yield from ((-arc,) for arc in arcs.values())
        return
    yield -board.visits(position), *arcs.values()
    for one, other in combinations(arcs, 2):
        neither = -arcs[one], -arcs[other]
        if isinstance(board.grid, CrossingGrid) and one != other.opposite:
            yield from ((*neither, board.line(position, way.opposite)) for way in (one, other))
        else:
            yield neither

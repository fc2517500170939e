"""The constraints that make a cycle of a lattice into a line that crosses, ends, is directed or is
pinned.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from loopsat.core.geometry import Position, beside
from loopsat.modelling.board import CARRIED_RULE, Board, Passive
from loopsat.modelling.graph import CrossingGrid, Lattice, nearest_on_board
from loopsat.modelling.rules import FALSE, LOOP_RULE, PATH_RULE, TRUE, Clause, Count, Rule

_NAME_LITERALS = 16  # for each position and each name, roughly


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
    """Create the board's arcs: two for each line, of which a drawn line takes exactly one."""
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
        ins = [arcs.get((to, at)) for to in beside(at)]
        outs = [arcs.get((at, to)) for to in beside(at)]
        clauses = [*_one_arc(grid, at, ins, at == start), *_one_arc(grid, at, outs, at == goal)]
        yield Passive(CARRIED_RULE, at, clauses)


def _one_arc(
    grid: Lattice, position: Position, arcs: Sequence[int | None], is_end: bool
) -> Iterator[Clause]:
    """A visited position takes one of its arcs in, or one out. An end takes none, a crossing two.

    The arcs are in the order of the position's exits, so the opposite of way w is `w ^ 1`.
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


def pin_rules(board: Board[Any], pins: Mapping[Position, str | None]) -> Iterator[Rule]:
    """Fill in `board.belonging`: each strand has one name, which is the same all along it.

    The part that owns the pins says which name is at each. Where strands may cross, a position has
    one name for its row and one for its column.
    """
    grid, names = board.grid, [*dict.fromkeys(filter(None, pins.values()))]
    yield Rule(LOOP_RULE, None, [[*map(board.visits, pins)] or [FALSE]])
    board.expect(_NAME_LITERALS * len(names) * len(grid.node_at))

    def named(at: Position, how: str) -> list[int]:
        words = (f"joined {how}to {name}" for name in names)
        return [board.statement(at, each, f"not {each}", carried=True) for each in words]

    crosses = isinstance(grid, CrossingGrid)
    level = {at: named(at, "along its row " * crosses) for at in grid.node_at}
    upright = {at: named(at, "along its column ") for at in grid.node_at} if crosses else level
    for index, name in enumerate(names):
        table = {at: (level[at][index], upright[at][index]) for at in grid.node_at}
        board.belonging |= {pin: table for pin in pins if pins[pin] == name}
    for at, visited in grid.node_at.items() if names else ():
        clauses: list[Clause] = []
        axes = [level[at], upright[at]][: 1 + crosses]
        for own in axes:
            clauses += (-visited, *own), *((visited, -each) for each in own)
        for line in grid.exits[at] if crosses else ():
            clauses += _same_unless(line, level[at], upright[at])
        for other, axis in zip(beside(at)[1::2], (upright, level)):
            if other in axis:
                clauses += _same_unless(-grid.line(at, other), axis[at], axis[other])
        yield Passive(CARRIED_RULE, at, clauses, [Count(own, 0, 1) for own in axes])


def _same_unless(literal: int, these: Sequence[int], those: Sequence[int]) -> Iterator[Clause]:
    for one, other in zip(these, those):
        yield literal, -one, other
        yield literal, one, -other

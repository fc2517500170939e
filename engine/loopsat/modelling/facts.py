"""What a literal says to a person."""

from typing import Any, NamedTuple

from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.rules import TRUE

Kind = str
"""line, no line, on loop, off loop, shaded, unshaded, inside, outside, or a genre's own words.

Of a step from one position to the next: heading, or not heading.

Of two gaps: exactly one, both or neither, at least one, or at most one.
"""


class Fact(NamedTuple):
    """Something that a person would mark on a board.

    `kind` is a phrase such as "line", "no line", "on loop", "off loop" or "shaded", or that of a
    `Board.statement`. `at` is one position, the two ends of a gap, or those of two gaps.
    """

    kind: Kind
    at: tuple[Position, ...]

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "at": [list(position) for position in self.at]}


def fact_table(board: Board[Any]) -> dict[int, Fact]:
    """What each literal says, where it says anything that a person would mark."""
    grid, table = board.grid, {}

    def name(literal: int, true: Kind, false: Kind, *at: Position) -> None:
        table[literal], table[-literal] = Fact(true, at), Fact(false, at)

    for position, node in grid.node_at.items():
        name(node, "on loop", "off loop", position)
    for ends, line in grid.lines.items():
        name(line, "line", "no line", *ends)
    for cell, literal in board.shading.items():
        name(literal, "shaded", "on loop" if -literal in grid.nodes else "unshaded", cell)
    for corner, variable in board.inside.items():
        name(variable, "inside", "outside", corner)
    for (place, if_true, if_false), variable in board.statements.items():
        name(variable, if_true, if_false, place)
    for ends, arc in board.arcs.items():
        if arc != TRUE:
            name(arc, "heading", "not heading", *ends)
    return table

"""The steps of a solving path, the facts that they speak of, and how they are grouped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from loopsat.core.answer import Sketch
from loopsat.core.geometry import Position
from loopsat.modelling.board import Board
from loopsat.modelling.rules import Label

Kind = str
"""line, no line, on loop, off loop, shaded, unshaded, inside, outside, or a genre's own words."""


class Fact(NamedTuple):
    """`at` is the two ends of a line, or else one position."""

    kind: Kind
    at: tuple[Position, ...]

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "at": [list(position) for position in self.at]}


@dataclass(frozen=True)
class Step:
    """The `rules` and the `premises`, found by earlier steps, are enough for the `conclusions`."""

    technique: str
    text: str
    conclusions: tuple[Fact, ...]
    rules: tuple[Label, ...]
    premises: tuple[Fact, ...]
    routine: bool

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "text": self.text,
            "conclusions": [fact.to_json() for fact in self.conclusions],
            "rules": [{"rule": str(name), "place": at and list(at)} for name, at in self.rules],
            "premises": [fact.to_json() for fact in self.premises],
            "routine": self.routine,
        }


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
    return table


_SUMMED: dict[Kind, str] = {"line": "drawn", "no line": "ruled out", "shaded": "shaded"}


def grouped(steps: Iterable[Step]) -> Iterator[list[Step]]:
    """Routine steps that put nothing on the board are left out."""
    shown = (s for s in steps if not s.routine or any(f.kind in _SUMMED for f in s.conclusions))
    for routine, run in groupby(shown, key=lambda step: step.routine):
        group = list(run)
        yield from [group] if routine else ([step] for step in group)


def group_text(group: Sequence[Step]) -> str:
    if len(group) == 1:
        return group[0].text
    kinds = [fact.kind for step in group for fact in step.conclusions]
    summary = (f"{kinds.count(kind)} {word}" for kind, word in _SUMMED.items() if kind in kinds)
    return f"Routine: follow the lines and close the dead ends ({', '.join(summary)})."


def after(sketch: Sketch, steps: Iterable[Step], dots: bool = False) -> Sketch:
    """The board after some steps. With `dots`, cells that cannot be shaded are marked."""
    facts = [fact for step in steps for fact in step.conclusions]
    lines = sketch.lines | {(at[0], at[1]) for kind, at in facts if kind == "line"}
    free = {at[0] for kind, at in facts if dots and kind in ("on loop", "unshaded")}
    return Sketch(
        lines,
        sketch.shaded | {at[0] for kind, at in facts if kind == "shaded"},
        sketch.crosses | {(at[0], at[1]) for kind, at in facts if kind == "no line"},
        (sketch.unshaded | free).difference(*lines),
    )

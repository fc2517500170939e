"""How long the line stays among some cells, as variables that are handed on from cell to cell."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from loopsat.authoring import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Board,
    Clause,
    Direction,
    Drawing,
    Encoder,
    Position,
    Region,
    Vocabulary,
    any_of,
    areas,
    count,
    heading,
    step,
)

_WAYS = {UP: "upwards", DOWN: "downwards", LEFT: "to the left", RIGHT: "to the right"}
_LITERALS = 60  # for each cell and each length, roughly

Step = tuple[Position, Position]
Clauses = list[tuple[int, ...]]


class Stays:
    """The line's visits to some `cells`, where it never crosses. A wall also ends a visit."""

    def __init__(self, cells: Sequence[Position], walls: Collection[Step], noun: str) -> None:
        self.cells, self._walls, self._noun = cells, walls, noun
        self._levels: list[Mapping[Step, int]] = []

    def drawn(self, drawing: Drawing) -> list[Region]:
        def is_joined(a: Position, b: Position) -> bool:
            return (gap := (min(a, b), max(a, b))) in drawing.lines and gap not in self._walls

        return areas(self.cells, is_joined)

    def onward(self, board: Board[Any], steps: int) -> Mapping[Step, int]:
        """A literal for each step among the cells: it begins so many `steps` that stay there."""
        while len(self._levels) < steps:
            self._levels.append(self._next_level(board))
        return self._levels[steps - 1]

    def capped(
        self, board: Vocabulary, encoder: Encoder, clauses: Clauses, least: int, holds: bool
    ) -> Clauses:
        """Correct some `clauses` for `at_least`, for a loop that never leaves the cells.

        By `onward`, such a loop stays for ever, so the cells that it visits are counted instead.
        """
        # Not `board.border`, which would take the walls of a hybrid's other genre for ours.
        cells = {*self.cells}
        gaps = {(min(a, b), max(a, b)) for a in cells for b in (step(a, way) for way in Direction)}
        exits = (gap for gap in sorted(gaps) if gap in self._walls or not cells.issuperset(gap))
        leaves = any_of(board.between(*gap) for gap in exits)
        has_room = leaves | (count(board.visits, self.cells) >= least)
        if holds:
            return clauses + has_room.clauses(encoder)
        return encoder.either([clauses, (~has_room).clauses(encoder)])

    def _next_level(self, board: Board[Any]) -> Mapping[Step, int]:
        board.expect(_LITERALS * len(self.cells))
        if not self._levels:
            cells = set(self.cells)
            beside = ((a, step(a, way)) for a in self.cells for way in Direction)
            steps = (s for s in beside if s[1] in cells and (min(s), max(s)) not in self._walls)
            return {(a, b): board.between(a, b) for a, b in steps}
        level, last = {}, self._levels[-1]
        for (a, b), line in self._levels[0].items():
            next_steps = ((b, step(b, way)) for way in Direction if step(b, way) != a)
            if rests := [last[each] for each in next_steps if each in last]:
                cells_more = f"{len(self._levels) + 1} more {self._noun}"
                words = f"followed {_WAYS[heading(a, b)]} by {cells_more}"
                define = partial(_goes_on, line, rests)
                level[a, b] = board.statement(a, words, f"not {words}", define, carried=True)
        return level


def _goes_on(line: int, rests: Sequence[int], literal: int) -> list[Clause]:
    return [(-literal, line), (-literal, *rests), *((literal, -line, -rest) for rest in rests)]

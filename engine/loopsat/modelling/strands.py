"""Lines that come in several strands: any number of loops, or paths that join some ends.

A *pin* is a cell that a strand must pass. Where there are pins, every strand passes one. Each has
a name, such as "the 3", or None if it may go with any.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from loopsat.core.answer import Answer, Drawing, Strands, Trail
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.graph import CrossingGrid, Lattice, PathGrid, Tethering
from loopsat.modelling.line import Line, loose_ends_and_branches, pieces_of, route_from
from loopsat.modelling.line_rules import pin_rules
from loopsat.modelling.rules import LOOP_RULE, Rule, Violation

Pins = Mapping[Position, str | None]


@dataclass(frozen=True, kw_only=True)
class Loops(Line):
    """One loop or more, which never meet, as in Onsen.

    `pins(puzzle)`, if it is given, returns the cells that a line must pass, each with a name such
    as "the 3", or None. Every loop then passes a pin, and pins of one name are on one loop.
    `Vocabulary.belongs` says which name a line has. To keep different names apart is left to a
    part: see `loopsat_models.pins`.
    """

    pins: Callable[[Puzzle[Any]], Pins] | None = None

    has_several = True

    def __post_init__(self) -> None:
        if self.on_grid_lines:
            raise InputError("several lines cannot be `on_grid_lines`; use `on_points`")

    @property
    def kind(self) -> str:
        return f"set of {self.noun}s"

    @property
    def sentence(self) -> str:
        where = "along the grid lines" if self.on_points else "through the centres of cells"
        crossing = "They may cross, and then go straight on." if self.crosses else ""
        shape = "No line branches." if self.crosses else "They never branch, cross or touch."
        return f"Draw {self.noun}s {where}. {shape} {crossing}".strip()

    def pins_of(self, puzzle: Puzzle[Any]) -> Pins:
        return self.pins(puzzle) if self.pins else {}

    def tethering(self, puzzle: Puzzle[Any]) -> Tethering:
        """Every strand needs some pin, and each pin of a loop needs the next of its name."""
        if self.pins is None:
            return ()
        pins, namesakes = self.pins(puzzle), dict[str | None, list[Position]]()
        for cell, name in () if self.is_open else pins.items():
            namesakes.setdefault(name, []).append(cell)
        rings = (cells for name, cells in namesakes.items() if name and cells[1:])
        links = ((at, (ring[k - 1],)) for ring in rings for k, at in enumerate(ring))
        return (None, tuple(pins)), *links

    def grid(self, puzzle: Puzzle[Any]) -> Lattice:
        return self._shared_lattice(puzzle, self.tethering(puzzle))

    def rules(self, board: Board[Any]) -> Iterator[Rule]:
        yield from super().rules(board)
        if self.pins:
            yield from pin_rules(board, self.pins(board.puzzle))

    # The strands of a drawing. This shares no logic with the constraints.

    def violations(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        passages, ends = self.passages(puzzle, drawing), self.open_ends(puzzle)
        if not passages:
            yield Violation(LOOP_RULE, None, f"there is no {self.noun}")
        for end in sorted(ends) if passages else ():
            if len(passages.get(end, ())) != 1:
                yield Violation(LOOP_RULE, end, "a path must end here")
        yield from loose_ends_and_branches(passages, ends)
        yield from self._loops_without_their_pins(puzzle, drawing)

    def lasting_violations(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        if not self.crosses:
            yield from self._branches(puzzle, drawing)
            yield from self._loops_without_their_pins(puzzle, drawing)

    def _loops_without_their_pins(
        self, puzzle: Puzzle[Any], drawing: Drawing
    ) -> Iterator[Violation]:
        """The closed loops that pass no pin, or only some of the pins of one name."""
        passages, pins = self.passages(puzzle, drawing), self.pins_of(puzzle)
        for piece in sorted(map(sorted, pieces_of(passages))) if self.pins else ():
            if any(len(passages[each]) != 2 for each in piece):
                continue
            passed = pins.keys() & {each[:2] for each in piece}
            names = {pins[at] for at in passed} - {None}
            if not passed:
                yield Violation(LOOP_RULE, piece[0][:2], "this loop passes no clue")
            for at in () if self.is_open else sorted(pins.keys() - passed):
                if pins[at] in names:
                    yield Violation(LOOP_RULE, at, f"the loop of {pins[at]} closes without this")

    def ways(self, puzzle: Puzzle[Any], drawing: Drawing) -> list[Answer]:
        passages, strands = self.passages(puzzle, drawing), []
        for piece in pieces_of(passages):
            first = min(piece, key=lambda each: (len(passages[each]), each))
            kind = Trail if self.is_open else Answer
            strands.append(kind(tuple(route_from(first, len(piece), passages))))
        return [Strands.of(strands, drawing.shaded)]


class CrossingLoops(Loops):
    """As `Loops`, but they may cross, as in Ring-Ring. A part must forbid crossings on pins."""

    lattice: ClassVar[type[Lattice]] = CrossingGrid
    crosses = True


class Paths(Loops):
    """Paths that never meet, as in Numberlink. `pins`, as for `Loops`, gives their ends."""

    lattice, is_open = PathGrid, True

    def open_ends(self, puzzle: Puzzle[Any]) -> tuple[Position, ...]:
        """The pins, sorted by name, so that a way round joins the two ends of each path."""
        pins = self.pins_of(puzzle)
        return tuple(sorted(pins, key=lambda at: (pins[at] is None, pins[at], at)))


def pins_of(line: Line, puzzle: Puzzle[Any]) -> Pins:
    return line.pins_of(puzzle) if isinstance(line, Loops) else {}

"""Places and marks in words. A name such as r5c4 is always a cell, in every genre."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from loopsat.core.geometry import Position, place_name
from loopsat.core.words import listed
from loopsat.modelling.facts import Fact, Kind
from loopsat.modelling.model import Model
from loopsat.modelling.rules import Label

MOST_PLACES = 6
"""In one sentence. Past that, marks are counted, and the picture shows where they go."""

# What to do about some places, and about so many of them.
_PHRASES: dict[Kind, tuple[str, str]] = {
    "shaded": ("shade {}", "shade {} cells"),
    "line": ("draw {}", "draw {} lines"),
    "no line": ("rule out {}", "rule out {} gaps"),
    "on loop": ("the loop passes {}", "the loop passes {} more places"),
    "off loop": ("the loop misses {}", "the loop misses {} places"),
    "unshaded": ("leave {} unshaded", "leave {} cells unshaded"),
    "inside": ("{} is inside the loop", "{} squares are inside the loop"),
    "outside": ("{} is outside the loop", "{} squares are outside the loop"),
    "heading": ("the loop goes {}", "the loop's direction is known at {} more gaps"),
    "not heading": ("the loop does not go {}", "a direction is ruled out at {} gaps"),
    "exactly one": ("exactly one of {} is a line", ""),
    "both or neither": ("both or neither of {} are lines", ""),
    "at least one": ("at least one of {} is a line", ""),
    "at most one": ("at most one of {} is a line", ""),
}


def places_in(text: str) -> set[str]:
    return set(re.findall(r"r[0-9]+c[0-9]+", text))


class Places:
    def __init__(self, model: Model[Any]) -> None:
        self._puzzle, self._genre = model.puzzle, model.genre
        self._on_grid_lines = model.line.on_grid_lines

    def clue(self, label: Label) -> str:
        """A clue by its name on the rule sheet, with its number if it has one."""
        name, cell = label
        assert cell is not None
        clue = self._puzzle.clues.get(cell)
        counts = clue is not None and name.split()[-1] not in ("clue", "cell", "region")
        may_be_a_letter = name in ("number", "arrow") and not self._genre.line.is_directed
        signs = "[0-9]+|[A-Z]" if may_be_a_letter else "[0-9]+"
        digits = re.findall(signs, self._genre.label(clue)) if counts else []
        words = digits if digits and name in ("number", "arrow") else [name, *digits]
        return f"the {' '.join(words)} at {place_name(cell)}"

    def position(self, at: Position) -> str:
        if not self._on_grid_lines:
            return place_name(at)
        low, right = at[0] == self._puzzle.height, at[1] == self._puzzle.width
        corner = f"{'bottom' if low else 'top'}-{'right' if right else 'left'}"
        return f"the {corner} corner of {place_name((at[0] - low, at[1] - right))}"

    def square(self, corner: Position) -> str:
        """The name of the square below and to the right of a position."""
        name = place_name(corner)
        return name if self._on_grid_lines else f"the bottom-right corner of {name}"

    def gaps(self, gaps: Iterable[Sequence[Position]], near: Sequence[Position] = ()) -> str:
        """The names of some gaps. Along grid lines they are sides of cells, if possible of cells
        that have several of them or are `near`."""
        if not self._on_grid_lines:
            return listed(["-".join(map(place_name, ends)) for ends in gaps])
        options = [self._sides(a, b) for a, b in gaps]
        cells = [cell for sides in options for cell in sides]
        by_cell: dict[Position, list[str]] = {}
        for sides in options:
            cell = max(sides, key=lambda at: (cells.count(at) > 1, at in near))
            by_cell.setdefault(cell, []).append(sides[cell])
        return listed([f"the {listed(sides)} of {place_name(at)}" for at, sides in by_cell.items()])

    def _sides(self, a: Position, b: Position) -> dict[Position, str]:
        row, column = a
        if row == b[0]:
            sides = {a: "top", (row - 1, column): "bottom"}
        else:
            sides = {a: "left", (row, column - 1): "right"}
        on_board = {cell: side for cell, side in sides.items() if cell in self._puzzle}
        return on_board or {
            cell: side for cell, side in sides.items() if cell in self._puzzle.holes
        }

    def what_follows(
        self, facts: Iterable[Fact], after: str = "", near: Sequence[Position] = ()
    ) -> str:
        """The end of a sentence that begins with `after`."""
        groups: dict[Kind, list[Fact]] = {kind: [] for kind in _PHRASES}
        for fact in sorted(facts):
            groups.setdefault(fact.kind, []).append(fact)
        if groups["line"]:  # a drawn line already shows where the loop passes
            groups["on loop"].clear()
        if groups["no line"] and self._on_grid_lines:
            groups["off loop"].clear()
        phrases = {kind: self._phrase(kind, group, near) for kind, group in groups.items() if group}
        for kind in sorted(phrases, key=lambda kind: -len(groups[kind])):
            text = " ".join([after, *phrases.values()])
            if len(groups[kind]) > 1 and len(places_in(text)) > MOST_PLACES:
                summary = _PHRASES[kind][1] if kind in _PHRASES else f"each of {{}} cells is {kind}"
                phrases[kind] = summary.format(len(groups[kind])) or phrases[kind]
        return "; ".join(phrases.values())

    def what_is_known(self, facts: Sequence[Fact]) -> str:
        """Some facts as statements, where `what_follows` words them as instructions."""
        marks = {"line": "{} is drawn", "no line": "{} is ruled out"}
        said = [marks[f.kind].format(self.gaps([f.at])) for f in facts if f.kind in marks]
        rest = self.what_follows(fact for fact in facts if fact.kind not in marks)
        return listed([*filter(None, rest.split("; ")), *said]) if facts else ""

    def _phrase(self, kind: Kind, facts: Sequence[Fact], near: Sequence[Position]) -> str:
        if kind not in _PHRASES:
            cells = [place_name(fact.at[0]) for fact in facts]
            return f"{'each of ' * (len(cells) > 1)}{listed(cells)} is {kind}"
        phrase = _PHRASES[kind][0].format
        if len(facts[0].at) == 4:
            return "; ".join(phrase(self.gaps([f.at[:2], f.at[2:]], near)) for f in facts)
        if kind.endswith("heading"):
            steps = ["from {} to {}".format(*map(self.position, fact.at)) for fact in facts]
            return phrase(listed(steps, "and" if kind == "heading" else "or"))
        if len(facts[0].at) == 2:
            return phrase(self.gaps([fact.at for fact in facts], near))
        if kind in ("inside", "outside"):
            return "; ".join(phrase(self.square(fact.at[0])) for fact in facts)
        name = self.position if kind.endswith("loop") else place_name
        return phrase(listed([name(fact.at[0]) for fact in facts]))

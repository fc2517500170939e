"""A part of a genre: a kind of clue, or a rule of the whole board."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Symmetry
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.shapes import Shape, numeral
from loopsat.modelling.board import Board
from loopsat.modelling.composer import Composer
from loopsat.modelling.facts import Fact
from loopsat.modelling.layout import Layout, Placement, Sites
from loopsat.modelling.notation import Notation
from loopsat.modelling.pattern import Pattern
from loopsat.modelling.rules import Label, Rule, Violation
from loopsat.modelling.tactic import Tactic


class Part(Generic[Clue]):
    """All that the engine asks of a part. One that is written in the vocabulary derives most."""

    rules: Mapping[str, str] = {}
    """Its share of the rule sheet: each rule's name, and the rule in English."""
    patterns: Sequence[Pattern] = ()
    """What solvers know by sight, the simplest first. They must follow from this part alone."""
    tactics: Sequence[Tactic] = ()
    layout = Layout.NO_REGIONS
    region_visits: int | None = None
    """How often the line visits each region, if the rules say. Regions are grown to fit."""
    fills_regions = False
    """Whether the line passes all of a region's cells or none. Regions are grown to fit."""
    heeds_inner_walls = False
    """Whether a wall with the same region on both sides bears on the rules."""
    clues_stand_alone = True
    """Whether to take a clue away is just to drop its rules, and changes no other rule."""
    fills_board = False
    """Whether it asks something of each cell that no clue blocks."""
    is_about_clues = False
    """Whether its board rules relate the clues to each other, and so wait for all of them."""
    separable: Collection[str] = ()
    """The rules that a setter may replace, since no other rests on them."""
    replaces: str | None = None
    """The name of a rule that goes, when a setter's file adds this part."""

    # Its rules, as constraints and as a plain checker.

    def shading(self, board: Board[Clue]) -> Mapping[Position, int]:
        """For each cell that can be shaded, the literal which says that it is."""
        return {}

    def board_rules(self, board: Board[Clue]) -> Iterable[Rule]:
        """The constraints that hold whatever the clues say."""
        return ()

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterable[Rule]:
        """What one clue says, beyond what a blocker in its place would."""
        return ()

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterable[Violation]:
        """The plain checker. It shares no logic with the constraints, so each tests the other."""
        return ()

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterable[Violation]:
        """The rest of the plain checker, for a whole line that has a direction.

        The `route` is in order of travel. That of a loop comes back to its start.
        """
        return ()

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        """Warnings about a puzzle's clues. Raises InputError for a board that is no puzzle."""
        return ()

    def wording(
        self, puzzle: Puzzle[Clue], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        """A solver's own words for why one rule leads from some facts to others."""
        return None

    def without(self, name: str) -> "Part[Clue] | None":
        """What is left of it without one of its rules."""
        if len(self.rules) == 1 and not (self.has_clues or self.notation.shading):
            return None
        if name not in self.separable:
            raise InputError(f"the rule {quoted(name)} is bound up with others, and must stay")
        other = copy(self)
        other.rules = {k: v for k, v in self.rules.items() if k != name}
        other.patterns = other.tactics = ()
        for method in "board_rules", "clue_rules", "check", "check_order":
            setattr(other, method, partial(_all_but, name, getattr(self, method)))
        setattr(other, "true_clues", other.clues_that_pass)  # noqa: B010
        return other

    def clues_that_pass(
        self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position
    ) -> Sequence[Clue]:
        """Those of its mix that its checker lets stand alone in a cell."""
        alone = {clue: replace(puzzle, clues={cell: clue}) for clue in self.placement.mix}
        return [c for c in alone if all(at != cell for _, at, _ in self.check(alone[c], answer))]

    def replacing(self, holder: "Part[Any]") -> "Sequence[Part[Any]]":
        """What takes the place of a part that has the rule which this one `replaces`."""
        return [*filter(None, [holder.without(str(self.replaces))]), self]

    def repeats(self, other: "Part[Any]") -> bool:
        """Whether a hybrid that has the other part has no need of this one."""
        return self is other

    def speaks_of(self, name: str, board: Any, cell: Position, clue: Clue) -> bool:
        """Whether one of its rules speaks of a clue. One named after a clue speaks only of it."""
        return name == clue or not self.is_clue(name)

    # Its clues.

    sites = Sites.CELLS
    notation: Notation[Clue] = Notation()
    placement: Placement[Clue] = Placement()
    composer: Composer | None = None
    measures_large_cells = False
    draws_lines = False
    """Whether each is a whole piece of the line, which a solver need not draw again."""
    goes_alone = False
    """Whether its clues are the only ones to be generated."""

    @property
    def has_clues(self) -> bool:
        return type(self).is_clue is not Part.is_clue

    def is_clue(self, clue: object) -> bool:
        return False

    def blocks(self, clue: Clue) -> bool:
        """Whether it keeps the line out of its cell."""
        return self.placement.occupies

    def label(self, clue: Clue) -> str:
        """The clue in up to four characters, for a terminal."""
        return str(clue)

    def draw(self, clue: Clue) -> Sequence[Shape]:
        """The clue in a picture, centred on (0, 0) in a cell of side 1."""
        return numeral(self.label(clue))

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        """The same, for a clue whose look depends on its place or on the others."""
        return self.draw(puzzle.clues[place])

    def transformed(self, clue: Clue, symmetry: Symmetry) -> Clue:
        """The clue after the board is turned or mirrored."""
        return symmetry.clue(clue)

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Sequence[Clue]:
        """The clues that could stand in a cell and agree with an answer, most telling first."""
        return ()

    def kind(self, clue: Clue) -> str:
        """The word for clues like this one, by which `generate --only` picks from the mix."""
        return str(clue)

    def restated(self, clue: Clue, truths: Sequence[Clue]) -> Clue | None:
        """Of the true clues for a cell, the one closest to a false one that stands there."""
        return truths[0] if truths else None


def _all_but(name: str, method: Callable[..., Iterable[Any]], *arguments: Any) -> list[Any]:
    """Rules and violations both begin with the name of their rule."""
    return [each for each in method(*arguments) if each[0] != name]

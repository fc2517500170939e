"""What a genre tells the engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from loopsat.core.answer import Drawing
from loopsat.core.geometry import Position, Symmetry, place_name
from loopsat.core.marks import numeral
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.shapes import Shape
from loopsat.modelling.board import Board
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import Notation
from loopsat.modelling.rules import Label, Rule


class Violation(NamedTuple):
    """A broken rule: its name on the rule sheet, where, and what is wrong there."""

    rule: str
    place: Position | None
    problem: str

    def to_json(self) -> dict[str, Any]:
        place = self.place and list(self.place)
        return {"rule": str(self.rule), "place": place, "problem": self.problem}

    def __str__(self) -> str:
        return f"{place_name(self.place)}: {self.problem}" if self.place else self.problem


class Genre(ABC, Generic[Clue]):
    """A kind of puzzle. The single-loop rule is the engine's; everything else is stated here."""

    name: str
    title: str
    rules: Mapping[str, str]
    """The rule sheet: each rule's name, and the rule in English."""
    flags: Mapping[str, str] = {}
    """The optional rules: each flag letter, and the name of the rule that it turns on."""
    on_grid_lines = False
    """Whether the loop joins grid points rather than the centres of cells."""
    layout = Layout.NO_REGIONS
    """Whether a board has regions, and how clues stand to them."""
    heeds_inner_walls = False
    """Whether a wall with the same region on both sides bears on the rules."""
    notation: Notation[Clue]
    example: str
    """A small puzzle with one answer."""

    usual_clue_share = 0.25
    """The share of cells that are clues in a typical puzzle, for the rating by clue density."""
    blocker: Clue | None = None
    """Where clues occupy their cells: the clue that does this and says nothing more."""
    clue_mix: Mapping[Clue, float] = {}
    """Where clues lie on the answer: the ones to generate, with their shares in a good puzzle."""
    clues_stand_alone = True
    """Whether to take a clue away is just to drop its rules, and changes no other rule."""
    clues_look_far = False
    """Whether a clue can depend on its whole row and column, and not only on the cells round it."""

    def rule_sheet(self, flags: Iterable[str] = ()) -> list[str]:
        """The rules in force under some flags, in English."""
        off = set(self.flags.values()) - {self.flags[letter] for letter in flags}
        where = "along the grid lines" if self.on_grid_lines else "through the centres of cells"
        loop = f"Draw one closed loop {where}. It never branches or crosses itself."
        return [loop, *(text for name, text in self.rules.items() if name not in off)]

    def shading(self, board: Board[Clue]) -> Mapping[Position, int]:
        """For each cell that can be shaded, the literal which says that it is."""
        return {}

    def board_rules(self, board: Board[Clue]) -> Iterable[Rule]:
        """The constraints that hold whatever the clues say."""
        return ()

    @abstractmethod
    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterable[Rule]:
        """What one clue says, beyond what a `blocker` in its place would."""

    @abstractmethod
    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterable[Violation]:
        """The plain checker. It shares no logic with the constraints, so each tests the other."""

    @abstractmethod
    def is_clue(self, clue: object) -> bool:
        """Whether a value is a clue of this genre."""

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        """Warnings about a puzzle's clues. Raises InputError for one that its flags forbid."""
        return ()

    @abstractmethod
    def label(self, clue: Clue) -> str:
        """The clue in up to three characters, for a terminal."""

    def draw(self, clue: Clue) -> Sequence[Shape]:
        """The clue in a picture, centred on (0, 0) in a cell of side 1."""
        return numeral(self.label(clue))

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Sequence[Clue]:
        """The clues that could stand in a cell and agree with an answer, most telling first."""
        return ()

    def kind(self, clue: Clue) -> str:
        """The word for clues like this one, by which `generate --only` picks from `clue_mix`."""
        return str(clue)

    def restated(self, clue: Clue, truths: Sequence[Clue]) -> Clue | None:
        """Of the true clues for a cell, the one closest to a false one that stands there."""
        return truths[0] if truths else None

    def pattern(self, puzzle: Puzzle[Clue], reasons: Sequence[Label], bare: bool) -> str | None:
        """A solver's own words for why a step holds, if it is a pattern that solvers know.

        `reasons` are the rules it uses. It is `bare` if it needs no mark already on the board.
        """
        return None

    def transformed(self, clue: Clue, symmetry: Symmetry) -> Clue:
        """The clue after the board is turned or mirrored."""
        return clue


def can_place_clues(genre: Genre[Any]) -> bool:
    """Whether it reads clues off an answer, as generating and suggesting changes both need."""
    return bool(genre.clue_mix) or genre.blocker is not None

"""What a genre tells the engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

from loopsat.core.answer import Answer, Drawing
from loopsat.core.errors import EngineError
from loopsat.core.geometry import Position, Symmetry
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.core.shapes import Shape, numeral
from loopsat.modelling.board import Board
from loopsat.modelling.layout import Layout, Placement, Sites
from loopsat.modelling.line import Line, Loop
from loopsat.modelling.notation import Notation
from loopsat.modelling.pattern import Pattern
from loopsat.modelling.rules import LOOP_RULE, Label, Rule, Violation

_WHAT_PATTERNS_REST_ON = ("board_rules", "clue_rules", "shading", "line", "notation", "placement")


class Genre(ABC, Generic[Clue]):
    """A kind of puzzle: its rules, `line`, `sites`, `layout`, `placement` and `notation`."""

    name: str
    title: str
    rules: Mapping[str, str]
    """The rule sheet: each rule's name, and the rule in English."""
    flags: Mapping[str, str] = {}
    """The optional rules: each flag letter, and the name of the rule that it turns on."""
    revision = 1
    """Raised with any change to the constraints, since certificates rest on them."""
    sites = Sites.CELLS
    layout = Layout.NO_REGIONS
    example: str
    """A small puzzle with one answer."""
    patterns: Sequence[Pattern] = ()
    """What its solvers know by sight, the simplest first."""
    usual_clue_share = 0.25
    """The share of sites that have clues in a typical puzzle, for the rating by clue density."""
    usual_side = 10
    """Of a board that is generated with no size given."""
    usual_what_ifs = 1
    """The what-ifs that a typical hard puzzle needs for each 100 cells, for the generator."""
    usual_region_size = 5.0
    """The cells in a typical region, for the generator."""
    region_visits: int | None = None
    """How often the line visits each region, if the rules say. Regions are grown to fit."""
    heeds_inner_walls = False
    """Whether a wall with the same region on both sides bears on the rules."""
    clues_stand_alone = True
    """Whether to take a clue away is just to drop its rules, and changes no other rule."""

    line: Line = Loop()
    placement: Placement[Clue] = Placement()

    @cached_property
    def notation(self) -> Notation[Clue]:
        return Notation()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        own = vars(cls)
        if "patterns" not in own and not own.keys().isdisjoint(_WHAT_PATTERNS_REST_ON):
            cls.patterns = ()  # its parent's were proven under other rules
        if own.get("placement", True) is None:
            cls.placement = Placement()
        for name in own.keys() & {"on_grid_lines", "blocker", "clue_mix", "clues_look_far"}:
            raise TypeError(f"{name} has no effect: give `line` or `placement` instead")

    def rules_in_force(self, flags: Iterable[str] = ()) -> dict[str, str]:
        """The rule sheet under some flags: each rule's name, and the rule in English."""
        off = set(self.flags.values()) - {self.flags[letter] for letter in flags}
        rules = {name: text for name, text in self.rules.items() if name not in off}
        return {LOOP_RULE: self.line.sentence} | rules

    def shading(self, board: Board[Clue]) -> Mapping[Position, int]:
        """For each cell that can be shaded, the literal which says that it is."""
        return {}

    def board_rules(self, board: Board[Clue]) -> Iterable[Rule]:
        """The constraints that hold whatever the clues say."""
        return ()

    @abstractmethod
    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterable[Rule]:
        """What one clue says, beyond what a blocker in its place would."""

    @abstractmethod
    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterable[Violation]:
        """The plain checker. It shares no logic with the constraints, so each tests the other."""

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterable[Violation]:
        """The rest of the plain checker, for a whole line that has a direction.

        The `route` is in order of travel. That of a loop comes back to its start.
        """
        return ()

    @abstractmethod
    def is_clue(self, clue: object) -> bool:
        """Whether a value is a clue of this genre."""

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        """Warnings about a puzzle's clues. Raises InputError for one that its flags forbid."""
        return ()

    @abstractmethod
    def label(self, clue: Clue) -> str:
        """The clue in up to four characters, for a terminal."""

    def draw(self, clue: Clue) -> Sequence[Shape]:
        """The clue in a picture, centred on (0, 0) in a cell of side 1."""
        return numeral(self.label(clue))

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        """The same, for a clue whose look depends on its place or on the others."""
        return self.draw(puzzle.clues[place])

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> Sequence[Clue]:
        """The clues that could stand in a cell and agree with an answer, most telling first."""
        return ()

    def kind(self, clue: Clue) -> str:
        """The word for clues like this one, by which `generate --only` picks from the mix."""
        return str(clue)

    def restated(self, clue: Clue, truths: Sequence[Clue]) -> Clue | None:
        """Of the true clues for a cell, the one closest to a false one that stands there."""
        return truths[0] if truths else None

    def pattern(self, puzzle: Puzzle[Clue], reasons: Sequence[Label], bare: bool) -> str | None:
        """A solver's own words for a step that one rule forces.

        `reasons` are that rule, and any that it takes for granted.
        It is `bare` if it needs no mark already on the board.
        """
        return None

    def transformed(self, clue: Clue, symmetry: Symmetry) -> Clue:
        """The clue after the board is turned or mirrored."""
        return clue


def violations(genre: Genre[Clue], puzzle: Puzzle[Clue], drawing: Drawing) -> list[Violation]:
    """The whole plain checker: every rule that a drawing breaks, if it is taken as finished."""
    line = genre.line
    if misplaced := list(line.misplaced(puzzle, drawing)):
        return misplaced
    broken = list(line.violations(puzzle, drawing))
    if line.is_directed and not broken:
        broken = _out_of_order(genre, puzzle, traced(genre, puzzle, drawing))
    return [*broken, *genre.check(puzzle, line.with_stubs(puzzle, drawing))]


def traced(genre: Genre[Clue], puzzle: Puzzle[Clue], drawing: Drawing) -> Answer:
    """A drawing of one whole line as an answer, travelled the way that breaks the fewest rules."""
    ways = genre.line.ways(puzzle, drawing)
    return min(ways, key=lambda way: len(_out_of_order(genre, puzzle, way)))


def _out_of_order(genre: Genre[Clue], puzzle: Puzzle[Clue], answer: Answer) -> list[Violation]:
    route = answer.loop if genre.line.is_open else answer.loop + answer.loop[:1]
    return list(genre.check_order(puzzle, route))


def checked(genre: Genre[Clue], puzzle: Puzzle[Clue], answer: Answer) -> Answer:
    """A solver's answer, once the plain checker has passed it."""
    if broken := violations(genre, puzzle, answer):
        raise EngineError(
            f"the solver's answer fails the plain checker ({broken[0]}); this is a bug in loopsat "
            f"or in the genre {genre.name}"
        )
    return answer

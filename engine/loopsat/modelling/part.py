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
    """A kind of clue, or a rule of the whole board. A `Genre` lists its parts.

    Most parts are easier to write with `@rule`, `@symbol` or `@measure`, or as a subclass of
    `Measures` or `Clues`. Subclass `Part` itself to write constraints by hand, where speed or the
    wording of explanations depends on it. Constraints that allow too little give a wrong "unique",
    so also write `check`, and run `loopsat.check_genre`.

    A clue is any hashable value but None. Clues that compare equal are one clue, so 1 and True
    cannot mean different things, nor can two kinds of named tuple with the same fields.

    Attributes about its rules:

    - `rules`: each rule's name, and the rule in English, for the rule sheet.
    - `patterns`, `tactics`: the techniques that `explain` and `grade` gain, the simplest first.
      They must follow from this part alone, so a subclass that changes the rules must clear them.
    - `layout`: whether boards have regions, as a `Layout`.
    - `region_visits`: how often the line visits each region, if the rules say.
    - `fills_regions`: whether the line passes all of a region's cells or none. The generator grows
      regions to fit these two.
    - `heeds_inner_walls`: whether the rules use `puzzle.inner_walls`, which have the same region on
      both sides. If not, readers warn of such walls.
    - `clues_stand_alone`: False if taking a clue away changes other rules than the clue's own.
    - `fills_board`: whether it asks something of every cell that no clue blocks.
    - `is_about_clues`: whether its `board_rules` relate the clues to each other.
    - `separable`: the rules that a setter may replace, since no other rule rests on them.
    - `replaces`: the name of a rule that is dropped when a setter's file adds this part.

    Attributes about its clues:

    - `sites`: where they may stand, as `Sites`.
    - `notation`: how they are spelled, as a `Notation`.
    - `placement`: an `Overlay` or an `Occupancy`. Without one, they cannot be generated or mended.
    - `composer`: a `Composer`, for clues that cannot be read off an answer.
    - `measures_large_cells`: whether a clue may stand in several cells that are merged into one.
    - `draws_lines`: whether each clue is a whole piece of the line, which then counts as drawn.
    - `is_generated_alone`: whether the generator leaves out the clues of all other parts.
    """

    rules: Mapping[str, str] = {}
    patterns: Sequence[Pattern] = ()
    tactics: Sequence[Tactic] = ()
    layout = Layout.NO_REGIONS
    region_visits: int | None = None
    fills_regions = False
    heeds_inner_walls = False
    clues_stand_alone = True
    fills_board = False
    is_about_clues = False
    separable: Collection[str] = ()
    replaces: str | None = None

    # Its rules, as constraints and as a plain checker.

    def shading(self, board: Board[Clue]) -> Mapping[Position, int]:
        """For each cell that can be shaded, the literal which says that it is."""
        return {}

    def board_rules(self, board: Board[Clue]) -> Iterable[Rule]:
        """The `Rule`s that hold whatever the clues say."""
        return ()

    def clue_rules(self, board: Board[Clue], cell: Position, clue: Clue) -> Iterable[Rule]:
        """The `Rule`s that one clue states. With `Occupancy`, those beyond the blocker's."""
        return ()

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterable[Violation]:
        """The plain checker: a `Violation` for each fault. The engine checks the line's shape.

        Write it without looking at the constraints, so that each is a test of the other.
        """
        return ()

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterable[Violation]:
        """The rest of the plain checker, for a line that has a direction.

        It is called only for one whole line. The `route` has its positions in order of travel, and
        for a loop the first again at the end. A loop is tried both ways round, and passes if either
        does.
        """
        return ()

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        """Warnings about a puzzle's clues. Raises InputError for a board that is no puzzle."""
        return ()

    def wording(
        self, puzzle: Puzzle[Clue], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        """In a solver's words, why a rule leads from the `known` facts to the `news`.

        The words must be true of any board that has the known facts. None asks for the usual words.
        """
        return None

    def without(self, name: str) -> "Part[Clue] | None":
        """A copy of this part without one of its rules, or None if nothing would be left."""
        if len(self.rules) == 1 and not (self.has_clues or self.notation.shading):
            return None
        if name not in self.separable:
            raise inseparable_error(name)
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
        """The clues of the mix that `check` accepts when each stands alone in the cell."""
        alone = {clue: replace(puzzle, clues={cell: clue}) for clue in self.placement.mix}
        return [c for c in alone if all(at != cell for _, at, _ in self.check(alone[c], answer))]

    def replacing(self, holder: "Part[Any]") -> "Sequence[Part[Any]]":
        """The parts that take the place of `holder`, which has the rule that this `replaces`."""
        return [*filter(None, [holder.without(str(self.replaces))]), self]

    def depends_on(self, clue: object) -> bool:
        """Whether its rules need to see this clue of another part, as a walk needs the ice."""
        return False

    def repeats(self, other: "Part[Any]") -> bool:
        """Whether this part adds nothing to the other, so that a hybrid can leave it out."""
        return self is other

    def speaks_of(self, name: str, board: Any, cell: Position, clue: Clue) -> bool:
        """Whether the rule `name` applies to a clue.

        By default, a rule that is named after a clue applies only to that one, and others to all.
        """
        return name == clue or not self.is_clue(name)

    # Its clues.

    sites = Sites.CELLS
    notation: Notation[Clue] = Notation()
    placement: Placement[Clue] = Placement()
    composer: Composer | None = None
    measures_large_cells = False
    draws_lines = False
    is_generated_alone = False

    @property
    def has_clues(self) -> bool:
        return type(self).is_clue is not Part.is_clue

    def is_clue(self, clue: object) -> bool:
        """Whether a value is one of this part's clues."""
        return False

    def blocks(self, clue: Clue) -> bool:
        """Whether the clue keeps the line out of its cell."""
        return self.placement.occupies

    def label(self, clue: Clue) -> str:
        """The clue in up to four characters, for a terminal."""
        return str(clue)

    def draw(self, clue: Clue) -> Sequence[Shape]:
        """The clue's shapes, back to front, centred on (0, 0) in a cell of side 1, with y down."""
        return numeral(self.label(clue))

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        """As `draw`, for a clue whose look depends on its place or on other clues."""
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


def rotated(options: Sequence[Any], answer: Drawing, cell: Position) -> list[Any]:
    """The options, from a start that varies with the cell, since the generator takes the first."""
    first = hash((cell, len(answer.neighbours))) % len(options) if len(options) > 1 else 0
    return [*options[first:], *options[:first]]


def inseparable_error(name: str) -> InputError:
    return InputError(f"the rule {quoted(name)} is bound up with others, and must stay")


def _all_but(name: str, method: Callable[..., Iterable[Any]], *arguments: Any) -> list[Any]:
    """What a method gives, less the rules or violations that have this name."""
    return [each for each in method(*arguments) if each[0] != name]

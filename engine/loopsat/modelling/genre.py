"""A genre: a name, a line, some parts, and its spellings."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from loopsat.core.answer import Answer, Drawing
from loopsat.core.errors import EngineError, InputError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling import terrain
from loopsat.modelling.assembly import CLUE_METHODS, assembled
from loopsat.modelling.board import Board
from loopsat.modelling.facts import Fact
from loopsat.modelling.layout import Placement, Sites
from loopsat.modelling.line import Line, Loop
from loopsat.modelling.mixture import Mixture
from loopsat.modelling.part import Part
from loopsat.modelling.rules import LOOP_RULE, Label, Rule, Violation, units_of

PartType = TypeVar("PartType")

_WHAT_PATTERNS_REST_ON = ("board_rules", "clue_rules", "shading", "line", "notation", "placement")
_WHAT_A_PART_STATES = {*CLUE_METHODS, "board_rules", "check", "check_order", "shading", "doubts"}


class Genre(Part[Clue]):
    """A kind of puzzle. Subclass it, and name the class in the entry points `loopsat.genres`.

    A subclass gives:

    - `name`, `title`: the name of its entry point, and its name in prose.
    - `example`: a small puzzle with one answer, as a link or a grid.
    - `line`: the shape of the answer, such as `Loop()` or `OpenPath(ends=...)`.
    - `parts`: its kinds of clue and its rules, each a `Part`.
    - `notation`: its spellings, as a `Notation`.
    - `flags`: each flag letter, with the name of the optional rule that it turns on.

    It may also say what a typical board is like:

    - `usual_side`: the side of a board that is generated with no size given.
    - `usual_what_ifs`: the what-ifs that a generated hard board needs for each 100 cells.
    - `usual_region_size`: the cells in a generated region.
    - `usual_clue_share`: the share of sites that have clues, for `diagnose` and the rating by clue
      density.

    The members that it inherits from `Part` are derived from its parts. A genre that lists none is
    its own one part, and defines those members itself. A subclass that changes a genre's rules does
    not inherit its patterns and tactics.
    """

    name: str
    title: str
    example = ""
    line: Line = Loop()
    parts: Sequence[Part[Any]] = ()
    flags: Mapping[str, str] = {}

    usual_clue_share = 0.25
    usual_side = 10
    usual_what_ifs = 1
    usual_region_size = 5.0

    # These are derived from the parts.
    clue_part: Part[Any] | None = None
    """The part that has all the genre's clues, or a `Mixture` if several parts have some."""
    rule_parts: Sequence[Part[Any]] = ()
    rules_about_clues: Collection[str] = ()
    added_rules: Collection[str] = ()
    """The names of the rules that variants and setters' files added."""
    _is_only_its_parts = False

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        own = dict(vars(cls))
        for name in own.keys() & {"on_grid_lines", "blocker", "clue_mix", "clues_look_far"}:
            raise TypeError(f"{name} has no effect: give `line` or `placement` instead")
        if not own.keys().isdisjoint(_WHAT_PATTERNS_REST_ON):  # the parent's patterns may be false
            cls.patterns, cls.tactics = own.get("patterns", ()), own.get("tactics", ())
        if own.get("placement", True) is None:
            cls.placement = Placement()
        cls._is_only_its_parts = "parts" in own and _WHAT_A_PART_STATES.isdisjoint(own)
        if "parts" in own:
            for name, value in assembled(cls.parts, cls.notation, cls.flags.values()).items():
                if name not in own or name == "notation":
                    setattr(cls, name, value)

    @property
    def base(self) -> "Genre[Any]":
        """The genre without any variant: Masyu, for masyu+alternating."""
        return self

    @property
    def additions(self) -> frozenset[str]:
        """The words after each + in its name: variants, other genres and setters' files."""
        return frozenset(self.name.split("+")[1:])

    def varies(self, other: "Genre[Any]") -> bool:
        """Whether this is the other genre, perhaps with more additions."""
        return self.base is other.base and self.additions >= other.additions

    def as_parts(self) -> Sequence[Part[Any]]:
        """The parts that this genre brings to a variation. If it overrides any, just itself."""
        return self.parts if self._is_only_its_parts else [self]

    def parts_like(self, kind: type[PartType], noun: str) -> list[PartType]:
        """Its parts of some class. If it has none, the InputError calls them `noun`."""
        parts: list[PartType] = [part for part in self.parts if isinstance(part, kind)]
        if not parts:
            raise InputError(f"it has no {noun}")
        return parts

    def owner(self, clue: Clue) -> Part[Any]:
        """The part that a clue belongs to."""
        part = self.clue_part or self
        return part.owner(clue) if isinstance(part, Mixture) else part

    def rules_in_force(self, flags: Iterable[str] = ()) -> dict[str, str]:
        """The rule sheet under some flags: each rule's name, and the rule in English."""
        off = self._rules_off(flags)
        rules = {name: text for name, text in self.rules.items() if name not in off}
        return {LOOP_RULE: self.line.sentence} | rules

    def _rules_off(self, flags: Iterable[str]) -> set[str]:
        return {name for letter, name in self.flags.items() if letter not in flags}

    def _parts_in_force(self, puzzle: Puzzle[Clue]) -> Iterator[Part[Any]]:
        off = self._rules_off(puzzle.flags)
        if self.clue_part:
            yield self.clue_part
        yield from (part for part in self.rule_parts if not (off and off.issuperset(part.rules)))

    def shading(self, board: Board[Clue]) -> Mapping[Position, int]:
        return next(filter(None, (part.shading(board) for part in self.parts)), {})

    def board_rules(self, board: Board[Clue]) -> Iterable[Rule]:
        parts = self._parts_in_force(board.puzzle)
        return (rule for part in parts for rule in part.board_rules(board))

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterable[Violation]:
        order = {part: index for index, part in enumerate(self.parts)}
        parts = sorted(self._parts_in_force(puzzle), key=lambda part: order.get(part, 0))
        return (broken for part in parts for broken in part.check(puzzle, drawing))

    def check_order(self, puzzle: Puzzle[Clue], route: Sequence[Position]) -> Iterable[Violation]:
        parts = self._parts_in_force(puzzle)
        return (broken for part in parts for broken in part.check_order(puzzle, route))

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        return self.clue_part.doubts(puzzle) if self.clue_part else ()

    def wording(
        self, puzzle: Puzzle[Clue], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        words = (part.wording(puzzle, rule, known, news) for part in self._parts_in_force(puzzle))
        return next(filter(None, words), None)

    def blocked(self, puzzle: Puzzle[Clue]) -> Collection[Position]:
        """The cells whose clues exempt them from a rule that fills the board."""
        if self.clue_part is None or self.clue_part.placement.occupies:
            return puzzle.clues.keys()
        return dict.fromkeys(at for at, clue in puzzle.clues.items() if self.blocks(clue))

    @property
    def has_frame(self) -> bool:
        """Whether each clue outside the `frame` can come and go without changing other rules."""
        return self.clues_stand_alone or bool(self.composer and not self.additions)

    def frame(self, puzzle: Puzzle[Clue]) -> Puzzle[Clue]:
        """The puzzle with only the clues that shape the board, such as ice or gates."""
        if not self.has_frame:
            return puzzle
        composer = None if self.clues_stand_alone else self.composer
        loose = (at for at in puzzle.clues if not (composer and composer.shapes(puzzle, at)))
        return puzzle.with_clues(dict.fromkeys(loose))

    def blocks(self, clue: Clue) -> bool:
        """Whether the clue keeps the line out. With no parts, this is read off the constraints."""
        can_block = self.sites is Sites.CELLS and not self.line.on_grid_lines
        return self.placement.occupies or (can_block and _keeps_the_line_out(self, clue))


@cache
def _keeps_the_line_out(genre: Genre[Clue], clue: Clue) -> bool:
    puzzle = Puzzle(genre.name, 3, 3, {(0, 0): clue})
    puzzle = genre.layout.divided(puzzle, ()) if genre.layout else puzzle
    board = Board(puzzle, Loop().grid(puzzle), puzzle.cells(), puzzle.clues.keys)
    board.shading = genre.shading(board)
    rules = [*genre.board_rules(board), *genre.clue_rules(board, (0, 0), clue)]
    return -board.visits((0, 0)) in units_of(rules)


def broken_rules(genre: Genre[Clue], puzzle: Puzzle[Clue], drawing: Drawing) -> list[Violation]:
    """The violations of the parts and the terrain, but not of the line's shape or order."""
    drawing, on_grid_lines = genre.line.with_stubs(puzzle, drawing), genre.line.on_grid_lines
    of_board = terrain.check(puzzle, drawing, on_grid_lines) if puzzle.has_terrain else ()
    return [*of_board, *genre.check(puzzle, drawing)]


def violations(genre: Genre[Clue], puzzle: Puzzle[Clue], drawing: Drawing) -> list[Violation]:
    """The whole plain checker: every rule that a drawing breaks, if it is taken as finished."""
    line = genre.line
    if misplaced := list(line.misplaced(puzzle, drawing)):
        return misplaced
    broken = list(line.violations(puzzle, drawing))
    if line.is_directed and not broken:
        broken = _out_of_order(genre, puzzle, traced(genre, puzzle, drawing))
    return [*broken, *broken_rules(genre, puzzle, drawing)]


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
    object.__setattr__(answer, "puzzle", puzzle)
    return answer

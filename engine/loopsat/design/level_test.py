"""What the techniques of one level leave open in a design. If nothing, the design is unique."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import neg
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import Rating, by_deduction, rating_of
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.techniques import SHORT_WAVES, climber
from loopsat.design.clue_kernel import ClueKernel, Window, with_plain_rules
from loopsat.design.local_edits import Design
from loopsat.design.request import Orbit
from loopsat.kernel.climber import Climber
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.model import Model
from loopsat.modelling.switches import Clues, RegionSwitches, Switches
from loopsat.solving.presolve import prober

REGIONS_MET_PER_POSITION = 2  # each region leaves variables behind, so past this we reload


class LevelTest:
    """Deduction on many designs of one board, which stays loaded with a switch for each clue.

    The level None means presolve's probing, which has a kernel of its own. At any other level, a
    clue that occupies its cell changes the rules round it, so each such design is loaded anew.
    """

    def __init__(self, genre: Genre[Any], budget: Budget) -> None:
        self._genre, self._budget = genre, budget
        self._plain: ClueKernel | None = None
        self._graded: ClueKernel | None = None
        self._placed: Clues = {}  # the clues among which patterns were last looked for
        self._walls_may_be_switched = not genre.additions

    def forget_history(self) -> None:
        """Drop whatever could make a later result depend on the designs seen so far."""
        self._plain, self._graded = (
            each if each and each.is_pristine else None for each in (self._plain, self._graded)
        )

    def undecided(self, design: Design, level: str | None, window: Window | None) -> list[int]:
        """The variables that stay open."""
        loaded, given = self._started(design, level, window)
        self._climber(loaded, level, given).climb()
        if loaded.kernel.conflict:
            raise EngineError("deduction found a contradiction in a design that has an answer")
        return loaded.kernel.undecided()

    def spare(
        self, design: Design, level: str | None, orbits: Sequence[Orbit], most: int, what_ifs: int
    ) -> list[Orbit]:
        """The orbits that can go together, each tried in its turn, up to `most` clues in all.

        The clues must stand alone. Beyond the level, about so many short `what_ifs` may help.
        """
        loaded, given = self._started(design, level, None)
        clues, switch_of = design.puzzle.clues, loaded.switches.met
        groups = [[switch_of[at, clues[at]] for at in orbit] for orbit in orbits]
        kept = [*set(given).difference(*groups)]
        spare = self._climber(loaded, level, kept).spare(groups, most, what_ifs, SHORT_WAVES)
        return [orbits[index] for index in spare]

    def rating(self, design: Design) -> tuple[Rating, Mapping[str, int]]:
        """The rating and the techniques, just as `grade` gives them."""
        if self._genre.tactics or self._genre.composer:  # these need the clues in the model itself
            return by_deduction(*design, self._budget)
        if self._graded and not self._graded.is_pristine:
            self._graded = None
        self._placed = {}  # a clue that is switched off might still hide a pattern
        loaded, given = self._started(design, "easy", None)
        loaded.kernel.undo(0)
        return rating_of(self._knowledge, loaded.model.literals_of(design.answer), given)

    def _climber(self, loaded: ClueKernel, level: str | None, given: Sequence[int]) -> Climber:
        chosen = climber(self._knowledge, level) if level else prober(loaded.kernel, loaded.grid)
        loaded.kernel.assume(given, True)
        return chosen

    def _started(
        self, design: Design, level: str | None, window: Window | None
    ) -> tuple[ClueKernel, list[int]]:
        """A kernel with the last test undone, and the literals that set the design's clues."""
        puzzle, answer = design
        loaded = self._graded_for(puzzle) if level else self._plain_for(puzzle)
        board = loaded.model.board
        clues = {at: clue for at, clue in puzzle.clues.items() if at not in board.puzzle.clues}
        if window:
            clues = {at: clue for at, clue in clues.items() if at in window.sites}
        if isinstance(loaded.switches, RegionSwitches):
            loaded.switches.puzzle = puzzle
            clues = {at: (clue, puzzle.regions.at(at)) for at, clue in clues.items()}
        occupied = self._genre.blocked(puzzle) if board.occupied else ()
        given = loaded.start(clues, occupied, answer, window, window.undecided if window else ())
        if level and not board.puzzle.clues and not self._has_patterns_for(clues):
            self._knowledge.patterns.place(clues, dict(zip(clues, given)))
            self._placed = clues
        truth, either = loaded.literals(answer), board.suppositions
        marks = filter(None, map(truth.get, self._knowledge.marks)) if level else truth.values()
        loaded.kernel.suspect(map(neg, chain(marks, either, map(neg, either))))
        return loaded, given

    def _has_patterns_for(self, clues: Clues) -> bool:
        return bool(self._placed) and clues.items() <= self._placed.items()

    def _plain_for(self, puzzle: Puzzle[Any]) -> ClueKernel:
        loaded = self._plain
        if loaded and isinstance(loaded.switches, RegionSwitches):
            if len(loaded.switches.met) < REGIONS_MET_PER_POSITION * len(loaded.grid.position):
                return loaded
            loaded = None
        frame = self._genre.frame(puzzle)
        if loaded is None or loaded.model.puzzle != frame:
            model = Model(frame, self._budget, movable_clues=not frame.clues)
            kind = RegionSwitches if self._walls_bear_only_on_clues(model) else Switches
            loaded = self._plain = with_plain_rules(model, model.rules(), self._budget, kind)
        return loaded

    def _walls_bear_only_on_clues(self, model: Model[Any]) -> bool:
        """Whether the board's rules are the same with no walls as with all of them.

        If so, a region can come and go with its clue's switch, and needs no reload.
        """
        layout, frame = self._genre.layout, model.puzzle
        if layout is not Layout.CLUES_OF_REGIONS or frame.clues or not self._walls_may_be_switched:
            return False
        extremes = (), [line for line in model.grid.lines if all(at in frame for at in line)]
        others = (Model(layout.divided(frame, walls), self._budget) for walls in extremes)
        self._walls_may_be_switched = all(
            other.board_rules == model.board_rules for other in others
        )
        return self._walls_may_be_switched

    def _graded_for(self, puzzle: Puzzle[Any]) -> ClueKernel:
        frame = puzzle if self._genre.placement.occupies else self._genre.frame(puzzle)
        if self._graded is None or self._graded.model.puzzle != frame:
            model = Model(frame, self._budget)
            knowledge = self._knowledge = Knowledge.of_puzzle(model, self._budget)
            self._graded = ClueKernel(model, knowledge.kernel, Switches(model, knowledge.add_clue))
            self._placed = {}
        return self._graded

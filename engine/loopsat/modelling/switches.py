"""Clues that come and go, while a solver or the kernel keeps what it has loaded."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.model import Model
from loopsat.modelling.rules import Rule

Clues = Mapping[Position, Any]


class Switches:
    """States each clue once, and hands its rules to `load` with a switch literal."""

    def __init__(self, model: Model[Any], load: Callable[[Sequence[Rule], int], object]) -> None:
        self._model, self._load = model, load
        self.met: dict[tuple[Position, Any], int] = {}

    def of(self, clues: Clues) -> list[int]:
        """The literals that switch some clues on, in their order."""
        return [self.met.get(item) or self._new(*item) for item in clues.items()]

    def _new(self, cell: Position, clue: Any) -> int:
        model = self._model
        rules = self._rules(cell, clue)
        model.size_of(rules)
        switch = self.met[cell, clue] = model.variables.new()
        self._load(rules, switch)
        return switch

    def _rules(self, cell: Position, clue: Any) -> list[Rule]:
        return list(self._model.genre.clue_rules(self._model.board, cell, clue))


class RegionSwitches(Switches):
    """Switches for boards whose regions change too. Each clue comes as a pair, with its region.

    Set `puzzle` to one that has those regions. The variables that a clue creates mean something
    only in its region, so they are not shared with other clues, and are defined behind its switch.
    """

    puzzle: Puzzle[Any]

    def _rules(self, cell: Position, clue: Any) -> list[Rule]:
        model, view = self._model, self._model.board.of(self.puzzle)
        view.statements, view.gates, view.views, view.vocabulary = {}, {}, {}, None
        view.inside, definitions = {**view.inside}, model.variables.definitions
        shared = len(definitions)
        rules = [*model.genre.clue_rules(view, cell, clue[0]), *definitions[shared:]]
        del definitions[shared:]
        return rules

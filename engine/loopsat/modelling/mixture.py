"""Several kinds of clue on one board, as a single part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.geometry import Position, Symmetry
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import Shape
from loopsat.modelling.board import Board
from loopsat.modelling.facts import Fact
from loopsat.modelling.layout import Layout
from loopsat.modelling.notation import Notation, SharedSpelling
from loopsat.modelling.part import Part, rotated
from loopsat.modelling.rules import Label, Rule, Violation


class Mixture(Part[Any]):
    """A clue belongs to the first of the `owners` that accepts it.

    Each owner is shown a puzzle with only its own clues, and those that it `depends_on`. The
    `clue_rule_parts` have no clues of their own, but state a rule about each of the others'.
    """

    def __init__(self, owners: Sequence[Part[Any]], clue_rule_parts: Sequence[Part[Any]]) -> None:
        self.owners, self._clue_rule_parts = owners, clue_rule_parts
        self.sites = reduce(or_, [owner.sites for owner in owners] or [self.sites])
        layouts = {owner.layout for owner in owners}
        if any(layouts):
            self.layout = layouts.pop() if len(layouts) == 1 else Layout.CLUES_IN_REGIONS
        self.measures_large_cells = any(owner.measures_large_cells for owner in owners)
        notations = [owner.notation for owner in owners]
        self.notation = Notation(
            grid=SharedSpelling([(owner.notation.grid, owner.is_clue) for owner in owners]),
            penpa=SharedSpelling([(owner.notation.penpa, owner.is_clue) for owner in owners])
            if all(notation.penpa for notation in notations)
            else None,
        )

    def owner(self, clue: object) -> Part[Any]:
        """A clue that no owner accepts can only be the number of a large cell, such as a 6."""
        for owner in self.owners:
            if owner.is_clue(clue):
                return owner
        return next(owner for owner in self.owners if owner.measures_large_cells)

    def can_use(self, owner: Part[Any], clue: object) -> bool:
        """Whether an owner may place a clue: not if an earlier one has that clue, or its token."""
        shared = self.notation.grid if owner.notation.grid and owner is not self.owners[0] else None
        return self.owner(clue) is owner and (shared is None or shared.write(clue) is not None)

    def _shown_to(self, owner: Part[Any], puzzle: Puzzle[Any]) -> Puzzle[Any]:
        clues = puzzle.clues.items()
        shown = {at: c for at, c in clues if self.owner(c) is owner or owner.depends_on(c)}
        return replace(puzzle, clues=shown)

    def _view(self, owner: Part[Any], board: Board[Any]) -> Board[Any]:
        if owner not in board.views:
            board.views[owner] = board.of(self._shown_to(owner, board.puzzle))
        return board.views[owner]

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        for owner in self.owners:
            yield from owner.board_rules(self._view(owner, board))

    def clue_rules(self, board: Board[Any], cell: Position, clue: Any) -> Iterator[Rule]:
        owner = self.owner(clue)
        yield from owner.clue_rules(self._view(owner, board), cell, clue)
        for part in self._clue_rule_parts:
            yield from part.clue_rules(board, cell, clue)

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        for owner in self.owners:
            yield from owner.check(self._shown_to(owner, puzzle), drawing)

    def check_order(self, puzzle: Puzzle[Any], route: Sequence[Position]) -> Iterator[Violation]:
        for owner in self.owners:
            yield from owner.check_order(self._shown_to(owner, puzzle), route)

    def doubts(self, puzzle: Puzzle[Any]) -> list[str]:
        doubts: list[str] = []
        for owner in self.owners:
            shown = self._shown_to(owner, puzzle)
            owner.sites.check(shown, "clue of this kind")
            doubts += owner.doubts(shown)
        return doubts

    def wording(
        self, puzzle: Puzzle[Any], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        name, place = rule
        clue = puzzle.clues.get(place or (-1, -1))
        owner = self if clue is None else self.owner(clue)
        return owner.wording(puzzle, rule, known, news) if name in owner.rules else None

    def is_clue(self, clue: object) -> bool:
        return any(owner.is_clue(clue) for owner in self.owners)

    def blocks(self, clue: Any) -> bool:
        return self.owner(clue).blocks(clue)

    def label(self, clue: Any) -> str:
        return self.owner(clue).label(clue)

    def draw(self, clue: Any) -> Sequence[Shape]:
        return self.owner(clue).draw(clue)

    def draw_at(self, puzzle: Puzzle[Any], place: Position) -> Sequence[Shape]:
        owner = self.owner(puzzle.clues[place])
        return owner.draw_at(self._shown_to(owner, puzzle), place)

    def transformed(self, clue: Any, symmetry: Symmetry) -> Any:
        return self.owner(clue).transformed(clue, symmetry)

    def kind(self, clue: Any) -> str:
        return self.owner(clue).kind(clue)

    def restated(self, clue: Any, truths: Sequence[Any]) -> Any:
        owner = self.owner(clue)
        return owner.restated(clue, [truth for truth in truths if self.owner(truth) is owner])

    def true_clues(self, puzzle: Puzzle[Any], answer: Drawing, cell: Position) -> list[Any]:
        """The owners take turns to come first, so that a generated board has clues of each."""
        return [
            clue
            for owner in rotated(self.owners, answer, cell)
            if not self.sites.has_sides or cell in owner.sites.on(puzzle)
            for clue in owner.true_clues(self._shown_to(owner, puzzle), answer, cell)
            if self.can_use(owner, clue) and self._obeys_clue_rules(puzzle, answer, cell, clue)
        ]

    def _obeys_clue_rules(
        self, puzzle: Puzzle[Any], answer: Drawing, cell: Position, clue: Any
    ) -> bool:
        parts = self._clue_rule_parts
        checks = (part.check(replace(puzzle, clues={cell: clue}), answer) for part in parts)
        return not any(map(any, checks))

"""Gathering the puzzles of a book, each proven unique."""

from typing import Any

from loopsat.api.how import How
from loopsat.api.solving import verify
from loopsat.core.puzzle import Puzzle
from loopsat.pictures.book import Item
from loopsat.pictures.printing import Printer, Rendered
from loopsat.solving.verdict import Result, Verdict

UNFIT = {
    Verdict.MULTIPLE: "it has more than one answer",
    Verdict.NONE: "it has no answer",
    Verdict.TIMEOUT: "time ran out before it was proven unique",
}


class Manuscript:
    def __init__(self, printer: Printer, how: How) -> None:
        self._printer, self._how = printer, how
        self._items: list[Item] = []
        self._rated_by_density = 0

    def __len__(self) -> int:
        return len(self._items)

    def offer(self, subject: Puzzle[Any] | Result, level: str = "", basis: str = "") -> Verdict:
        """Take a puzzle in, unless its verdict is one of UNFIT."""
        self._printer.layout.check_fit(subject if isinstance(subject, Puzzle) else subject.puzzle)
        result = verify(subject, **self._how) if isinstance(subject, Puzzle) else subject
        if result.verdict is Verdict.UNIQUE:
            self._items.append(Item(result.puzzle, result.solutions[0], level))
            self._rated_by_density += basis == "clue-density"
        return result.verdict

    def printed(self) -> Rendered:
        data, warnings = self._printer.book(self._items)
        if unrated := sum(not item.level for item in self._items):
            warnings += (
                f"{unrated} of {len(self)} puzzles came without a rating, so show no level; "
                "`loopsat grade --json` rates them",
            )
        if self._rated_by_density:
            warnings += (
                f"{self._rated_by_density} of {len(self)} levels only count clues; for levels by "
                "reasoning, generate with --basis deduction or --difficulty",
            )
        return data, warnings

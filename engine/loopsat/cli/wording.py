"""Results for people: a drawn board and a plain sentence."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from loopsat.batch.reports import own_name
from loopsat.cli.console import printable
from loopsat.core.answer import Drawing, disputed
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import Puzzle
from loopsat.core.words import counted, credit
from loopsat.display.terminal import Style, difference_key, draw_boards
from loopsat.modelling.registry import genre_named
from loopsat.solving.verdict import CountResult, Result, Verdict


class Page(NamedTuple):
    """With an argument that stands `alone`, there is no need to say which one it was."""

    style: Style
    brief: bool
    alone: bool

    def entry(
        self,
        name: str | int,
        puzzle: Puzzle[Any],
        sentence: str,
        drawings: Sequence[Drawing] = (),
        marked: Collection[Position] = (),
    ) -> str:
        kind = f"{genre_named(puzzle.genre).title} {puzzle.width}x{puzzle.height}"
        heading = kind if self.alone and not own_name(name) else f"{printable(name)} ({kind})"
        if byline := credit(puzzle):
            heading += f" {printable(byline)}"
        if self.brief:
            return f"{heading}: {sentence}"
        boards = draw_boards(puzzle, drawings, self.style, marked)
        key = f" {difference_key(self.style)}" if len(drawings) == 2 else ""
        return f"{heading}\n{boards}\n{sentence}{key}\n"


def verdict_sentence(result: Result) -> str:
    if result.verdict is Verdict.UNIQUE:
        return "Unique: this puzzle has exactly one answer."
    if result.verdict is Verdict.NONE:
        return "None: this puzzle has no answer."
    if result.verdict is Verdict.TIMEOUT:
        found = "one answer was found" if result.solutions else "no answer was found"
        return f"Timeout: {found}, but time ran out before anything was proven."
    if len(result.solutions) < 2:
        return "Multiple: this is one answer, but the puzzle has others."
    place = place_name(disputed(*result.solutions)[0])
    return f"Multiple: this puzzle has at least two answers, which part at {place}."


def describe_verdict(page: Page, name: str | int, result: Result) -> str:
    return page.entry(name, result.puzzle, verdict_sentence(result), result.solutions)


def _count_sentence(result: CountResult) -> str:
    number = counted(result.count, "answer")
    if result.exact:
        return f"This puzzle has exactly {number}."
    if result.verdict is Verdict.TIMEOUT:
        return f"Timeout: time ran out after {number}."
    return f"This puzzle has more than {number}; raise --limit to count on."


def describe_count(page: Page, name: str | int, result: CountResult) -> str:
    return page.entry(name, result.puzzle, _count_sentence(result))

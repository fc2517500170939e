"""Rules that are plain functions of a board."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from inspect import isgenerator, signature
from typing import Any

from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.board import Board
from loopsat.modelling.part import Part
from loopsat.modelling.rules import Rule, Violation
from loopsat.modelling.rules_file import guarded
from loopsat.vocabulary.encoder import Encoder
from loopsat.vocabulary.expressions import Truth, all_of, as_truth
from loopsat.vocabulary.words import Vocabulary, vocabulary_of

Function = Callable[..., Any]
Cases = Iterator[tuple[Position | None, Truth]]
"""What a rule of the whole board yields."""


def stated(board: Board[Any], name: str, place: Position | None, truths: Iterable[Truth]) -> Rule:
    """One instance of a rule, which says that all of some truths hold."""
    encoder = Encoder(board, name, place)
    for truth in truths:
        truth.state(encoder)
    return encoder.rule()


def default_complaint(text: str) -> str:
    return f'this breaks the rule "{text.rstrip(".")}"'


class AuthorFunction:
    """Wraps a rule's function, so that a bad result is blamed on the line that gave it."""

    def __init__(self, function: Function, text: str, *forms: Sequence[str]) -> None:
        self.name, self._function = function.__name__.strip("_").replace("_", " "), function
        self.arity = len(signature(function).parameters)
        self._may_pass = self.arity == 3 == len(forms)  # a rule may have nothing to say of a clue
        if self.arity not in map(len, forms):
            known = " or ".join(f"({', '.join(form)})" for form in forms)
            raise InputError(f"{function.__name__} must take {known}")
        if not isinstance(text, str) or not text.strip():
            raise InputError("the decorator needs the rule in words, in quotes and brackets")

    def __call__(self, read: Callable[[Any], Any], *arguments: Any) -> list[Any]:
        """What the function yields or returns, each item converted by `read`."""
        result: list[Any] = guarded(self._results)(read, arguments[: self.arity])
        return result

    def _results(self, read: Callable[[Any], Any], arguments: Sequence[Any]) -> Iterator[Any]:
        result = self._function(*arguments)
        if isgenerator(result):
            for item in result:
                try:
                    yield read(item)
                except InputError as error:
                    result.throw(error)
        elif result is not None or not self._may_pass:
            try:
                yield read(result)
            except InputError as error:
                code = self._function.__code__
                raise InputError(f"{code.co_filename}:{code.co_firstlineno}: {error}") from None


class BoardRule(Part[Any]):
    """A rule of the whole board. It has an instance for each place, or one if not `placed`."""

    def __init__(self, wrapped: AuthorFunction, text: str, complaint: str, placed: bool) -> None:
        self._function, self._placed = wrapped, placed
        self.rules, self.is_about_clues = {wrapped.name: text}, wrapped.arity == 2
        self._complaint = complaint or default_complaint(text)

    def _instances(self, board: Vocabulary, puzzle: Puzzle[Any]) -> list[tuple[Any, Truth]]:
        def read(item: Any) -> tuple[Position | None, Truth]:
            place, truth = item if isinstance(item, tuple) and len(item) == 2 else (None, item)
            if place is not None and not _is_a_place(place, puzzle):
                raise InputError(f"expected a place on the board first, not {quoted(place)}")
            return place, as_truth(truth)

        return self._function(read, board, puzzle.clues)

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        by_place: dict[Position | None, list[Truth]] = {}
        for place, truth in self._instances(vocabulary_of(board), board.puzzle):
            by_place.setdefault(place if self._placed else None, []).append(truth)
        for place, truths in by_place.items():
            if (rule := stated(board, self._function.name, place, truths)).clauses or rule.counts:
                yield rule

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        instances = self._instances(Vocabulary(puzzle), puzzle)
        for place in dict.fromkeys(at for at, truth in instances if not truth.holds(drawing)):
            yield Violation(self._function.name, place, self._complaint)


def _is_a_place(place: Any, puzzle: Puzzle[Any]) -> bool:
    is_pair = isinstance(place, tuple) and [*map(type, place)] == [int, int]
    in_bounds = is_pair and 0 <= place[0] <= puzzle.height and 0 <= place[1] <= puzzle.width
    return in_bounds or (isinstance(place, tuple) and place in puzzle.clues)


class ClueRule(BoardRule):
    """A rule about each clue. If it replaces a rule, it applies only to that rule's clues."""

    _holder: Part[Any] | None = None

    def replacing(self, holder: Part[Any]) -> Sequence[Part[Any]]:
        if not holder.has_clues:
            raise InputError(f"{quoted(self.replaces)} is no rule of a clue, so take just (board)")
        bound = copy(self)
        bound._holder = holder
        return Part.replacing(bound, holder)

    def _truth(self, board: Vocabulary, cell: Position, clue: Any) -> Truth | None:
        holder, name = self._holder, str(self.replaces)
        if holder and not (holder.is_clue(clue) and holder.speaks_of(name, board, cell, clue)):
            return None
        truths = self._function(as_truth, board, cell, clue)
        return all_of(truths) if truths else None

    def board_rules(self, board: Board[Any]) -> Iterator[Rule]:
        return iter(())

    def clue_rules(self, board: Board[Any], cell: Position, clue: Any) -> Iterator[Rule]:
        if (truth := self._truth(vocabulary_of(board), cell, clue)) is not None:
            yield stated(board, self._function.name, cell, [truth])

    def check(self, puzzle: Puzzle[Any], drawing: Drawing) -> Iterator[Violation]:
        board = Vocabulary(puzzle)
        for cell, clue in puzzle.clues.items():
            if (truth := self._truth(board, cell, clue)) is not None and not truth.holds(drawing):
                yield Violation(self._function.name, cell, self._complaint)


def rule(
    text: str, *, replaces: str | None = None, complaint: str = "", placed: bool = True
) -> Callable[[Function], Part[Any]]:
    """Make a part from a function, whose `board` is a `Vocabulary`. `text` is the rule in English.

    A function of (board), or of (board, clues), returns a truth or yields pairs of a place and a
    truth. One of (board, cell, clue) returns a truth, or nothing to pass the clue over.

    `complaint` is what the checker says when it fails, and `replaces` names a rule of the genre to
    drop. With `placed=False`, explanations treat it as one routine rule, and not as one for each
    place.
    """
    if callable(text):
        raise InputError('@rule needs the rule in words, as in @rule("No two turns touch.")')

    def part_of(function: Function) -> Part[Any]:
        forms = ["board"], ["board", "clues"], ["board", "cell", "clue"]
        wrapped = AuthorFunction(function, text, *forms)
        if [*signature(function).parameters][1:] == ["cell"]:
            raise InputError("a rule about each clue takes (board, cell, clue); or use @symbol")
        part = (ClueRule if wrapped.arity == 3 else BoardRule)(wrapped, text, complaint, placed)
        part.replaces, part.__module__ = replaces, function.__module__
        return part

    return part_of

"""Cipher: capital letters stand for numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import Any, NamedTuple

from loopsat.authoring import (
    Board,
    Count,
    Drawing,
    Encoder,
    Genre,
    InputError,
    Measures,
    Notation,
    Overlay,
    Part,
    Parts,
    Position,
    Puzzle,
    Rule,
    Shape,
    Stage,
    Symmetry,
    Text,
    Violation,
    Vocabulary,
    exactly,
    place_name,
    variant,
)
from loopsat_models.variants.numbers import measures_of

CIPHER = "cipher"


class Letter(NamedTuple):
    """A letter in place of a number. `clue` is the rest of the clue, with 1 for its number."""

    letter: str
    clue: Any


class _LetterTokens:
    """A clue is spelled as with a number, but for the letter in its place."""

    def __init__(self, kind: Measures[Any], spelling: Any) -> None:
        self._kind, self._spelling = kind, spelling

    def read(self, token: str) -> Letter | None:
        for match in re.finditer("[A-Z]", token):
            with suppress(InputError):
                clue = self._spelling.read(f"{token[: match.start()]}1{token[match.end() :]}")
                if clue is not None and self._kind.number(clue) == 1:
                    return Letter(match[0], clue)
        return None

    def write(self, clue: Letter) -> str:
        one, two = (self._spelling.write(self._kind.renumbered(clue.clue, n)) for n in (1, 2))
        return "".join(a if a == b else clue.letter for a, b in zip(one, two))


class Cipher(Part[Letter]):
    """The letters. Each has a variable for every number that it could stand for."""

    rules = {CIPHER: "Each capital letter stands for one number, and no two for the same one."}
    is_about_clues = is_generated_alone = True

    def __init__(self, kind: Measures[Any]) -> None:
        self._kind, self._without_number, self.layout = kind, kind.changed(errors=None), kind.layout
        grid, penpa = kind.notation.grid, kind.notation.penpa
        self.notation = Notation(
            grid=_LetterTokens(kind, grid), penpa=penpa and _LetterTokens(kind, penpa)
        )
        self.placement = Overlay({Letter("A", clue): 1 for clue in kind.templates}, looks_far=True)

    def depends_on(self, clue: object) -> bool:
        return not self._kind.clues_stand_alone and self._kind.is_clue(clue)

    def _numbers(self, truths: Iterable[int]) -> set[int]:
        """The numbers that a letter could stand for, if it measures one of the `truths`."""
        return {n + error for n in truths for error in self._kind.errors or () if n + error >= 0}

    def _variables(self, board: Board[Letter], cell: Position, clue: Letter) -> dict[int, int]:
        """A letter's variables, by number. Explanations place them at the letter's first cell."""
        alike = (each for each in _letters(board.puzzle).items() if each[1].letter == clue.letter)
        cell, clue = next(alike, (cell, clue))
        values = self._kind.measure(Vocabulary(board.puzzle), cell, clue.clue).values
        return {
            n: board.statement(cell, f"a {n}", f"not a {n}") for n in sorted(self._numbers(values))
        }

    def board_rules(self, board: Board[Letter]) -> Iterator[Rule]:
        firsts = {clue.letter: cell for cell, clue in [*_letters(board.puzzle).items()][::-1]}
        by_number: dict[int, list[int]] = {}
        for cell in sorted(firsts.values()):
            variables = self._variables(board, cell, board.puzzle.clues[cell])
            yield Rule(CIPHER, cell, counts=[exactly(1, [*variables.values()])])
            if self._kind.errors == (0,):  # with off-by-one, an answer may not decide a letter
                board.suppositions += variables.values()
            for number, variable in variables.items():
                by_number.setdefault(number, []).append(variable)
        yield Rule(CIPHER, None, counts=[Count(each, 0, 1) for each in by_number.values()])

    def clue_rules(self, board: Board[Letter], cell: Position, clue: Letter) -> Iterator[Rule]:
        kind, vocabulary = self._kind, Vocabulary(board.puzzle)
        yield from self._without_number.clue_rules(board, cell, clue.clue)
        encoder = Encoder(board, kind.name, cell)
        for number, variable in self._variables(board, cell, clue).items():
            encoder.provided(variable, kind.is_right(vocabulary, cell, clue.clue, number).state)
        yield encoder.rule()

    def _choices(self, puzzle: Puzzle[Letter], drawing: Drawing) -> dict[Position, set[int]]:
        board, measure = Vocabulary(puzzle), self._kind.measure
        return {
            cell: self._numbers([measure(board, cell, clue.clue).value(drawing)])
            for cell, clue in _letters(puzzle).items()
        }

    def check(self, puzzle: Puzzle[Letter], drawing: Drawing) -> Iterator[Violation]:
        numbered = {cell: clue.clue for cell, clue in _letters(puzzle).items()}
        board = Vocabulary(puzzle.with_clues(numbered))
        for cell, clue in numbered.items():
            yield from self._without_number.complaints(board, drawing, cell, clue)
        left: dict[str, set[int]] = {}
        firsts: dict[str, Position] = {}
        for cell, numbers in self._choices(puzzle, drawing).items():
            letter = puzzle.clues[cell].letter
            first = firsts.setdefault(letter, cell)
            if common := numbers & left.get(letter, numbers):
                left[letter] = common
            else:
                problem = f"{letter} stands for another number here than at {place_name(first)}"
                yield Violation(self._kind.name, cell, problem)
                yield Violation(CIPHER, first, f"{letter} stands for more than one number")
        placed: list[set[int]] = []
        for letter, numbers in left.items():
            if _can_differ([*placed, numbers]):
                placed.append(numbers)
            else:
                problem = f"{letter} stands for the same number as another letter"
                yield Violation(CIPHER, firsts[letter], problem)

    def true_clues(self, puzzle: Puzzle[Letter], answer: Drawing, cell: Position) -> list[Letter]:
        """The true numbers, each as the letter that most often stands for it, or as a new one."""
        others = puzzle.with_clues({cell: None})
        choices = self._choices(others, answer)
        votes = Counter((n, others.clues[at].letter) for at in choices for n in choices[at])
        letters: dict[int, str] = {}
        for (number, letter), _ in votes.most_common():
            if letter not in letters.values():
                letters.setdefault(number, letter)
        unused = [letter for letter in ascii_uppercase if letter not in letters.values()]
        bare = puzzle.with_clues(dict.fromkeys(_letters(puzzle)))
        truths = self._kind.true_clues(bare, answer, cell)
        numbered = [(clue, n) for clue in truths if (n := self._kind.number(clue)) is not None]
        return [
            Letter(letters.get(number) or unused[0], self._kind.renumbered(clue, 1))
            for clue, number in sorted(numbered, key=lambda each: each[1] not in letters)
            if unused or number in letters
        ]

    def is_clue(self, clue: object) -> bool:
        return isinstance(clue, Letter) and self._kind.is_clue(clue.clue)

    def blocks(self, clue: Letter) -> bool:
        return self._kind.blocks(clue.clue)

    def kind(self, clue: Letter) -> str:
        return "letter"

    def transformed(self, clue: Letter, symmetry: Symmetry) -> Letter:
        return Letter(clue.letter, self._kind.transformed(clue.clue, symmetry))

    def label(self, clue: Letter) -> str:
        return self._kind.label(clue.clue).replace("1", clue.letter)

    def draw(self, clue: Letter) -> Sequence[Shape]:
        return [
            shape._replace(text=clue.letter) if isinstance(shape, Text) else shape
            for shape in self._kind.draw(clue.clue)
        ]


def _letters(puzzle: Puzzle[Any]) -> dict[Position, Letter]:
    return {cell: clue for cell, clue in puzzle.clues.items() if isinstance(clue, Letter)}


def _can_differ(choices: Sequence[set[int]]) -> bool:
    """Whether a different number can be picked from each of the sets."""
    if not choices:
        return True
    first, *rest = sorted(choices, key=len)
    return any(_can_differ([each - {number} for each in rest]) for number in first)


@variant(stage=Stage.LETTERS)
def cipher(genre: Genre[Any]) -> Parts:
    """Capital letters stand for numbers."""
    kind, *others = measures_of(genre)
    if others:
        raise InputError("it has two kinds of number, which one letter could not tell apart")
    if genre.line.is_directed:
        raise InputError("its own clues are letters")
    at = genre.parts.index(kind)  # after the parts whose own tokens are capitals, such as sheep
    return [*genre.parts[:at], Cipher(kind), *genre.parts[at:]]

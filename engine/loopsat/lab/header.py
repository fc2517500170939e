"""The comments at the top of an exported file: what it asks, and what its variables stand for."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from itertools import chain
from textwrap import wrap
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Segment, segment
from loopsat.core.puzzle import GRAPH, Puzzle
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import portable_text

FORMAT, VERSION = "loopsat-export", 1
ANSWER, SECOND_ANSWER = QUESTIONS = ("answer", "second-answer")
CREDITS = ("title", "author")
SATISFIABLE_WORDS = {True: "yes", False: "no", None: "unknown"}


@dataclass(frozen=True)
class ExportHeader:
    """`cuts` is None for an eager encoding. `first` has the true literals of the excluded answer.

    `visits`, `lines` and `shaded` are the variable map, by literal.
    """

    puzzle: Puzzle[Any]
    question: str
    encoding: str
    cuts: int | None
    satisfiable: bool | None
    first: frozenset[int]
    visits: Mapping[int, Position]
    lines: Mapping[int, Segment]
    shaded: Mapping[Position, int]
    switches: Mapping[str, str]

    def drawing(self, true: Set[int]) -> Sketch:
        """What these literals draw."""
        lines = frozenset(line for literal, line in self.lines.items() if literal in true)
        return Sketch(lines, frozenset(at for at, lit in self.shaded.items() if lit in true))

    def comments(self, notes: Iterable[str] = ()) -> Iterator[str]:
        yield f"format {FORMAT} {VERSION}"
        yield f"puzzle {json.dumps(portable_text(self.puzzle))}"
        for key in CREDITS:
            if text := getattr(self.puzzle, key):
                yield f"{key} {json.dumps(text)}"
        yield f"question {self.question}"
        yield f"encoding {self.encoding}"
        yield from (f"switch {name} {value}" for name, value in self.switches.items())
        if self.cuts is not None:
            yield f"cuts {self.cuts}"
        yield f"satisfiable {SATISFIABLE_WORDS[self.satisfiable]}"
        for paragraph in chain(self._explanation(), notes):
            yield ""
            yield from wrap(paragraph, 94, initial_indent="  ", subsequent_indent="  ")
        yield ""
        for literals in wrap(" ".join(map(str, sorted(self.first, key=abs))), 88):
            yield f"first {literals}"
        for literal, (row, column) in self.visits.items():
            yield f"visit {literal} {row} {column}"
        for literal, (start, end) in self.lines.items():
            yield "line {} {} {} {} {}".format(literal, *start, *end)
        for (row, column), literal in self.shaded.items():
            yield f"shaded {literal} {row} {column}"

    def _explanation(self) -> Iterator[str]:
        if self.question == ANSWER:
            wanted, otherwise = "an answer", "has no answer"
        else:
            wanted, otherwise = "a second answer", "has exactly one answer"
            yield "One clause excludes a first answer, whose true literals follow `first`."
        yield (
            f"This formula is satisfiable exactly if the puzzle has {wanted}. If it is not, the "
            f"puzzle {otherwise}."
        )
        if self.cuts is None:
            yield f"The encoding is eager: every satisfying assignment draws {wanted}."
        else:
            yield (
                "The encoding is lazy, so the single-loop rule is NOT stated in full. loopsat "
                f"settled the question first, and the file includes the cuts ({self.cuts}) that it "
                "needed. No cut removes an answer. A satisfying assignment obeys every other rule "
                f"but may still hold several loops; it draws {wanted} only if it holds one. With "
                "any clause changed, being satisfiable would say nothing about the puzzle."
            )
        yield (
            "The map gives a literal, then zero-based rows and columns: `visit` is true where the "
            "loop passes, `line` where it joins two positions, and `shaded` where a cell is. "
            "Variable 1 is true. All other variables are auxiliary."
        )
        if self.puzzle.genre == GRAPH:
            yield "The graph's node k is the position in row 0 and column k - 1."


def read_header(comments: Iterable[str]) -> ExportHeader:
    """`comments` are without their comment signs. Raises InputError."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for comment in comments:
        key, _, rest = comment.partition(" ")
        found[key].append(rest.strip())
    name, _, version = "".join(found["format"][:1]).partition(" ")
    if name != FORMAT:
        raise InputError("this is not a DIMACS file with the header that loopsat export writes")
    if version != str(VERSION):
        raise InputError(f"this loopsat reads version {VERSION} of exports, not {quoted(version)}")

    def numbers(key: str) -> Iterator[list[int]]:
        return (list(map(int, line.split())) for line in found[key])

    try:
        puzzle = read_puzzle(str(json.loads(found["puzzle"][0])), None)
        title, author = (str(json.loads(found[k][0])) if found[k] else "" for k in CREDITS)
        return ExportHeader(
            replace(puzzle, title=title, author=author, as_read=True),
            QUESTIONS[QUESTIONS.index(found["question"][0])],
            found["encoding"][0],
            int(found["cuts"][0]) if found["cuts"] else None,
            {word: value for value, word in SATISFIABLE_WORDS.items()}[found["satisfiable"][0]],
            frozenset(chain.from_iterable(numbers("first"))),
            {literal: (row, column) for literal, row, column in numbers("visit")},
            {literal: segment((a, b), (c, d)) for literal, a, b, c, d in numbers("line")},
            {(row, column): literal for literal, row, column in numbers("shaded")},
            dict(line.split() for line in found["switch"]),
        )
    except (LookupError, ValueError, RecursionError):
        raise InputError("the header is damaged: export the puzzle again") from None

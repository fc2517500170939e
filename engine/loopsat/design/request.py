"""What was asked of the generator. docs/generating.md describes each option."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Real
from typing import Any

from loopsat.core.answer import Answer, Drawing
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, Symmetry
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import BASES, density_level
from loopsat.formats.answers import read_lone_answer
from loopsat.formats.sources import Source
from loopsat.modelling.genre import Genre, abilities, violations
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import genre_named, genre_of
from loopsat.solving.method import Method

Orbit = tuple[Position, ...]
"""Cells that the symmetry maps to each other: all are clues, or none."""

# Each symmetry with the one move that generates it.
CLUE_SYMMETRIES = {
    "half-turn": Symmetry(flip_rows=True, flip_columns=True, transpose=False),
    "quarter-turn": Symmetry(flip_rows=True, flip_columns=False, transpose=True),
    "mirror": Symmetry(flip_rows=False, flip_columns=True, transpose=False),
}


@dataclass(frozen=True)
class Request:
    """`blank` is the board to fill. Any clues that it has already will stay."""

    blank: Puzzle[Any]
    method: Method = Method()  # noqa: RUF009
    _: KW_ONLY
    difficulty: str | None = None
    basis: str = "clue-density"
    clues: float | None = None
    symmetry: str | None = None
    effort: int = 0
    only: tuple[str, ...] = ()
    unknowns: bool = False
    answer: Answer | None = None

    def __post_init__(self) -> None:
        genre, blank = self.genre, self.blank
        if min(genre.line.extent(blank)) < 2:
            raise InputError(f"a {genre.title} board needs two rows and two columns for a loop")
        _must_be_among("difficulty", self.difficulty, LEVELS)
        _must_be_among("basis", self.basis, BASES)
        _must_be_among("symmetry", self.symmetry, CLUE_SYMMETRIES)
        if self.symmetry == "quarter-turn" and blank.width != blank.height:
            raise InputError("quarter-turn symmetry needs a square board")
        if self.only and not genre.placement.mix:
            raise InputError(f"{genre.title} has no kinds of clue to choose from")
        for kind in self.only:
            _must_be_among(
                "kind of clue", kind, dict.fromkeys(map(genre.kind, genre.placement.mix))
            )
        if self.unknowns and not genre.placement.occupies:
            raise InputError(f"{genre.title} has no clue cells that could be left unknown")
        if self.clues is not None and not (isinstance(self.clues, Real) and 0 <= self.clues <= 1):
            raise InputError(f"the share of clues must be from 0 to 1, not {self.clues!r}")
        if self.effort < 0:
            raise InputError("the effort cannot be negative")

    @cached_property
    def genre(self) -> Genre[Any]:
        return genre_of(self.blank)

    @cached_property
    def orbit_of(self) -> dict[Position, Orbit]:
        move = CLUE_SYMMETRIES.get(self.symmetry or "", Symmetry(False, False, False))
        orbits = {}
        for cell in self.blank.cells():
            orbit = [cell]
            while (image := move.position(orbit[-1], self.blank.height, self.blank.width)) != cell:
                orbit.append(image)
            orbits[cell] = tuple(sorted(orbit))
        return orbits

    @cached_property
    def shares(self) -> dict[str, float]:
        """The kinds of clue to use, with the share that each should have."""
        mix = self.genre.placement.mix
        shares = {self.genre.kind(clue): share for clue, share in mix.items()}
        wanted = {kind: share for kind, share in shares.items() if kind in (self.only or shares)}
        return {kind: share / sum(wanted.values()) for kind, share in wanted.items()}

    @cached_property
    def clue_counts(self) -> list[int]:
        """The numbers of clues that will do, in rising order."""
        cells = len(self.orbit_of)
        counts = list(range(cells + 1))
        if self.clues is not None:
            orbit_size = max(map(len, self.orbit_of.values()))
            least = round(self.clues * cells - (orbit_size - 1) / 2)
            counts = counts[max(least, 0) : least + orbit_size]
        if self.difficulty and self.basis == "clue-density":
            counts = [n for n in counts if density_level(self.genre, n / cells) == self.difficulty]
        return counts

    @property
    def reasoning(self) -> str | None:
        """The level of deduction that the board must need."""
        return self.difficulty if self.basis == "deduction" else None

    @property
    def ceiling(self) -> str | None:
        """The level whose techniques must solve the board, unless any reasoning will do."""
        return None if self.reasoning == LEVELS[-1] else self.reasoning

    def to_json(self) -> dict[str, Any]:
        return {
            "size": [self.blank.width, self.blank.height],
            "flags": "".join(sorted(self.blank.flags)),
            "difficulty": self.difficulty,
            "basis": self.basis,
            "clues": self.clues,
            "symmetry": self.symmetry,
            "effort": self.effort,
            "only": list(self.only),
            "unknowns": self.unknowns,
            "answer": self.answer and self.answer.to_json()["loop"],
        }


def _must_be_among(what: str, value: str | None, known: Collection[str]) -> None:
    if value is not None and value not in known:
        raise InputError(f"unknown {what} {quoted(value)}; use {', '.join(known)}")


DEFAULT_SIDE = 10


def request_for(
    name: str,
    method: Method,
    *,
    size: int | tuple[int, int] | None = None,
    flags: Iterable[str] = "",
    answer: Drawing | Source | Sequence[Position] | None = None,
    difficulty: str | None = None,
    basis: str | None = None,
    only: str | Iterable[str] = (),
    **plain: Any,
) -> Request:
    """From options as people give them."""
    if unknown := plain.keys() - {"clues", "symmetry", "effort", "unknowns"}:
        raise InputError(f"generate has no keyword {quoted(min(unknown))}")
    genre, drawing = genre_named(name), None
    if not abilities(genre).generate:
        raise InputError(f"loopsat cannot generate {genre.title} puzzles")
    size = None if size is None else sides_of(size)
    if isinstance(answer, Drawing):
        drawing = answer
    elif answer is not None:
        if isinstance(answer, Sequence) and not isinstance(answer, str):  # as `options` has it
            answer = json.dumps({"loop": answer})
        drawing, size = read_lone_answer(genre, size, answer)
    width, height = size or _size_to_fit(genre, drawing)
    blank: Puzzle[Any] = Puzzle(genre.name, width, height, flags=frozenset(flags))
    return Request(
        blank,
        method,
        difficulty=difficulty,
        basis=basis or ("deduction" if difficulty else "clue-density"),
        only=_kinds(only),
        answer=None if drawing is None else _loop_of(blank, drawing),
        **plain,
    )


def sides_of(size: object) -> tuple[int, int]:
    match size:
        case int(side):
            return side, side
        case int(width), int(height):
            return width, height
    raise InputError(f"the size must be a whole number or (width, height), not {quoted(size)}")


def _kinds(only: object) -> tuple[str, ...]:
    if isinstance(only, str) or not isinstance(only, Iterable):
        only = str(only).split(",")
    return tuple(sorted({str(kind).strip().lower() for kind in only} - {""}))


def _size_to_fit(genre: Genre[Any], drawing: Drawing | None) -> tuple[int, int]:
    if drawing is None or not drawing.neighbours:
        return DEFAULT_SIDE, DEFAULT_SIDE
    rows, columns = zip(*drawing.neighbours)
    extra = 0 if genre.line.on_grid_lines else 1
    return max(columns) + extra, max(rows) + extra


def _loop_of(blank: Puzzle[Any], drawing: Drawing) -> Answer:
    genre = genre_of(blank)
    faults = [*genre.line.misplaced(blank, drawing), *genre.line.violations(drawing)]
    if not faults:
        answer = Answer(genre.line.traced(drawing).loop)
        missed = [cell for cell in blank.cells() if not answer.visits(cell)]
        # If clues occupy cells, any cell that the loop misses can be one.
        blockers = dict.fromkeys(missed, genre.placement.blocker)
        faults = violations(genre, blank.with_clues(blockers), answer)
    if faults:
        raise InputError(f"the answer breaks the rules: {faults[0]}")
    return answer

"""What was asked of the generator. docs/generating.md describes each option."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Real
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.errors import InputError, must_be_among
from loopsat.core.geometry import SYMMETRIES, Position, Symmetry
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import BASES, density_level
from loopsat.deduction.techniques import technique_levels
from loopsat.design.theme import Theme
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import genre_of_draft
from loopsat.solving.method import Method

Orbit = tuple[Position, ...]
"""Sites that the symmetry maps to each other: all are clues, or none."""

# Each symmetry with the one move that generates it.
CLUE_SYMMETRIES = {
    "half-turn": Symmetry(flip_rows=True, flip_columns=True, transpose=False),
    "quarter-turn": Symmetry(flip_rows=True, flip_columns=False, transpose=True),
    "mirror": Symmetry(flip_rows=False, flip_columns=True, transpose=False),
    "diagonal": Symmetry(flip_rows=False, flip_columns=False, transpose=True),
    "anti-diagonal": Symmetry(flip_rows=True, flip_columns=True, transpose=True),
}


@dataclass(frozen=True)
class Request:
    theme: Theme
    method: Method = Method()  # noqa: RUF009
    _: KW_ONLY
    difficulty: str | None = None
    basis: str = "deduction"
    score: tuple[float, float] | None = None
    require: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    clues: float | None = None
    symmetry: str | None = None
    effort: int = 0
    only: tuple[str, ...] = ()
    unknowns: bool = False
    no_extra_clues: bool = False
    answer: Answer | None = None

    def __post_init__(self) -> None:
        genre, blank = self.genre, self.blank
        if min(genre.line.extent(blank)) < 2:
            raise InputError(f"a {genre.title} board needs two rows and two columns for a loop")
        must_be_among("difficulty", self.difficulty, LEVELS)
        must_be_among("basis", self.basis, BASES)
        if self.only and not genre.placement.mix:
            raise InputError(f"{genre.title} has no kinds of clue to choose from")
        for kind in self.only:
            must_be_among("kind of clue", kind, dict.fromkeys(map(genre.kind, genre.placement.mix)))
        if self.unknowns and not (genre.placement.occupies or self.theme.vague):
            raise InputError(f"{genre.title} has no clue cells that could be left unknown")
        if self.clues is not None and not (isinstance(self.clues, Real) and 0 <= self.clues <= 1):
            raise InputError(f"the share of clues must be from 0 to 1, not {self.clues!r}")
        if self.effort < 0:
            raise InputError("the effort cannot be negative")
        self._check_techniques()

    def _check_techniques(self) -> None:
        if (self.require or self.forbid) and self.basis != "deduction":
            raise InputError("techniques can be required or forbidden only on the basis deduction")
        levels = technique_levels(self.genre)
        for name in *self.require, *self.forbid:
            must_be_among("technique", name, levels)
            if name in self.require and name in self.forbid:
                raise InputError(f"{name} cannot be both required and forbidden")
        for name in self.require:
            if self.difficulty and LEVELS.index(levels[name]) > LEVELS.index(self.difficulty):
                raise InputError(
                    f"{name} is {levels[name]}, so no {self.difficulty} board needs it"
                )

    @property
    def blank(self) -> Puzzle[Any]:
        return self.theme.puzzle

    @property
    def extra_clues(self) -> bool:
        return not self.no_extra_clues

    @cached_property
    def genre(self) -> Genre[Any]:
        return genre_of_draft(self.blank)

    @cached_property
    def orbit_of(self) -> dict[Position, Orbit]:
        return orbits_of(self.blank, self.symmetry)

    @cached_property
    def orbit_size(self) -> int:
        return max(map(len, self.orbit_of.values()))

    @cached_property
    def mix(self) -> dict[Any, float]:
        """The clues to use, with their shares."""
        kind, mix = self.genre.kind, self.genre.placement.mix
        return {clue: mix[clue] for clue in mix if not self.only or kind(clue) in self.only}

    @cached_property
    def shares(self) -> dict[str, float]:
        return {self.genre.kind(clue): share for clue, share in self.mix.items()}

    @cached_property
    def clue_counts(self) -> list[int]:
        """The numbers of clues that will do, in rising order."""
        cells = len(self.orbit_of)
        counts = list(range(cells + 1))
        if self.clues is not None:
            least = round(self.clues * cells - (self.orbit_size - 1) / 2)
            counts = counts[max(least, 0) : least + self.orbit_size]
        if self.difficulty and self.basis == "clue-density":
            counts = [n for n in counts if density_level(self.genre, n / cells) == self.difficulty]
        return counts

    @cached_property
    def ceiling(self) -> str | None:
        """The level whose techniques must solve the board, unless any reasoning will do."""
        if self.basis != "deduction":
            return None
        levels = technique_levels(self.genre)
        usable = self.require or [name for name in levels if name not in self.forbid]
        level = self.difficulty or max(
            map(levels.__getitem__, usable), key=LEVELS.index, default="easy"
        )
        return None if level == LEVELS[-1] else level

    def to_json(self) -> dict[str, Any]:
        return {
            "size": [self.blank.width, self.blank.height],
            "flags": "".join(sorted(self.blank.flags)),
            "theme": self.theme.text,
            "no_extra_clues": self.no_extra_clues,
            "difficulty": self.difficulty,
            "basis": self.basis,
            "score": self.score and list(self.score),
            "require": list(self.require),
            "forbid": list(self.forbid),
            "clues": self.clues,
            "symmetry": self.symmetry,
            "effort": self.effort,
            "only": list(self.only),
            "unknowns": self.unknowns,
            "answer": self.answer and (drawn := self.answer.to_json()).get("loop", drawn),
        }


def symmetry_group(symmetry: str | None, puzzle: Puzzle[Any]) -> list[Symmetry]:
    """The moves that take a place to each of its images, starting with the identity."""
    must_be_among("symmetry", symmetry, CLUE_SYMMETRIES)
    moves = [SYMMETRIES[0], *([CLUE_SYMMETRIES[symmetry]] if symmetry else [])]
    if moves[-1].transpose and puzzle.width != puzzle.height:
        raise InputError(f"{symmetry} symmetry needs a square board")
    if symmetry == "quarter-turn":
        moves += CLUE_SYMMETRIES["half-turn"], Symmetry(False, True, True)
    return moves


def orbits_of(puzzle: Puzzle[Any], symmetry: str | None) -> dict[Position, Orbit]:
    moves = symmetry_group(symmetry, puzzle)
    genre = genre_of_draft(puzzle)
    if symmetry and genre.layout is Layout.CLUES_OF_REGIONS:
        raise InputError(f"{genre.title} clues belong to regions, so their places have no symmetry")
    if symmetry and genre.composer and not genre.composer.may_be_symmetric:
        raise InputError(f"{genre.title} boards cannot be made or mended with a symmetry")
    if symmetry and genre.layout is Layout.REGIONS_ALONE:
        raise InputError(f"{genre.title} has no clues to place, and so no symmetry")

    def orbit(at: Position) -> Orbit:
        return tuple(sorted({move.position(at, puzzle.height, puzzle.width) for move in moves}))

    if not all(puzzle.holes.issuperset(orbit(hole)) for hole in puzzle.holes):
        raise InputError(f"the holes of the board lack {symmetry} symmetry")
    return {at: orbit(at) if symmetry else (at,) for at in genre.sites.on(puzzle)}

"""A setter's work in hand, which need not be a puzzle yet."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError
from loopsat.core.geometry import Position, place_name
from loopsat.core.puzzle import Puzzle, must_be_beyond_doubt
from loopsat.design.changes import home_of
from loopsat.design.request import symmetry_group
from loopsat.formats.clues import laid_out
from loopsat.formats.json_puzzle import field, parse_json, read_draft, record_of
from loopsat.formats.sources import Entry
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named, genre_of, in_usual_form, with_flags_named
from loopsat.page.contents import MAX_PLAYABLE_SIDE


@dataclass(frozen=True)
class Draft:
    """The `board` has each clue where it was put, since a region's walls may be yet to come.

    Finish and Mend leave the `locked` sites as they are, with or without a clue.
    """

    board: Puzzle[Any]
    locked: frozenset[Position] = frozenset()
    symmetry: str | None = None

    def __post_init__(self) -> None:
        check_editable(self.board.width, self.board.height)
        symmetry_group(self.symmetry, self.board)

    @classmethod
    def of(cls, puzzle: Puzzle[Any]) -> Self:
        return cls(replace(with_flags_named(puzzle), sketch=Sketch(), warnings=puzzle.doubts))

    @classmethod
    def read(cls, entry: Entry) -> Self:
        """A draft that was saved as JSON opens even if it is no puzzle yet."""
        try:
            puzzle = entry.puzzle()
        except InputError:
            with suppress(InputError):
                draft = cls.of(read_draft(parse_json(entry.text)))
                if not (draft.board.variant or draft.is_a_puzzle):
                    return draft
            raise
        must_be_beyond_doubt(puzzle)
        return cls.of(puzzle)

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        draft = cls(read_draft(field(record, "puzzle", dict)))
        locked = frozenset(map(draft.site, field(record, "locked", list, [])))
        return cls(draft.board, locked, field(record, "symmetry", str, "") or None)

    def to_json(self) -> dict[str, Any]:
        puzzle = record_of(self.board)
        return {"puzzle": puzzle, "locked": sorted(self.locked), "symmetry": self.symmetry}

    @cached_property
    def genre(self) -> Genre[Any]:
        return genre_named(self.board.genre)

    @cached_property
    def sites(self) -> dict[Position, Position]:
        """Each site maps to itself, so that a look-up turns JSON's 1.0 back into 1."""
        return {at: at for at in self.genre.sites.on(self.board)}

    def site(self, place: Any) -> Position:
        if (site := self.sites.get(tuple(place))) is None:
            row, column = (int(each) if each % 1 == 0 else each for each in place)
            raise InputError(f"no clue can stand at {place_name((row, column))}")
        return site

    @cached_property
    def puzzle(self) -> Puzzle[Any]:
        """The draft as a puzzle. If it is not one yet, an InputError says why."""
        puzzle = in_usual_form(laid_out(self.genre, self.board))
        genre_of(puzzle)
        return puzzle

    @property
    def is_a_puzzle(self) -> bool:
        with suppress(InputError):
            return bool(self.puzzle)
        return False

    def shown_at(self, site: Position) -> Position:
        """Where the board has the clue that bears on a site, or else the site itself."""
        home = home_of(self.board, site)
        sharing = (at for at in self.board.clues if home_of(self.board, at) == home)
        return site if site in self.board.clues else next(sharing, site)

    @property
    def is_blank(self) -> bool:
        board = self.board
        return not (board.clues or board.walls or board.has_terrain or board.title or self.locked)


def check_editable(width: int, height: int) -> None:
    if not 0 < min(width, height) <= max(width, height) <= MAX_PLAYABLE_SIDE:
        limit = f"each side must be 1 to {MAX_PLAYABLE_SIDE}"
        raise InputError(f"a board of {width}x{height} cannot be edited: {limit}")

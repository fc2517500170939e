"""How a genre's clues are spelled. The spellers themselves are in `loopsat.formats`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, TypeVar

from loopsat.core.errors import InputError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue

Clue_co = TypeVar("Clue_co", covariant=True)


class LinkReading(Protocol[Clue_co]):
    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue_co | None]]]:
        """For each token, where it ends and the cells it stands for. Raises InputError."""


class LinkBody(LinkReading[Clue], Protocol[Clue]):
    """The last part of a puzz.link link, which lists the cells row by row."""

    def write(self, cells: Sequence[Clue | None]) -> str:
        """The body for these cells. Raises InputError for a clue that links cannot hold."""


class Reading(Protocol[Clue_co]):
    def read(self, token: str) -> Clue_co | None:
        """The clue, or None if the token is not one. May raise InputError to say why not."""


class Spelling(Reading[Clue], Protocol[Clue]):
    """One clue as one token."""

    def write(self, clue: Clue) -> str | None:
        """The token, or None for a clue that the format cannot hold."""


def clue_or_none(spelling: Reading[Any] | None, token: str) -> Any:
    try:
        return spelling.read(token) if spelling else None
    except InputError:
        return None


class SharedSpelling:
    """Several spellings, each with a test for its own clues.

    A token belongs to the first that writes it, or else to the first that reads it. So a 1 is
    Koburin's in masyu+koburin, though Masyu alone would take it for a white pearl.
    """

    def __init__(
        self, spellings: Sequence[tuple[Spelling[Any] | None, Callable[[object], bool]]]
    ) -> None:
        self._spellings = [(spelling, owns) for spelling, owns in spellings if spelling]

    def read(self, token: str) -> Any:
        clues, errors = [], []
        for spelling, _ in self._spellings:
            try:
                if (clue := spelling.read(token)) is not None:
                    if spelling.write(clue) == token:
                        return clue
                    clues.append(clue)
            except InputError as error:
                errors.append(error)
        if errors and not clues:
            raise errors[0]
        return clues[0] if clues else None

    def write(self, clue: Any) -> str | None:
        """None for a clue whose token belongs to another."""
        token = next((each.write(clue) for each, owns in self._spellings if owns(clue)), None)
        return token if token is not None and clue_or_none(self, token) == clue else None


@dataclass(frozen=True)
class Scheme(Generic[Clue]):
    """How a link or a pzprv3 file spells a board that is more than one token for each cell.

    `read` is given a `LinkReader` or a `FileReader`. `write` is given the puzzle, and its walls as
    the format spells them. It returns a link's body, or a file's lines and blocks, where a block
    is a token for each place. Of the `versions`, each of which is a character, it is in the first.
    """

    read: Callable[[Any], Mapping[Position, Clue]]
    write: Callable[[Any, Any], Any]
    versions: str = ""


@dataclass(frozen=True)
class TathamGame(Generic[Clue]):
    """A game in Simon Tatham's collection.

    After the size of an ID, `suffix` is written, and what the pattern `options` matches is read.
    """

    name: str
    clues: Spelling[Clue]
    smallest: int
    options: str
    suffix: str = ""


@dataclass(frozen=True, kw_only=True)
class Notation(Generic[Clue]):
    """`link_names` are the genre's names in links, the one to write first.

    A format left as None is refused. `grid` also serves our JSON, so it should spell every clue.
    A genre takes `grid`, `stand_ins`, `penpa` and `shading` from its parts.
    """

    link_names: tuple[str, ...] = ()
    link: LinkBody[Clue] | Scheme[Clue] | None = None
    display_flags: str = ""
    shading: bool = False
    """Whether an answer has shaded cells."""
    grid: Spelling[Clue] | None = None
    stand_ins: Mapping[str, Clue] = field(default_factory=dict)
    """Tokens that people also type for a clue, but that are too vague to tell a genre by."""
    well_known: bool = False
    """Whether a grid that names no genre may be taken for this one."""
    pzprv3: Spelling[Clue] | Scheme[Clue] | None = None
    pzprv3_notes: Literal["", "before", "after", "none"] = ""
    """Where a pzprv3 file has a player's notes on the cells, if not where its kind of board has."""
    pzprv3_flags: Mapping[str, str] = field(default_factory=dict)
    """The flags that a pzprv3 file holds, in order, if not just the rule flags as letters."""
    pzprv3_style: str = ""
    """A word that a pzprv3 file has on a line of its own, before the clues."""
    pzprv3_walls: bool = True
    """Whether a pzprv3 file can list the walls, or only each cell's region."""
    pzprv3_border: bool = False
    """Whether a pzprv3 file lists the sides on the border too, among its lines and its walls."""
    penpa: Spelling[Clue] | None = None
    penpa_tag: str = ""
    """The genre's tag in Penpa+, if it has one."""
    kanpen: Reading[Clue] | None = None
    tatham: TathamGame[Clue] | None = None

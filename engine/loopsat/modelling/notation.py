"""How a genre's clues are spelled. The spellers themselves are in `loopsat.formats`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from loopsat.core.puzzle import Clue

Clue_co = TypeVar("Clue_co", covariant=True)


class LinkBody(Protocol[Clue]):
    """The last part of a puzz.link link, which lists the cells row by row."""

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        """For each token, where it ends and the cells it stands for. Raises InputError."""

    def write(self, cells: Sequence[Clue | None]) -> str:
        """The body for these cells. Raises InputError for a clue that links cannot hold."""


class Reading(Protocol[Clue_co]):
    def read(self, token: str) -> Clue_co | None:
        """The clue, or None if the token is not one. May raise InputError to say why not."""


class Spelling(Reading[Clue], Protocol[Clue]):
    """One clue as one token."""

    def write(self, clue: Clue) -> str | None:
        """The token, or None for a clue that the format cannot hold."""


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
    """

    link_names: tuple[str, ...]
    link: LinkBody[Clue]
    display_flags: str = ""
    shading: bool = False
    """Whether an answer has shaded cells."""
    grid: Spelling[Clue] | None = None
    stand_ins: Mapping[str, Clue] = field(default_factory=dict)
    """Tokens that people also type for a clue, but that are too vague to tell a genre by."""
    well_known: bool = False
    """Whether a grid that names no genre is taken for this one, if lesser ones fit it too."""
    pzprv3: Spelling[Clue] | None = None
    pzprv3_flags: Mapping[str, str] = field(default_factory=dict)
    """The flags that a pzprv3 file holds, in order, if not just the rule flags as letters."""
    pzprv3_style: str = ""
    """A word that a pzprv3 file has on a line of its own, before the clues."""
    pzprv3_walls: bool = True
    """Whether a pzprv3 file can list the walls, or only each cell's region."""
    penpa: Spelling[Clue] | None = None
    penpa_tag: str = ""
    """The genre's tag in Penpa+, if it has one."""
    kanpen: Reading[Clue] | None = None
    tatham: TathamGame[Clue] | None = None

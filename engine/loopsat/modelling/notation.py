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
        """The token, or None if it would be read back as another part's clue."""
        token = next((each.write(clue) for each, owns in self._spellings if owns(clue)), None)
        return token if token is not None and clue_or_none(self, token) == clue else None


@dataclass(frozen=True)
class Scheme(Generic[Clue]):
    """How a link or a pzprv3 file spells a board that is more than one token for each cell.

    `read(reader)` is given a `LinkReader` or a `FileReader`, and returns the clues by place. Both
    have the blank `board`; `take(pattern, what)`, which gives the groups of a regular expression
    that must come next; and `take_walls()`, for the walls of regions. In a link, `items(spelling,
    places)` reads the next section with a spelling such as `Bits`. In a file, `items(name, tokens,
    places)` reads the next block, which errors call `name`.

    `write(puzzle, walls)` is given the walls ready to put in their place. For a link it returns the
    body, as text. For a file it returns the lines, each as text, and the blocks, each a dict with a
    token for every place.

    With `versions="dp"`, a link may have one of these letters among its flags. It is in
    `reader.version`, and the first is written. A genre with a scheme also needs a `grid` spelling,
    for its JSON. Barns is a short example.
    """

    read: Callable[[Any], Mapping[Position, Clue]]
    write: Callable[[Any, Any], Any]
    versions: str = ""


@dataclass(frozen=True)
class TathamGame(Generic[Clue]):
    """A game in Simon Tatham's collection: its name, its tokens, and the smallest side it allows.

    `options` is a regular expression for what may follow the size in a game ID. `suffix` is written
    there.
    """

    name: str
    clues: Spelling[Clue]
    smallest: int
    options: str
    suffix: str = ""


@dataclass(frozen=True, kw_only=True)
class Notation(Generic[Clue]):
    """How each format spells the clues. A format that is left out is refused, except JSON.

    A part gives these, and a genre that lists parts takes them from its parts:

    - `grid`: `Tokens`, `NumberTokens` or `GridArrows`. JSON uses it too, so it should spell every
      clue. Without it, JSON spells clues as links do.
    - `stand_ins`: tokens that people also type for a clue, but that are too vague to tell a genre
      by.
    - `penpa`: `Tokens` or `PenpaArrows`. A token has up to three pieces, joined by + as in
      `circle:2+4`: the cell's colour (`cell:black`, `cell:dark`, `cell:grey`, `cell:blue`, or
      `cell:white` for a box); its symbol (`shape:style`), or a figure of
      `loopsat.formats.penpa.figures`; and its number.
    - `shading`: whether answers have shaded cells.

    The genre gives these:

    - `link_names`: its names in links. The first is written.
    - `link`: `Bits` (one kind of clue), `Triples` (two), `SmallNumbers` (0 to 4), `Numbers`,
      `ArrowNumbers`, `ColouredArrows`, `Letters`, `Codes` or a `Scheme`.
    - `display_flags`: the flag letters of links that change only the picture.
    - `well_known`: whether a grid that names no genre may be taken for this one.
    - `pzprv3`: `Tokens`, `NumberTokens`, `Pzprv3Arrows` or a `Scheme`.
    - `penpa_tag`: its tag in Penpa+, if it has one.
    - `kanpen`: `Tokens` or `KanpenArrows`.
    - `tatham`: a `TathamGame`.

    These are for genres whose pzprv3 files are unusual:

    - `pzprv3_notes`: whether a player's notes on the cells come before the lines, after, or not at
      all.
    - `pzprv3_flags`: the word for each flag letter, in order, if that is not the letter itself.
    - `pzprv3_style`: a word on a line of its own, before the clues.
    - `pzprv3_walls`: False if a file cannot list the walls, but only each cell's region.
    - `pzprv3_border`: whether its lines and walls include the sides on the border.

    In place of `Tokens`, any object will do that has `read(token)` and `write(clue)`, each giving
    None for what it does not know.
    """

    link_names: tuple[str, ...] = ()
    link: LinkBody[Clue] | Scheme[Clue] | None = None
    display_flags: str = ""
    shading: bool = False
    grid: Spelling[Clue] | None = None
    stand_ins: Mapping[str, Clue] = field(default_factory=dict)
    well_known: bool = False
    pzprv3: Spelling[Clue] | Scheme[Clue] | None = None
    pzprv3_notes: Literal["", "before", "after", "none"] = ""
    pzprv3_flags: Mapping[str, str] = field(default_factory=dict)
    pzprv3_style: str = ""
    pzprv3_walls: bool = True
    pzprv3_border: bool = False
    penpa: Spelling[Clue] | None = None
    penpa_tag: str = ""
    kanpen: Reading[Clue] | None = None
    tatham: TathamGame[Clue] | None = None

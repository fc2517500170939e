"""Game IDs of Simon Tatham's puzzle collection: `WxH[OPTIONS]:CELLS`, alone, in a web link or in
a saved game.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import unquote

from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle, check_size
from loopsat.formats.clues import read_clues, required, write_clues
from loopsat.formats.format import Context, Format, Lines
from loopsat.formats.genre_guess import read_assumed
from loopsat.formats.link import read_dimension
from loopsat.formats.link_bodies import blank_runs
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import TathamGame
from loopsat.modelling.registry import all_genres, genre_of

NOUN = "a Tatham game ID"
_IN_TEXT = re.compile(
    r"""(?: (?<!\w)\w{1,20}\.html\#\d++(?:x\d++)? | (?<![\w./-])\d++x\d++
          | ^\s*+\d++(?=[a-z]\w*+:|:\d*+[a-zA-Z]|:\d{9})(?=\S*+\s*$)   # a square; 10:30 is not one
        )(?:[a-z][a-z0-9]*+)?(?::|%3A|\#|%23)[A-Za-z0-9]++""",
    re.VERBOSE,
)
_SAVED_FIELD = re.compile(r"([A-Z]+) *:[0-9]+:(.*)")
_ID = re.compile(r"(?:.*?(\w{1,20})\.html#)?([0-9]+)(?:x([0-9]+))?((?:[a-z]\w*)?)([:#])(.*)")


def read_tatham(text: str, context: Context) -> Puzzle[Any]:
    match = _ID.fullmatch(unquote(text).rstrip("."))
    if match is None:
        raise InputError(f"{quoted(text)} is not a game ID, which looks like 7x7:cWbB...")
    page, columns, rows, options, mark, description = match.groups()
    if mark == "#":
        raise InputError("this is a random seed, not a board; copy the game ID, which has a colon")
    if re.match("t0*[1-9]", options):
        raise InputError(f"the option {quoted(options)} asks for a grid that is not square")
    width, height = read_dimension(columns, "width"), read_dimension(rows or columns, "height")
    check_size(width, height)
    tokens = _tokens(description, width, height)

    def read(genre: Genre[Any]) -> Puzzle[Any]:
        game = _game(genre)
        clues = read_clues(genre, game.clues, tokens)
        if not re.fullmatch(game.options, options):
            raise InputError(f"the game {game.name} has no option {quoted(options)}")
        return Puzzle(genre.name, width, height, clues)

    if page:
        return read(_genre_of_page(page))
    if context.genre:
        return read(context.genre.base)
    return read_assumed(read, context.captions, lambda genre: bool(genre.notation.tatham))


def _rest_of_save(_first: str, lines: Lines) -> Iterator[str]:
    rest = lines.until(lambda line: line.startswith("SAVEFILE") or not _SAVED_FIELD.match(line))
    return (line for _, line in rest)


def _read_save(text: str, context: Context) -> Puzzle[Any]:
    fields = dict(_SAVED_FIELD.findall(text))
    if missing := {"GAME", "CPARAMS", "DESC"} - fields.keys():
        raise InputError(f"the saved game has no line {min(missing)}")
    game, size, cells = (fields[key].strip() for key in ("GAME", "CPARAMS", "DESC"))
    puzzle = read_tatham(f"{game.lower().replace(' ', '')}.html#{size}:{cells}", context)
    if fields.keys() & {"MOVE", "SOLVE"}:
        return replace(puzzle, warnings=("the moves of the saved game were not read",))
    return puzzle


def _game(genre: Genre[Any]) -> TathamGame[Any]:
    return required(genre.notation.tatham, genre, NOUN)


def _genre_of_page(page: str) -> Genre[Any]:
    for genre in all_genres():
        if genre.notation.tatham and genre.notation.tatham.name == page:
            return genre
    raise InputError(f"this is the game {quoted(page)}, which loopsat does not know")


def _tokens(description: str, width: int, height: int) -> dict[Position, str]:
    tokens, count = {}, 0
    for character in description:
        if count >= width * height:
            raise InputError(f"the game ID describes more than the {width * height} cells it has")
        if "a" <= character <= "z":
            count += ord(character) - ord("a") + 1
        else:
            tokens[divmod(count, width)] = character
            count += 1
    if count != width * height:
        raise InputError(f"the game ID describes {count} cells, not {width * height}")
    return tokens


def write_tatham(puzzle: Puzzle[Any]) -> str:
    genre = genre_of(puzzle)
    game = _game(genre)
    if puzzle.has_terrain:
        raise InputError(f"{NOUN} cannot hold holes, large cells or given lines")
    if min(puzzle.width, puzzle.height) < game.smallest:
        raise InputError(f"the game {game.name} needs at least {game.smallest} cells each way")
    tokens = write_clues(genre, game.clues, puzzle, NOUN)
    cells = "".join(
        blank_runs(len(list(run)), "a") if token is None else token * len(list(run))
        for token, run in groupby(map(tokens.get, puzzle.cells()))
    )
    return f"{puzzle.width}x{puzzle.height}{game.suffix}:{cells}"


TATHAM = Format(
    name="tatham",
    noun=NOUN,
    pattern=_IN_TEXT,
    read=read_tatham,
    write=write_tatham,
    notation_field="tatham",
)
TATHAM_SAVE = Format(
    name="tatham-save",
    noun="a saved game",
    pattern=re.compile("SAVEFILE:[0-9]+:"),
    rest=_rest_of_save,
    read=_read_save,
)

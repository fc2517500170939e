"""Text to puzzle, whatever the format."""

from itertools import islice
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.puzzle import Puzzle
from loopsat.formats.decoding import split_lines
from loopsat.formats.grid import read_grid
from loopsat.formats.json_puzzle import read_json
from loopsat.formats.kanpen import KANPEN, read_kanpen
from loopsat.formats.link import read_link
from loopsat.formats.one_liners import GAME_ID, PENPA, PZPRV3_LINK
from loopsat.formats.penpa_reading import read_penpa
from loopsat.formats.pzprv3 import read_pzprv3, read_pzprv3_link
from loopsat.formats.splitting import Piece, pieces
from loopsat.formats.tatham import read_tatham
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named


def read_puzzle(text: str, genre: str | None = None) -> Puzzle[Any]:
    """`genre` is needed where the text does not tell, and must agree with it where it does."""
    given = None if genre is None else genre_named(genre)
    found = list(islice(pieces(split_lines(text)), 2))
    if not found:
        raise InputError("there is no puzzle in the text")
    puzzle = _read_piece(found[0], given)
    if len(found) > 1:
        raise InputError(f"expected one puzzle, but there is more at line {found[1].line}")
    if given and given.name != puzzle.genre:
        raise InputError(f"this is a {puzzle.genre} puzzle, but its genre was given as {genre}")
    return puzzle


def _read_piece(piece: Piece, genre: Genre[Any] | None) -> Puzzle[Any]:
    text = piece.text
    if piece.problem:
        raise InputError(piece.problem)
    if piece.record is not None:
        return read_json(piece.record)
    if piece.grid:
        return read_grid(piece.grid, genre)
    if PZPRV3_LINK.search(text[:2000].partition("\n")[0]):
        return read_pzprv3_link(text)
    if text.startswith(("pzprv3", "v:\n")):
        return read_pzprv3(text)
    if PENPA.match(text):
        return read_penpa(text, genre)
    if GAME_ID.match(text):
        return read_tatham(text, genre)
    if ".html?p" in text and (link := KANPEN.search(text)):
        return read_kanpen(link)
    if ("/" in text or "%" in text) and len(text.split()) == 1:
        return read_link(text)
    if text == "[":
        raise InputError("this begins a JSON list; give one object a line, as `jq -c '.[]'` does")
    raise InputError(f"{quoted(text)} is not a puzzle link, a game ID or part of a grid")

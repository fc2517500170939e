"""The clues of Rail Pool, and how each format spells them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    DOWN,
    RIGHT,
    Bits,
    FileReader,
    InputError,
    LinkReader,
    Number,
    NumberTokens,
    Position,
    Puzzle,
    Scheme,
    place_name,
    step,
)
from loopsat_models.blocked import BLACK_IN_PENPA, BLOCK, Block

Lengths = tuple[Number, ...]
"""Up to four numbers, in the order in which they are written."""

Clue = Lengths | Block


class _Tokens:
    """Numbers with commas between them. Of the `black` cell's tokens, the first is written."""

    def __init__(self, black: str, unknown: str) -> None:
        self._black, self._numbers = black.split(), NumberTokens(unknown)
        self.clues: list[Clue] = [BLOCK]

    def read(self, token: str) -> Clue | None:
        lengths = [*filter(None, map(self._numbers.read, parts := token.split(",")))]
        is_whole = len(lengths) == len(parts) <= 4
        return BLOCK if token in self._black else (*lengths,) if is_whole else None

    def write(self, clue: Clue) -> str:
        return self._black[0] if clue is BLOCK else ",".join(map(self._numbers.write, clue))


class _GridTokens(_Tokens):
    """Single digits need no commas, so a lone number above 9 is written with a comma after it."""

    def read(self, token: str) -> Clue | None:
        return super().read(token.removesuffix(",") if "," in token else ",".join(token))

    def write(self, clue: Clue) -> str:
        token = super().write(clue)
        if re.search("[0-9]{2}", token):
            return token + "," * (len(clue) == 1)
        return token.replace(",", "")


class _PenpaTokens(_Tokens):
    """Several lengths in one cell must be a Penpa+ list, in which each is one character."""

    def read(self, token: str) -> Clue | None:
        is_list = token.startswith("list:") or "?" in token
        return super().read(",".join(token.removeprefix("list:")) if is_list else token)

    def write(self, clue: Clue) -> str | None:  # type: ignore[override]
        token = super().write(clue)
        token = "list:" + token.replace(",", "") if "," in token else token
        return token if self.read(token) == clue else None


GRID, IN_PENPA = _GridTokens("x X ■ █", "?"), _PenpaTokens(BLACK_IN_PENPA, "?")
_FILE_TOKENS = _Tokens("*", "-")


class _Codes:
    """A clue is a digit for each length, with 0 for a ?. A letter from k on is a run of blanks,
    of which one after a clue only ends it. A slash stands for a last run of one.
    """

    def read(self, body: str) -> Iterator[tuple[int, Sequence[Clue | None]]]:
        end = 0
        while match := re.compile("([0-9]{0,4})([k-z/])").match(body, end):
            clue = tuple(int(digit) or "?" for digit in match[1])
            run = 1 if match[2] == "/" else int(match[2], 36) - 19
            yield (end := match.end()), [clue or None, *[None] * (run - 1)]
        if body[end:]:
            raise InputError(f"the link has {body[end:][:5]!r} among its numbers")


def _read_link(link: LinkReader) -> Mapping[Position, Clue]:
    cells = link.board.cells()
    clues = link.items(_Codes(), cells)
    link.take("/?", "")
    link.take_walls()
    return _with_black(clues, link.items(Bits[Clue](BLOCK), cells) if link.rest else {})


def _with_black(
    clues: Mapping[Position, Clue], black: Mapping[Position, Clue]
) -> Mapping[Position, Clue]:
    for cell in sorted(clues.keys() & black):
        raise InputError(f"{place_name(cell)}: a black cell cannot have numbers")
    return {**clues, **black}


def _write_link(puzzle: Puzzle[Clue], walls: str) -> str:
    clues, runs = [*map(puzzle.clues.get, puzzle.cells())], list[tuple[str, int]]()
    for cell, clue in zip(puzzle.cells(), clues):
        if isinstance(clue, tuple):
            if len(digits := "".join(map(str, clue)).replace("?", "0")) > len(clue):
                raise InputError(f"{place_name(cell)}: a link cannot hold a length above 9")
            runs.append((digits, 1))
        elif runs and runs[-1][1] < 16:
            runs[-1] = runs[-1][0], runs[-1][1] + 1
        else:
            runs.append(("", 1))
    body = re.sub("k$", "/", "".join(digits + chr(ord("j") + run) for digits, run in runs))
    black = Bits(True).write([clue is BLOCK or None for clue in clues])
    return body + walls + black * (BLOCK in clues)


def _read_file(file: FileReader) -> Mapping[Position, Clue]:
    cells = file.board.cells()
    clues = _with_black(
        *(file.items(name, _FILE_TOKENS, cells) for name in ("clues", "black cells"))
    )
    file.take("[0-9]+", "its count of regions")
    names = file.tokens("regions", cells)
    gaps = ((at, step(at, way)) for at in cells for way in (RIGHT, DOWN))
    file.walls = frozenset((a, b) for a, b in gaps if names[a] != names.get(b, names[a]))
    return clues


def _write_file(puzzle: Puzzle[Clue], _walls: object) -> Iterator[object]:
    blank = dict.fromkeys(puzzle.cells(), ".")
    for is_black in False, True:
        own = {at: clue for at, clue in puzzle.clues.items() if (clue is BLOCK) == is_black}
        yield blank | {at: _FILE_TOKENS.write(clue) for at, clue in own.items()}
    yield str(len(puzzle.regions))
    yield {cell: str(puzzle.regions.number[cell]) for cell in puzzle.cells()}


IN_LINKS, IN_FILES = Scheme(_read_link, _write_link), Scheme(_read_file, _write_file)

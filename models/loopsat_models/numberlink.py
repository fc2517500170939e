"""Numberlink: paths that join equal numbers, and never meet. They need not fill the board."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    FALSE,
    PAPER,
    Board,
    Circle,
    Claim,
    Clues,
    Genre,
    Notation,
    Number,
    Numbers,
    NumberTokens,
    Overlay,
    Paths,
    Position,
    Puzzle,
    Rule,
    Shape,
    Vocabulary,
    numeral,
    place_name,
)
from loopsat_models.numberlink_composer import NumberlinkComposer
from loopsat_models.pins import kept_apart


class _Tokens(NumberTokens):
    """A capital letter will do as well as a number."""

    def read(self, token: str) -> Number | None:
        return token if re.fullmatch("[A-Z]", token) else super().read(token)


def _is_end(clue: object) -> bool:
    return clue >= 0 if type(clue) is int else clue == _Tokens("?").read(str(clue))


def _pins(puzzle: Puzzle[Number]) -> Mapping[Position, str]:
    return {cell: f"the {clue}" for cell, clue in puzzle.clues.items() if _is_end(clue)}


def _odd_ones(puzzle: Puzzle[Number]) -> list[Position]:
    """The last cell of each number that stands an odd number of times."""
    times, last = Counter(puzzle.clues.values()), {n: at for at, n in puzzle.clues.items()}
    return [cell for number, cell in last.items() if times[number] % 2]


class Ends(Clues[Number]):
    rules = {"number": "Each path joins two equal numbers, and every number is the end of a path."}
    clues_stand_alone = False
    placement, composer = Overlay[Number]({}), NumberlinkComposer()
    notation = Notation(grid=_Tokens("?"), penpa=_Tokens("?"))

    def is_clue(self, clue: object) -> bool:
        return _is_end(clue)

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        yield "number", kept_apart(board, cell), "its path leads to another number"

    def board_rules(self, board: Board[Number]) -> Iterator[Rule]:
        """Refute a number with no partner. A solver would try every way to pair the ends."""
        return (Rule("number", cell, [(FALSE,)]) for cell in _odd_ones(board.puzzle))

    def doubts(self, puzzle: Puzzle[Number]) -> Sequence[str]:
        clues = puzzle.clues
        doubts = [f"{place_name(at)}: the {clues[at]} has no partner" for at in _odd_ones(puzzle)]
        marks = [place_name(cell) for cell in clues if clues[cell] == "?"][:1]
        return doubts[:3] + [f"{at}: as on puzz.link, a ? joins only another ?" for at in marks]

    def draw(self, clue: Number) -> Sequence[Shape]:
        return [Circle((0, 0), 0.34, PAPER), *numeral(str(clue), size=0.55)]


class Numberlink(Genre[Number]):
    name, title = "numberlink", "Numberlink"
    line = Paths(pins=_pins)
    parts = (Ends(),)
    example = "numlin/6/6/l12r3k4i432h1"
    usual_clue_share = 0.17
    notation = Notation(
        link_names=("numlin",),
        link=Numbers(),
        pzprv3=NumberTokens("-"),
        kanpen=NumberTokens("?"),
        penpa_tag="numberlink",
    )

"""What Ice Walk and Water Walk share: a number is the length of a walk on dry ground."""

from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    FALSE,
    GREY,
    PAPER,
    Bits,
    Circle,
    Claim,
    Direction,
    Drawing,
    Encoder,
    InputError,
    LinkReader,
    Measures,
    Notation,
    Number,
    Numbers,
    Ordinal,
    Overlay,
    Position,
    Puzzle,
    Quantity,
    Scheme,
    Shape,
    Vocabulary,
    areas,
    numeral,
    place_name,
    step,
    tile,
)
from loopsat_models.crossings import ICE_IN_PENPA
from loopsat_models.patches import Patches
from loopsat_models.spellings import SymbolsOrNumbers
from loopsat_models.stays import Clauses, Stays


class Walk(Ordinal):
    """How many cells the line passes on dry ground in a row, counting through a given cell."""

    def __init__(self, board: Vocabulary, cell: Position, stays: Stays) -> None:
        self._board, self._cell, self._stays = board, cell, stays

    @property
    def values(self) -> Sequence[int]:
        return range(1, len(self._stays.cells) + 1)

    def value(self, drawing: Drawing) -> int:
        return next(len(stay) for stay in self._stays.drawn(drawing) if self._cell in stay)

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> Clauses:
        cell, stays = self._cell, self._stays
        levels = [stays.onward(encoder.board, steps) for steps in range(1, least)]
        arms = [level.get((cell, step(cell, way)), FALSE) for level in levels for way in Direction]
        is_long = encoder.literal(encoder.at_least(arms, least - 1))
        return stays.capped(self._board, encoder, [(is_long if holds else -is_long,)], least, holds)


class Walks(Measures[Number]):
    """Two kinds of clue: numbers, and the `wet` cells, which are grey."""

    complaint = "the walk through it has {found} cells, not {number}"
    least = 1
    clues_stand_alone = False
    placement = Overlay[Number](dict.fromkeys(range(1, 10), 1), looks_far=True)

    wet: str
    wet_share: float

    def __init__(self) -> None:
        self.composer = Patches(self.wet, self.wet_share)
        self.notation = Notation(
            grid=SymbolsOrNumbers({self.wet: self.wet[0]}, "?"),
            penpa=SymbolsOrNumbers({self.wet: ICE_IN_PENPA}, "?"),
        )

    def is_clue(self, clue: object) -> bool:
        return clue == self.wet or super().is_clue(clue)

    def depends_on(self, clue: object) -> bool:
        return clue == self.wet

    def claims(self, board: Vocabulary, cell: Position, clue: Number) -> Iterator[Claim]:
        if clue != self.wet:
            yield "number", board.visits(cell), "the loop must pass the number"

    def measure(self, board: Vocabulary, cell: Position, clue: Number) -> Quantity:
        dry = areas(at for at in board.cells if at == cell or board.clues.get(at) != self.wet)
        ground = next(area for area in dry if cell in area)
        return Walk(board, cell, Stays(ground, (), "white cells"))

    def label(self, clue: Number) -> str:
        return "░" if clue == self.wet else str(clue)

    def draw(self, clue: Number) -> Sequence[Shape]:
        return tile(GREY) if clue == self.wet else [Circle((0, 0), 0.3, PAPER), *numeral(str(clue))]

    def spelled(self, link_name: str) -> Notation[Number]:
        """A link has a bit for each wet cell, and then the numbers."""

        def read(link: LinkReader) -> Mapping[Position, Number]:
            wet = link.items(Bits[Number](self.wet), link.board.cells())
            numbers = link.items(Numbers[Number](), link.board.cells())
            for cell in sorted(wet.keys() & numbers):
                raise InputError(f"{place_name(cell)}: a number cannot stand on {self.wet}")
            return wet | numbers

        def write(puzzle: Puzzle[Number], _walls: str) -> str:
            clues = [*map(puzzle.clues.get, puzzle.cells())]
            wet = Bits(True).write([clue == self.wet or None for clue in clues])
            return wet + Numbers[Number]().write([None if c == self.wet else c for c in clues])

        in_files = SymbolsOrNumbers({self.wet: "#"}, "-")
        return Notation(
            link_names=(link_name,), link=Scheme(read, write), pzprv3=in_files, pzprv3_border=True
        )


NUMBER_RULE = (
    "The loop passes every number. A number counts the white cells that the loop passes in a row "
    "there, from one grey cell to the next."
)

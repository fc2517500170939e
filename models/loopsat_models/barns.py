"""Barns: one loop through every cell, which slides straight over ice and crosses only there."""

from collections.abc import Iterator, Mapping, Sequence

from loopsat.authoring import (
    GREY,
    Bits,
    Claim,
    Clues,
    CrossingLoop,
    Drawing,
    FileReader,
    Genre,
    InputError,
    LinkReader,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Scheme,
    Shape,
    Sites,
    Symbols,
    Tokens,
    Vocabulary,
    bar,
    cells_at,
    is_side,
    place_name,
    tile,
)
from loopsat_models.crossings import (
    CROSSINGS_ON_ICE,
    ICE,
    ICE_IN_PENPA,
    ICE_RULE,
    level_sides,
    sliding,
    upright_sides,
)
from loopsat_models.full_loop import EVERY_CELL
from loopsat_models.patches import Patches

WALL = "wall"


class IceAndWalls(Symbols[str], Clues[str]):
    rules = {ICE: ICE_RULE, WALL: "Thick black lines are walls, and it never passes through one."}
    sites = Sites.CELLS | Sites.INNER_SIDES
    looks = {ICE: Look("░", ()), WALL: Look("█", ())}
    placement, composer = Overlay({WALL: 1.0}), Patches(ICE, 0.25, are_apart=True)
    notation = Notation(
        grid=Tokens({ICE: "i", WALL: "x"}), penpa=Tokens({ICE: ICE_IN_PENPA, WALL: "wall"})
    )

    def claims(self, board: Vocabulary, cell: Position, clue: str) -> Iterator[Claim]:
        if clue == ICE:
            yield sliding(board, cell)
        else:
            yield WALL, ~board.between(*cells_at(cell)), "the loop runs through a wall"

    def true_clues(self, puzzle: Puzzle[str], answer: Drawing, cell: Position) -> Sequence[str]:
        return [WALL] if is_side(cell) and cells_at(cell) not in answer.lines else []

    def doubts(self, puzzle: Puzzle[str]) -> Sequence[str]:
        for place, clue in puzzle.clues.items():
            if is_side(place) != (clue == WALL):
                problem = "ice belongs in a cell, and a wall on a side"
                raise InputError(f"{place_name(place)}: {problem}")
        return ()

    def draw_at(self, puzzle: Puzzle[str], place: Position) -> Sequence[Shape]:
        return bar(place, 0.11) if is_side(place) else tile(GREY)


def _sections(board: Puzzle[str]) -> list[tuple[str, Sequence[Position], str]]:
    """Each section of a link or a file: its clue, its places, and the blank token in a file."""
    walls = [(WALL, sides(board), "0") for sides in (upright_sides, level_sides)]
    return [(ICE, board.cells(), "."), *walls]


def _read_link(link: LinkReader) -> Mapping[Position, str]:
    sections = (link.items(Bits(clue), places) for clue, places, _ in _sections(link.board))
    return {place: clue for section in sections for place, clue in section.items()}


def _write_link(puzzle: Puzzle[str], _walls: str) -> str:
    sections = _sections(puzzle)
    return "".join(
        Bits(clue).write([*map(puzzle.clues.get, places)]) for clue, places, _ in sections
    )


def _read_file(file: FileReader) -> Mapping[Position, str]:
    sections = (
        file.items(f"{clue} clues", Tokens({clue: "1"}), places, "[.0]")
        for clue, places, _ in _sections(file.board)
    )
    return {place: clue for section in sections for place, clue in section.items()}


def _write_file(puzzle: Puzzle[str], _walls: object) -> Iterator[Mapping[Position, str]]:
    for _, places, blank in _sections(puzzle):
        yield {place: "1" if place in puzzle.clues else blank for place in places}


class Barns(Genre[str]):
    name, title = "barns", "Barns"
    line = CrossingLoop()
    parts = EVERY_CELL, IceAndWalls(), CROSSINGS_ON_ICE
    example = "barns/6/6/4490c000002000000g00"
    usual_clue_share = 0.13
    notation = Notation(
        link_names=("barns",),
        link=Scheme(_read_link, _write_link),
        pzprv3=Scheme(_read_file, _write_file),
    )

"""Nanameguri: one loop that visits every room once, where diagonal walls cut cells in two."""

from collections.abc import Iterator, Mapping

from loopsat.authoring import (
    Cases,
    Claim,
    Clues,
    FileReader,
    Genre,
    Layout,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Scheme,
    Stroke,
    Symbols,
    Symmetry,
    Tokens,
    Triples,
    Vocabulary,
    count,
    rule,
    step,
)
from loopsat_models.nanameguri_rooms import (
    FALLING,
    HALVES,
    RISING,
    Diagonal,
    NanameguriComposer,
    rooms_of,
)
from loopsat_models.spellings import cell_block


class Diagonals(Symbols[Diagonal], Clues[Diagonal]):
    rules = {"diagonal": "The loop visits every cell with a diagonal wall, and never crosses it."}
    layout = Layout.CLUES_IN_REGIONS
    heeds_inner_walls = True
    looks = {
        FALLING: Look("╲", [Stroke(((-0.5, -0.5), (0.5, 0.5)), 0.09)]),
        RISING: Look("\u2571", [Stroke(((-0.5, 0.5), (0.5, -0.5)), 0.09)]),
    }
    placement, composer = Overlay[Diagonal]({}), NanameguriComposer()
    notation = Notation(
        grid=Tokens({FALLING: "N \\", RISING: "Z /"}),
        penpa=Tokens({FALLING: "diagonal:falling", RISING: "diagonal:rising"}),
    )

    def claims(self, board: Vocabulary, cell: Position, clue: Diagonal) -> Iterator[Claim]:
        yield "diagonal", board.visits(cell), "the loop must visit this cell"
        for one, other in HALVES[clue]:
            stays = board.line(cell, one) == board.line(cell, other)
            yield "diagonal", stays, "the loop cannot cross the diagonal wall"

    def transformed(self, clue: Diagonal, symmetry: Symmetry) -> Diagonal:
        is_kept = symmetry.flip_rows == symmetry.flip_columns
        return clue if is_kept else RISING if clue is FALLING else FALLING


@rule(
    "Walls and diagonals cut the board into rooms, and the loop visits each exactly once.",
    complaint="the loop must visit this room just once",
)
def room(board: Vocabulary, clues: Mapping[Position, object]) -> Cases:
    walls, rooms = {*board.walls}, rooms_of(board, clues)
    for sides in rooms:
        gaps = {(min(at, step(at, way)), max(at, step(at, way))) for at, way in sides}
        crossings = count(board.between(*wall) for wall in sorted(gaps & walls))
        yield sides[0][0], crossings == 2 if rooms[1:] else crossings <= 2


_IN_FILES = Tokens({FALLING: "1", RISING: "2"})


def _read_file(file: FileReader) -> Mapping[Position, Diagonal]:
    file.take_walls()
    return file.items("diagonals", _IN_FILES, file.board.cells())


def _write_file(puzzle: Puzzle[Diagonal], walls: list[object]) -> list[object]:
    return [*walls, cell_block(puzzle, _IN_FILES.write)]


class Nanameguri(Genre[Diagonal]):
    name, title = "nanameguri", "Nanameguri"
    parts = room, Diagonals()
    example = "nanameguri/6/6/g1f1cofp09b4062050696609"
    usual_clue_share, usual_region_size = 0.15, 4.0
    notation = Notation(
        link_names=("nanameguri",),
        link=Triples(FALLING, RISING),
        pzprv3=Scheme(_read_file, _write_file),
        pzprv3_border=True,
    )

"""Rail Pool: one loop through every white cell. A region lists the lengths of its stretches."""

from collections.abc import Iterator, Sequence

from loopsat.authoring import (
    DOWN,
    INK,
    PAPER,
    RIGHT,
    Circle,
    Claim,
    Clues,
    Drawing,
    Genre,
    Layout,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Region,
    Shape,
    Truth,
    Vocabulary,
    any_of,
    areas,
    count,
    step,
    tile,
)
from loopsat_models.blocked import BLOCK, EVERY_WHITE_CELL
from loopsat_models.rail_pool_spellings import GRID, IN_FILES, IN_LINKS, IN_PENPA, Clue, Lengths
from loopsat_models.tapa_like_loop import in_a_cluster


def _pool(board: Vocabulary, cell: Position) -> Region:
    """The cell's part of its region. Black cells belong to no region, and may cut one in two."""
    white = (at for at in board.region(cell) if board.clues.get(at) is not BLOCK or at == cell)
    return next(pool for pool in areas(white) if cell in pool)


def _stretches(board: Vocabulary, pool: Region) -> dict[int, list[Truth]]:
    """For each length, a truth for each straight stretch that could touch the pool."""
    found: dict[int, list[Truth]] = {}
    for way in RIGHT, DOWN:
        starts = {at for cell in pool for at in (cell, *board.ray(cell, way.opposite))}
        for start in sorted(starts):
            run, begins = board.run(start, way), ~board.line(start, way.opposite)
            near = next(far for far in run.values if step(start, way, far) in pool)
            for length in run.values[max(near, 1) :]:
                found.setdefault(length, []).append(begins & (run == length))
    return found


class Pools(Clues[Clue]):
    rules = {
        BLOCK: "The loop enters no black cell.",
        "clue": "The numbers in a region are the lengths of all the straight stretches that touch "
        "it, each length once. A ? is a further length.",
    }
    inseparable = (BLOCK,)
    layout = Layout.CLUES_IN_REGIONS
    clues_stand_alone = False
    placement = Overlay[Clue]({(1, 2): 1}, looks_far=True)
    notation = Notation(grid=GRID, penpa=IN_PENPA)

    def is_clue(self, clue: object) -> bool:
        return clue is BLOCK or (type(clue) is tuple and GRID.read(GRID.write(clue)) == clue)

    def blocks(self, clue: Clue) -> bool:
        return clue is BLOCK

    def kind(self, clue: Clue) -> str:
        return "black" if clue is BLOCK else "number"

    def claims(self, board: Vocabulary, cell: Position, clue: Clue) -> Iterator[Claim]:
        if clue is BLOCK:
            yield BLOCK, ~board.visits(cell), "the loop runs through a black cell"
            return
        pool = _pool(board, cell)
        given = [length for at in pool for length in board.clues.get(at, ())]
        has = {length: any_of(each) for length, each in _stretches(board, pool).items()}
        for length in (each for each in clue if isinstance(each, int)):
            yield "clue", has.get(length, any_of(())), f"no stretch of {length} touches its region"
        others = {length: truth for length, truth in has.items() if length not in given}
        if "?" in given:
            unknown = count(others.values()) == given.count("?")
            yield "clue", unknown, "each ? must be one more length, and there must be no others"
        for length in () if "?" in given else others:
            yield "clue", ~has[length], f"a stretch of {length} touches its region"

    def true_clues(self, puzzle: Puzzle[Clue], answer: Drawing, cell: Position) -> list[Lengths]:
        """The lengths go in one cell of a pool, so there are none if another cell has a clue."""
        board = Vocabulary(puzzle)
        pool = _pool(board, cell)
        if not answer.visits(cell) or any(at in puzzle.clues for at in pool if at != cell):
            return []
        axes = ((at, way) for at in pool for way in (RIGHT, DOWN))
        runs = (board.run(at, way) + board.run(at, way.opposite) for at, way in axes)
        lengths = sorted({run.value(answer) for run in runs} - {0})
        return [(*lengths,)] if len(lengths) <= 4 and lengths[-1] <= 9 else []

    def label(self, clue: Clue) -> str:
        if clue is BLOCK:
            return "███"
        return ("," if max(len(str(n)) for n in clue) > 1 else "").join(map(str, clue))

    def draw(self, clue: Clue) -> Sequence[Shape]:
        if clue is BLOCK:
            return tile(INK)
        return [
            Circle((0, 0), 0.3 if len(clue) == 1 else 0.42, PAPER),
            *in_a_cluster([*map(str, clue)]),
        ]


class RailPool(Genre[Clue]):
    name, title = "rail-pool", "Rail Pool"
    parts = Pools(), EVERY_WHITE_CELL
    example = "railpool/6/6/k345zy13n076m66ugj200"
    usual_clue_share, usual_region_size = 0.14, 5.0
    notation = Notation(link_names=("railpool",), link=IN_LINKS, pzprv3=IN_FILES)

"""Composing Numberlink: paths that fill the board, of which none runs beside itself."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import count, pairwise
from random import Random

from loopsat.authoring import (
    Composer,
    Composition,
    Direction,
    Number,
    Position,
    Puzzle,
    Sketch,
    Solve,
    areas,
    step,
)

CELLS_OF_A_PATH = 11
MOVES_PER_CELL = 40
SHORTEST = 3

Path = tuple[Position, ...]


class NumberlinkComposer(Composer):
    is_thinned = True

    def outline(self, puzzle: Puzzle[Number], random: Random, solve: Solve) -> Puzzle[Number]:
        """Start with a path for each row. Paths then take cells from each other at random."""
        if puzzle.clues:
            return puzzle
        cells = puzzle.cells()
        axis = puzzle.height > puzzle.width
        rows = areas(cells, lambda a, b: a[axis] == b[axis])
        paths = [row for row in rows if len(row) > 1]
        wanted = max(2, len(cells) // CELLS_OF_A_PATH)
        for _ in range(MOVES_PER_CELL * len(cells) if paths else 0):
            if len(paths) < wanted or random.random() < 0.02:
                paths = _split(paths, random.choice(cells)) or paths
            end = random.choice(paths)[random.choice((0, -1))]
            paths = _extended(puzzle, paths, end, random, may_join=len(paths) > wanted) or paths
        return _with_paths(puzzle, sorted(paths, key=lambda path: min(path[0], path[-1])))

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Number] | None:
        paths = _paths(work)
        empty = {*work.puzzle.cells()}.difference(*paths)
        if cell in empty and (path := _wandering(cell, empty, work.random))[1:]:
            return _with_paths(work.puzzle, [*paths, path])
        split = _split(paths, cell)
        return _with_paths(work.puzzle, split) if split else None

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Number] | None:
        paths = _paths(work)
        trials = (
            _extended(work.puzzle, paths, cell, work.random, may_join=True) for _ in range(12)
        )
        fewer = (each for each in trials if each and len(each) < len(paths))
        return next((_with_paths(work.puzzle, each) for each in fewer), None)

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Number] | None:
        def distance(end: Position) -> float:
            return abs(end[0] - cell[0]) + abs(end[1] - cell[1]) + 3 * work.random.random()

        end = min(work.puzzle.clues, key=distance)
        paths = _extended(work.puzzle, _paths(work), end, work.random, may_join=False)
        return _with_paths(work.puzzle, paths) if paths else None


def _paths(work: Composition) -> list[Path]:
    return [_taut(strand.loop) for strand in getattr(work.answer, "strands", ())]


def _taut(path: Path) -> Path:
    """The path, with a short cut wherever it runs beside itself."""
    order, taut = {cell: index for index, cell in enumerate(path)}, [path[0]]
    while taut[-1] != path[-1]:
        taut.append(path[max(order.get(at, 0) for at in _beside(taut[-1]))])
    return tuple(taut)


def _wandering(cell: Position, empty: Set[Position], random: Random) -> Path:
    """A path through a cell, which goes on at both ends as long as it can."""
    path: Path = (cell,)
    for _ in range(2):
        while ways := [
            at
            for at in _beside(path[-1])
            if at in empty and at not in path and not _touches(path, (at,))
        ]:
            path += (random.choice(ways),)
        path = path[::-1]
    return path


def _beside(cell: Position) -> list[Position]:
    return [step(cell, way) for way in Direction]


def _split(paths: Sequence[Path], cell: Position) -> list[Path] | None:
    for path in paths:
        if cell in path and SHORTEST <= (index := path.index(cell)) <= len(path) - SHORTEST:
            return [*(each for each in paths if each is not path), path[:index], path[index:]]
    return None


def _extended(
    puzzle: Puzzle[Number], paths: Sequence[Path], end: Position, random: Random, may_join: bool
) -> list[Path] | None:
    """Extend a path from its end: into an empty cell, or by taking over part of another path."""
    own = next((path for path in paths if end in (path[0], path[-1])), None)
    if own is None or (cell := random.choice(_beside(end))) in own or cell not in puzzle:
        return None
    other = next((path for path in paths if cell in path), (cell,))
    either = other[:: random.choice((1, -1))]
    left, taken = either[: either.index(cell)], either[either.index(cell) :]
    if not left and other[1:] and not may_join:
        left, taken = taken[1:], taken[:1]
    kept = own if own[-1] == end else own[::-1]
    if 0 < len(left) < SHORTEST or _touches(kept, taken):
        return None
    rest = (path for path in paths if path is not own and path is not other)
    return [*rest, kept + taken, *[left] * bool(left)]


def _touches(one: Path, other: Path) -> bool:
    """Whether two paths have neighbouring cells anywhere but where they are joined."""
    cells = {*one}
    return sum(at in cells for cell in other for at in _beside(cell)) > 1


def _with_paths(puzzle: Puzzle[Number], paths: Sequence[Path]) -> Puzzle[Number]:
    """The puzzle of some paths. Each keeps its number, unless that is above the count of paths."""
    names: dict[Path, Number] = {}
    for path in sorted(paths, key=lambda path: -len(puzzle.clues.keys() & _ends(path))):
        olds = (puzzle.clues[end] for end in _ends(path) if end in puzzle.clues)
        usable = (n for n in olds if not (isinstance(n, int) and n > len(paths)))
        if (old := next((n for n in usable if n not in names.values()), None)) is not None:
            names[path] = old
    unused = (number for number in count(1) if number not in {*names.values()})
    names |= dict(zip((path for path in paths if path not in names), unused))
    clues = {end: name for path, name in names.items() for end in _ends(path)}
    lines = frozenset((min(gap), max(gap)) for path in paths for gap in pairwise(path))
    return replace(puzzle, clues=clues, sketch=Sketch(lines))


def _ends(path: Path) -> Iterable[Position]:
    return path[0], path[-1]

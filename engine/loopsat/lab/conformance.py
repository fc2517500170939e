"""Checks for those who write an encoding or a genre. A fault in either can give a wrong verdict."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice
from random import Random
from typing import Annotated, Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, InputError
from loopsat.core.geometry import SYMMETRIES
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.core.options import Option, verb
from loopsat.core.puzzle import Puzzle
from loopsat.counting.census import Census
from loopsat.counting.listing import listing
from loopsat.deduction.grades import grade_puzzle
from loopsat.design.generator import example_of
from loopsat.design.theme import blank_board
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import formats_of, portable_text, write_puzzle
from loopsat.modelling.genre import Genre, violations
from loopsat.modelling.graph import Lattice
from loopsat.modelling.line import Loop
from loopsat.modelling.line_rules import shape_rules
from loopsat.modelling.model import Model
from loopsat.modelling.registry import all_genres, genre_named, genre_of, without_idle_walls
from loopsat.modelling.rules import LOOP_RULE, Rule, Variables
from loopsat.modelling.symmetry import transformed
from loopsat.solving.encodings import encoding_class
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.method import Method
from loopsat.solving.presolve import presolve
from loopsat.solving.search import CycleSearch, Search
from loopsat.solving.verdict import Verdict, decide

SIZES = (4, 4), (5, 3), (3, 4), (3, 3), (4, 2)  # in positions
MOST_ANSWERS = 250
SECONDS_A_BOARD = 120
MOST_TRIES = 5000  # to place the clues that every puzzle needs, such as a start


Boards = Annotated[int, Option("How many small boards to try.")]
BoardSeed = Annotated[int, Option("The same seed gives the same boards.")]


@verb
def check_encoding(
    encoding: str | type[LoopEncoding], *, boards: Boards = 200, seed: BoardSeed = 0
) -> None:
    """Raise EngineError unless it finds just the right answers of many small boards and graphs.

    An unknown encoding raises InputError.

    >>> loopsat.check_encoding("distance", boards=5)
    """
    backend = encoding_class(encoding).backends[0]
    # Any aid would do some of the encoding's work, and might hide its faults.
    aids = dict.fromkeys(("presolve", "joining", "squares", "widening", "bipartite"), "off")
    method = Method.choose(backend, encoding=encoding, **aids)
    most = MOST_ANSWERS if backend != "cpsat" else 15
    for puzzle in islice(_instances(Random(seed)), _at_least_one(boards)):
        model = Model(puzzle)
        if model.variables.count > 2 * model.grid.stop:  # the frontier would be too wide
            continue
        census = Census(model, presolve(model, Budget()), Budget())
        if (total := census.survey()) <= most:
            expected = [census.answer(index) for index in range(total)]
            if problem := _encoding_fault(puzzle, expected, method):
                name = method.to_json()["encoding"]
                raise EngineError(f"the encoding {name} {problem}, on {portable_text(puzzle)!r}")


def _at_least_one(boards: int) -> int:
    if boards < 1:
        raise InputError(f"a check needs at least one board, not {boards}")
    return boards


def _instances(random: Random) -> Iterator[Puzzle[Any]]:
    genres = [genre for genre in all_genres() if not genre.line.has_several]
    examples = [read_puzzle(genre.example, genre.name) for genre in genres]
    yield from (blank_board(genre, 3, 3) for genre in genres if not genre.line.is_directed)
    while True:
        for genre, example in zip(genres, examples):
            may_lose = genre.clues_stand_alone and not genre.placement.occupies
            kept = random.choice([0.7, 0.85, 1]) if may_lose else 1
            lost = dict.fromkeys(cell for cell in example.clues if random.random() > kept)
            yield transformed(example.with_clues(lost), random.choice(SYMMETRIES))
            yield _small_board(genre, example, random)
        for size in 5, 6, 8, 9:
            edges = (pair for pair in combinations(range(size), 2) if random.random() < 3.5 / size)
            yield GraphPuzzle.of(range(size), edges)


def _encoding_fault(puzzle: Puzzle[Any], expected: Sequence[Answer], method: Method) -> str | None:
    """What the encoding gets wrong, if anything.

    A false cut may remove an answer that was already found, so each is asked for again at the end.
    """
    model = Model(puzzle)
    with Search(model, method, Budget(SECONDS_A_BOARD)) as search:
        selector, found = model.variables.new(), 0
        while answer := search.find([selector]):
            search.add([model.other_than(answer)], selector)
            found += 1
        if found != len(expected):
            return f"finds {found} answers, where there are {len(expected)}"
        for answer in expected:
            if search.find([-selector, *model.literals_of(answer)]) != answer:
                return f"rules out the answer {answer.to_json()}"
    return None


@verb
def check_genre(name: str, *, boards: Boards = 200, seed: BoardSeed = 0) -> None:
    """Raise EngineError unless its constraints and its plain checker agree on many small boards,
    and its example is unique, can be graded, and survives every format.

    An unknown genre raises InputError.

    >>> loopsat.check_genre("masyu+alternating", boards=5)
    """
    genre, random = genre_named(name), Random(seed)
    if (example := example_of(genre)) is None:
        raise InputError(f"{genre.title} has no example to begin with, and none can be generated")
    small = (_small_board(genre, example, random) for _ in range(_at_least_one(boards)))
    drawings: dict[Lattice, list[Answer]] = {}
    for puzzle in chain([example], small):
        try:
            problem = _unknown_rule(genre, puzzle)
            if puzzle is example:
                problem = problem or _example_fault(genre, example)
            else:
                if (grid := genre.line.grid(puzzle)) not in drawings:
                    drawings[grid] = list(_every_line(puzzle))
                problem = problem or _disagreement(genre, puzzle, drawings[grid])
        except (EngineError, InputError) as error:
            problem = f"fails ({error})"
        if problem:
            raise EngineError(f"the genre {genre.name} {problem}, on {portable_text(puzzle)!r}")


def _unknown_rule(genre: Genre[Any], puzzle: Puzzle[Any]) -> str | None:
    names = {rule.name for rule in Model(puzzle).rules()} | set(genre.flags.values())
    unknown = names - {*genre.rules, LOOP_RULE}
    return f"names a rule {str(min(unknown))!r} that its `rules` lack" if unknown else None


def _example_fault(genre: Genre[Any], example: Puzzle[Any]) -> str | None:
    for symmetry in SYMMETRIES:
        if decide(transformed(example, symmetry), Method(), Budget()).verdict is not Verdict.UNIQUE:
            return "has an example that is not unique, at least when turned or mirrored"
    for format in ("grid", "json") if genre.additions else formats_of(genre):
        if format != "grid" or not example.inner_walls:
            write_puzzle(example, format)  # which reads it back
    grade_puzzle(example, "deduction", Method(), Budget())  # which tries its patterns
    return None


def _every_line(puzzle: Puzzle[Any]) -> Iterator[Answer]:
    model = Model(puzzle)
    grid, rules = model.grid, shape_rules(model.grid)
    with CycleSearch(grid, Variables(grid.stop - 1), rules, Method(), Budget()) as search:
        while cover := search.cycle():
            drawn = frozenset(at for at, line in grid.lines.items() if cover.values[line - 1] > 0)
            yield model.line.ways(puzzle, Sketch(drawn))[0]
            search.add([Rule(LOOP_RULE, None, [[-cover.values[e - 1] for e in grid.edges]])])


def _disagreement(genre: Genre[Any], puzzle: Puzzle[Any], lines: Sequence[Answer]) -> str | None:
    model = Model(puzzle)
    budget = Budget(SECONDS_A_BOARD)
    census = listing(model, Method(), budget) or Census(model, None, budget)
    answers = map(census.answer, range(census.survey()))  # each is checked
    allowed = {(answer.lines, answer.shaded) for answer in answers}
    for line in lines:
        missed = [cell for cell in model.board.shading if not line.visits(cell)]
        free = [cell for cell in missed if abs(model.board.shading[cell]) >= model.grid.stop]
        for choice in chain(*(combinations(free, size) for size in range(len(free) + 1))):
            answer = replace(line, shaded=frozenset(missed).difference(choice))
            if (answer.lines, answer.shaded) not in allowed and not violations(
                genre, puzzle, answer
            ):
                return f"has constraints that reject {answer.to_json()}, which its checker passes"
    return None


def _small_board(genre: Genre[Any], example: Puzzle[Any], random: Random) -> Puzzle[Any]:
    """A board with a few of the genre's clues, facing any way, and random regions and flags."""
    width, height = (side - genre.line.on_grid_lines for side in random.choice(SIZES))
    puzzle = blank_board(genre, width, height)
    if puzzle.regions:
        walls = [line for line in Loop().grid(puzzle).lines if random.random() < 0.55]
        puzzle = without_idle_walls(genre.layout.divided(puzzle, walls))
    puzzle = replace(puzzle, flags=frozenset(f for f in genre.flags if random.random() < 0.3))
    known, sites = [*example.clues.values(), *genre.placement.mix], genre.sites.on(puzzle)

    def scattered(base: Puzzle[Any], clues: Iterable[Any]) -> Puzzle[Any] | None:
        turned = (genre.transformed(clue, random.choice(SYMMETRIES)) for clue in clues)
        with suppress(InputError):  # as when a region has a number already
            trial = genre.layout.applied(base.with_clues({random.choice(sites): c for c in turned}))
            genre_of(trial)
            return trial
        return None

    needed = [
        c for at, c in example.clues.items() if not scattered(example.with_clues({at: None}), ())
    ]
    starts = (scattered(puzzle, needed) for _ in range(MOST_TRIES))
    puzzle = next(filter(None, starts), example)
    clue_count = random.randint(1, 3) * len(sites) // len(puzzle.cells())
    for _ in range(clue_count if known else 0):
        puzzle = scattered(puzzle, [random.choice(known)]) or puzzle
    return puzzle

"""Icelom: a path from IN to OUT through every white cell, and past the numbers in order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from loopsat.authoring import (
    GREY,
    PAPER,
    Bits,
    Board,
    Circle,
    Claim,
    Composition,
    Direction,
    Drawing,
    Encoder,
    FileReader,
    Genre,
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
    Rule,
    Scheme,
    Shape,
    Sites,
    Sketch,
    Tokens,
    Violation,
    Vocabulary,
    all_of,
    heading,
    numeral,
    step,
)
from loopsat_models import doors
from loopsat_models.arrows import ARROWS_IN_PENPA, SIGNS
from loopsat_models.crossings import (
    CROSSINGS_ON_ICE,
    ICE,
    ICE_IN_PENPA,
    ICE_RULE,
    ice_shapes,
    is_ice,
    sliding,
)
from loopsat_models.patches import PatchesWithDoors
from loopsat_models.spellings import cell_block

WHITE_CELL = "white cell"


class Spot(NamedTuple):
    ground: str
    number: Number | None = None

    @property
    def is_icy(self) -> bool:
        return self.ground == ICE


Clue = Spot | Direction


class Order(Ordinal):
    """How many numbers the path has passed when it first reaches a cell, that cell included."""

    def __init__(self, board: Vocabulary, cell: Position) -> None:
        self._board, self._cell = board, cell
        self._numbered = {cell, *(at for at, c in board.clues.items() if getattr(c, "number", 0))}

    @property
    def values(self) -> Sequence[int]:
        return range(2 * len(self._numbered) + 1)

    def value(self, drawing: Drawing) -> int:
        at, passed, seen = self._board.ends[0], 0, set()
        way = heading(at, self._board.neighbours(at)[0])
        while (at, way) not in seen:
            seen.add((at, way))
            passed += (at := step(at, way)) in self._numbered
            if at == self._cell:
                return passed
            if not (onward := [w for w in (way, *way.across) if drawing.has_line(at, w)]):
                break
            way = onward[0]
        return 0

    def at_least(self, encoder: Encoder, least: int, holds: bool) -> list[tuple[int, ...]]:
        arcs = {(step(cell, way), cell) for cell in self._numbered for way in Direction}

        def words(number: int) -> tuple[str, str]:
            return f"past {number} of the numbers", f"not past {number} of the numbers"

        literal = encoder.board.has_taken(self._cell, least, arcs, words, self._board.cells)
        return [(literal if holds else -literal,)]


def _tokens(ice: str, joint: str) -> dict[Clue, str]:
    """The tokens of cells. `ice` lists those for ice, and `joint` comes before its number."""
    forms = {None: ("", f"{joint}{{}}"), "?": (f"{joint}?",)}
    icy: dict[Clue, str] = {
        Spot(ICE, n): " ".join(i + f for i in ice.split() for f in forms[n]) for n in forms
    }
    return {**icy, Spot(WHITE_CELL): "{}", Spot(WHITE_CELL, "?"): "?"}


class _IcelomComposer(PatchesWithDoors):
    """The numbers are part of the frame, since to add or drop one changes all the later ones."""

    is_thinned = True

    def shapes(self, puzzle: Puzzle[Clue], site: Position) -> bool:
        return True

    def fuller(self, work: Composition, cell: Position) -> Puzzle[Clue] | None:
        if len(work.puzzle.clues) < self.share * len(work.puzzle.cells()):
            return super().fuller(work, cell)
        return None if cell in work.puzzle.clues else _renumbered(work, {cell: Spot(WHITE_CELL, 1)})

    def lighter(self, work: Composition, cell: Position) -> Puzzle[Clue] | None:
        is_number = cell in work.puzzle.clues and not is_ice(work.puzzle.clues[cell])
        return _renumbered(work, {cell: None}) if is_number else None

    def shifted(self, work: Composition, cell: Position) -> Puzzle[Clue] | None:
        spot = work.puzzle.clues.get(cell)
        return _renumbered(work, {cell: None if is_ice(spot) else Spot(ICE)})


def _renumbered(work: Composition, changes: Mapping[Position, Clue | None]) -> Puzzle[Clue] | None:
    puzzle = work.puzzle.with_clues(changes)
    spots = {at: clue for at, clue in puzzle.clues.items() if getattr(clue, "number", None)}
    bare = {at: Spot(ICE) if clue.is_icy else None for at, clue in spots.items()}
    if (answer := work.solve(puzzle.with_clues(bare))) is None:
        return None
    passed = enumerate(filter(spots.__contains__, answer.loop), 1)
    numbers = {at: spots[at]._replace(number=n) for n, at in passed if spots[at].number != "?"}
    return replace(puzzle.with_clues(numbers), sketch=Sketch(answer.lines))


class IceAndNumbers(Measures[Clue]):
    rules = {
        WHITE_CELL: "The path runs from IN to OUT, and visits every white cell.",
        ICE: ICE_RULE,
        "number": "It passes the numbers in order, from 1 up. A ? stands for any one of them.",
    }
    inseparable = (WHITE_CELL,)
    complaint = "the path passes the {number} as number {found}"
    sites = Sites.CELLS | Sites.OUTER_SIDES
    clues_stand_alone = False
    placement, composer = Overlay[Clue]({}), _IcelomComposer(Spot(ICE), 0.3)
    notation = Notation(
        grid=Tokens(_tokens("i", "") | doors.ARROWS),
        penpa=Tokens(_tokens(ICE_IN_PENPA, "+") | ARROWS_IN_PENPA),
    )

    def is_clue(self, clue: object) -> bool:
        if not isinstance(clue, Spot) or clue == Spot(WHITE_CELL):
            return isinstance(clue, Direction)
        is_number = clue.number in (None, "?") or (type(clue.number) is int and clue.number > 0)
        return is_number and clue.ground in (ICE, WHITE_CELL)

    def measure(self, board: Vocabulary, cell: Position, clue: Clue) -> Quantity:
        return Order(board, cell)

    def claims(self, board: Vocabulary, cell: Position, clue: Clue) -> Iterator[Claim]:
        yield from [sliding(board, cell)] if is_ice(clue) else ()
        if isinstance(clue, Spot) and clue.is_icy and clue.number:
            yield "number", board.visits(cell), "the path must pass the number"
            if clue.number != "?":
                is_crossing = all_of(board.line(cell, way) for way in Direction)
                yield "number", ~is_crossing, "the path cannot pass a number twice"

    def board_rules(self, board: Board[Clue]) -> Iterator[Rule]:
        yield Rule(WHITE_CELL, None, [(board.visits(cell),) for cell in _white(board.puzzle)])

    def check(self, puzzle: Puzzle[Clue], drawing: Drawing) -> Iterator[Violation]:
        yield from super().check(puzzle, drawing)
        missed = (cell for cell in _white(puzzle) if not drawing.visits(cell))
        yield from (Violation(WHITE_CELL, cell, "the path must pass here") for cell in missed)

    def doubts(self, puzzle: Puzzle[Clue]) -> Sequence[str]:
        doors.check_arrows(puzzle, "Icelom")
        return ()

    def label(self, clue: Clue) -> str:
        return "░" * clue.is_icy + str(clue.number or "") if isinstance(clue, Spot) else SIGNS[clue]

    def draw_at(self, puzzle: Puzzle[Clue], place: Position) -> Sequence[Shape]:
        if not isinstance(clue := puzzle.clues[place], Spot):
            return doors.arrow_shapes(puzzle, place, clue)
        patch = Circle((0, 0), 0.3, GREY if clue.is_icy else PAPER)
        number = [patch, *numeral(str(clue.number))] if clue.number else []
        return ice_shapes(puzzle, place) * clue.is_icy + number


def _white(puzzle: Puzzle[Clue]) -> list[Position]:
    return [cell for cell in puzzle.cells() if not is_ice(puzzle.clues.get(cell))]


_OTHER = "this is Icelom 2, where the path may miss white cells, and loopsat has only Icelom"
_IN_FILES = Tokens(_tokens("i", ""))


def _read_link(link: LinkReader) -> Mapping[Position, Clue]:
    if not link.version:
        raise InputError(_OTHER)
    ice = link.items(Bits(True), link.board.cells())
    numbers = link.items(Numbers[Number](), link.board.cells())
    spots = {
        cell: Spot(ICE if cell in ice else WHITE_CELL, numbers.get(cell)) for cell in ice | numbers
    }
    return spots | doors.doors_in_link(link)


def _write_link(puzzle: Puzzle[Clue], _walls: str) -> str:
    clues = [*map(puzzle.clues.get, puzzle.cells())]
    body = Bits(True).write([is_ice(clue) or None for clue in clues])
    body += Numbers[Number]().write([getattr(clue, "number", None) for clue in clues])
    return "/".join([body, *doors.door_numbers(puzzle, in_file=False)])


def _read_file(file: FileReader) -> Mapping[Position, Clue]:
    in_and_out = doors.doors_in_file(file)
    if file.take("(allwhite|skipwhite)", "the word allwhite")[0] != "allwhite":
        raise InputError(_OTHER)
    return file.items("clues", _IN_FILES, file.board.cells()) | in_and_out


def _write_file(puzzle: Puzzle[Clue], _walls: object) -> list[object]:
    cells = cell_block(puzzle, _IN_FILES.write)
    return [*doors.door_numbers(puzzle, in_file=True), "allwhite", cells]


class Icelom(Genre[Clue]):
    name, title = "icelom", "Icelom"
    line = doors.FROM_IN_TO_OUT
    parts = IceAndNumbers(), CROSSINGS_ON_ICE
    example = "icelom/a/6/6/1gpgs000h2u1k3q/10/3"
    usual_clue_share = 0.3
    notation = Notation(
        link_names=("icelom",),
        link=Scheme(_read_link, _write_link, versions="a"),
        pzprv3=Scheme(_read_file, _write_file),
    )

"""Moon-or-Sun: the loop visits every region once, by turns for its moons and for its suns."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from loopsat.authoring import (
    FALSE,
    PAPER,
    Board,
    Clause,
    Drawing,
    Fact,
    Finding,
    Genre,
    Label,
    Layout,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Symbols,
    Tactic,
    Tokens,
    Triples,
    Value,
    Violation,
    crescent,
    disc,
    place_name,
)
from loopsat_models.regions import Visits


class Mark(StrEnum):
    SUN = "sun"
    MOON = "moon"


SUN, MOON = Mark.SUN, Mark.MOON
MARKED = "marked region"
BY_TURNS = "suns and moons by turns"


def _neighbouring_marks(board: Board[Any], value: Value) -> Iterator[Finding]:
    """The line joins two marks that are alike within a region, and unlike across a border."""
    clues, number = board.puzzle.clues, board.puzzle.regions.number
    for (a, b), line in board.grid.lines.items():
        if value(line) or not (isinstance(clues.get(a), Mark) and isinstance(clues.get(b), Mark)):
            continue
        rules: list[Label] = [(clues[a], a), (clues[b], b)]
        if number[a] == number[b] and clues[a] is not clues[b]:
            yield Finding(
                "within a region, the loop cannot pass both a sun and a moon", rules, [], [-line]
            )
        elif number[a] != number[b] and clues[a] is clues[b]:
            words = f"the loop cannot go from one {clues[a]} region straight into another"
            yield Finding(words, [*rules, (BY_TURNS, None)], [], [-line])


class Marks(Symbols[Mark]):
    rules = {
        MARKED: "In every region it passes a sun or a moon, which makes that a sun region or a "
        "moon region.",
        SUN: "It passes all the suns of a sun region, and no other sun.",
        MOON: "It passes all the moons of a moon region, and no other moon.",
        BY_TURNS: "Along the loop, sun regions and moon regions alternate.",
    }
    separable = (BY_TURNS,)
    tactics = (Tactic("neighbouring-marks", "easy", 1, _neighbouring_marks),)
    layout = Layout.CLUES_IN_REGIONS
    clues_stand_alone = False
    looks = {SUN: Look("○", disc(PAPER)), MOON: Look("☾", crescent())}
    placement = Overlay({SUN: 0.5, MOON: 0.5})
    notation = Notation(
        grid=Tokens({SUN: "o O ○ ☀ ☼", MOON: "x X ☾ ☽"}),
        penpa=Tokens({SUN: "sun_moon:1 circle:1", MOON: "sun_moon:2"}),
    )

    def board_rules(self, board: Board[Mark]) -> Iterator[Rule]:
        puzzle = board.puzzle
        for region in puzzle.regions:
            passed = [board.visits(at) for at in region if at in puzzle.clues]
            yield Rule(MARKED, region[0], [passed or (FALSE,)])
        changes: list[Clause] = []
        for a, b in puzzle.regions.walls:
            line, here, there = board.between(a, b), _sunny(board, a), _sunny(board, b)
            changes += (-line, here, there), (-line, -here, -there)
        yield Rule(BY_TURNS, None, changes)

    def clue_rules(self, board: Board[Mark], cell: Position, clue: Mark) -> Iterator[Rule]:
        passed, chosen = board.visits(cell), _sunny(board, cell) * (1 if clue is SUN else -1)
        clauses: list[Clause] = [(-passed, chosen), (passed, -chosen)]
        other = MOON if clue is SUN else SUN
        if other not in map(board.puzzle.clues.get, board.puzzle.regions.at(cell)):
            clauses.append((passed,))
        yield Rule(clue, cell, clauses)

    def check(self, puzzle: Puzzle[Mark], drawing: Drawing) -> Iterator[Violation]:
        kinds: dict[Position, Mark] = {}
        for region in puzzle.regions:
            marks = {cell: puzzle.clues[cell] for cell in region if cell in puzzle.clues}
            if (first := next(filter(drawing.visits, marks), None)) is None:
                yield Violation(MARKED, region[0], "the loop passes no sun or moon of this region")
                continue
            kinds |= dict.fromkeys(region, marks[first])
            for cell, mark in marks.items():
                if drawing.visits(cell) != (mark is marks[first]):
                    verb = "cannot pass" if drawing.visits(cell) else "must pass"
                    cause = f"the loop passes the {marks[first]} at {place_name(first)}"
                    yield Violation(mark, cell, f"{cause}, so it {verb} this {mark}")
        for a, b in sorted(drawing.lines.intersection(puzzle.regions.walls)):
            if a in kinds and kinds[a] is kinds.get(b):
                yield Violation(BY_TURNS, a, f"the loop goes from one {kinds[a]} region to another")

    def wording(
        self, puzzle: Puzzle[Mark], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        mark, cell = rule
        if mark not in (SUN, MOON) or cell is None:
            return None
        if not known:
            return f"the region of {place_name(cell)} has only {mark}s"
        if known[0].kind in ("on loop", "off loop"):
            verb = "passes" if known[0].kind == "on loop" else "misses"
            return f"the loop {verb} the {mark} at {place_name(cell)}"
        return f"{place_name(known[0].at[0])} is {known[0].kind}"

    def true_clues(self, puzzle: Puzzle[Mark], answer: Drawing, cell: Position) -> Sequence[Mark]:
        return [SUN if _is_sunny(puzzle, answer, cell) == answer.visits(cell) else MOON]


class MoonOrSun(Genre[Mark]):
    name, title = "moon-or-sun", "Moon-or-Sun"
    parts = Visits(1), Marks()
    example = "moonsun/6/6/45i93937fsoe3067a01006lj"
    usual_clue_share = 0.51
    notation = Notation(
        link_names=("moonsun",),
        link=Triples(SUN, MOON),
        pzprv3=Tokens({SUN: "1", MOON: "2"}),
        penpa_tag="moon or sun",
    )


def _sunny(board: Board[Mark], cell: Position) -> int:
    return board.statement(board.puzzle.regions.at(cell)[0], "in a sun region", "in a moon region")


def _is_sunny(puzzle: Puzzle[Mark], answer: Drawing, cell: Position) -> bool:
    """Whether a cell's region is a sun region, by the first other mark along the loop from it."""
    start = here = next(filter(answer.visits, puzzle.regions.at(cell)), None)
    before, is_alike = None, True
    while here is not None and (before is None or here != start):
        if here != cell and here in puzzle.clues:
            return (puzzle.clues[here] is SUN) == is_alike
        before, here = here, next(at for at in answer.neighbours[here] if at != before)
        is_alike ^= puzzle.regions.number[before] != puzzle.regions.number[here]
    return True

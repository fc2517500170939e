"""Dotchi-Loop: in each region, the loop turns on all the white circles or on none."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from loopsat.authoring import (
    INK,
    PAPER,
    Board,
    Drawing,
    Genre,
    Layout,
    Look,
    Notation,
    Overlay,
    Position,
    Puzzle,
    Rule,
    Symbols,
    Tokens,
    Triples,
    Violation,
    disc,
    place_name,
    turns_exactly_if,
)


class Dot(StrEnum):
    WHITE = "white circle"
    BLACK = "black circle"


WHITE, BLACK = Dot.WHITE, Dot.BLACK


class Dots(Symbols[Dot]):
    rules = {
        WHITE: "The loop passes every white circle. Within a region, it turns on all of them or "
        "goes straight through all of them.",
        BLACK: "The loop passes no black circle.",
    }
    separable = (WHITE,)
    layout = Layout.CLUES_IN_REGIONS
    looks = {WHITE: Look("○", disc(PAPER)), BLACK: Look("●", disc(INK))}
    placement = Overlay({WHITE: 0.73, BLACK: 0.27})
    notation = Notation(
        grid=Tokens({WHITE: "w W ○ ◯ ⚪", BLACK: "b B ● ⬤ ⚫"}),
        penpa=Tokens({WHITE: "circle:1", BLACK: "circle:2"}),
    )

    def blocks(self, clue: Dot) -> bool:
        return clue is BLACK

    def clue_rules(self, board: Board[Dot], cell: Position, clue: Dot) -> Iterator[Rule]:
        if clue is BLACK:
            yield Rule(BLACK, cell, [(-board.visits(cell),)])
        else:
            first = board.puzzle.regions.at(cell)[0]
            turning = board.statement(first, "in a turning region", "in a straight region")
            as_its_region = turns_exactly_if(board, cell, turning)
            yield Rule(WHITE, cell, [(board.visits(cell),), *as_its_region])

    def check(self, puzzle: Puzzle[Dot], drawing: Drawing) -> Iterator[Violation]:
        leaders: dict[int, Position] = {}
        for cell, dot in puzzle.clues.items():
            if dot is BLACK:
                if drawing.visits(cell):
                    yield Violation(BLACK, cell, "the loop runs through a black circle")
            elif not (drawing.turns(cell) or drawing.goes_straight(cell)):
                yield Violation(WHITE, cell, "the loop must pass through the white circle")
            else:
                leader = leaders.setdefault(puzzle.regions.number[cell], cell)
                if drawing.turns(cell) != drawing.turns(leader):
                    way = "turns" if drawing.turns(cell) else "goes straight"
                    problem = f"the loop {way} here, but not at {place_name(leader)}"
                    yield Violation(WHITE, cell, problem)

    def true_clues(self, puzzle: Puzzle[Dot], answer: Drawing, cell: Position) -> Sequence[Dot]:
        if not answer.visits(cell):
            return [BLACK]
        whites = (at for at in puzzle.regions.at(cell) if puzzle.clues.get(at) is WHITE)
        ways = {answer.turns(at) for at in (cell, *whites) if answer.visits(at)}
        return [WHITE] if len(ways) == 1 else []


class DotchiLoop(Genre[Dot]):
    name, title = "dotchi-loop", "Dotchi-Loop"
    parts = (Dots(),)
    example = "dotchi/6/6/e885ab3g14s2601li189i910"
    usual_clue_share = 0.53
    notation = Notation(
        link_names=("dotchi",),
        link=Triples(WHITE, BLACK),
        pzprv3=Tokens({WHITE: "1", BLACK: "2"}),
        penpa_tag="dotchi-loop",
    )

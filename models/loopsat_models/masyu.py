"""Masyu: one loop through the cells, going straight at white pearls and turning at black ones."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum

from loopsat.authoring import (
    GREY,
    INK,
    PAPER,
    Board,
    Clause,
    Drawing,
    Fact,
    Genre,
    Label,
    Look,
    Notation,
    Overlay,
    Pattern,
    Position,
    Puzzle,
    Rule,
    Symbols,
    TathamGame,
    Tokens,
    Triples,
    Violation,
    disc,
    numeral,
    place_name,
)
from loopsat_models.full_loop import EVERY_CELL, FULL_LOOP
from loopsat_models.masyu_patterns import PATTERNS


class Pearl(StrEnum):
    WHITE = "white pearl"
    BLACK = "black pearl"
    UNKNOWN = "pearl of unknown colour"


WHITE, BLACK, UNKNOWN = Pearl.WHITE, Pearl.BLACK, Pearl.UNKNOWN


class Pearls(Symbols[Pearl]):
    """The clauses and the checker are written by hand, for speed and for explanations' wording."""

    rules: Mapping[str, str] = {
        WHITE: "The loop goes straight through a white pearl, and turns in the cell before it, "
        "the cell after it, or both.",
        BLACK: "The loop turns on a black pearl, and goes straight through the cell before it "
        "and the cell after it.",
        UNKNOWN: "A pearl of unknown colour follows the rule of one colour or the other.",
    }
    separable: Collection[str] = WHITE, BLACK, UNKNOWN
    patterns: Sequence[Pattern] = PATTERNS
    shows_colour = True
    looks = {
        WHITE: Look("○", disc(PAPER)),
        BLACK: Look("●", disc(INK)),
        UNKNOWN: Look("?", disc(GREY) + numeral("?", size=0.45)),
    }
    placement = Overlay({WHITE: 0.62, BLACK: 0.38})
    notation = Notation(
        grid=Tokens({WHITE: "w W o O ○ ◯ ⚪ 1", BLACK: "b B ● ⬤ ⚫ 2", UNKNOWN: "?"}),
        stand_ins=dict.fromkeys("xX*#•", BLACK),
        penpa=Tokens({WHITE: "circle:1", BLACK: "circle:2"}),
    )

    def clue_rules(self, board: Board[Pearl], cell: Position, clue: Pearl) -> Sequence[Rule]:
        clauses: list[Clause] = [(board.visits(cell),)]
        for far_back, back, ahead, far_ahead in board.lines_through(cell):
            if clue is WHITE:
                clauses += (-back, ahead), (back, -ahead), (-ahead, -far_back, -far_ahead)
            elif clue is BLACK:
                clauses += (back, ahead), (-back, -ahead), (-back, far_back), (-ahead, far_ahead)
            else:  # as white if it goes straight, as black if it turns
                clauses += [(-back, -ahead, -far_back, -far_ahead)]
                clauses += (-back, ahead, far_back), (back, -ahead, far_ahead)
        return [Rule(clue, cell, clauses)]

    def check(self, puzzle: Puzzle[Pearl], drawing: Drawing) -> Iterator[Violation]:
        for cell, pearl in puzzle.clues.items():
            colour = _pearl_that_fits(drawing, cell)
            if colour is None or pearl not in (colour, UNKNOWN):
                yield Violation(pearl, cell, _what_is_wrong(drawing, cell, pearl))

    def true_clues(self, puzzle: Puzzle[Pearl], answer: Drawing, cell: Position) -> Sequence[Pearl]:
        pearl = _pearl_that_fits(answer, cell)
        return [pearl] if pearl else []

    def wording(
        self, puzzle: Puzzle[Pearl], rule: Label, known: Sequence[Fact], news: Sequence[Fact]
    ) -> str | None:
        colour, cell = rule
        if cell is None or colour not in (WHITE, BLACK):
            return None
        gaps = [[fact for fact in facts if len(fact.at) == 2] for facts in (known, news)]
        if not gaps[1]:
            return "the loop passes every pearl"
        if not gaps[0]:
            words = _words_at_the_border(puzzle, colour, cell)
        else:
            words = (_words_of_white if colour == WHITE else _words_of_black)(cell, *gaps)
        return words and words.format(f"the {colour} at {place_name(cell)}")


def _words_at_the_border(puzzle: Puzzle[Pearl], colour: str, cell: Position) -> str | None:
    top, left = cell
    near, far = sorted((min(top, puzzle.height - 1 - top), min(left, puzzle.width - 1 - left)))
    if colour == WHITE:
        return None if near else "{} is on the border, so the loop runs along it"
    if far < 2:
        return f"{{}} is {'near' if far else 'in'} a corner, so both its legs are forced"
    return f"{{}} is {'next to' if near else 'on'} the border, so it points inward"


def _words_of_white(cell: Position, known: Sequence[Fact], news: Sequence[Fact]) -> str:
    if any(cell not in fact.at for fact in news):
        return "the loop goes straight on one side of {}, so it turns on the other"
    if any(cell not in fact.at for fact in known):
        return "lines lead up to {} from both sides, so that way it would have no turn"
    if known[0].kind == "line":
        return "the loop goes straight through {}"
    return "{} is blocked on one side, so the loop goes through it the other way"


def _words_of_black(cell: Position, known: Sequence[Fact], news: Sequence[Fact]) -> str:
    if known[0].kind == "no line":
        return "{} has no room for a leg on one side, so it points the other way"
    if all(cell in fact.at for fact in news):
        return "the loop turns on {}"
    if any(cell in fact.at for fact in news):
        return "the loop turns on {}, and each leg goes straight through the next cell"
    return "each leg of {} goes straight through the next cell"


class Masyu(Genre[Pearl]):
    name, title = "masyu", "Masyu"
    parts = Pearls(), EVERY_CELL
    flags = {"f": FULL_LOOP}
    example = "mashu/6/6/36001399300b"
    usual_clue_share = 0.22
    notation = Notation(
        link_names=("mashu", "masyu", "pearl"),
        link=Triples(WHITE, BLACK),
        well_known=True,
        pzprv3=Tokens({WHITE: "1", BLACK: "2", UNKNOWN: "-"}),
        penpa_tag="masyu",
        kanpen=Tokens({WHITE: "1", BLACK: "2"}),
        tatham=TathamGame("pearl", Tokens({WHITE: "W", BLACK: "B"}), 5, "(d[et])?n?"),
    )


def _pearl_that_fits(drawing: Drawing, cell: Position) -> Pearl | None:
    if len(beside := drawing.neighbours.get(cell, ())) != 2:
        return None
    one, other = beside
    if one[0] == other[0] or one[1] == other[1]:
        return WHITE if drawing.turns(one) or drawing.turns(other) else None
    return BLACK if drawing.goes_straight(one) and drawing.goes_straight(other) else None


def _what_is_wrong(drawing: Drawing, cell: Position, pearl: Pearl) -> str:
    if not drawing.visits(cell):
        return f"the loop misses the {pearl}"
    if drawing.goes_straight(cell) and pearl is not BLACK:
        return f"the loop must turn just before or after the {pearl}"
    if pearl is WHITE:
        return "the loop must go straight through the white pearl"
    if drawing.turns(cell):
        return f"the loop must go straight just before and after the {pearl}"
    return f"the loop must {'turn on' if pearl is BLACK else 'pass through'} the {pearl}"

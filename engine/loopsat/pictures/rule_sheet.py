"""A genre's rules in a book, with a solved example. Lengths are in points."""

from collections.abc import Sequence
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.puzzle import Puzzle
from loopsat.design.generator import example_of
from loopsat.modelling.genre import Genre
from loopsat.pictures.figure import rules_that_apply
from loopsat.pictures.gallery import least_cell, printed_board
from loopsat.pictures.panel import Panel
from loopsat.pictures.paper import MM
from loopsat.pictures.sheet import FAINT, Sheet, column, paragraph, row
from loopsat.solving.method import Method
from loopsat.solving.verdict import decide

_GAP = 7 * MM
_NARROWEST_BESIDE = 70 * MM  # of rules that have their example beside them


def heading_of(genre: Genre[Any]) -> str:
    return f"How to play {genre.title}"


def rule_sheet(
    genre: Genre[Any], puzzles: Sequence[Puzzle[Any]], width: float, weight: float, large: bool
) -> Sheet:
    """The rules that some of the `puzzles` need."""
    example = _example(genre, weight, min((56 if large else 36) * MM, 0.46 * width), width)
    beside = not large and width - example.width - _GAP >= _NARROWEST_BESIDE
    room, size = width - beside * (example.width + _GAP), 11 if large else 9
    indent = 1.6 * size
    rules = [
        row([paragraph(f"{n}.", indent, size, FAINT), paragraph(text, room - indent, size)], 0)
        for n, text in enumerate(_rules_in_force(genre, puzzles), 1)
    ]
    parts = [column(rules, size / 2), example]
    body = row(parts, _GAP) if beside else column(parts, (10 if large else 4) * MM)
    return column([paragraph(heading_of(genre), width, 1.3 * size, bold=True), body], size / 1.5)


def _rules_in_force(genre: Genre[Any], puzzles: Sequence[Puzzle[Any]]) -> list[str]:
    """With the rule of each flag that appears."""
    own = [puzzle for puzzle in puzzles if puzzle.genre == genre.name]
    flagged = sorted({genre.flags[letter] for puzzle in own for letter in puzzle.flags})
    return [
        *rules_that_apply(genre, own),
        *(f"In puzzles marked “{name}”: {genre.rules[name]}" for name in flagged),
    ]


def _example(genre: Genre[Any], weight: float, side: float, width: float) -> Sheet:
    """Its boards are larger than `side` if their clues would be too small."""
    if (puzzle := example_of(genre)) is None:
        return Sheet(0, 0, [])
    answer = decide(puzzle, Method.choose(), Budget(None)).solutions[0]
    boards = []
    for panel in Panel(puzzle, caption="Example"), Panel(puzzle, answer, "Its answer"):
        board = printed_board(panel, weight)
        board = board.scaled(max(side / board.width, least_cell(puzzle)))
        boards.append(column([board, paragraph(panel.caption, side, 8, FAINT)], 1.5 * MM))
    pair = row(boards, side / 6)
    return pair if pair.width <= width else column(boards, side / 6)

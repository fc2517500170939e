"""A book's first pages: its title, and the rules of each genre with a worked example."""

from collections.abc import Iterator, Sequence
from typing import Any

from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import Stroke
from loopsat.deduction.sentences import listed
from loopsat.formats.pieces import read_puzzle
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genre_named
from loopsat.pictures.figure import rules_that_apply
from loopsat.pictures.panel import Panel, panel_shapes
from loopsat.pictures.paper import MM, Paper
from loopsat.pictures.sheet import FAINT, Layer, Sheet, column, paragraph, row
from loopsat.solving.budget import Budget
from loopsat.solving.method import Method
from loopsat.solving.verdict import decide

_GAP = 7 * MM


def default_title(puzzles: Sequence[Puzzle[Any]]) -> str:
    titles = [genre.title for genre in _genres(puzzles)]
    return listed(titles) if len(titles) <= 2 else "Loop puzzles"


def front_matter(
    puzzles: Sequence[Puzzle[Any]], title: str, paper: Paper, weight: float
) -> Iterator[Sheet]:
    width, genres = paper.room[0], _genres(puzzles)
    summary = f"{len(puzzles)} puzzles, each with exactly one answer. The answers are at the back."
    if len(puzzles) == 1:
        summary = "One puzzle, with exactly one answer. The answer is at the back."
    head = [
        Sheet(width, (40 if len(genres) == 1 else 4) * MM),
        paragraph(title, width, 32 if len(title) < 50 else 20, bold=True, most=4),
        paragraph(summary, width, 11, FAINT),
        Sheet(width, 5 * MM, [Layer([Stroke(((0, 4 * MM), (width, 4 * MM)), 1.5, sharp=True)])]),
    ]
    sections = [_section(genre, puzzles, width, weight, len(genres) == 1) for genre in genres]
    return paper.filled([column(head, 2 * MM), *sections], 10 * MM)


def _rules_in_force(genre: Genre[Any], puzzles: Sequence[Puzzle[Any]]) -> list[str]:
    """With the rule of each flag that appears."""
    own = [puzzle for puzzle in puzzles if puzzle.genre == genre.name]
    clues = {clue for puzzle in own for clue in puzzle.clues.values()}
    flagged = sorted({genre.flags[letter] for puzzle in own for letter in puzzle.flags})
    return [
        *rules_that_apply(genre, clues),
        *(f"In puzzles marked “{name}”: {genre.rules[name]}" for name in flagged),
    ]


def _genres(puzzles: Sequence[Puzzle[Any]]) -> list[Genre[Any]]:
    return list(dict.fromkeys(genre_named(puzzle.genre) for puzzle in puzzles))


def _section(
    genre: Genre[Any], puzzles: Sequence[Puzzle[Any]], width: float, weight: float, alone: bool
) -> Sheet:
    """A genre that has the page to itself gets a large example, below its rules."""
    example = _example(genre, weight, (56 if alone else 33) * MM)
    room, size = (width, 11) if alone else (width - example.width - _GAP, 9)
    rules = [
        row(
            [
                paragraph(f"{number}.", 1.6 * size, size, FAINT),
                paragraph(text, room - 1.6 * size, size),
            ],
            0,
        )
        for number, text in enumerate(_rules_in_force(genre, puzzles), 1)
    ]
    heading = paragraph(f"How to play {genre.title}", width, 1.3 * size, bold=True)
    words = column(rules, size / 2)
    body = column([words, example], 10 * MM) if alone else row([words, example], _GAP)
    return column([heading, body], size)


def _example(genre: Genre[Any], weight: float, side: float) -> Sheet:
    puzzle = read_puzzle(genre.example, genre.name)
    answer = decide(puzzle, Method.choose(), Budget(None)).solutions[0]
    boards = []
    for panel in Panel(puzzle, caption="Example"), Panel(puzzle, answer, "Its answer"):
        board = Sheet(
            puzzle.width, puzzle.height, [Layer(panel_shapes(panel, weight, in_black=True))]
        )
        caption = paragraph(panel.caption, side, 8, FAINT)
        boards.append(column([board.scaled(side / puzzle.width), caption], 2 * MM))
    return row(boards, side / 6)

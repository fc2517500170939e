"""Judging a drawing by the plain rules, with no constraints and no solver."""

from collections.abc import Iterator

from loopsat.core.answer import Answer, Drawing
from loopsat.core.errors import EngineError
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Clue, Puzzle
from loopsat.modelling.genre import Genre, Violation

LOOP_RULE = "single loop"


def violations(genre: Genre[Clue], puzzle: Puzzle[Clue], drawing: Drawing) -> list[Violation]:
    """Every rule that a drawing breaks, if it is taken as finished."""
    if misplaced := list(misplaced_marks(genre, puzzle, drawing)):
        return misplaced
    return [*loop_violations(drawing), *genre.check(puzzle, drawing)]


def checked(genre: Genre[Clue], puzzle: Puzzle[Clue], answer: Answer) -> Answer:
    """A solver's answer, once the plain checker has passed it."""
    if broken := violations(genre, puzzle, answer):
        raise EngineError(
            f"the solver's answer fails the plain checker ({broken[0]}); this is a bug in loopsat "
            f"or in the genre {genre.name}"
        )
    return answer


def misplaced_marks(
    genre: Genre[Clue], puzzle: Puzzle[Clue], drawing: Drawing
) -> Iterator[Violation]:
    rows, columns = puzzle.height + genre.on_grid_lines, puzzle.width + genre.on_grid_lines
    for (row, column), others in drawing.neighbours.items():
        if not (0 <= row < rows and 0 <= column < columns):
            yield Violation(LOOP_RULE, (row, column), "the line leaves the board")
        for r, c in others:
            if (r - row) * (r - row) + (c - column) * (c - column) != 1:
                yield Violation(LOOP_RULE, (row, column), "the line jumps")
    for cell in drawing.shaded:
        if cell not in puzzle:
            yield Violation(LOOP_RULE, cell, "the shading is off the board")


def loop_violations(drawing: Drawing) -> Iterator[Violation]:
    neighbours = drawing.neighbours
    if isinstance(drawing, Answer) and len(neighbours) == len(drawing.loop) > 2:
        return  # a round of distinct positions is one loop
    if not neighbours:
        yield Violation(LOOP_RULE, None, "there is no loop")
        return
    if set(map(len, neighbours.values())) != {2}:
        for position, others in sorted(neighbours.items()):
            if len(others) != 2:
                problem = "the line ends here" if len(others) == 1 else "the line branches"
                yield Violation(LOOP_RULE, position, problem)
    for piece in sorted(pieces(drawing), key=len)[:-1]:
        yield Violation(LOOP_RULE, min(piece), "this line is not joined to the rest")


def pieces(drawing: Drawing) -> list[list[Position]]:
    """The positions of each connected part of the lines."""
    unseen = dict(drawing.neighbours)
    found = []
    while unseen:
        start, others = unseen.popitem()
        piece, frontier = [start], list(others)
        for position in frontier:
            if position in unseen:
                piece.append(position)
                frontier += unseen.pop(position)
        found.append(piece)
    return found

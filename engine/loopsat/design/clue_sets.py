"""Which clues contradict each other, and which are not needed.

Leaving a clue out means erasing what it says. If clues occupy cells, its cell stays occupied.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, islice
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.genre import violations
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of, is_a_puzzle
from loopsat.modelling.rules import FALSE, Rule
from loopsat.solving.clue_search import ClueSearch
from loopsat.solving.method import Method
from loopsat.solving.search import Search


def redundant_clues(
    puzzle: Puzzle[Any], answer: Answer, method: Method, budget: Budget
) -> tuple[Position, ...]:
    """The clues of a unique puzzle that can each be left out, though perhaps not all at once."""
    if not genre_of(puzzle).clues_stand_alone:
        cells = budget.each(puzzle.clues)
        return tuple(at for at in cells if _can_go(puzzle, at, answer, method, budget))
    with ClueSearch(puzzle, method, budget) as search:
        genre, board = search.genre, search.board
        telling = {at: c for at, c in puzzle.clues.items() if any(genre.clue_rules(board, at, c))}
        spare = set() if genre.placement.occupies else puzzle.clues.keys() - telling.keys()
        for cell in telling:
            others = {at: clue for at, clue in telling.items() if at != cell}
            if cell not in spare and search.rival(answer, others) is None:
                spare |= telling.keys() - search.clues_to_blame().keys()
    return tuple(sorted(spare))


def _can_go(
    puzzle: Puzzle[Any], cell: Position, answer: Answer, method: Method, budget: Budget
) -> bool:
    lighter = puzzle.with_clues({cell: None})
    fits = is_a_puzzle(lighter) and not violations(genre_of(lighter), lighter, answer)
    return fits and rival_of(lighter, answer, method, budget) is None


def spare_orbits(
    puzzle: Puzzle[Any],
    answer: Answer,
    orbits: Sequence[tuple[Position, ...]],
    most: int,
    method: Method,
    budget: Budget,
) -> list[tuple[Position, ...]]:
    """The orbits that a unique puzzle can lose together, tried in turn, up to `most` clues."""
    # A core favours the clues that are assumed first, so those likeliest to stay go in front.
    frame = genre_of(puzzle).frame(puzzle)
    kept = puzzle.clues.keys() - frame.clues.keys() - set(chain(*orbits))
    cells = [*sorted(kept), *chain(*reversed(orbits))]
    clues, gone = {cell: puzzle.clues[cell] for cell in cells}, []
    blamed = clues
    with ClueSearch(frame, method, budget, is_frame=True) as search:
        for orbit in orbits:
            fewer = {at: clue for at, clue in clues.items() if at not in orbit}
            if len(cells) - len(fewer) > most:
                continue
            if not blamed.keys().isdisjoint(orbit):
                if search.rival(answer, fewer):
                    continue
                blamed = search.clues_to_blame()
            clues = fewer
            gone.append(orbit)
    return gone


def rival_of(puzzle: Puzzle[Any], answer: Answer, method: Method, budget: Budget) -> Answer | None:
    """Any other answer, by a fresh solver."""
    budget.check()
    with Search(Model(puzzle, budget), method, budget) as search:
        search.exclude(answer)
        return search.find()


def conflicting_clues(puzzle: Puzzle[Any], method: Method, budget: Budget) -> tuple[Position, ...]:
    """A minimal set of an unsolvable puzzle's clues that leaves no answer.

    If the occupied cells or the regions leave no answer whatever the clues say, it is a minimal set
    of those, with each region given by its first cell.
    """
    with ClueSearch(puzzle, method, budget) as search:

        def blame(cells: Collection[Position]) -> Iterable[Position] | None:
            found = search.fitting({cell: puzzle.clues[cell] for cell in cells})
            return None if found else search.clues_to_blame()

        if cells := _shrink(puzzle.clues, blame):
            return cells
    model = Model(puzzle, budget)
    # A path's lone end leaves the graph itself with no answer, so no rule is blamed for it.
    lone = (rule.place for rule in model.board_rules if rule.place and (FALSE,) in rule.clauses)
    return conflicting_places(model, model.board_rules, method, budget) or (*islice(lone, 1),)


def conflicting_places(
    model: Model[Any], rules: Sequence[Rule], method: Method, budget: Budget
) -> tuple[Position, ...]:
    """A minimal set of places whose rules leave no answer. Rules with no place always hold."""
    placed: dict[Position, list[Rule]] = {}
    for rule in rules:
        if rule.place:
            placed.setdefault(rule.place, []).append(rule)
    general = [rule for rule in rules if not rule.place]
    with Search(model, method, budget, general) as search:
        selectors = {cell: search.add_selected(own) for cell, own in placed.items()}

        def blame(cells: Collection[Position]) -> Iterable[Position] | None:
            if search.find([selectors[cell] for cell in cells]):
                return None
            core = set(search.core())
            return [cell for cell in cells if selectors[cell] in core]

        return _shrink(placed, blame)


def _shrink(
    cells: Collection[Position], blame: Callable[[Collection[Position]], Iterable[Position] | None]
) -> tuple[Position, ...]:
    """Shrink a conflict by deletion, until it is minimal.

    `blame` returns a subset of the cells that still has no answer, or None if they have one.
    """
    kept = list(blame(cells) or ())
    for cell in list(kept):
        if cell in kept and (smaller := blame([at for at in kept if at != cell])) is not None:
            kept = list(smaller)
    return tuple(sorted(kept))

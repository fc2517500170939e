"""How hard a puzzle is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, InputError, OutOfBudgetError, quoted
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.ladder import Ladder, Opening, Technique, refuse_unless_explainable
from loopsat.deduction.local_rules import loaded
from loopsat.modelling.genre import Genre
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import TRUE
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide

BASES = ("deduction", "clue-density")

# Each level with the highest technique that it allows.
LEVELS = {
    "easy": Technique.EARLY_LOOP,
    "medium": Technique.CONNECTIVITY,
    "hard": Technique.LONG_WHAT_IF,
    "expert": Technique.NESTED_WHAT_IF,
}

# What a sticking point adds to the score, by the technique that gets past it.
POINTS = {
    Technique.NEIGHBOURING_RULES: 1,
    Technique.EARLY_LOOP: 1,
    Technique.INSIDE_OUTSIDE: 5,
    Technique.CONNECTIVITY: 5,
    Technique.SHORT_WHAT_IF: 10,
    Technique.LONG_WHAT_IF: 20,
    Technique.NESTED_WHAT_IF: 40,
}

# Each level with its least share of clue cells, as a multiple of the genre's usual share.
DENSITY_LEVELS = {"easy": 1.12, "medium": 0.98, "hard": 0.86, "expert": 0.0}


class Rating(NamedTuple):
    basis: str
    level: str
    score: float


@dataclass(frozen=True)
class Grade(Result):
    """Only a unique puzzle has a rating."""

    rating: Rating | None

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"rating": self.rating and self.rating._asdict()}


def grade_puzzle(puzzle: Puzzle[Any], basis: str, method: Method, budget: Budget) -> Grade:
    if basis not in BASES:
        raise InputError(f"unknown basis {quoted(basis)}; use {' or '.join(BASES)}")
    if basis == "deduction":
        refuse_unless_explainable(genre_of(puzzle))
    result = decide(puzzle, method, budget)
    verdict, rating = result.verdict, None
    try:
        if verdict is Verdict.UNIQUE and basis == "deduction":
            rating = by_deduction(puzzle, result.solutions[0], budget)
        elif verdict is Verdict.UNIQUE:
            rating = by_clue_density(puzzle)
    except OutOfBudgetError:
        verdict = Verdict.TIMEOUT
    return Grade(puzzle, verdict, result.solutions, result.stats, rating)


def by_clue_density(puzzle: Puzzle[Any]) -> Rating:
    share = len(puzzle.clues) / (puzzle.width * puzzle.height)
    level = density_level(genre_of(puzzle), share)
    return Rating("clue-density", level, round(100 * (1 - share), 2))


def density_level(genre: Genre[Any], share: float) -> str:
    usual = genre.usual_clue_share
    return next(name for name, least in DENSITY_LEVELS.items() if share >= least * usual)


def by_deduction(puzzle: Puzzle[Any], answer: Answer, budget: Budget) -> Rating:
    needed = [opening.technique for opening in sticking_points(puzzle, answer, budget)]
    return Rating("deduction", level_of(needed), sum(POINTS[technique] for technique in needed))


def level_of(techniques: Iterable[Technique]) -> str:
    hardest = max(techniques, default=Technique.ONE_RULE)
    return next(name for name, allowed in LEVELS.items() if hardest <= allowed)


def sticking_points(puzzle: Puzzle[Any], answer: Answer, budget: Budget) -> Iterator[Opening]:
    """Solve a unique puzzle, and give the simplest way on at each point where single rules end."""
    model = Model(puzzle)
    truth = model.literals_of(answer)
    ladder = Ladder(loaded(model, budget), truth)
    ladder.learn([TRUE], loops=False)
    while not ladder.kernel.is_decided():
        budget.check()
        opening = ladder.simplest() or Opening(
            Technique.NESTED_WHAT_IF, ladder.most_useful(truth)[:1]
        )
        yield opening
        ladder.learn(opening.literals, loops=False)
    if not set(ladder.kernel.literals()).issuperset(truth):
        raise EngineError("deduction and the solver reached different answers")

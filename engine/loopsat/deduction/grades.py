"""How hard a puzzle is."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, OutOfBudgetError, must_be_among
from loopsat.core.options import Option
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.techniques import NESTED_WHAT_IF, Opening, Technique, simplest
from loopsat.modelling.genre import Genre
from loopsat.modelling.model import Model
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import TRUE
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide

VERSION = 4
"""Raised whenever a puzzle would get a different rating."""

BASES = ("deduction", "clue-density")
Basis = Annotated[
    str,
    Option(
        "Rate by the reasoning needed, or by the share of clue cells.", BASES, default="deduction"
    ),
]

# Each level with its least share of clue cells, as a multiple of the genre's usual share.
DENSITY_LEVELS = {"easy": 1.12, "medium": 0.98, "hard": 0.86, "expert": 0.0}


class Rating(NamedTuple):
    basis: str
    level: str
    score: float


@dataclass(frozen=True)
class Grade(Result):
    """Only a unique puzzle has a rating. `techniques` says how often each was needed."""

    rating: Rating | None
    techniques: Mapping[str, int] = field(default_factory=dict, compare=False)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "rating": self.rating and self.rating._asdict(),
            "techniques": dict(self.techniques),
            "grader_version": VERSION,
        }


def grade_puzzle(puzzle: Puzzle[Any], basis: str, method: Method, budget: Budget) -> Grade:
    must_be_among("basis", str(basis), BASES)
    result = decide(puzzle, method, budget)
    verdict, rating = result.verdict, None
    techniques: Mapping[str, int] = {}
    try:
        if verdict is Verdict.UNIQUE and basis == "deduction":
            rating, techniques = by_deduction(puzzle, result.solutions[0], budget)
        elif verdict is Verdict.UNIQUE:
            rating = by_clue_density(puzzle)
    except OutOfBudgetError:
        verdict = Verdict.TIMEOUT
    return Grade(puzzle, verdict, result.solutions, result.stats, rating, techniques)


def by_clue_density(puzzle: Puzzle[Any]) -> Rating:
    genre = genre_of(puzzle)
    share = len(puzzle.clues) / len(genre.sites.on(puzzle))
    level = density_level(genre, share)
    return Rating("clue-density", level, round(100 * (1 - share), 2))


def density_level(genre: Genre[Any], share: float) -> str:
    usual = genre.usual_clue_share
    return next(name for name, least in DENSITY_LEVELS.items() if share >= least * usual)


def by_deduction(
    puzzle: Puzzle[Any], answer: Answer, budget: Budget
) -> tuple[Rating, dict[str, int]]:
    """The rating, and how often each technique was needed."""
    model = Model(puzzle, budget)
    truth = model.literals_of(answer)
    return rating_of(Knowledge.of_puzzle(model, budget, truth), truth, ())


def rating_of(
    knowledge: Knowledge, truth: Sequence[int], switches: Sequence[int]
) -> tuple[Rating, dict[str, int]]:
    """As `by_deduction`, for a loaded board with the clues that some switches turn on."""
    knowledge.learn([TRUE, *switches], loops=False)
    needed = Counter(_sticking_points(knowledge, truth))
    level = max((technique.level for technique in needed), key=LEVELS.index, default=LEVELS[0])
    score = sum(technique.cost for technique in needed.elements())
    in_order = sorted(needed, key=lambda each: (LEVELS.index(each.level), each.cost, each.name))
    return Rating("deduction", level, score), {each.name: needed[each] for each in in_order}


def _sticking_points(knowledge: Knowledge, truth: Sequence[int]) -> Iterator[Technique]:
    """Solve a unique puzzle. Whenever single rules run out, yield the simplest way on."""
    while not knowledge.kernel.is_decided():
        knowledge.budget.check()
        opening = simplest(knowledge) or Opening(NESTED_WHAT_IF, knowledge.most_useful(truth)[:1])
        yield opening.technique
        knowledge.learn(opening.literals, loops=False)
    if not set(knowledge.kernel.literals()).issuperset(truth):
        raise EngineError("deduction and the solver reached different answers")

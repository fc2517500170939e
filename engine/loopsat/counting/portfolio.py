"""Hamiltonian cycles when no method is named. None is best on all graphs, so three take turns."""

from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.counting.census import TooWideError
from loopsat.counting.results import first_in_census
from loopsat.counting.sweep import stations
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide

STEPS_OF_FIRST_TURN = 300  # conflicts or rounds. Easy graphs end here, with the smallest formula
WIDEST_FRONTIER = 16  # edges. Cuts do worst on long, narrow graphs, which a sweep soon settles


def decide_graph(graph: GraphPuzzle, budget: Budget, first: bool) -> Result:
    """Turns are measured in steps, so a graph always gets the same answers."""
    brief = Budget(steps=STEPS_OF_FIRST_TURN, within=budget)
    result = decide(graph, Method.choose(), brief, first)
    if result.verdict is not Verdict.TIMEOUT:
        return result
    with suppress(OutOfBudgetError, TooWideError):
        if _frontier_width(graph, budget) <= WIDEST_FRONTIER:
            swept = first_in_census(graph, 1 if first else 2, budget)
            return replace(swept, verdict=Verdict.SOLVED) if first and swept.solutions else swept
    directed = Method.choose(solver="cadical195", encoding="directed-cut", joining="always")
    last = decide(graph, directed, budget, first)
    return result if last.verdict is Verdict.TIMEOUT and not last.solutions else last


def _frontier_width(graph: GraphPuzzle, budget: Budget) -> int:
    sweep = stations(Model(graph, budget).board, [], set())
    return max(accumulate(len(station.new) - len(station.old) for station in sweep))

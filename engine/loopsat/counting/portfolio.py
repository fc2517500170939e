"""Hamiltonian cycles when no method is named. None is best on all graphs, so three take turns.

Turns are measured in steps and not in seconds, so a graph always gets the same answers.
"""

from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import accumulate

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import OutOfBudgetError
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.counting.census import TooWideError
from loopsat.counting.results import first_in_census
from loopsat.counting.sweep import stations
from loopsat.modelling.genre import checked
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from loopsat.solving.verdict import Result, Verdict, decide, verdict_of

STEPS_OF_A_TURN = {"lazy-cut": 300, "directed-cut": 2000}  # conflicts or rounds
CONFLICTS_PER_ROUND = 150  # so many conflicts take about as long as one round
WIDEST_FRONTIER = 16  # edges. Cuts do worst on long, narrow graphs, which a sweep soon settles


def decide_graph(graph: GraphPuzzle, budget: Budget, first: bool) -> Result:
    brief = Budget(steps=STEPS_OF_A_TURN["lazy-cut"], within=budget)
    result = decide(graph, Method.choose(), brief, first)
    if result.verdict is not Verdict.TIMEOUT:
        return result
    with suppress(OutOfBudgetError):
        with suppress(TooWideError):
            if _frontier_width(graph, budget) <= WIDEST_FRONTIER:
                result = first_in_census(graph, 1 if first else 2, budget)
                is_solved = first and result.solutions
                return replace(result, verdict=Verdict.SOLVED) if is_solved else result
        result = _in_turns(graph, budget, 1 if first else 2)
    return result


def _frontier_width(graph: GraphPuzzle, budget: Budget) -> int:
    sweep = stations(Model(graph, budget).board, [], set())
    return max(accumulate(len(station.new) - len(station.old) for station in sweep))


def _in_turns(graph: GraphPuzzle, budget: Budget, wanted: int) -> Result:
    """Plain cuts suit graphs with many cycles, and directed ones those built to have few."""
    directed = Method.choose(solver="cadical195", encoding="directed-cut", joining="always")
    answers: list[Answer] = []
    verdict = Verdict.TIMEOUT
    with ExitStack() as stack:
        models = ((Model(graph, budget), method) for method in (directed, Method.choose()))
        searches = [stack.enter_context(Search(*each, budget)) for each in models]
        search = searches[0]
        while verdict is Verdict.TIMEOUT and budget.seconds_left:
            search = min(searches, key=_work)
            turn = Budget(steps=STEPS_OF_A_TURN[str(search.method.encoding)], within=budget)
            with suppress(OutOfBudgetError):
                if answer := search.find(budget=turn):
                    answers.append(checked(search.model.genre, graph, answer))
                    for each in searches:
                        each.exclude(answer)
                if not answer or len(answers) == wanted:
                    verdict = verdict_of(len(answers), is_all=not answer)
        return Result(graph, verdict, tuple(map(graph.named, answers)), search.stats())


def _work(search: Search) -> int:
    stats = search.stats()
    return int(stats["conflicts"] + CONFLICTS_PER_ROUND * stats["rounds"])

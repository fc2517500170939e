from itertools import product

from pysat.solvers import Solver

from loopsat.modelling.rules import TRUE, Variables
from loopsat.solving.clue_search import Tallies


def test_tallies_that_share_a_tail_each_count_their_own_literals():
    variables = Variables(6)
    literals, tallies = [2, -3, 4, -5, 6], Tallies(variables)
    asked = [(number, start) for number in (2, 0, 1, 6, 5, 3) for start in (2, 0, 4, 5)]
    answers = [tallies.at_least(number, literals[start:]) for number, start in asked]
    clauses = [
        (TRUE,),
        *(clause for rule in variables.definitions for clause in rule.clauses),
    ]
    with Solver(bootstrap_with=clauses) as solver:
        for signs in product((1, -1), repeat=5):
            given = [sign * literal for sign, literal in zip(signs, literals)]
            for (number, start), answer in zip(asked, answers):
                right = answer if signs[start:].count(1) >= number else -answer
                assert (solver.solve([*given, right]), solver.solve([*given, -right])) == (
                    True,
                    False,
                )

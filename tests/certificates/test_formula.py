"""The trusted parts, each against a naive version."""

from itertools import product
from random import Random

import pytest
from pysat.solvers import Solver

from loopsat import InputError, Puzzle
from loopsat.authoring import TRUE
from loopsat.certificates import formula as encoding
from loopsat.certificates.auditor import _cut_flaw
from loopsat.certificates.formula import AuditFormula, Cut
from loopsat.certificates.propagation import UnitPropagator
from loopsat.core.budget import Budget
from loopsat.modelling.rules import Count, Rule
from loopsat_models.slitherlink import Slitherlink
from support.boards import CLASSICS, GENRES, random_puzzle, true_answers


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_only_the_blocking_clause_excludes_an_answer_and_only_its_own(genre):
    random = Random(genre)
    for seed in range(60 if genre in CLASSICS else 25):
        puzzle = random_puzzle(genre, seed)
        answers = true_answers(puzzle)
        if not answers:
            continue
        formula = AuditFormula(puzzle, seed % 2 == 0, Budget())
        blocked = random.choice(answers)
        clauses = [*formula.clauses, formula.blocking_clause(blocked)]
        for _ in range(30):
            nodes = random.sample(formula.grid.nodes, len(formula.grid.nodes))
            size = random.randrange(1, len(nodes))
            cut = Cut(tuple(nodes[:size] * 2), nodes[0], nodes[-1])
            if formula.grid.tethers is not None:  # few sets are without a target
                cut = Cut(tuple(nodes[: size // 4 + 1]), nodes[0], TRUE)
            if not _cut_flaw(cut, formula.grid):
                clauses.append(formula.cut_clause(cut))
        with Solver(bootstrap_with=clauses) as solver:
            for answer in answers[:200]:
                assert solver.solve(formula.model.literals_of(answer)) == (answer != blocked)


def formula_with(counts, monkeypatch):
    """Counts over the spare variables 10 to 15, on the smallest board."""

    def board_rules(_, board):
        for _ in range(6):
            board.new_variable()
        yield Rule("counts", None, counts=counts)

    monkeypatch.setattr(Slitherlink, "board_rules", board_rules)
    return AuditFormula(Puzzle("slitherlink", 1, 1), False, Budget())


def test_counts_mean_what_they_say(monkeypatch):
    random = Random(0)
    variables = range(10, 16)
    for _ in range(150):
        pool = [1, -1, *variables, *variables, *(-v for v in variables)]
        literals = random.choices(pool, k=random.randrange(10))
        counts = [
            Count(literals[start:], low, low + random.randint(-1, 3), random.choice([1, 1, 15]))
            for start, low in ((0, random.randint(-1, 5)), (1, random.randint(-1, 3)))
        ]
        with Solver(bootstrap_with=formula_with(counts, monkeypatch).clauses) as solver:
            for values in product(*((v, -v) for v in variables)):
                true = {1, *values}
                holds = all(
                    when not in true or low <= sum(x in true for x in seen) <= high
                    for seen, low, high, when in counts
                )
                assert solver.solve(values) == holds


def test_a_formula_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(encoding, "MAX_GATES", 3)
    with pytest.raises(InputError, match="too large"):
        formula_with([Count(range(10, 16), 3, 3)], monkeypatch)


def naively_implied(clauses, lemma):
    true = {-literal for literal in lemma}
    while not any(-literal in true for literal in true):
        free = [{x for x in clause if -x not in true} for clause in clauses]
        if not all(free):
            return True
        units = {x for literals in free if len(literals) == 1 for x in literals}
        if units <= true:
            return False
        true |= units
    return True


def test_propagation_agrees_with_a_naive_one():
    random = Random(0)
    literals = [x for x in range(-9, 10) if x]
    for _ in range(300):
        known, clauses = UnitPropagator(9, Budget()), []
        for _ in range(30):
            clauses.append(random.choices(literals, k=random.choice([2, 2, 3, 3, 3, 4, 6])))
            known.add(clauses[-1])
            lemma = random.choices(literals, k=random.randrange(4))
            assert known.implies(lemma) == naively_implied(clauses, lemma)

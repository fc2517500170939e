import subprocess
import sys
from contextlib import suppress
from itertools import product
from random import Random

import pytest

import loopsat
from loopsat import OutOfBudgetError, Puzzle
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.solving.method import Method
from loopsat.solving.search import Search
from support import brute_force
from support.commands import NONE, UNIQUE

SEARCH = Method.choose("search", presolve="off")


def test_no_solver_library_is_imported():
    script = f"""
import sys, loopsat
for link in {UNIQUE!r}, {NONE!r}, *(genre.example for genre in loopsat.genres()):
    print(loopsat.verify(loopsat.load(link), backend="search", presolve="off").verdict)
print(*{{name.partition(".")[0] for name in sys.modules}})
"""
    *verdicts, modules = subprocess.check_output(
        [sys.executable, "-c", script], text=True
    ).splitlines()
    assert verdicts == ["unique", "none", *["unique"] * len(loopsat.genres())]
    assert {"pysat", "pysolvers", "pycard", "ortools", "networkx"}.isdisjoint(modules.split())


def test_it_counts_the_loops_through_every_cell():
    assert (
        loopsat.count(Puzzle("masyu", 6, 6, flags={"f"}), backend="search", presolve="off").count
        == 1072
    )


def test_it_goes_deeper_than_python_could_recurse():
    assert (
        loopsat.verify(Puzzle("masyu", 60, 60), backend="search", presolve="off").verdict
        == "multiple"
    )


def test_a_search_that_is_stopped_again_and_again_loses_no_answer():
    puzzle = Puzzle("yajilin", 5, 5)
    model, found, calls = Model(puzzle), set(), 0
    with Search(model, SEARCH, Budget()) as search:
        while True:
            calls += 1
            with suppress(OutOfBudgetError):
                if (answer := search.find(budget=Budget(steps=2))) is None:
                    break
                found.add((answer.loop, answer.shaded))
                search.exclude(answer)
    assert found == brute_force.answers(puzzle)
    assert calls > len(found) + 1


def test_random_formulas_as_clauses_and_assumptions_change():
    """Variables that are no edges are searched too, which a genre's own ones rely on."""
    random = Random(0)
    for _ in range(100):
        board = Model(Puzzle("masyu", 1, 1)).board
        variables = [board.new_variable() for _ in range(7)]
        backend, assumptions = SEARCH.start(board.variables, Budget()), []
        models = [set(values) for values in product(*((v, -v) for v in variables))]
        while models:
            literals = [random.choice(variables) * random.choice((1, -1)) for _ in range(7)]
            backend.add_clauses([literals[:3]])
            backend.prefer(literals[3:5])
            models = [model for model in models if model.intersection(literals[:3])]
            assumptions = literals[5:] if random.random() < 0.2 else assumptions
            expected = [model for model in models if model.issuperset(assumptions)]
            values = backend.solve(assumptions, Budget())
            assert set(values[-7:]) in expected if values else not expected


@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "yajilin"])
def test_the_other_verbs_work_on_it(genre):
    (board,) = loopsat.generate(genre, size=5, seed=0, backend="search")
    assert loopsat.verify(board.puzzle).verdict == "unique"
    assert loopsat.explain(board.puzzle, backend="search").complete
    draft = board.puzzle.with_clues(dict.fromkeys(list(board.puzzle.clues)[:1]))
    ours, theirs = (
        loopsat.diagnose(draft, backend=name, presolve="off") for name in ("search", "sat")
    )
    assert (ours.verdict, ours.count, ours.shared) == (theirs.verdict, theirs.count, theirs.shared)

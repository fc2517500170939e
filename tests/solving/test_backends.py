import _thread
import threading
from itertools import combinations, product
from random import Random

import pytest

import loopsat
from loopsat import InputError, OutOfBudgetError, Puzzle
from loopsat.core.budget import Budget
from loopsat.modelling.rules import FALSE, TRUE, Count, Variables
from loopsat.solving.cardinality import CLAUSAL
from loopsat.solving.method import COUNTING_SOLVERS, SOLVERS, Method
from support.commands import UNIQUE

METHODS = [
    *(Method.choose(solver=name, presolve="off") for name in SOLVERS),
    Method("cpsat", None, "circuit", "off", "auto", "native"),
    Method.choose("search", presolve="off"),
]
every_method = pytest.mark.parametrize("method", METHODS, ids=lambda m: m.solver or m.backend)


def pigeonhole(method, holes=14):
    """Unsatisfiable, and far beyond any of the solvers."""
    seat = [[2 + pigeon * holes + hole for hole in range(holes)] for pigeon in range(holes + 1)]
    backend = method.start(Variables(seat[-1][-1]), Budget())
    backend.add_clauses(seat)
    backend.add_clauses((-a[h], -b[h]) for a, b in combinations(seat, 2) for h in range(holes))
    return backend


@every_method
def test_every_solver_counts_right(method):
    options = {"backend": method.backend, "solver": method.solver}
    assert loopsat.count(Puzzle("masyu", 6, 2), **options).count == 15
    assert loopsat.verify(loopsat.load(UNIQUE), **options).verdict == "unique"


@pytest.mark.sampled
@every_method
@pytest.mark.parametrize("limit", [{"seconds": 0.05}, {"steps": 50}])
def test_a_spent_budget_is_never_taken_for_a_refutation(method, limit):
    backend = pigeonhole(method)
    with pytest.raises(OutOfBudgetError):
        backend.solve([], Budget(**limit))
    backend.close()


@pytest.mark.sampled
@every_method
def test_ctrl_c_stops_a_solve(method):
    backend = pigeonhole(method)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        backend.solve([], Budget(seconds=60))
    backend.close()


@pytest.mark.sampled
@pytest.mark.parametrize(
    "method",
    [
        *METHODS[:2],
        *METHODS[-2:],
        *(Method.choose(cardinality=name, presolve="off") for name in CLAUSAL),
        *(
            Method.choose(solver=name, cardinality="native", presolve="off")
            for name in COUNTING_SOLVERS
        ),
    ],
    ids=lambda m: f"{m.solver or m.backend}-{m.cardinality}",
)
def test_counts_mean_what_they_say(method):
    """With constants, repeated and opposite literals, conditions and impossible bounds."""
    random, variables = Random(1), range(2, 8)
    for _ in range(30 if method.backend == "cpsat" else 300):
        pool = [*variables] if random.random() < 0.5 else [*variables, *variables, TRUE, TRUE]
        literals = [v * random.choice((1, -1)) for v in random.sample(pool, random.randint(0, 6))]
        low = random.randint(-1, 4)
        count = Count(
            literals, low, low + random.randint(-1, 2), random.choice((TRUE, TRUE, 2, FALSE))
        )
        switch = random.choice((TRUE, TRUE, -3))
        backend = method.start(Variables(variables[-1]), Budget())
        backend.add_counts([count], switch)
        for values in product(*((v, -v) for v in variables)):
            true = {TRUE, *values}
            holds = count.low <= sum(literal in true for literal in literals) <= count.high
            expected = holds or count.when not in true or switch not in true
            assert (backend.solve(values, Budget()) is not None) == expected, (count, values)
        backend.close()


def test_a_long_ray_that_cannot_hold_its_number_is_refuted():
    # Native counts alone need exponential time for this.
    assert (
        loopsat.verify(loopsat.load("yajilin/80/7/zzzzzzzzzf929", as_read=True)).verdict == "none"
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"solver": "kissat404"}, "cannot add clauses"),
        ({"solver": "nonesuch"}, "unknown solver"),
        ({"backend": "z3"}, "unknown back end"),
        ({"encoding": "circuit"}, "needs the back end cpsat"),
        ({"backend": "cpsat", "solver": "minisat22"}, "only for the back end sat"),
        ({"encoding": "nonesuch"}, "unknown encoding 'nonesuch'; use lazy-cut"),
        ({"encoding": "union-find"}, "needs the back end search"),
        ({"backend": "search", "encoding": "distance"}, "needs the back end sat or cpsat"),
        ({"encoding": int}, "not a subclass of LoopEncoding"),
        ({"backend": "cpsat", "joining": "on"}, "joining needs a lazy encoding"),
        ({"joining": False}, "unknown joining 'False'; use on, off"),
        ({"parity": "odd"}, "unknown parity"),
        ({"cardinality": "ladder"}, "unknown cardinality encoding"),
        ({"cardinality": "native", "solver": "cadical195"}, "no native counts"),
        ({"cardinality": "totalizer", "backend": "cpsat"}, "needs the back end sat"),
        ({"timeout": 0}, "more than 0"),
        ({"timeout": float("nan")}, "more than 0"),
    ],
)
def test_a_method_that_cannot_work_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        loopsat.verify(Puzzle("masyu", 2, 2), **options)


def test_pysat_aliases_are_understood():
    assert Method.choose(solver="g4").solver == "glucose4"


def test_a_solver_that_this_build_lacks_is_refused(monkeypatch):
    monkeypatch.setattr("pysat.solvers.ergo_present", False, raising=False)
    with pytest.raises(InputError, match="ergo is not in this build"):
        Method.choose(solver="ergo")

import _thread
import threading
from functools import cache
from itertools import combinations, islice
from math import gcd, prod
from random import Random

import pytest

import loopsat
from loopsat import InputError, OutOfBudgetError, Puzzle
from loopsat.core.budget import Budget
from loopsat.modelling.model import Model
from loopsat.solving import search
from loopsat.solving.cardinality import CARDINALITIES
from loopsat.solving.clue_search import ClueSearch
from loopsat.solving.encodings import ENCODINGS, base
from loopsat.solving.encodings.eager import TAPS, register_widths
from loopsat.solving.method import AIDS, Method
from support import brute_force
from support.boards import CLASSICS, random_puzzle
from support.commands import UNIQUE, records, run
from support.corpus import corpus

EAGER = ["distance", "lfsr", "chinese-remainder", "vertex-elimination"]
SWITCHES = [
    {"joining": "off"},
    {"encoding": "lazy-cycle", "joining": "on", "parity": "on"},
    {"encoding": "distance", "parity": "on"},
    {"backend": "search", "parity": "on"},
    {"parity": "off"},
    dict.fromkeys(AIDS, "off"),
    *({"cardinality": name} for name in CARDINALITIES[1:]),
]


@cache
def cases(genre, most):
    puzzles = (random_puzzle(genre, seed) for seed in range(60))
    judged = ((puzzle, brute_force.answers(puzzle)) for puzzle in puzzles)
    return [(puzzle, answers) for puzzle, answers in judged if len(answers) <= most]


def assert_finds_what_brute_force_finds(genre, method):
    """Straight from the search, so that the plain checker cannot hide a fault."""
    for puzzle, expected in cases(genre, most=2 if method.backend == "cpsat" else 250):
        model, found = Model(puzzle), set()
        with search.Search(model, method, Budget()) as solver:
            while answer := solver.find():
                assert (answer.loop, answer.shaded) not in found  # or this might never end
                found.add((answer.loop, answer.shaded))
                solver.exclude(answer)
        assert found == expected, puzzle


@pytest.mark.sampled
@pytest.mark.parametrize("genre", CLASSICS)
def test_every_encoding_finds_exactly_the_answers_of_brute_force(genre, how):
    assert_finds_what_brute_force_finds(genre, Method.choose(**how, presolve="off"))


@pytest.mark.sampled
@pytest.mark.parametrize("genre", CLASSICS)
@pytest.mark.parametrize("switches", SWITCHES, ids=lambda s: "-".join(s.values()))
def test_no_switch_changes_an_answer(genre, switches, monkeypatch):
    monkeypatch.setattr(search, "ROUNDS_BEFORE_JOINING", 0)
    assert_finds_what_brute_force_finds(genre, Method.choose(**switches, presolve="off"))


@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if name != "circuit"])
def test_every_encoding_counts_the_loops_of_a_blank_board(encoding):
    backend = ENCODINGS[encoding].backends[0]
    result = loopsat.count(
        Puzzle("masyu", 4, 4), backend=backend, encoding=encoding, presolve="off"
    )
    assert (result.count, result.exact) == (213, True)
    if not ENCODINGS[encoding].lazy:
        assert (result.stats["rounds"], result.stats["cuts"]) == (214, 0)


@pytest.mark.sampled
@pytest.mark.parametrize("genre", ["masyu", "slitherlink"])
def test_clues_can_come_and_go(genre, how):
    random = Random(0)
    for puzzle, _ in cases(genre, most=250)[: 4 if how["backend"] == "cpsat" else 25]:
        with ClueSearch(puzzle, Method.choose(**how), Budget()) as solver:
            for _ in range(4):
                dropped = {cell: None for cell in puzzle.clues if random.random() < 0.3}
                fewer = puzzle.with_clues(dropped)
                expected, answer = brute_force.answers(fewer), solver.fitting(fewer.clues)
                rival = answer and solver.rival(answer, fewer.clues)
                found = {(a.loop, a.shaded) for a in (answer, rival) if a}
                assert found <= expected
                assert len(found) == min(len(expected), 2), fewer


def test_the_switches_change_the_work(monkeypatch):
    monkeypatch.setattr(search, "ROUNDS_BEFORE_JOINING", 0)

    def stats(puzzle, **switches):
        return loopsat.verify(puzzle, **switches, presolve="off").stats

    blank, clued = Puzzle("yajilin", 8, 8), Puzzle("slitherlink", 3, 3, {(1, 1): 2})
    assert stats(blank, joining="on")["joins"] > stats(blank, joining="off")["joins"] == 0
    assert stats(clued, parity="on")["variables"] == stats(clued, parity="off")["variables"] + 9
    ray = loopsat.load("yajilin/12/3/l43w")
    sizes = {stats(ray, cardinality=name)["variables"] for name in CARDINALITIES[1:]}
    assert len(sizes) >= 5


def test_parity_off_stays_off_on_a_hard_board(monkeypatch):
    monkeypatch.setattr(search, "CONFLICTS_BEFORE_PARITY", 0)
    auto, off = (
        loopsat.verify(Puzzle("masyu", 3, 3), parity=p, presolve="off").stats
        for p in ("auto", "off")
    )
    assert (auto["variables"], off["variables"]) == (26, 22)


def test_the_switches_reach_the_record():
    chosen = {"encoding": "lazy-cycle", "joining": "off", "parity": "on", "cardinality": "native"}
    options = (f"--{name}={value}" for name, value in chosen.items())
    (record,) = records(run("verify", UNIQUE, "--json", *options).stdout)
    assert chosen.items() <= record["stats"].items()


@pytest.mark.sampled
@pytest.mark.parametrize("width", TAPS)
def test_a_shift_register_runs_through_every_state_but_zero(width):
    bits, seen = (1,) * width, set()
    while bits not in seen:
        seen.add(bits)
        bits = (bits[TAPS[width]] ^ bits[-1], *bits[:-1])
    assert (len(seen), bits) == (2**width - 1, (1,) * width)


@pytest.mark.parametrize("nodes", [0, 5, 6, 41, 42, 1301, 1302, 165_354, 10**8])
def test_the_moduli_are_coprime_and_count_past_every_loop(nodes):
    moduli = [2, *(2**width - 1 for width in register_widths(nodes))]
    assert all(gcd(a, b) == 1 for a, b in combinations(moduli, 2))
    assert prod(moduli) > nodes


@pytest.mark.parametrize("encoding", EAGER)
def test_a_formula_too_large_is_refused_before_it_is_loaded(encoding, monkeypatch):
    monkeypatch.setattr(base, "MAX_CLAUSES", 10_000)
    board = Model(Puzzle("masyu", 30, 30)).board
    with pytest.raises(InputError, match="on 900 nodes this encoding needs more than 10,000"):
        next(ENCODINGS[encoding](board.grid, [], board.variables, Budget()).clauses())


def test_cpsat_is_allowed_fewer_clauses():
    with pytest.raises(InputError, match="more than 1,000,000 clauses"):
        loopsat.verify(
            Puzzle("masyu", 80, 80), backend="cpsat", encoding="distance", presolve="off"
        )


class Endless(base.LoopEncoding):
    def clauses(self):
        while True:
            yield (1,)


def test_building_stops_at_the_limit_at_the_deadline_and_at_ctrl_c(monkeypatch):
    puzzle = Puzzle("masyu", 3, 3)
    monkeypatch.setattr(base, "MAX_CLAUSES", 10_000)
    with pytest.raises(InputError, match="exhaust memory"):
        loopsat.verify(puzzle, encoding=Endless, presolve="off")
    monkeypatch.setattr(base, "MAX_CLAUSES", 10**12)
    assert (
        loopsat.verify(puzzle, encoding=Endless, presolve="off", timeout=0.05).verdict == "timeout"
    )
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        loopsat.verify(puzzle, encoding=Endless, presolve="off")


@pytest.mark.parametrize("encoding", EAGER)
def test_no_clause_is_made_once_the_budget_is_spent(encoding):
    board = Model(Puzzle("masyu", 5, 5)).board
    with pytest.raises(OutOfBudgetError):
        next(ENCODINGS[encoding](board.grid, [], board.variables, Budget(steps=0)).clauses())


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["masyu", "yajilin", "slitherlink", "altered"])
def test_corpus_verdicts(name, how):
    loaded = ((record, loopsat.load(record["puzzle"])) for record in corpus(name))
    small = (case for case in loaded if 36 <= case[1].width * case[1].height <= 100)
    for record, puzzle in islice(small, 1 if how["backend"] == "cpsat" else 5):
        assert loopsat.verify(puzzle, **how, presolve="off").verdict == record["verdict"], record[
            "id"
        ]

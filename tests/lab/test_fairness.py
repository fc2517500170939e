"""Equal terms for every encoding, outside solvers, shuffling, and what a run records."""

import shlex
import shutil
import sys
from random import Random

import pytest

import loopsat
from loopsat import InputError, bench
from loopsat.core.budget import Budget
from loopsat.lab.configurations import Configuration
from loopsat.lab.intervals import bootstrap
from loopsat.solving import search
from loopsat.solving.encodings.lazy_cut import LazyCut
from loopsat.solving.method import AIDS
from loopsat.solving.verdict import first_answers
from support import brute_force
from support.boards import GENRES, OF_SEVERAL_LINES, example, planted_puzzle
from support.commands import MULTIPLE, NONE, UNIQUE

PUZZLES = [UNIQUE, MULTIPLE, NONE]
DRAFT = loopsat.load("mashu/8/8/i6i001d3002000c4900190")


def work(puzzle, **how):
    stats = loopsat.count(puzzle, limit=30, presolve="off", **how).stats
    return [stats[name] for name in ("variables", "clauses", "rounds", "cuts", "conflicts")]


def test_an_empty_subclass_does_just_the_same_work():
    for genre in GENRES:
        same = work(example(genre), encoding=type("Same", (LazyCut,), {}))
        assert same == work(example(genre), encoding="lazy-cut")


@pytest.mark.parametrize("encoding", ["lazy-cut", "lazy-cycle"])
@pytest.mark.parametrize("aid", [aid for aid in AIDS if aid != "bipartite"])
def test_each_aid_works_for_any_lazy_encoding(aid, encoding, monkeypatch):
    monkeypatch.setattr(search, "ROUNDS_PER_WIDE_CUT", 2)
    draft = DRAFT.with_clues(dict.fromkeys(sorted(DRAFT.clues)[::2]))
    assert work(draft, encoding=encoding) != work(draft, encoding=encoding, **{aid: "off"})


def test_the_switches_are_recorded_in_runs_and_exports():
    runs = bench(UNIQUE, encoding="distance", squares=["on", "off"]).runs
    assert {(run["configuration"], run["squares"]) for run in runs} == {
        ("distance squares=on", "on"),
        ("distance squares=off", "off"),
    }
    text = loopsat.export(loopsat.load(UNIQUE), anchors="off").text
    assert "c switch anchors off\nc switch squares on\n" in text


@pytest.mark.sampled
@pytest.mark.parametrize("genre", GENRES)
def test_a_shuffled_formula_has_the_same_answers(genre):
    random = Random(genre)
    for seed in range(12):
        expected = brute_force.answers(puzzle := planted_puzzle(genre, random))
        encoding = "lfsr" if seed % 2 and genre not in OF_SEVERAL_LINES else "lazy-cut"
        method = Configuration(encoding=encoding, seed=seed, shuffles=True)
        found = {(a.loop, a.shaded) for a in first_answers(puzzle, method, Budget(), 20)}
        assert (found <= expected, len(found)) == (True, min(20, len(expected)))


def test_only_shuffled_repeats_differ_and_a_seed_repeats_them():
    def conflicts(**options):
        return [
            run["conflicts"] for run in bench(DRAFT, encoding="lfsr", repeats=3, **options).runs
        ]

    assert len(set(conflicts())) == 1
    assert len(set(shuffled := conflicts(shuffle=True))) == 3
    assert shuffled == conflicts(shuffle=True)


@pytest.mark.skipif(not shutil.which("cadical"), reason="needs the program cadical")
def test_an_outside_solver_takes_part_like_any_other():
    command = "cadical --seed={seed} {cnf}"
    result = bench(
        PUZZLES, encoding=["lazy-cut", "lfsr"], solver="minicard", solver_command=command
    )
    outside = [run for run in result.runs if run["solver_command"] == command]
    assert [run["verdict"] for run in outside] == ["unique"] * 2 + ["multiple"] * 2 + ["none"] * 2
    assert len(result.summary()) == 4


def solver(folder, program):
    (path := folder / "my solver.py").write_text(f"import sys, time\n{program}")
    return shlex.join([sys.executable, str(path), "{cnf}", "{model}"])


@pytest.mark.skipif(sys.platform == "win32", reason="quotes as a POSIX shell does")
@pytest.mark.parametrize(
    ("program", "verdict", "error"),
    [
        ("print('s SATISFIABLE\\nv -1 0')", "error", "model"),
        ("sys.exit('no licence')", "error", "status 1 and no result; it said 'no licence'"),
        ("time.sleep(60 * ('cnf 22 ' in open(sys.argv[1]).read()))", "timeout", ""),
        ("open(sys.argv[2], 'w').write('UNSAT')", "none", ""),
    ],
)
def test_an_outside_solver_that_misbehaves(program, verdict, error, tmp_path):
    timeout = 0.3 if verdict == "timeout" else 30
    (run,) = bench(NONE, solver_command=solver(tmp_path, program), timeout=timeout).runs
    assert (run["verdict"], error in (run["error"] or "")) == (verdict, True)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cadical", "needs {cnf}"),
        ("cadical < {cnf}", "no shell"),
        ("no-such-solver {cnf}", "which is no program"),
        ('"cadical {cnf}', "cannot read"),
    ],
)
def test_a_solver_command_that_cannot_work_is_refused(command, message):
    with pytest.raises(InputError, match=message):
        bench(UNIQUE, solver_command=command)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the peak of memory")
def test_a_run_is_charged_with_its_own_memory_only():
    class Hungry(LazyCut):
        def clauses(self):
            self.hoard = b"x" * (200_000_000 if len(self.graph.nodes) == 9 else 0)
            return ()

    hungry, modest = bench([UNIQUE, MULTIPLE], encoding=Hungry).runs
    assert hungry["peak_bytes"] > 200_000_000 > modest["peak_bytes"]
    assert hungry["cpu_seconds"] > 0
    assert "Linux" in hungry["machine"]


def test_an_interval_covers_the_true_mean_about_as_often_as_it_says():
    random = Random(0)
    samples = [[random.uniform(1, 3) for _ in range(40)] for _ in range(100)]
    intervals = [bootstrap([times])[0][0] for times in samples]
    assert 88 <= sum(low < 2 < high for low, high in intervals) < 100


def test_intervals_are_paired_and_need_several_puzzles():
    times = [1, 2, 4, 8, 16, 32]
    assert bootstrap([times, [3 * time for time in times]])[1][1] == pytest.approx((3, 3))
    assert bootstrap([times[:4]]) == [(None, None)]

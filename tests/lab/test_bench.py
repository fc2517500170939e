import csv
import json
import sys
from itertools import groupby
from pathlib import Path

import pytest
from click.testing import CliRunner

import loopsat
from loopsat import DisagreementError, InputError, bench
from loopsat.cli.main import main
from loopsat.lab.benchmark import Benchmark
from loopsat.lab.configurations import configure
from loopsat.lab.plan import sampled
from loopsat.solving.encodings import encoding_names
from loopsat.solving.encodings.lazy_cut import LazyCut
from support import experiments
from support.commands import MULTIPLE, NONE, UNIQUE, records, run

PUZZLES = [UNIQUE, MULTIPLE, NONE]
SOLVERS = ["minicard", "glucose4"]


def verdicts(benchmark, label):
    return [run["verdict"] for run in benchmark.runs if run["configuration"] == label]


def places(runs):
    return [(run["number"], run["repeat"], run["configuration"], run["verdict"]) for run in runs]


@pytest.mark.ortools
def test_one_short_command_compares_every_encoding(tmp_path):
    done = run("bench", *PUZZLES, "--json", "--csv", tmp_path / "runs.csv")
    runs = records(done.stdout)
    assert done.returncode == 0
    assert {run["encoding"] for run in runs} == set(encoding_names())
    assert {(run["id"], run["verdict"]) for run in runs} == {
        ("arg1", "unique"),
        ("arg2", "multiple"),
        ("arg3", "none"),
    }
    assert list(Benchmark.load(tmp_path / "runs.csv").runs) == runs
    assert "PAR-2" in done.stderr


def test_runs_are_interleaved_and_carry_the_searchs_own_counters():
    runs = bench(PUZZLES, solver=SOLVERS, repeats=3).runs
    blocks = [list(block) for _, block in groupby(runs, lambda r: (r["repeat"], r["number"]))]
    assert [sorted(run["solver"] for run in block) for block in blocks] == [sorted(SOLVERS)] * 9
    assert {block[0]["solver"] for block in blocks} == set(SOLVERS)
    for made in runs:
        stats = loopsat.verify(
            loopsat.load(made["puzzle"]), solver=made["solver"], presolve="off"
        ).stats
        assert all(made[name] == stats[name] for name in ("variables", "clauses", "rounds", "cuts"))


@pytest.mark.skipif(sys.platform == "win32", reason="hangs in the C library's sleep")
def test_a_stuck_run_is_killed_and_a_crash_costs_only_itself():
    encodings = [experiments.Stuck, experiments.Crashing, experiments.TooLarge]
    result = bench([UNIQUE, MULTIPLE], encoding=encodings, timeout=0.5)
    assert verdicts(result, "Stuck") == ["timeout", "multiple"]
    assert verdicts(result, "Crashing") == ["error", "multiple"]
    assert verdicts(result, "TooLarge") == ["refused", "refused"]
    assert [run["configuration"] for run in result.runs if run["killed"]] == ["Stuck"]
    assert "Crashing FAILED 1 run, first arg1: the process died with status 7" in str(result)


def test_starting_up_is_charged_to_nobody():
    result = bench(UNIQUE, encoding=experiments.SlowToStart, timeout=1)
    assert verdicts(result, "SlowToStart") == ["unique"]


def test_an_encoding_defined_on_the_spot_is_caught_losing_answers():
    class Careless(LazyCut):
        def clauses(self):
            return [(-self.graph.nodes[0],)]

    with pytest.raises(DisagreementError, match="none by Careless") as caught:
        bench(map(loopsat.load, PUZZLES), encoding=["lazy-cut", Careless])
    assert verdicts(caught.value.benchmark, "Careless") == ["none", "unique", "none"]
    assert len(caught.value.benchmark.disagreements) == 2


@pytest.mark.parametrize(
    ("name", "words"), [("Unsound", "DISAGREEMENT on arg1"), ("Raising", "KeyError: 'oops'")]
)
def test_a_registered_encoding_that_is_wrong_fails_the_command(name, words, tmp_path):
    info = tmp_path / "extra-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: extra\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[loopsat.encodings]\nodd = experiments:{name}\n")
    (tmp_path / "experiments.py").write_text(Path(experiments.__file__).read_text())
    arguments = ["--encoding", "lazy-cut,odd", "-o", tmp_path / "runs.jsonl"]
    done = run("bench", UNIQUE, *arguments, env={"PYTHONPATH": str(tmp_path)})
    for outcome in done, run("bench", "--from", tmp_path / "runs.jsonl"):
        assert outcome.returncode == 1
        assert words in outcome.stdout + outcome.stderr


@pytest.mark.parametrize("name", ["runs.jsonl", "runs.csv"])
def test_resuming_keeps_whole_lines_and_refuses_other_settings(name, tmp_path):
    path = tmp_path / name
    settings = {"solver": SOLVERS, "output": path, "resume": True}
    whole = bench(PUZZLES, **settings).runs
    lines = path.read_bytes().splitlines(keepends=True)
    torn = b"".join(lines[:-3]) + lines[-3][:40]
    path.write_bytes(torn)
    for other in {"timeout": 3}, {"seed": 1}, {"repeats": 2}, {"sample": 2}, {"parity": "on"}:
        with pytest.raises(InputError, match="cannot resume"):
            bench(PUZZLES, **settings, **other)
        assert path.read_bytes() == torn
    resumed = bench(PUZZLES, **settings).runs
    assert resumed[:3] == whole[:3]
    assert places(resumed) == places(whole)
    assert Benchmark.load(path).runs == resumed == bench(PUZZLES, **settings).runs


@pytest.mark.parametrize("text", ["my notes", "my notes\n", '{"id": 1, "verdict": "unique"}\n'])
def test_resuming_leaves_a_foreign_file_alone(text, tmp_path):
    (path := tmp_path / "notes.txt").write_text(text)
    with pytest.raises(InputError, match="not a result of loopsat bench"):
        bench(UNIQUE, output=path, resume=True)
    assert path.read_text() == text


def test_ids_stay_text_in_a_table(tmp_path):
    names = ["=1+1", "@home", "two\nlines", ""]
    inputs = "\n".join(json.dumps({"id": name, "puzzle": UNIQUE}) for name in names)
    runs = bench(inputs, solver="minicard", output=tmp_path / "runs.csv").runs
    with (tmp_path / "runs.csv").open(encoding="utf-8-sig") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["'=1+1", "'@home", r"two\nlines", ""]
    assert Benchmark.load(tmp_path / "runs.csv").runs == runs


@pytest.mark.ortools
def test_combinations_that_cannot_work_are_left_out_with_the_reason():
    methods, left_out = configure(
        {"encoding": ["lazy-cut", "circuit"], "backend": ["sat", "cpsat"]}
    )
    assert list(methods) == ["lazy-cut minicard", "lazy-cut cpsat", "circuit cpsat"]
    assert left_out == ["the encoding circuit needs the back end cpsat"]
    methods, _ = configure({"encoding": ["lazy-cut", "circuit"], "joining": ["all"]})
    assert list(methods) == [
        "lazy-cut minicard joining=on",
        "lazy-cut minicard joining=off",
        "lazy-cut minicard joining=always",
        "circuit cpsat",
    ]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"encoding": ["lazy-cut", "circuit"], "backend": "sat"}, "needs the back end cpsat"),
        ({"encoding": ["lazy-cut", "typo"]}, "unknown encoding 'typo'"),
        ({"solver": ["minicard", "kissat"]}, "cannot add clauses"),
        ({"encoding": "circuit", "solver": "minicard"}, "only for the back end sat"),
        ({"encoding": ["circuit", "lazy-cut"], "joining": "on"}, "needs a lazy encoding"),
        ({"encodings": "all"}, "no keyword 'encodings'"),
        ({"timeout": 0}, "timeout"),
        ({"repeats": 0}, "repeats"),
        ({"sample": 0}, "sample"),
        ({"resume": True}, "name the output"),
    ],
)
@pytest.mark.ortools
def test_what_cannot_work_at_all_is_refused(arguments, reason):
    with pytest.raises(InputError, match=reason):
        bench(UNIQUE, **arguments)


def test_bad_input_is_refused_before_any_work(tmp_path):
    (source := tmp_path / "in.txt").write_text(f"{UNIQUE}\nmasyu/3/3/z\n")
    with pytest.raises(InputError, match=r"in\.txt:2"):
        bench(source, output=tmp_path / "runs.jsonl")
    with pytest.raises(InputError, match="part of the input"):
        bench(source, output=source)
    with pytest.raises(InputError, match="no such file"):
        bench([*PUZZLES, "missing.jsonl"], sample=1)
    assert list(tmp_path.iterdir()) == [source]


def test_a_missing_matplotlib_is_reported_before_any_work(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(main, ["bench", UNIQUE, "--plots", "plots", "-o", "runs.jsonl"])
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])
    quote = '"' if sys.platform == "win32" else "'"
    assert f"pip install {quote}matplotlib" in done.stderr


def test_samples_are_seeded_ordered_and_nested():
    small, large = sampled(range(100), 10, seed=1), sampled(range(100), 30, seed=1)
    assert len(small) == 10
    assert set(small) < set(large)
    assert small == sorted(small) != sampled(range(100), 10, seed=2)
    assert sampled(range(3), 10, seed=1) == [0, 1, 2]

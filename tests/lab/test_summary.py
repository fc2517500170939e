"""Stored results. The golden files hold a real benchmark; the other figures are made up to be
easy to add up by hand."""

from math import inf
from pathlib import Path

import pytest

from loopsat import InputError
from loopsat.lab.benchmark import Benchmark
from support.commands import records, run

GOLDEN = Path(__file__).parents[1] / "golden" / "lab"
JSONL, CSV = GOLDEN / "bench-v1.jsonl", GOLDEN / "bench-v1.csv"

# For each configuration and puzzle, three repeats. None is a timeout.
SECONDS = {
    "steady": [[2, 2, 2], [3, 4, 9], [None, 6, 5]],
    "_$erratic^$": [[1, 1, None], [None, None, 1], [3, 3, 3]],
}


@pytest.fixture
def made_up():
    template = Benchmark.load(JSONL).runs[0] | {"timeout": 10.0, "planned_runs": 18}
    return Benchmark(
        [
            template
            | {"configuration": label, "number": number, "repeat": repeat}
            | {"verdict": "unique" if seconds else "timeout", "seconds": seconds or 10.1}
            for label, puzzles in SECONDS.items()
            for number, repeats in enumerate(puzzles, 1)
            for repeat, seconds in enumerate(repeats, 1)
        ]
    )


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_golden_files_are_read_and_written_whole(version, tmp_path):
    lines, table = (GOLDEN / f"bench-v{version}.{kind}" for kind in ("jsonl", "csv"))
    benchmark = Benchmark.load(lines)
    assert benchmark == Benchmark.load(table)
    for stored, loaded in zip(records(lines.read_text()), benchmark.runs, strict=True):
        assert loaded == dict.fromkeys(loaded) | stored
    for golden in lines, table:
        benchmark.save(tmp_path / golden.name)
        assert Benchmark.load(tmp_path / golden.name) == benchmark


def test_sizes_are_compared_on_the_puzzles_that_all_solved(made_up):
    sized = Benchmark([run | {"clauses": 10 ** run["number"]} for run in made_up.runs])
    assert [row["common"] for row in sized.summary()] == [2, 2]
    assert {row["clauses"] for row in sized.summary()} <= {10, 1000}


def test_the_summary_takes_medians_of_repeats_and_doubles_the_timeout(made_up):
    names = ("configuration", "solved", "fastest", "median_seconds", "par2")
    assert [tuple(row[name] for name in names) for row in made_up.summary()] == [
        ("steady", 3, 1, 4, (2 + 4 + 6) / 3),
        ("_$erratic^$", 2, 2, 3, (1 + 20 + 3) / 3),
    ]
    assert made_up.seconds["_$erratic^$"] == {1: 1, 2: inf, 3: 3}
    assert made_up.disagreements == []


def test_an_unfinished_benchmark_counts_only_puzzles_that_all_have_run(made_up):
    unfinished = Benchmark(made_up.runs[:-3])
    assert [row["puzzles"] for row in unfinished.summary()] == [2, 2]
    assert "Unfinished: 15 of 18 runs" in str(unfinished)


def test_two_different_only_answers_are_a_disagreement(made_up):
    made_up.runs[0]["answer"] = "another"
    (sentence,) = made_up.disagreements
    assert "unique with the answer another by steady" in sentence


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 4', ":1: this loopsat reads versions 1 to 3"),
        ('"verdict": "unique"', '"verdict": "fine"', ":1: verdict cannot be 'fine'"),
        ('"seconds": 0', '"seconds": -1', ":1: seconds cannot be"),
        ('"number": 1', '"number": [1]', ":1: number cannot be"),
        ('"plan": "', '"plan": "x', "mixes the runs"),
        ("{", "[", ":1 is not a result"),
    ],
)
def test_a_damaged_file_is_refused(old, new, message, tmp_path):
    (tmp_path / "runs").write_text(JSONL.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        Benchmark.load(tmp_path / "runs")


def test_the_plots_show_the_runs(made_up):
    pytest.importorskip("matplotlib", reason="needs the extra 'plots'")
    cactus, scatter = made_up.cactus(), made_up.scatter()
    assert [list(line.get_ydata()) for line in cactus.axes[0].lines[:2]] == [[2, 4, 6], [1, 3]]
    assert len(cactus.axes[0].get_legend().get_texts()) == 2
    solved, unsolved, also_solved = scatter.axes[0].collections[0].get_offsets().tolist()
    assert (solved, also_solved) == ([2, 1], [6, 3])
    assert 10 < unsolved[1] < scatter.axes[0].get_ylim()[1]
    hopeless = Benchmark([run | {"verdict": "timeout"} for run in made_up.runs])
    for figure in cactus, scatter, hopeless.cactus(), hopeless.scatter():
        assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_stored_file_is_summarised_and_plotted_again(tmp_path):
    pytest.importorskip("matplotlib", reason="needs the extra 'plots'")
    done = run("bench", "--from", CSV, "--plots", tmp_path)
    assert (done.returncode, done.stdout.strip()) == (0, str(Benchmark.load(JSONL)))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cactus.png", "scatter.png"]


def test_no_puzzle_is_common_where_none_was_solved():
    done = run("bench", "masyu/9/9/", "--parity", "on,off", "--timeout", 1e-9)
    assert "No puzzle was solved by all" in done.stdout

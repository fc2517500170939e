import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import COMMAND, ENDLESS, MULTIPLE, NONE, UNIQUE, records, run

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


def test_one_record_for_every_input_in_order():
    done = run("verify", UNIQUE, "-", NONE, "--json", stdin=f"{MULTIPLE}\nmasyu/3/3/z\n")
    unique, multiple, error, none = records(done.stdout)
    assert unique.pop("seconds") > 0
    assert unique.pop("stats")["solver"] == "minicard"
    loop = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0], [1, 0]]
    assert unique == {
        "id": "arg1",
        "command": "verify",
        "genre": "masyu",
        "width": 3,
        "height": 3,
        "puzzle": UNIQUE,
        "title": "",
        "author": "",
        "warnings": [],
        "doubts": [],
        "verdict": "unique",
        "solutions": [{"loop": loop, "shaded": []}],
    }
    assert (multiple["verdict"], len(multiple["solutions"])) == ("multiple", 2)
    assert (error["verdict"], error["error"][:13]) == ("error", "stdin:2: r1c1")
    assert (none["verdict"], none["solutions"]) == ("none", [])


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("verify", UNIQUE), 0),
        (("verify", UNIQUE, MULTIPLE), 1),
        (("verify", NONE, "missing.txt"), 2),
        (("verify", UNIQUE, "--timeout", 1e-9), 3),
        (("verify", UNIQUE, "--timeout", -1), 2),
        (("verify", UNIQUE, "--solver", "kissat"), 2),
        (("verify", UNIQUE, "--genre", "sudoku"), 2),
        (("verify", UNIQUE, "--output", "no/such/folder/out"), 2),
        (("solve", MULTIPLE), 0),
        (("solve", NONE), 1),
        (("count", NONE, MULTIPLE, "--limit", 10**30), 0),
        (("count", ENDLESS, "--limit", 10**9, "--timeout", 0.2), 3),
        (("generate", "masyu", "--size", "8by8"), 2),
        (("generate", "masyu", "--size", 2, "--count", 10**30), 1),
        (("generate", "masyu", "--timeout", 1e-9), 3),
        (("genres",), 0),
    ],
)
def test_exit_status(arguments, status):
    done = run(*arguments)
    assert done.returncode == status
    assert "Traceback" not in done.stderr


def test_generated_boards_are_valid_input_and_ignore_the_hash_seed():
    arguments = ("generate", "yajilin", "--size", "7x6", "--seed", 5, "--count", 3, "--json")
    first, second = (run(*arguments, env={"PYTHONHASHSEED": seed}).stdout for seed in "12")
    links = [record["puzzle"] for record in records(first)]
    assert links == [record["puzzle"] for record in records(second)]
    verified = records(run("verify", "-", "--json", stdin=first).stdout)
    assert [(r["puzzle"], r["verdict"], r["width"]) for r in verified] == [
        (link, "unique", 7) for link in links
    ]


def test_a_terminal_without_unicode_gets_ascii():
    done = run("verify", UNIQUE, env={"PYTHONIOENCODING": "ascii"})
    assert "1 | @-------+ |" in done.stdout


def test_an_id_cannot_steer_the_terminal():
    done = run("verify", "-", stdin='{"id": "a\\u001b[2J", "puzzle": "masyu/2/2/00"}')
    assert "a\\x1b[2J" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr


@posix_only
@pytest.mark.parametrize(
    "method", [(), ("--solver", "cadical195"), ("--backend", "cpsat")], ids=str
)
def test_ctrl_c_keeps_the_results_so_far(method):
    arguments = ["count", UNIQUE, ENDLESS, "--limit", "999999999", "--json", *method]
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=30)
    assert (process.returncode, rest, errors) == (130, b"", b"loopsat: interrupted\n")
    assert records(first)[0]["count"] == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported():
    done = run("verify", UNIQUE, "--output", "/dev/full")
    assert (done.returncode, "No space left" in done.stderr) == (2, True)


@pytest.mark.parametrize("option", ["--output", "--csv"])
def test_results_never_replace_the_input(tmp_path, option):
    path = tmp_path / "puzzles.txt"
    path.write_text(UNIQUE)
    assert (run("verify", path, option, path).returncode, path.read_text()) == (2, UNIQUE)


def test_results_are_not_appended_to_the_input(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(UNIQUE + "\n")
    with path.open("a") as stream:
        done = subprocess.run([*COMMAND, "convert", path], stdout=stream, timeout=20, check=False)
    assert (done.returncode, path.read_text()) == (2, UNIQUE + "\n")


def test_a_run_with_no_result_leaves_the_old_output(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("precious")
    assert run("convert", "missing.txt", "--output", path).returncode == 2
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])


@posix_only
@pytest.mark.parametrize(("closed", "status"), [(0, 2), (1, 0), (2, 0)])
def test_a_closed_standard_stream_is_no_crash(closed, status):
    arguments = ["verify", UNIQUE, UNIQUE if closed else "-"]
    assert subprocess.call([*COMMAND, *arguments], preexec_fn=lambda: os.close(closed)) == status


def test_an_answer_on_standard_input_serves_every_puzzle():
    answer = run("solve", MULTIPLE, "--json").stdout
    done = run("diagnose", MULTIPLE, MULTIPLE, "--answer", "-", "--json", stdin=answer)
    assert [record["intended_fits"] for record in records(done.stdout)] == [True, True]


def test_verifying_loads_no_heavy_library():
    script = f"import loopsat, sys; loopsat.verify(loopsat.load({MULTIPLE!r})); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "pysat" in loaded
    assert not {"ortools", "networkx", "numpy", "click", "tqdm", "joblib"} & set(loaded)


def test_check_names_the_broken_rule():
    done = run("check", UNIQUE, '{"loop": [[0, 0], [0, 1], [1, 1], [1, 0]]}')
    assert done.returncode == 1
    assert "r3c3: the loop misses the black pearl" in done.stdout
    answer = run("solve", UNIQUE, "--json").stdout
    assert run("check", UNIQUE, "-", stdin=answer).returncode == 0


def test_diagnose_gives_links_that_verify():
    (record,) = records(run("diagnose", "masyu/3/3/i00", "--json").stdout)
    links = [suggestion["puzzle"] for suggestion in record["suggestions"]]
    assert (record["count"], len(record["open_areas"])) == (2, 1)
    assert run("verify", *links).returncode == 0


@pytest.mark.parametrize("to", ["pzprv3", "grid", "penpa", "json"])
def test_several_converted_puzzles_read_back(to):
    converted = run("convert", UNIQUE, NONE, "--to", to).stdout
    assert run("convert", "-", stdin=converted).stdout.split() == [UNIQUE, NONE]


def test_generated_certificates_pass_the_audit(tmp_path):
    done = run("generate", "masyu", "--size", 6, "--count", 2, "--json", "--certify", tmp_path)
    audits = records(run("audit", tmp_path, "--json").stdout)
    assert {(r["puzzle"], "valid") for r in records(done.stdout)} == {
        (r["puzzle"], r["verdict"]) for r in audits
    }
    assert len(audits) == 2


def test_genres_says_what_each_supports():
    (koburin,) = records(run("genres", "koburin", "--json").stdout)
    assert (koburin["generate"], koburin["suggest"], koburin["play"]) == (True, True, True)
    assert koburin["formats"] == ["link", "pzprv3", "pzprv3-link", "grid", "penpa", "json"]


def test_an_argument_is_named_only_among_others():
    assert run("verify", UNIQUE, "--brief").stdout.startswith("Masyu 3x3: ")
    lines = run("verify", UNIQUE, NONE, "--brief").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["arg1", "arg2"]


def test_generate_warns_of_a_jsonl_file_without_json(tmp_path):
    done = run("generate", "masyu", "--size", 4, "--output", tmp_path / "book.jsonl")
    assert (done.returncode, "without --json" in done.stderr) == (0, True)

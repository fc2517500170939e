import csv
import json

import pytest
from click.testing import CliRunner

from loopsat.batch.output import OutputFile
from loopsat.cli.main import main
from support.commands import MULTIPLE, NONE, UNIQUE, records, run


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "archive.txt"
    path.write_text("\n".join([NONE, UNIQUE, UNIQUE, UNIQUE]))
    return path


@pytest.mark.parametrize("torn", [0, 3, 40])
def test_resume_keeps_finished_records_and_mends_a_torn_line(archive, tmp_path, torn):
    out = tmp_path / "out.jsonl"
    lines = run("verify", archive, "--json").stdout.splitlines(keepends=True)
    out.write_text("".join(lines[:2]) + lines[2][:torn])
    done = run("verify", archive, "--json", "--output", out, "--resume")
    assert done.returncode == 1  # for the first puzzle, which was not solved again
    assert out.read_text().startswith("".join(lines[:2]))
    assert [r["id"] for r in records(out.read_text())] == [f"{archive}:{n}" for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("other", ["notes", "input", "command"])
def test_resume_leaves_a_file_of_something_else_alone(archive, tmp_path, other):
    out = tmp_path / "out.jsonl"
    before = "my notes" if other == "notes" else run("verify", archive, "--json").stdout[:-9]
    out.write_text(before)
    if other == "input":
        archive.write_text(MULTIPLE + "\n" + UNIQUE)
    done = run(
        "count" if other == "command" else "verify", archive, "--json", "-o", out, "--resume"
    )
    assert (done.returncode, "cannot resume" in done.stderr, out.read_text()) == (2, True, before)


def test_a_resumed_run_generates_the_same_boards(tmp_path):
    out = tmp_path / "out.jsonl"
    command = ("generate", "masyu", "--size", 4, "--json")
    run(*command, "--count", 6, "--seed", 9, "-o", out)
    assert run(*command, "--count", 12, "--seed", 8, "-o", out, "--resume").returncode == 2
    assert run(*command, "--count", 12, "-o", out, "--resume").returncode == 0
    whole = records(run(*command, "--count", 12, "--seed", 9).stdout)
    assert [r["puzzle"] for r in records(out.read_text())] == [r["puzzle"] for r in whole]


def test_an_interrupted_run_leaves_the_old_file_whole_and_can_be_resumed(tmp_path):
    path, line = tmp_path / "out", '{"id": 1, "verdict": "none"}'
    path.write_text("old")

    def interrupted():
        with OutputFile(path) as file:
            file.write(line)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert path.read_text() == "old"
    with OutputFile(path, resume=True) as file:
        assert [record["id"] for record in file.earlier_records()] == [1]
        file.write("more")
    assert (path.read_text(), list(tmp_path.iterdir())) == (f"{line}\nmore\n", [path])


def test_output_inside_an_input_folder_is_refused(archive, tmp_path):
    done = run("verify", tmp_path, "--json", "--output", tmp_path / "out.jsonl")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [archive])


def test_csv_cells_never_become_formulas(tmp_path):
    names = ["=1+1", " @SUM(A1)", "-2", "+x", "\t=A1", 'a,"b";=c\né']
    lines = "\n".join(json.dumps({"id": name, "puzzle": UNIQUE}) for name in names)
    run("verify", "-", "--csv", tmp_path / "t.csv", stdin=lines)
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == [*("'" + name for name in names[:-1]), names[-1]]
    assert {row["verdict"] for row in rows} == {"unique"}


def test_duplicates_are_found_up_to_turning_and_mirroring():
    links = [
        "yajilin/4/3/41k",
        "yajilin/3/4/b21i",
        "yajilin/4/3/21k",
        "bad/1/1",
        "yajilin/o/4/3/41k",
    ]
    found = records(run("verify", *links, "--duplicates", "--json").stdout)
    assert [record["duplicate_of"] for record in found] == [None, "arg1", None, None, None]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_boards_that_share_an_answer_are_pointed_out(jobs):
    # The first three have the rim of the board as their loop, the third turned on its side.
    links = ["slither/3/2/212g1g", "slither/3/2/212212", "slither/2/3/22112.", "slither/3/2/323111"]
    done = run("verify", *links, "--duplicates", "--json", "--jobs", jobs)
    assert [r["verdict"] for r in records(done.stdout)] == ["unique"] * 4
    assert [r["same_answer_as"] for r in records(done.stdout)] == [None, "arg1", "arg1", None]
    assert "arg2: the same answer as arg1" in run("verify", *links, "--duplicates").stderr


def test_resume_notices_that_a_bad_line_was_corrected(archive, tmp_path):
    command = ("verify", archive, "--json", "--output", tmp_path / "out.jsonl")
    archive.write_text(f"masyu/3/3/z\n{UNIQUE}")
    run(*command)
    assert "cannot resume" not in run(*command, "--resume").stderr
    archive.write_text(f"{NONE}\n{UNIQUE}")
    assert "cannot resume" in run(*command, "--resume").stderr


OPEN = "masyu/3/3/000"  # 13 answers
SQUARE = '{"loop": [[0, 0], [0, 1], [1, 1], [1, 0]]}'
SMALL = ("generate", "masyu", "--size", "4", "--seed", "1")


@pytest.fixture
def resumed(tmp_path, monkeypatch):
    """Run a command, and resume it with other options, which must leave its output as it was."""
    monkeypatch.chdir(tmp_path)

    def twice(command, first, second, edit=str):
        out, stored = tmp_path / "out", ("--json", "-o", "out")
        CliRunner().invoke(main, [*command, *first, *stored])
        out.write_text(before := edit(out.read_text()))
        done = CliRunner().invoke(main, [*command, *second, *stored, "--resume"])
        assert out.read_text() == before != ""
        return done

    return twice


@pytest.mark.parametrize(
    ("command", "option"),
    [
        (("count", OPEN), ("--limit", "5")),
        (("diagnose", OPEN), ("--limit", "5")),
        (("diagnose", OPEN), ("--answer", SQUARE)),
        (("grade", UNIQUE), ("--basis", "clue-density")),
        (("explain", "mashu/6/6/36001399300b"), ("--next",)),
        (("verify", "bad/1/1", UNIQUE), ("--duplicates",)),
        (SMALL, ("--solver", "glucose4")),
        (SMALL, ("--parity", "off")),
        (SMALL, ("--certify", "proofs")),
    ],
)
def test_resume_refuses_an_option_that_changes_the_results(resumed, command, option):
    for first, second in ((), option), (option, ()):
        done = resumed(command, first, second)
        assert (done.exit_code, "cannot resume" in done.stderr) == (2, True)
        assert option[0] in done.stderr
    for same in (), option:
        assert "cannot resume" not in resumed(command, same, same).stderr


@pytest.mark.parametrize(
    "option", [("--limit", "13"), ("--solver", "glucose4"), ("--timeout", "600")]
)
def test_resume_allows_an_option_that_changes_no_result(resumed, option):
    assert resumed(("count", OPEN), (), option).exit_code == 0


@pytest.mark.parametrize(("command", "key"), [(("solve", UNIQUE), "solutions"), (SMALL, "seed")])
def test_resume_refuses_a_damaged_record(resumed, command, key):
    done = resumed(command, (), (), edit=lambda text: text.replace(f'"{key}"', '"other"'))
    assert (done.exit_code, "record 1 of the output is damaged" in done.stderr) == (2, True)


def test_a_refused_resume_leaves_the_table_alone(resumed, tmp_path):
    done = resumed(("verify", UNIQUE, "--csv", "table.csv"), (), ("--duplicates",))
    assert done.exit_code == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out", "table.csv"]

"""Python can do all that the command line does."""

import json
from dataclasses import replace

import click
import pytest

import loopsat
from loopsat.cli.main import main
from support.commands import MULTIPLE, NONE, UNIQUE, run


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["verify", UNIQUE, MULTIPLE, "mashu/0/0/"], {"brief": True}),
        (["count", MULTIPLE], {"limit": 2, "ascii": True}),
        (["explain", UNIQUE], {"next": True}),
        (["generate", "masyu"], {"size": 5, "seed": 3, "count": 2}),
        (["render", NONE], {"show": "answer"}),
        (["export", UNIQUE], {"encoding": "distance"}),
        (["genres"], {}),
    ],
)
def test_it_says_what_the_command_line_says(arguments, options):
    typed = [
        f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()
    ]
    done, ours = run(*arguments, *typed), loopsat.run(*arguments, **options)
    assert (ours.status, ours.output.decode()) == (done.returncode, done.stdout)
    assert ours.remarks == done.stderr.splitlines()


def test_a_batch_writes_its_files_and_gives_its_records(tmp_path):
    titled = replace(loopsat.load(UNIQUE), title="Ring")
    output, table, heard = tmp_path / "out.jsonl", tmp_path / "out.csv", []
    options = {"json": True, "output": str(output), "duplicates": True}
    done = loopsat.run("verify", [titled, NONE], UNIQUE, csv=str(table), jobs=2, **options)
    assert done.status == 1
    assert done.records == [json.loads(line) for line in output.read_text().splitlines()]
    assert [(r["title"], r["duplicate_of"]) for r in done.records] == [
        ("Ring", None),
        ("", None),
        ("", "arg1"),
    ]
    assert len(table.read_text(encoding="utf-8").splitlines()) == 4
    again = loopsat.run(
        "verify", titled, NONE, UNIQUE, resume=True, on_record=heard.append, **options
    )
    assert (again.records, heard) == ([], done.records)


def test_certificates_go_into_a_folder_and_are_audited_there(tmp_path):
    loopsat.run("generate", "masyu", size=5, count=2, seed=1, certify=tmp_path)
    loopsat.run("certify", replace(loopsat.load(UNIQUE), author="Zoë"), output=tmp_path)
    found = loopsat.run("audit", tmp_path).records
    assert [(r["valid"], r["author"]) for r in found] == [(True, "Zoë"), (True, ""), (True, "")]


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("prove", {}, "unknown command 'prove'"),
        ("verify", {"size": 3}, "no keyword 'size'"),
        ("audit", {"csv": "x"}, "'csv'"),
        ("generate", {"colour": 1}, "'colour'"),
        ("certify", {}, "'output'"),
        ("generate", {"clues": "much"}, "not 'much'"),
        ("render", {"cell": "10mm"}, "numbers of pixels"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(command, options, message):
    with pytest.raises(loopsat.InputError, match=message):
        loopsat.run(command, "masyu" if command == "generate" else UNIQUE, **options)


def test_each_keyword_is_its_option():
    for name in main.list_commands(None):
        for option in main.get_command(None, name).params:
            if isinstance(option, click.Option):
                assert option.name.rstrip("_").replace("_", "-") == option.opts[0][2:]

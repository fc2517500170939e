from collections import defaultdict

import click
from click.testing import CliRunner

from loopsat.cli.main import main

COMMANDS = [main.get_command(None, name) for name in main.list_commands(None)]
OPTIONS = [
    (command.name, option)
    for command in COMMANDS
    for option in command.params
    if isinstance(option, click.Option)
]


def test_every_option_has_help():
    assert [(name, option.name) for name, option in OPTIONS if not option.help] == []


def test_an_option_is_spelled_the_same_everywhere():
    spellings = defaultdict(set)
    for name, option in OPTIONS:
        if (name, option.name) != ("audit", "dimacs"):  # it has no folder of its own to write into
            spellings[option.opts[0]].add((*option.opts, option.is_flag))
    assert {name: found for name, found in spellings.items() if len(found) > 1} == {}


def test_the_list_of_commands_cuts_no_summary_short():
    listing = CliRunner().invoke(main, ["--help"], terminal_width=78).stdout.split("Commands:")[1]
    assert "..." not in listing


def test_a_users_own_options_come_before_a_researchers():
    for name in "verify", "diagnose", "generate":
        text = CliRunner().invoke(main, [name, "--help"]).stdout
        mine, theirs = text.split("For researchers:")
        assert ["--json" in mine, "--solver" in mine, "--solver" in theirs] == [True, False, True]

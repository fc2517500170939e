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
        # bench takes lists of them, and audit has no folder of its own to write into.
        if not (
            (name == "bench" and option.multiple) or (name, option.name) == ("audit", "dimacs")
        ):
            spellings[option.opts[0]].add((*option.opts, option.metavar, option.is_flag))
    assert {name: found for name, found in spellings.items() if len(found) > 1} == {}


def test_the_list_of_commands_cuts_no_summary_short():
    listing = CliRunner().invoke(main, ["--help"], terminal_width=78).stdout.split("Commands:")[1]
    assert "..." not in listing

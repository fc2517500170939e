"""The `loopsat` command, and the one place where errors become messages and exit statuses."""

import atexit
import errno
import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import starmap
from typing import Any

import click

from loopsat import GenerationError, LoopsatError, OutOfBudgetError
from loopsat.api.commands import (
    BUILD,
    COMMANDS,
    SECTIONS,
    Status,
    carry_out,
    command_named,
    printable,
)
from loopsat.cli.console import Console, prepare_streams
from loopsat.cli.parameters import click_option

INPUT_HELP = (
    "INPUT is any mix of links (quote them), puzzle files, files of links or JSON lines, folders, "
    "and - for standard input. The format is detected."
)


class _Command(click.Command):
    def __init__(self, name: str) -> None:
        declared = command_named(name)
        usage, self._options = declared.usage, declared.options
        inputs = click.Argument(["inputs"], not usage.startswith("["), metavar=usage, nargs=-1)
        super().__init__(
            name,
            params=[inputs, *starmap(click_option, self._options.items())],
            help=declared.function.__doc__,
            epilog=INPUT_HELP if "INPUT" in usage else None,
        )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {section: [] for section in SECTIONS}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                option = self._options.get(str(parameter.name))
                rows[option.section if option else SECTIONS[0]].append(row)
        for section in filter(rows.get, rows):
            with formatter.section(section):
                formatter.write_dl(rows[section], col_max=22)

    def invoke(self, ctx: click.Context) -> Status:
        """Only the options that were typed are passed on. The defaults are the API's."""
        typed = click.core.ParameterSource.COMMANDLINE
        options = {n: ctx.params[n] for n in self._options if ctx.get_parameter_source(n) is typed}
        return carry_out(str(self.name), Console(), *ctx.params["inputs"], **options)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _Command(cmd_name) if cmd_name in COMMANDS else None

    def main(self, *args: Any, **settings: Any) -> Any:
        prepare_streams()
        gc.set_threshold(200_000)  # rules are many small tuples, and hardly ever garbage in a cycle
        atexit.register(gc.freeze)  # and there is no use in collecting them on the way out
        warnings.showwarning = _show_warning
        before = signal.signal(signal.SIGTERM, _terminate)
        try:
            return super().main(*args, **settings)
        finally:
            signal.signal(signal.SIGTERM, before)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_as_statuses():  # --help and --version write from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_as_statuses():
            ctx.exit(int(super().invoke(ctx) or 0))


def _show_warning(message: Warning | str, *_where: Any, **_more: Any) -> None:
    click.echo(printable(message), err=True)


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which winds a run down just as Ctrl-C does."""


def _terminate(*_: object) -> None:
    raise _Terminated


@contextmanager
def _errors_as_statuses() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, LoopsatError, MemoryError, ImportError, OSError) as error:
        if isinstance(error, OSError):
            _abandon_standard_output()
        message, status = _meaning(error)
        for line in filter(None, [message, *getattr(error, "__notes__", ())]):
            click.echo(f"loopsat: {printable(line)}", err=True)
        raise click.exceptions.Exit(status) from None


def _meaning(error: BaseException) -> tuple[str, Status]:
    match error:
        case _Terminated():
            return "terminated", Status.TERMINATED
        case KeyboardInterrupt():
            return "interrupted", Status.INTERRUPTED
        case OutOfBudgetError():
            return str(error), Status.OUT_OF_TIME
        case GenerationError():
            return str(error), Status.FAILED
        case MemoryError():
            return "out of memory", Status.BAD_INPUT
        case ImportError():  # also how too little memory shows while a solver loads
            return f"cannot load a library: {error}", Status.BAD_INPUT
        case OSError() if _is_a_closed_pipe(error):
            return "", Status.CLOSED_PIPE
        case OSError():
            where = error.filename or "cannot write the results"
            return f"{where}: {error.strerror or error}", Status.BAD_INPUT
    return str(error), Status.BAD_INPUT


def _is_a_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def _abandon_standard_output() -> None:
    """Otherwise Python tries the failed write again on its way out, and prints a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="loopsat", message=f"%(prog)s, version %(version)s ({BUILD})")
def main() -> None:
    """Solve, verify and generate loop pencil puzzles.

    \b
    Try:
      loopsat generate masyu --size 8
      loopsat verify 'https://puzz.link/p?mashu/6/6/36001399300b'

    \b
    Exit status: 0 all is well, 1 a puzzle failed the test asked for,
    2 bad input or usage, 3 out of time, 130 interrupted.
    """

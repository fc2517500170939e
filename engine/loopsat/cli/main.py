"""The `loopsat` command, and the one place where errors become messages and exit statuses."""

import atexit
import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from loopsat import GenerationError, LoopsatError, OutOfBudgetError
from loopsat.api.commands import BUILD, COMMANDS, Status, carry_out, printable
from loopsat.cli import commands
from loopsat.cli.console import Console, prepare_streams
from loopsat.cli.options import INPUT_HELP


class _Command(click.Command):
    def invoke(self, ctx: click.Context) -> Status:
        """Only the options that were typed are passed on. The defaults are the API's."""
        inputs: list[str] = []
        options = {}
        for parameter in self.params:
            name = str(parameter.name)
            if ctx.get_parameter_source(name) is not click.core.ParameterSource.COMMANDLINE:
                continue
            if isinstance(parameter, click.Option):
                options[name] = ctx.params[name]
            else:
                inputs += ctx.params[name] if parameter.nargs == -1 else [ctx.params[name]]
        return carry_out(str(self.name), Console(), *inputs, **options)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        declaration = getattr(commands, cmd_name)
        parameters = declaration()
        takes_input = any("INPUT" in (parameter.metavar or "") for parameter in parameters)
        epilog = INPUT_HELP if takes_input else None
        return _Command(cmd_name, params=parameters, help=declaration.__doc__, epilog=epilog)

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
        case BrokenPipeError():
            return "", Status.CLOSED_PIPE
        case OSError():
            where = error.filename or "cannot write the results"
            return f"{where}: {error.strerror or error}", Status.BAD_INPUT
    return str(error), Status.BAD_INPUT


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

"""The `loopsat` command, and the one place where errors become messages and exit statuses."""

import atexit
import gc
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from loopsat.batch.reports import Status
from loopsat.cli.console import prepare_streams, printable
from loopsat.core.errors import GenerationError, LoopsatError, OutOfBudgetError

# The commands of each module. Only the one that is run gets loaded.
MODULES = {
    "solving": ("solve", "verify", "count"),
    "generating": ("generate",),
    "genres": ("genres",),
    "reviewing": ("check", "diagnose", "convert"),
    "explaining": ("explain", "grade"),
    "certifying": ("certify", "audit"),
    "rendering": ("render",),
    "playing": ("play",),
    "exporting": ("export",),
    "benching": ("bench",),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in MODULES.items():
            if cmd_name in names:
                command: click.Command = getattr(import_module(f"loopsat.cli.{module}"), cmd_name)
                return command
        return None

    def main(self, *args: Any, **settings: Any) -> Any:
        prepare_streams()
        _collect_less_garbage()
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


def _collect_less_garbage() -> None:
    """Solving makes many tuples and hardly a cycle, and a process that ends needs no tidying."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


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
@click.version_option(package_name="loopsat")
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

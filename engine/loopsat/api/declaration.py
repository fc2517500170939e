"""What the command line needs to know of a command."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from loopsat.batch.session import Session
from loopsat.core.options import Option, options_of

# The fields of a `Session`, in the sets that commands take.
READING = "genre", "rules", "as_read"
APPEARANCE = "json", "brief", "ascii"
WORKERS = "jobs", "scheduler"
ARCHIVE = (*READING, *APPEARANCE, *WORKERS, "output", "resume", "csv", "duplicates")


class Command(NamedTuple):
    """Its `function` gets a session with the `shared` options, the arguments, and other options.

    The function's docstring is the command's help.
    """

    function: Callable[..., None]
    usage: str
    shared: Collection[str]
    options: dict[str, Option]


def command(
    *shared: str, of: Callable[..., Any] | None = None, usage: str = "INPUT..."
) -> Callable[[Callable[..., None]], Command]:
    """Its options are its function's, those `of` a verb, and the `shared` ones of a session."""

    def declared(function: Callable[..., None]) -> Command:
        own = options_of(function) | (options_of(of) if of else {})
        common = {name: option for name, option in options_of(Session).items() if name in shared}
        first = {name: option for name, option in own.items() if name not in common}
        return Command(function, usage, shared, first | common)

    return declared

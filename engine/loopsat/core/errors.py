"""Everything loopsat raises on purpose."""

import re
import shlex
import sys
from collections.abc import Collection
from typing import Any


class LoopsatError(Exception):
    """The base of all loopsat's errors."""


class InputError(LoopsatError, ValueError):
    """A puzzle, file or option cannot be used. The message names the place and the cause."""


class OutOfBudgetError(LoopsatError):
    """A search ran out of time or steps, so nothing is known about what it was looking for."""


class GenerationError(LoopsatError):
    """The generator could not make what was asked for.

    Where clues could not force a given loop, `evidence` is a `Result` that shows its rival.
    """

    def __init__(self, message: str, evidence: Any = None) -> None:
        super().__init__(message)
        self.evidence = evidence


class EngineError(LoopsatError):
    """Two independent parts of loopsat disagree. This is a bug, and no verdict is given."""


def quoted(text: object, limit: int = 40) -> str:
    """Someone else's text, made short and harmless enough for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "...")


def must_be_among(what: str, value: str | None, known: Collection[str]) -> None:
    if value is not None and value not in known:
        raise InputError(f"unknown {what} {quoted(value)}; use {', '.join(known)}")


def missing_extra(what: str, extra: str) -> InputError:
    """An error with the pip command for an extra.

    It names the libraries, not the extra, so that it works however loopsat was installed.
    """
    from importlib.metadata import requires  # slow to load

    split = (requirement.partition(";") for requirement in requires("loopsat") or ())
    libraries = [library.strip() for library, _, marker in split if extra in marker]
    command = _shell_command([sys.executable, "-m", "pip", "install", *libraries])
    return InputError(f"{what} needs the extra `{extra}`: run {command}")


def _shell_command(words: list[str]) -> str:
    """Some words, quoted for this system's shell."""
    if sys.platform == "win32":  # cmd has no single quotes, and a bare > would redirect
        return " ".join(
            word if re.fullmatch(r"[\w.:\\/-]+", word) else f'"{word}"' for word in words
        )
    return shlex.join(words)

"""Small pieces of English."""

from collections.abc import Sequence
from typing import Any

from loopsat.core.puzzle import Puzzle


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def credit(puzzle: Puzzle[Any]) -> str:
    return f"{puzzle.title} {f'by {puzzle.author}' if puzzle.author else ''}".strip()


def printable(text: object) -> str:
    """Users' text, with anything that could steer a terminal made visible instead."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

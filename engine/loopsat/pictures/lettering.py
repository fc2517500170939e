"""Making any text safe to draw, and fitting it to a width."""

from functools import cache
from unicodedata import east_asian_width, normalize

from loopsat.core.words import printable

DIGIT_MIDDLE = 0.36
"""How far the middle of a digit is above the baseline, as a share of the font's size."""

LONGEST_TEXT = 20_000  # characters

# SVG is shown in whatever font the viewer has, so layout goes by the widths of a wide one.
_WIDTHS = {" ijlIJ.,:;'|": 0.33, 'frt-()!"/': 0.42, "mwMW@%": 1.0}


def legible(text: object) -> str:
    """Text on one line, with control characters spelled out rather than obeyed."""
    return printable(normalize("NFC", " ".join(str(text).split())))


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_character_width, text)) * _scale(size, bold)


def wrapped(text: str, width: float, size: float, most: int, bold: bool = False) -> list[str]:
    """At most `most` lines. The last ends in an ellipsis if there was more to say."""
    room, rest = width / _scale(size, bold), legible(text[:LONGEST_TEXT])
    lines: list[str] = []
    while rest and len(lines) < most:
        end = _fitting(rest, room)
        if end < len(rest) and len(lines) == most - 1:
            return [*lines, rest[: _fitting(rest, room - 1)].rstrip() + "…"]
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines


def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    return "".join(wrapped(text, width, size, 1, bold))


def _scale(size: float, bold: bool) -> float:
    return size * (1.14 if bold else 1)


def _fitting(text: str, room: float) -> int:
    for count, character in enumerate(text):
        room -= _character_width(character)
        if room < 0:
            return max(count, 1)
    return len(text)


@cache
def _character_width(character: str) -> float:
    usual = 0.76 if character.isupper() else 0.63
    if east_asian_width(character) in "WF" or character in "…—":
        usual = 1.0
    return next((width for group, width in _WIDTHS.items() if character in group), usual)

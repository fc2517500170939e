"""The API's options as click's, and how their values are typed."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import Parameter
from math import inf
from pathlib import Path
from typing import Any

import click

from loopsat.api.commands import Option


def _seconds(text: str) -> float | None:
    with suppress(ValueError):
        if (value := float(text)) > 0:
            return None if value == inf else value
    raise click.BadParameter("give more than 0 seconds, or inf for no limit")


def _limit(text: str) -> int | None:
    with suppress(ValueError):
        if text == "inf" or int(text) >= 1:
            return None if text == "inf" else int(text)
    raise click.BadParameter("give a whole number of at least 1, or inf")


def _pixels(text: str) -> float:
    if match := re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9}) ?(px|mm|pt)?", text):
        return float(match[1]) * {"mm": 96 / 25.4, "pt": 96 / 72}.get(match[2], 1)
    raise click.BadParameter("write a length such as 40 (pixels), 8mm or 1.5pt")


def _span(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise click.BadParameter("write 5 for one step, or 5-12 for a range")


_PARSERS: dict[str, Callable[[str], object]] = {
    "SECONDS": _seconds,
    "N|inf": _limit,
    "LENGTH": _pixels,
    "FIRST-LAST": _span,
}
_TYPES = {
    "N": click.IntRange(0),
    "FILE": click.Path(dir_okay=False, path_type=Path),
    "DIR": click.Path(file_okay=False, path_type=Path),
}


def _value(kind: str, _context: click.Context, _option: click.Parameter, typed: Any) -> object:
    if kind.endswith(",..."):
        return [name.strip() for names in typed for name in names.split(",") if name.strip()]
    if kind in _PARSERS and typed is not None:
        return _PARSERS[kind](typed.strip().lower())
    return typed


def click_option(name: str, option: Option) -> click.Option:
    """Its default is only shown, since the API applies it.

    A value such as `INPUT...` may be given several times, and `KIND,...` also with commas between.
    """
    takes, default = option.takes, option.default
    settings: dict[str, Any] = {"required": default is Parameter.empty, "help": option.words}
    if default not in (Parameter.empty, None, "", ()) and default is not False:
        settings["help"] += f"  [default: {str(default).removesuffix('.0')}]"
    if isinstance(takes, range):
        most = takes[-1] if takes.stop < sys.maxsize else None
        settings |= {"type": click.IntRange(takes.start, most), "metavar": "N"}
    elif not isinstance(takes, str):
        settings["type"] = click.Choice(list(takes), case_sensitive=False)
    elif takes:
        settings |= {"type": _TYPES.get(takes.strip("[]")), "callback": partial(_value, takes)}
        settings |= {"metavar": takes.removesuffix("...") if "," not in takes else takes}
        settings |= {"multiple": takes.endswith("...")}
        settings |= {"is_flag": False, "flag_value": option.bare} if option.bare else {}
    else:
        settings["is_flag"] = True
    long = f"--{name.rstrip('_').replace('_', '-')}"
    return click.Option([long, *filter(None, [option.short]), name], **settings)

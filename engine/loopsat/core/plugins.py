"""What installed packages register under an entry-point group."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any


@cache
def registered(group: str) -> dict[str, str]:
    """Each name, in order, with the "module:object" that it stands for.

    Importing importlib.metadata takes a fifth of a short run. So the files that installers write
    are read directly, and it is asked only if there are none, or some may be in an archive.
    """
    try:
        points = list(_in_folders(group))
    except NotADirectoryError:
        points = []
    if not points:
        from importlib.metadata import entry_points

        points = [(point.name, point.value) for point in entry_points(group=group)]
    return dict(sorted(dict(reversed(points)).items()))  # the earliest on the path wins


def load(target: str) -> Any:
    """Raises ImportError, AttributeError or ValueError."""
    return resolve_name("".join(target.partition("[")[0].split()))


def _in_folders(group: str) -> Iterator[tuple[str, str]]:
    """See https://packaging.python.org/en/latest/specifications/entry-points/."""
    for text in _entry_point_files():
        for section in re.findall(rf"(?ms)^\s*\[{re.escape(group)}\](.*?)(?=^\s*\[|\Z)", text):
            yield from re.findall(r"(?m)^\s*([^\s#;=][^=\n]*?)\s*=[ \t]*(\S.*?)\s*$", section)


def _entry_point_files() -> Iterator[str]:
    """Raises NotADirectoryError if the path has an archive on it."""
    seen = set()
    for folder in sys.path:
        try:
            names = sorted(os.listdir(folder or "."))  # noqa: PTH208
        except NotADirectoryError:
            raise
        except OSError:
            continue
        for name in names:
            if name.lower().endswith((".dist-info", ".egg-info")):
                package = name.rpartition(".")[0].partition("-")[0].lower().replace(".", "_")
                if package not in seen:  # a copy later on the path is never imported
                    seen.add(package)
                    with suppress(OSError):
                        yield Path(folder, name, "entry_points.txt").read_text("utf-8", "replace")

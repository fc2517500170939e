"""What a run uses of its machine, with any outside solver included."""

import os
import platform
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import process_time
from typing import Any

SLACK_BYTES = 30_000_000


def _system_value(path: str, name: str) -> str | None:
    """A value from one of Linux's files of `name: value` lines. None on any other system."""
    with suppress(OSError):
        text = Path(path).read_text("utf-8", errors="replace")
        found = re.search(rf"^{name}\s*:\s*(.*)", text, re.MULTILINE)
        return found and found[1]
    return None


@cache
def machine() -> str:
    processor = _system_value("/proc/cpuinfo", "model name") or platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"


def _usage_of_children() -> tuple[float, int]:
    """The CPU seconds of all this process's children, and the peak of the largest."""
    if sys.platform == "win32":
        return 0, 0
    from resource import RUSAGE_CHILDREN, getrusage

    used = getrusage(RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime, 1024 * used.ru_maxrss


def _own_bytes(name: str) -> int:
    return 1024 * int((_system_value("/proc/self/status", name) or "0").split()[0])


@cache
def _first_resident_bytes() -> int:
    return _own_bytes("VmRSS")


class Usage:
    """The CPU time and memory used from now on. Only Linux tells the peak of memory."""

    def __init__(self) -> None:
        _first_resident_bytes()
        with suppress(OSError):
            Path("/proc/self/clear_refs").write_bytes(b"5")  # which forgets the peak so far
        self._before = process_time() + _usage_of_children()[0]

    def to_json(self) -> dict[str, Any]:
        """`swollen` says that the process should be replaced.

        A process keeps the memory that it once needed, and remembers the peak of its outside
        solvers. If either is large, the next run would be charged with it.
        """
        (seconds, theirs), ours = _usage_of_children(), _own_bytes("VmHWM")
        kept = max(_own_bytes("VmRSS"), theirs) - _first_resident_bytes()
        return {
            "cpu_seconds": round(process_time() + seconds - self._before, 6),
            "peak_bytes": max(ours, theirs) if ours else None,
            "machine": machine(),
            "swollen": bool(ours) and kept > SLACK_BYTES,
        }

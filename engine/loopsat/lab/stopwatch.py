"""Timing one verification, so that no configuration pays for another, or for starting up."""

import gc
import sys
import threading
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from platform import python_version
from time import perf_counter
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle
from loopsat.formats.pieces import read_puzzle
from loopsat.lab.isolation import Isolated, ProcessEndedError
from loopsat.modelling.registry import genre_named
from loopsat.solving.method import Method
from loopsat.solving.verdict import Verdict, decide

Measurement = dict[str, Any]

# A run that stops by itself keeps its counters, so it gets this long to do so before it is killed.
GRACE_SECONDS = 1.0
REHEARSAL_SECONDS = 20.0

IMPORTED_LATE = ("concurrent.futures.thread", "networkx", "pysat.card", "loopsat.solving.sat")
CACHING_MODULES = ("loopsat.solving.", "loopsat.modelling.line")


class Stopwatch(threading.local):
    """Each thread that takes measurements has a process of its own to take them in."""

    _process: Isolated | None = None
    _bench = b""

    def measure(
        self, bench: bytes, label: str, method: Method, puzzle: Puzzle[Any], timeout: float | None
    ) -> Measurement:
        """`bench` tells one benchmark from the next, which must inherit nothing from it."""
        if self._process is None or bench != self._bench:
            self.close()
            self._process, self._bench = Isolated(), bench
            self._rehearsed: set[tuple[str, str]] = set()
        rehearsing = (label, puzzle.genre) not in self._rehearsed
        try:
            if rehearsing:
                self._process.call(partial(_load, method.backend), None)
                self._process.call(partial(_rehearse, method, puzzle.genre), 2 * REHEARSAL_SECONDS)
                self._rehearsed.add((label, puzzle.genre))
                rehearsing = False
            limit = timeout and timeout + GRACE_SECONDS
            return self._process.call(partial(_timed, method, puzzle, timeout), limit)
        except ProcessEndedError as ended:
            self._process = None
            if rehearsing:
                cause = "it hung" if ended.overran else str(ended)
                return failure(f"{cause} while warming up on the example of {puzzle.genre}")
            if ended.overran:
                return {"verdict": "timeout", "killed": True, "seconds": round(ended.seconds, 6)}
            return failure(str(ended), ended.seconds)

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None


def failure(cause: str, seconds: float = 0.0, verdict: str = "error") -> Measurement:
    return {"verdict": verdict, "error": cause, "seconds": round(seconds, 6)}


def versions() -> dict[str, str | None]:
    packages = ("loopsat", "python-sat", "ortools", "networkx")
    found: dict[str, str | None] = {}
    for name in packages:
        key = f"{name.replace('-', '_')}_version"
        try:
            found[key] = version(name)
        except PackageNotFoundError:  # ortools, on a Python that it has no build for
            found[key] = None
    return found | {"python_version": python_version()}


def _load(backend: str) -> None:
    for name in (*IMPORTED_LATE, *(["loopsat.solving.cpsat"] if backend == "cpsat" else [])):
        import_module(name)


def _rehearse(method: Method, genre: str) -> None:
    with suppress(Exception):  # a timed run will meet the same trouble, and report it
        decide(read_puzzle(genre_named(genre).example, genre), method, Budget(REHEARSAL_SECONDS))
    gc.collect()
    gc.freeze()  # so that no run's collections have to walk through the libraries


def _timed(method: Method, puzzle: Puzzle[Any], timeout: float | None) -> Measurement:
    _forget_earlier_runs()
    started = perf_counter()
    try:
        result = decide(puzzle, method, Budget(timeout))
    except InputError as error:
        return failure(str(error), perf_counter() - started, "refused")
    except Exception as error:  # an encoding under test may raise anything
        return failure(f"{type(error).__name__}: {error}", perf_counter() - started)
    seconds = perf_counter() - started
    verdict = Verdict.TIMEOUT if timeout is not None and seconds > timeout else result.verdict
    measurement = {**result.stats, "verdict": verdict.value, "seconds": round(seconds, 6)}
    if verdict is Verdict.UNIQUE:
        answer = repr(result.solutions[0].to_json()).encode()
        measurement["answer"] = blake2b(answer, digest_size=8).hexdigest()
    return measurement


def _forget_earlier_runs() -> None:
    """Otherwise the first to meet a size of board would fill the caches for all the rest."""
    for name, module in list(sys.modules.items()):
        if name.startswith(CACHING_MODULES):
            for value in vars(module).values():
                # A bounded cache holds work on boards; an unbounded one, what is installed.
                if hasattr(value, "cache_info") and value.cache_info().maxsize is not None:
                    value.cache_clear()
    gc.collect()

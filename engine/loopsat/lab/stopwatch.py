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
from loopsat.lab.configurations import Configuration
from loopsat.lab.isolation import IsolatedProcess, ProcessEndedError
from loopsat.lab.usage import Usage, machine
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules_file import with_rules
from loopsat.solving.method import Method
from loopsat.solving.verdict import Verdict, decide

Measurement = dict[str, Any]

# A run that stops by itself keeps its counters, so it gets this long to do so before it is killed.
GRACE_SECONDS = 1.0
REHEARSAL_SECONDS = 20.0

IMPORTED_LATE = ("concurrent.futures.thread", "networkx", "pysat.card", "loopsat.solving.sat")
CACHING_MODULES = ("loopsat.solving.", "loopsat.modelling.line")


class Stopwatch(threading.local):
    """Times runs in isolated processes. Each thread that uses it has processes of its own.

    There is one for each back end, so that no run's memory includes another back end's library.
    """

    def __init__(self) -> None:
        self._bench = b""
        self._processes: dict[str, tuple[IsolatedProcess, set[tuple[str, str]]]] = {}

    def measure(
        self,
        bench: bytes,
        label: str,
        method: Configuration,
        puzzle: Puzzle[Any],
        timeout: float | None,
        first: bool,
        is_retry: bool = False,
    ) -> Measurement:
        """`bench` tells one benchmark from the next, which must inherit nothing from it."""
        if bench != self._bench:
            self.close()
            self._bench = bench
        if method.backend not in self._processes:
            self._processes[method.backend] = IsolatedProcess(), set()
        process, rehearsed = self._processes[method.backend]
        try:
            if (label, puzzle.genre) not in rehearsed:
                process.call(partial(_load, method.backend), None)
                rehearsal = partial(
                    _rehearse, method, genre_of(puzzle).base.example, genre_of(puzzle).base.name
                )
                process.call(rehearsal, 2 * REHEARSAL_SECONDS)
                rehearsed.add((label, puzzle.genre))
            limit = timeout and timeout + GRACE_SECONDS
            run = partial(_timed, method, puzzle, timeout, first)
            measurement = process.call(with_rules(run), limit)
        except ProcessEndedError as ended:
            del self._processes[method.backend]
            if not (ended.overran or is_retry):  # something else may have killed it
                return self.measure(bench, label, method, puzzle, timeout, first, is_retry=True)
            if (label, puzzle.genre) not in rehearsed:
                cause = "it hung" if ended.overran else str(ended)
                return failure(f"{cause} while warming up on the example of {puzzle.genre}")
            if ended.overran:
                seconds = round(ended.seconds, 6)
                return {
                    "verdict": "timeout",
                    "killed": True,
                    "seconds": seconds,
                    "machine": machine(),
                }
            return failure(str(ended), ended.seconds)
        # Closing the process also ends whatever an outside solver has started.
        if measurement["swollen"] or (method.command and measurement["verdict"] == "timeout"):
            self._processes.pop(method.backend)[0].close()
        return measurement

    def close(self) -> None:
        while self._processes:
            self._processes.popitem()[1][0].close()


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


def _rehearse(method: Method, example: str, genre: str) -> None:
    with suppress(Exception):  # a timed run will meet the same trouble, and report it
        decide(read_puzzle(example, genre), method, Budget(REHEARSAL_SECONDS))
    gc.collect()
    gc.freeze()  # so that no run's collections have to walk through the libraries


def _timed(
    method: Configuration, puzzle: Puzzle[Any], timeout: float | None, first: bool
) -> Measurement:
    _forget_earlier_runs()
    usage = Usage()
    measurement = _outcome(method, puzzle, timeout, first) | usage.to_json()
    return measurement | ({"conflicts": None} if method.command else {})


def _outcome(
    method: Method, puzzle: Puzzle[Any], timeout: float | None, first: bool
) -> Measurement:
    started = perf_counter()
    try:
        result = decide(puzzle, method, Budget(timeout), first)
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
    """Empty the caches, or the first run on a size of board would do work for all the rest."""
    for name, module in list(sys.modules.items()):
        if name.startswith(CACHING_MODULES):
            for value in vars(module).values():
                # A bounded cache holds work on boards; an unbounded one, what is installed.
                if hasattr(value, "cache_info") and value.cache_info().maxsize is not None:
                    value.cache_clear()
    gc.collect()

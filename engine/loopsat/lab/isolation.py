"""Calls in a process of their own, which is killed if one runs over, even inside native code."""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

# We start a plain subprocess, since a Dask worker may not start children with multiprocessing.
START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.answer_calls()"


class ProcessEndedError(Exception):
    """The process ended during a call: killed if `overran`, and otherwise by itself."""

    def __init__(self, status: int, seconds: float, overran: bool) -> None:
        super().__init__(f"the process died with status {status}")
        self.seconds, self.overran = seconds, overran


class IsolatedProcess:
    """One process for many calls, so that only the first pays for starting it."""

    def __init__(self) -> None:
        # A killed process cannot delete its temporary files, so they go in a folder of ours.
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-c", START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": self._scratch.name},
            start_new_session=True,  # Ctrl-C is for the caller to handle
        )

    def call(self, function: Callable[[], T], limit: float | None) -> T:
        """`function` must not raise. After any exception here, the process is gone."""
        import cloudpickle  # type: ignore[import-untyped]

        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        started = perf_counter()
        try:
            # cloudpickle can send a class that was defined in a notebook.
            pickle.dump((cloudpickle.dumps(function), limit), requests)
            requests.flush()
            value: T = pickle.load(replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            seconds = perf_counter() - started
            overran = limit is not None and seconds >= limit
            status = self._process.wait()
            self.close()
            raise ProcessEndedError(status, seconds, overran) from None
        except BaseException:
            self.close()
            raise
        return value

    def close(self) -> None:
        _kill_group(self._process.pid)
        self._process.kill()
        with suppress(OSError), self._process:
            pass  # leaving the block closes the pipes, and waits
        self._scratch.cleanup()


def _kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(leader, signal.SIGKILL)


def answer_calls() -> None:
    """The main loop of the isolated process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a call prints is taken for its reply
    # On Windows, loading a library such as numpy hangs while a thread is reading standard input.
    # So the requests move to a descriptor of their own.
    pipe, nowhere = os.dup(0), os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=[pipe, requests], daemon=True).start()
    while True:
        pickled, limit = requests.get()
        function = pickle.loads(pickled)
        if limit is not None:
            # This watchdog is a C thread, so it fires even while native code holds the GIL.
            faulthandler.dump_traceback_later(limit, exit=True, file=nowhere)
        value = function()
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.flush()
        pickle.dump(value, replies)
        replies.flush()


def _listen(pipe: int, requests: SimpleQueue[Any]) -> None:
    """Queue each request. Once the caller is gone, end the process, even during a call."""
    try:
        with os.fdopen(pipe, "rb") as stream:
            while True:
                requests.put(pickle.load(stream))
    finally:
        _kill_group(os.getpid())
        os._exit(0)

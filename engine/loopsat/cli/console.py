"""Standard output and standard error, with a progress bar."""

import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread
from typing import Any, TextIO

from loopsat.api.commands import Listener, Style

PROGRESS_DELAY = 0.7  # seconds; quicker work shows no bar


class _Forgiving(io.FileIO):
    """A remark that cannot be written is no reason to lose the results."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Into a file or a pipe, Windows would write its old code page, and lose other letters.
        sys.stdout.reconfigure(encoding="utf-8" if os.name == "nt" else None, errors="replace")
    # A Windows console is no plain file.
    if sys.__stderr__ and sys.stderr is sys.__stderr__ and os.name == "posix":
        raw = _Forgiving(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(raw), sys.stderr.encoding, "backslashreplace", line_buffering=True
        )


class Console(Listener):
    def __init__(self) -> None:
        self.is_terminal = sys.stdout.isatty()
        wants_colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.style = Style(
            unicode=(sys.stdout.encoding or "").lower().startswith("utf"),
            colour=self.is_terminal and wants_colour,
            columns=shutil.get_terminal_size().columns,
        )
        self._bar: Any = None
        self._lock = Lock()

    def write(self, output: str | bytes) -> None:
        self._print(output, sys.stdout)

    def remark(self, line: str) -> None:
        self._print(line + "\n", sys.stderr)

    def _print(self, output: str | bytes, stream: TextIO) -> None:
        with self._lock:  # so as not to tear the bar
            if self._bar is not None and stream.isatty():
                self._bar.clear()
            if isinstance(output, bytes):
                stream.buffer.write(output)
            else:
                stream.write(output)
            stream.flush()

    @contextmanager
    def progress(self, total: Callable[[], int | None]) -> Iterator[None]:
        """A bar on standard error, if that is a terminal and the work takes a while.

        A thread of its own keeps it moving during one long solve. `total` is called only then.
        """
        finished = Event()
        if sys.stderr.isatty():
            Thread(target=self._animate, args=(total, finished), daemon=True).start()
        try:
            yield
        finally:
            with self._lock:
                finished.set()
                if self._bar is not None:
                    self._bar.close()
                    self._bar = None

    def _animate(self, total: Callable[[], int | None], finished: Event) -> None:
        if finished.wait(PROGRESS_DELAY):
            return
        from tqdm import tqdm

        size = total()
        while True:
            with self._lock:
                if finished.is_set():
                    return
                if self._bar is None:
                    self._bar = tqdm(total=size, initial=self.done, unit=" puzzles", leave=False)
                self._bar.n = self.done
                self._bar.refresh()
            finished.wait(0.2)

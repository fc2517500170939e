"""One ordered, streaming map: in this process, on local cores, or on a Dask cluster."""

import logging
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from math import ceil
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from loopsat.core.errors import InputError, LoopsatError, missing_extra
from loopsat.modelling.rules_file import with_rules

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Value = TypeVar("Value")

# Items travel in chunks of about this much work, so that sending them costs little.
CHUNK_SECONDS = 0.05
MAX_CHUNK = 64
CHUNKS_AHEAD_PER_WORKER = 4
CONNECT_SECONDS = 10

# Workers take most of a second to start. The first items are slow, and so no guide.
TRIAL_SECONDS, LONG_SECONDS = 1.0, 3.0


@dataclass(frozen=True)
class Workers:
    """`jobs` local processes (0 for one a core), or the Dask cluster at `scheduler`.

    With None for both, the work begins in this process, and moves to every core if it proves long.
    """

    jobs: int | None = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 0:
            raise InputError(f"the number of jobs cannot be {self.jobs}")
        if self.scheduler is not None and self.jobs not in (None, 1):
            raise InputError("give either jobs or a scheduler: a cluster has its own workers")

    def map(
        self,
        task: Callable[[Item], Value],
        items: Iterable[Item],
        on_death: Callable[[Item], Value],
    ) -> Iterator[Value]:
        """`on_death` stands in for `task` on an item that kills its worker."""
        if self.jobs is None and self.scheduler is None:
            if (rest := (yield from _while_short(task, iter(items)))) is None:
                return
            items = rest
        if self.scheduler is None and (self.jobs == 1 or (self.jobs is None and _cores() == 1)):
            yield from map(task, items)
            return
        pool = (
            _LocalPool(self.jobs or _cores())
            if self.scheduler is None
            else _Cluster(self.scheduler)
        )
        with closing(pool):
            for value in _ordered(pool, with_rules(task), iter(items), on_death):
                if isinstance(value, LoopsatError):
                    raise value
                yield value


def _while_short(
    task: Callable[[Item], Value], items: Iterator[Item]
) -> Generator[Value, None, Iterator[Item] | None]:
    """Do the work here. Returns the items that are left, once they look worth starting workers."""
    ahead: deque[Item] = deque(islice(items, 1))
    seconds, done = 0.0, 0
    while ahead:
        started = perf_counter()
        value = task(ahead.popleft())
        seconds, done = seconds + perf_counter() - started, done + 1
        yield value
        is_measured = seconds > TRIAL_SECONDS
        enough = max(2, ceil(LONG_SECONDS * done / seconds)) if is_measured else 1
        ahead += islice(items, max(enough - len(ahead), 0))
        if is_measured and len(ahead) >= enough:
            return chain(ahead, items)
    return None


def _cores() -> int:
    from joblib.externals import loky

    return int(loky.cpu_count())


def _ordered(
    pool: "_LocalPool | _Cluster",
    task: Callable[[Any], Any],
    items: Iterator[Any],
    on_death: Callable[[Any], Any],
) -> Iterator[Any]:
    pending: deque[tuple[list[Any], Any]] = deque()
    size = 1
    while True:
        room = pool.size * CHUNKS_AHEAD_PER_WORKER - len(pending)
        while room > 0 and (chunk := list(islice(items, size))):
            pending.append((chunk, pool.submit(task, chunk)))
            room -= 1
        if not pending:
            return
        if outcome := pool.result(pending[0][1]):
            values, seconds = outcome
            size = max(1, min(MAX_CHUNK, 2 * size, int(CHUNK_SECONDS * len(values) / seconds)))
            pending.popleft()
            yield from values
            continue
        # A worker died, and any item under way may be the cause. Run each of them alone.
        for chunk, outcome in [(chunk, pool.result(future)) for chunk, future in pending]:
            if outcome:
                yield from outcome[0]
                continue
            for item in chunk:
                pool.revive()
                alone = pool.result(pool.submit(task, [item]))
                yield alone[0][0] if alone else on_death(item)
        pending.clear()
        pool.revive()


def _run_chunk(task: Callable[[Any], Any], chunk: Sequence[Any]) -> tuple[list[Any], float]:
    started, values = perf_counter(), []
    try:
        for item in chunk:
            values.append(task(item))
    except LoopsatError as error:  # raised again in its turn, after the values before it
        values.append(error)
    return values, max(perf_counter() - started, 1e-6)


def _serve(lifeline: "Connection") -> None:
    """Leave Ctrl-C to the parent, and end as soon as it closes its end of the pipe, or dies."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


class _LocalPool:
    """joblib's executor, used directly: `joblib.Parallel` ends a whole batch if a worker dies."""

    def __init__(self, jobs: int) -> None:
        from joblib.externals import loky

        self._loky = loky
        self.size: int = jobs
        self._start()

    def _start(self) -> None:
        from multiprocessing import Pipe

        self._workers_end, self._our_end = Pipe(duplex=False)
        self._executor = self._loky.ProcessPoolExecutor(
            self.size, timeout=30, initializer=_serve, initargs=(self._workers_end,)
        )
        self._broken = False

    def submit(self, task: Callable[[Any], Any], chunk: Sequence[Any]) -> Any:
        try:
            return self._executor.submit(_run_chunk, task, chunk)
        except self._loky.BrokenProcessPool:
            return None

    def result(self, future: Any) -> Any:
        """The chunk's values and seconds, or None if a worker died."""
        if future is None or isinstance(future.exception(), self._loky.BrokenProcessPool):
            self._broken = True
            return None
        return future.result()

    def revive(self) -> None:
        if self._broken:
            self.close()
            self._start()

    def close(self) -> None:
        # shutdown(kill_workers=True) trips over work that is still queued, and prints a traceback.
        self._our_end.close()
        self._executor.shutdown()
        self._workers_end.close()


class _Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise missing_extra("a scheduler", "cluster") from None
        self._dask: Any = distributed
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we say what went wrong
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._address = address
        self._wait_for_a_worker("has no workers")
        self.size: int = sum(self._client.nthreads().values())

    def _wait_for_a_worker(self, problem: str) -> None:
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self.close()
            raise InputError(f"the Dask scheduler at {self._address} {problem}") from None

    def submit(self, task: Callable[[Any], Any], chunk: Sequence[Any]) -> Any:
        if self._client.status != "running":
            raise self._loss()
        # As one opaque callable, since Dask looks inside arguments and rebuilds them.
        return self._client.submit(partial(_run_chunk, task, chunk), pure=False)

    def result(self, future: Any) -> Any:
        from concurrent.futures import CancelledError

        try:
            while True:  # even a finished result is lost if its worker dies before it is fetched
                try:
                    return future.result(timeout=CONNECT_SECONDS / 2)
                except TimeoutError:
                    if future.status == "error":
                        raise
                    self._wait_for_a_worker("has lost all its workers")
        except self._dask.KilledWorker:
            return None
        except (CancelledError, OSError):
            raise self._loss() from None

    def _loss(self) -> InputError:
        return InputError(f"lost the Dask scheduler at {self._address}")

    def revive(self) -> None:
        """The cluster restarts its own workers."""

    def close(self) -> None:
        self._client.close()

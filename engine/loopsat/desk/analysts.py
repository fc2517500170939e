"""The processes that do the slow work, so that the server is always free for the next edit."""

import asyncio
import gc
import os
import signal
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any

from joblib.externals.loky.backend.context import get_context

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, LoopsatError, OutOfBudgetError
from loopsat.desk import errands, findings
from loopsat.desk.draft import Draft
from loopsat.modelling.rules_file import with_rules

QUESTIONS: Mapping[str, Callable[..., findings.Parts]] = {
    "findings": findings.findings,
    "candidates": findings.candidates,
    "fixes": errands.fixes,
    "open": errands.opened,
    "export": errands.exported,
    "play": errands.playable,
}
ANALYSTS = 2  # one for the findings after each edit, and one for what a button asks
GRACE_SECONDS = 2  # for work to end by itself, before its process is killed
OUT_OF_TIME = {"problem": "time ran out"}


class Question:
    """`listener` is given each part of the answer. A part with a `problem` is the last."""

    def __init__(
        self, name: str, request: dict[str, Any], listener: Callable[[dict[str, Any]], object]
    ) -> None:
        self.name, self.request, self.listener = name, request, listener
        self.is_dropped, self.deadline = False, inf
        self.pipe: Connection | None = None

    def drop(self) -> None:
        self.is_dropped, self.deadline = True, min(self.deadline, monotonic())
        with suppress(OSError):
            if self.pipe:
                self.pipe.send(None)


class Analysts:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._all = [_Analyst() for _ in range(ANALYSTS)]
        self._idle: asyncio.LifoQueue[_Analyst] = asyncio.LifoQueue()
        for analyst in self._all:
            self._idle.put_nowait(analyst)

    async def answer(self, question: Question) -> None:
        analyst = await self._idle.get()
        try:
            if not question.is_dropped:
                await analyst.answer(question, self._seconds)
        finally:
            question.pipe = None
            self._idle.put_nowait(analyst)

    def close(self) -> None:
        for analyst in self._all:
            analyst.is_needed = False
            analyst.stop()


class _Analyst:
    def __init__(self) -> None:
        self.is_needed = True
        self._start()

    def _start(self) -> None:
        self._pipe, theirs = Pipe()
        self._process = get_context("loky").Process(target=with_rules(_work), args=(theirs,))
        self._process.daemon = True
        self._process.start()
        theirs.close()
        self._is_ready = False

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()

    async def answer(self, question: Question, seconds: float | None) -> None:
        try:
            if not self._is_ready:
                self._is_ready = await asyncio.to_thread(self._pipe.recv)
            if question.is_dropped:
                return
            question.pipe, question.deadline = self._pipe, monotonic() + (seconds or inf)
            self._pipe.send((question.name, question.request, seconds))
            while (part := await asyncio.to_thread(self._next_part, question)) is not None:
                question.listener(part)
        except (EOFError, OSError) as error:
            is_late = isinstance(error, TimeoutError)
            question.listener(OUT_OF_TIME if is_late else {"problem": "the solver's process died"})
            self.stop()
            if self.is_needed:
                self._start()

    def _next_part(self, question: Question) -> dict[str, Any] | None:
        while not self._pipe.poll(0.2):
            if monotonic() > question.deadline + GRACE_SECONDS:
                raise TimeoutError
        part: dict[str, Any] | None = self._pipe.recv()
        return part


def _work(pipe: Connection) -> None:
    """The analyst's main loop. It leaves Ctrl-C to the server, and ends with the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)
    jobs: SimpleQueue[tuple[str, dict[str, Any], Budget]] = SimpleQueue()

    def listen() -> None:
        budget = Budget()
        with suppress(EOFError, OSError):
            while True:
                if message := pipe.recv():
                    name, request, seconds = message
                    jobs.put((name, request, budget := Budget(seconds)))
                else:
                    budget.drop()
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    with suppress(OSError):
        pipe.send(True)
        while True:
            for part in _parts(*jobs.get()):
                pipe.send(part)
            pipe.send(None)


def _parts(name: str, request: dict[str, Any], budget: Budget) -> findings.Parts:
    try:
        yield from QUESTIONS[name](budget, Draft.from_json(request.pop("draft")), **request)
    except OutOfBudgetError:
        yield OUT_OF_TIME
    except Exception as error:
        yield problem_of(error)


def problem_of(error: Exception) -> dict[str, Any]:
    """An error as a reply, since neither a malformed request nor a bug may end the server."""
    is_meant = isinstance(error, LoopsatError) and not isinstance(error, EngineError)
    problem = str(error) if is_meant else f"the request failed ({type(error).__name__}: {error})"
    return {"problem": problem, "isInput": is_meant}

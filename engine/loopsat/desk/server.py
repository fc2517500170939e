"""The editor's server. It listens on loopback, answers only its own page, and touches no file."""

import asyncio
import json
import logging
import secrets
import socket
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from time import sleep, time
from typing import Any, NamedTuple, cast

from tornado.http1connection import HTTP1Connection
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from loopsat.core.errors import InputError
from loopsat.design.request import CLUE_SYMMETRIES
from loopsat.desk.analysts import QUESTIONS, Analysts, Question, problem_of
from loopsat.desk.draft import Draft
from loopsat.desk.edits import EDITS
from loopsat.desk.scene import scene
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import all_genres
from loopsat.page.document import html_of

HOST = "127.0.0.1"
MAX_FILE_BYTES = 4_000_000
MAX_BODY_BYTES, MAX_HEADER_BYTES = 6_000_000, 1_000_000  # a file comes in base 64
SECONDS_TO_SEND = 10


class Desk(NamedTuple):
    """The editor's settings.

    The page opens on the `draft`, unless it `resumes` the setter's last one. `rules` names the
    setter's rules files, and `seconds` is the time limit of each question.
    """

    draft: Draft
    resumes: bool
    rules: Sequence[str]
    seconds: float | None


class _Handler(RequestHandler):
    SUPPORTED_METHODS = ("GET", "POST")

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Type", "text/plain; charset=utf-8")

    def prepare(self) -> None:
        """Host stops DNS rebinding, Origin other sites, and the secret other local users."""
        request, host = self.request, self.settings["host"]
        own = f"http://{host}"
        origin = request.headers.get("Origin", own if request.method == "GET" else None)
        given = request.path.removeprefix("/").partition("/")[0]
        has_secret = secrets.compare_digest(given.encode(), self.settings["secret"].encode())
        if not (has_secret and request.host == host and origin == own):
            raise HTTPError(403)

    def write_error(self, status_code: int, **_: Any) -> None:
        advice = "Open the address that `loopsat edit` printed last. Your drafts are there."
        self.finish(f"{status_code} {self._reason}. {advice if status_code == 403 else ''}")

    def record(self, text: str | bytes) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(record := json.loads(text), dict):
                return record
        raise HTTPError(400)

    def send(self, part: dict[str, Any]) -> None:
        self.write(json.dumps(part, separators=(",", ":"), default=list) + "\n")

    def send_page(self, html: str) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.write(html.encode(errors="replace"))


class _Unknown(_Handler):
    def prepare(self) -> None:
        super().prepare()
        raise HTTPError(404)


class _Home(_Handler):
    def get(self) -> None:
        self.send_page(self.settings["page"])


class _Pulse(_Handler):
    def post(self) -> None:
        self.send({})


class _Edit(_Handler):
    def post(self, name: str) -> None:
        request = self.record(self.request.body)
        try:
            draft = EDITS[name](Draft.from_json(request.pop("draft")), **request)
            self.send(scene(draft, self.settings["rules"]))
        except Exception as error:
            self.send(problem_of(error))


class _Inquiry(_Handler):
    """A request for an analyst. Its work is dropped when the page hangs up."""

    _question: Question | None = None

    async def ask(self, name: str, text: str | bytes, listener: Callable[[Any], object]) -> None:
        self._question = Question(name, self.record(text), listener)
        await self.settings["analysts"].answer(self._question)

    def on_connection_close(self) -> None:
        if self._question:
            self._question.drop()


class _Stream(_Inquiry):
    async def post(self, name: str) -> None:
        # Otherwise a second part would wait some 40 ms for the first to be acknowledged.
        cast(HTTP1Connection, self.request.connection).stream.set_nodelay(True)
        await self.ask(name, self.request.body, self._pass_on)

    def _pass_on(self, part: dict[str, Any]) -> None:
        self.send(part)
        self.flush().add_done_callback(lambda sent: sent.exception())  # the page may have gone


class _Play(_Inquiry):
    async def get(self) -> None:
        await self.ask("play", self.get_argument("request"), self._show)

    def _show(self, part: dict[str, Any]) -> None:
        if "html" in part:
            self.send_page(part["html"])
        else:
            self.write(f"This draft cannot be opened for play: {part['problem']}.")


def _page(desk: Desk) -> str:
    setting = {
        "opening": scene(desk.draft, desk.rules),
        "since": 0 if desk.resumes else 1000 * time(),
        "genres": {genre.name: genre.title for genre in all_genres()},
        "symmetries": {name: move.transpose for name, move in CLUE_SYMMETRIES.items()},
        "levels": LEVELS,
        "rules": desk.rules,
        "largestFile": MAX_FILE_BYTES,
    }
    data = json.dumps(setting, default=list)
    return html_of("desk/desk.html", "desk/main.js", "desk/desk.css", data, "'self'")


def serve(desk: Desk, ports: Sequence[int], announce: Callable[[str, int], object]) -> None:
    """On the first free port, until interrupted. `announce` is told the address and the port."""
    page, sockets = _page(desk), _listening(ports)
    logging.getLogger("tornado.general").setLevel(logging.CRITICAL)  # a refusal is no news
    is_over = Event()
    # A signal's exception is raised in the main thread, and inside tornado it would be swallowed.
    with ThreadPoolExecutor(1) as thread:
        try:
            serving = thread.submit(asyncio.run, _serve(desk, page, sockets, announce, is_over))
            while not serving.done():
                sleep(0.2)
        finally:
            is_over.set()
    serving.result()


def _listening(ports: Sequence[int]) -> list[socket.socket]:
    for port in ports:
        try:
            return bind_sockets(port, HOST)
        except OSError as error:
            problem = error.strerror
    raise InputError(f"cannot listen on port {ports[0]}: {problem}; choose another with --port")


async def _serve(
    desk: Desk,
    page: str,
    sockets: list[socket.socket],
    announce: Callable[[str, int], object],
    is_over: Event,
) -> None:
    port, secret = sockets[0].getsockname()[1], secrets.token_urlsafe(18)
    analysts = Analysts(desk.seconds)
    application = Application(
        [
            ("/[^/]+/", _Home),
            ("/[^/]+/pulse", _Pulse),
            ("/[^/]+/play", _Play),
            (f"/[^/]+/edit/({'|'.join(EDITS)})", _Edit),
            (f"/[^/]+/ask/({'|'.join(QUESTIONS)})", _Stream),
        ],
        default_handler_class=_Unknown,
        log_function=lambda _handler: None,  # a log of the addresses would show the secret
        host=f"{HOST}:{port}",
        secret=secret,
        page=page,
        rules=desk.rules,
        analysts=analysts,
    )
    server = HTTPServer(
        application,
        max_body_size=MAX_BODY_BYTES,
        max_header_size=MAX_HEADER_BYTES,
        body_timeout=SECONDS_TO_SEND,
        idle_connection_timeout=6 * SECONDS_TO_SEND,
    )
    try:
        server.add_sockets(sockets)
        announce(f"http://{HOST}:{port}/{secret}/", port)
        await asyncio.to_thread(is_over.wait)
    finally:
        server.stop()
        analysts.close()

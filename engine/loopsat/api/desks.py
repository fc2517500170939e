"""edit."""

import webbrowser
from itertools import islice
from threading import Thread

from loopsat.api.options import DESK_PORT, DESK_TIMEOUT
from loopsat.api.pages import lone_genre
from loopsat.batch.session import Session
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.design.request import sides_of
from loopsat.design.theme import blank_board
from loopsat.desk.draft import Draft
from loopsat.desk.server import Desk, serve
from loopsat.formats.sources import Source
from loopsat.modelling.registry import genre_named

FIRST_GENRE = "masyu"


def run_edit(
    session: Session,
    start: Source | None = None,
    *,
    genre: str | None = None,
    size: int | str | tuple[int, int] | None = None,
    no_browser: bool = False,
    port: int | None = None,
    timeout: float | None = DESK_TIMEOUT,
) -> None:
    Budget(timeout)
    resumes = not (start or genre or size or session.rules)
    draft = _first_draft(session, start, genre, size)

    def announce(address: str, actual_port: int) -> None:
        session.listener.write(f"{address}\n")
        if port is None and actual_port != DESK_PORT:
            session.remark(f"Port {DESK_PORT} is in use, so the drafts made there are not shown.")
        session.remark("The editor is at that address. Ctrl-C stops it.")
        if not no_browser:  # a browser in the terminal would not return
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    ports = range(DESK_PORT, DESK_PORT + 20) if port is None else [port]
    serve(Desk(draft, resumes, session.rules, timeout), ports, announce)


def _first_draft(session: Session, start: Source | None, genre: str | None, size: object) -> Draft:
    name = lone_genre([start], genre) if start else genre or FIRST_GENRE
    if name or not start:
        chosen = genre_named(session.varied(str(name)))
        return Draft.of(blank_board(chosen, *sides_of(size or chosen.usual_side)))
    if size:
        raise InputError("--size is for a blank board, not for a given puzzle")
    first, *others = islice(session.entries([start], genre), 2)
    if others:
        raise InputError(f"give just one puzzle to edit: there is more at {others[0].place}")
    try:
        return Draft.read(first)
    except InputError as error:
        raise InputError(f"{first.place}: {error}") from None

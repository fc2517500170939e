"""edit."""

import webbrowser
from itertools import islice
from threading import Thread
from typing import Annotated

from loopsat.api.declaration import READING, command
from loopsat.api.pages import lone_genre
from loopsat.batch.session import Session
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.options import Option, Timeout
from loopsat.design.theme import blank_board
from loopsat.design.wishes import Size, sides_of
from loopsat.desk.draft import Draft
from loopsat.desk.server import Desk, serve
from loopsat.formats.sources import Source
from loopsat.modelling.registry import genre_named

FIRST_GENRE = "masyu"
PORT = 8537


@command(*READING, usage="[GENRE | PUZZLE]")
def run_edit(
    session: Session,
    start: Source | None = None,
    *,
    size: Size = None,
    no_browser: Annotated[bool, Option("Only print the address.")] = False,
    port: Annotated[
        int | None, Option(f"Listen here, and not on {PORT}; 0 for any.", range(65536))
    ] = None,
    timeout: Timeout = 30.0,
) -> None:
    """Set a puzzle in the browser, and see at once what follows.

    It opens a blank board of a GENRE, a given PUZZLE, or else your last draft. The server listens
    only on this computer, until Ctrl-C. Drafts are kept in the browser, under the server's port.
    """
    Budget(timeout)
    resumes = not (start or session.genre or size or session.rule_names)
    draft = _first_draft(session, start, size)

    def announce(address: str, actual_port: int) -> None:
        session.listener.write(f"{address}\n")
        if port is None and actual_port != PORT:
            session.remark(f"Port {PORT} is in use, so the drafts made there are not shown.")
        session.remark("The editor is at that address. Ctrl-C stops it.")
        if not no_browser:  # a browser in the terminal would not return
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    ports = range(PORT, PORT + 20) if port is None else [port]
    serve(Desk(draft, resumes, session.rule_names, timeout), ports, announce)


def _first_draft(session: Session, start: Source | None, size: object) -> Draft:
    name = lone_genre([start], session.genre) if start else session.genre or FIRST_GENRE
    if name or not start:
        chosen = genre_named(session.varied(str(name)))
        return Draft.of(blank_board(chosen, *sides_of(size or chosen.usual_side)))
    if size:
        raise InputError("--size is for a blank board, not for a given puzzle")
    first, *others = islice(session.entries([start]), 2)
    if others:
        raise InputError(f"give just one puzzle to edit: there is more at {others[0].place}")
    try:
        return Draft.read(first)
    except InputError as error:
        raise InputError(f"{first.place}: {error}") from None

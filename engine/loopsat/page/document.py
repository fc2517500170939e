"""Joining the files in web/ and some boards into one HTML file, and handing it to the player."""

import os
import re
import webbrowser
from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import mkstemp

from loopsat.core.files import save

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def page_html(boards: Sequence[str]) -> str:
    """`boards` are JSON. The policy lets the page run its script and style, and nothing else."""
    script = "\n".join(_modules("main.js", set()))
    style = _source("page.css") + _source("board.css")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    data = f"[{','.join(boards)}]".replace("<", "\\u003c")  # so no title can end the element
    return Template(_source("page.html")).substitute(
        policy=policy,
        style=f"<style>{style}</style>",
        scripts=f'<script type="application/json" id="boards">{data}</script>\n'
        f'<script type="module">{script}</script>',
    )


def write_page(boards: Sequence[str], output: Path | None) -> Path:
    """Without an `output` it goes to a new temporary file, which is left there for the browser."""
    html = page_html(boards)
    if output is None:
        descriptor, name = mkstemp(prefix="loopsat-", suffix=".html")
        os.close(descriptor)
        output = Path(name)
    save(output, f"{html}\n".encode(errors="replace"))
    return output


def open_in_browser(page: Path) -> bool:
    return webbrowser.open(page.resolve().as_uri())


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """A module after those that it imports. All share one scope, so their names must differ."""
    if name not in seen:
        seen.add(name)
        source = _source(name)
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, seen)
        yield _IMPORT.sub("", source)


def _source(name: str) -> str:
    return files("loopsat.page").joinpath("web", name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

"""Joining the files in web/ and some data into one HTML file, and handing it to the player."""

import os
import posixpath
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

_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./]+)";\n', re.MULTILINE)


def page_html(boards: Sequence[str]) -> str:
    """The page to play on. Each of the `boards` is a JSON text."""
    return html_of("page.html", "main.js", "page.css", f"[{','.join(boards)}]")


def html_of(frame: str, module: str, layout: str, data: str, connects_to: str = "'none'") -> str:
    """One HTML file, whose policy lets it run its own script and style, and load nothing."""
    script = "\n".join(_modules(module, set()))
    style = "".join(map(_source, (layout, "theme.css", "board.css")))
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        f"connect-src {connects_to}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    data = data.replace("<", "\\u003c")  # so no title can end the element
    return Template(_source(frame)).substitute(
        policy=policy,
        style=f"<style>{style}</style>",
        signs=_source("signs.html"),
        reason=_source("reason.html"),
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
    """A module's source, after its imports. All share one scope, so their names must differ."""
    if name not in seen:
        seen.add(name)
        source = _source(name)
        for imported in _IMPORT.findall(source):
            yield from _modules(posixpath.normpath(f"{name}/../{imported}"), seen)
        yield _IMPORT.sub("", source)


def _source(name: str) -> str:
    return files("loopsat.page").joinpath("web", *name.split("/")).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

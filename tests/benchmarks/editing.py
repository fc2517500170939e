"""How soon the editor shows a clue, and then its verdict and forced marks."""

import argparse
import json
import shutil
import sys
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright
from setting import MAIN, published
from tables import machine, print_head, print_row
from tatham import program_named, run

import loopsat
from loopsat.desk.draft import Draft
from loopsat.modelling.registry import genre_of

sys.path.append(str(Path(__file__).parents[1]))
from support.setter import Setter, editor

BOARDS = 20
KEY_PAUSE = 150  # milliseconds
TIMED = """(key) => new Promise((resolve) => {
  const [start, times] = [performance.now(), {}];
  const observer = new MutationObserver(() => {
    if (frame.ariaBusy === "true") return;
    times.clue ??= performance.now() - start;
    const isMarked = legend.querySelector("li:not([hidden])") || verdict.ariaBusy === "false";
    if (!isMarked && verdict.dataset.verdict !== "none") return;
    observer.disconnect();
    resolve([times.clue, performance.now() - start]);
  });
  observer.observe(document.body, { childList: true, subtree: true, attributes: true });
  board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


def edits_of(puzzle, stages):
    """Each board with its next clue, in a random order. With `stages`, only so many of them."""
    clues, spelling = [*puzzle.clues.items()], genre_of(puzzle).notation.grid
    Random(1).shuffle(clues)
    chosen = [(2 * k + 1) * len(clues) // (2 * stages) for k in range(stages)] or range(len(clues))
    for index in chosen:
        at, clue = clues[index]
        yield replace(puzzle, clues=dict(clues[:index])), at, spelling.write(clue)


def from_the_server(address, board, at, keys):
    """Milliseconds from the edit until the marks have come back. Then it hangs up."""
    server, draft, started = urlsplit(address), Draft.of(board).to_json(), perf_counter()

    def replies(path, **request):
        headers = {"Origin": f"http://{server.netloc}"}
        connection.request("POST", server.path + path, json.dumps(request), headers)
        with connection.getresponse() as response:
            yield from map(json.loads, response)

    with closing(HTTPConnection(server.netloc)) as connection:
        (scene,) = replies("edit/type", draft=draft, at=at, keys=keys)
        for part in replies("ask/findings", draft=scene["draft"], level="medium"):
            if "reached" in part or part.get("verdict") == "none":
                break
        return 1000 * (perf_counter() - started)


def on_the_screen(setter, is_new, board, at, keys):
    """Milliseconds from the last key until the page has the clue, and until it has the marks."""
    if is_new:
        setter.paste(loopsat.convert(board, "json")[0])
    setter.page.evaluate("() => document.activeElement.blur()")  # so that a click only selects
    setter.click(at)
    for key in keys:
        setter.page.wait_for_timeout(KEY_PAUSE)
        times = setter.page.evaluate(TIMED, key)
    return times


def spread(times):
    return f"{median(times):.0f}, {quantiles(times, n=20)[-1]:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--shown", type=int, default=4, help="boards that the browser builds too")
    options = parser.parse_args()
    _, seconds = run(program_named("pearl"), "--generate", 25, "10x10dt#1")
    print(f"{machine()}\nPearl takes {seconds:.1f} s for 25 Tricky boards. Median and 95%, in ms.")
    print_head("Genre", "Size", "Edits", "From the server", "Clue on the page", "Marks on the page")
    with editor() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for genre in MAIN:
            boards = published(options.corpus, genre, lambda puzzle: puzzle.width < 30)
            for side, stages in (10, 0), (20, 5):
                boards.sort(key=lambda p, n=side: abs(p.width - n) + abs(p.height - n))
                edits = [[*edits_of(puzzle, stages)] for puzzle in boards[:BOARDS]]
                setter = Setter(browser.new_page(), server.address)
                setter.page.set_default_timeout(100_000)
                shown = [
                    on_the_screen(setter, stages or not edit[0].clues, *edit)
                    for edit in chain(*edits[: options.shown])
                ]
                setter.page.close()
                back = [from_the_server(server.address, *edit) for edit in chain(*edits)]
                figures = map(spread, (back, *zip(*shown)))
                print_row(genre, f"{side}x{side}", len(back), *figures)


if __name__ == "__main__":
    main()

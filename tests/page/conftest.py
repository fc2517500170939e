import shutil
from functools import cache
from itertools import count

import pytest

import loopsat
from loopsat.api.pages import play
from support.player import Player

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="package")
def browser():
    driver = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("chromium is not on the PATH")
    with driver.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def page_of(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("pages"), count()
    return cache(lambda *puzzles: play(puzzles, folder / f"{next(numbers)}.html"))


@pytest.fixture
def sit_down(browser, page_of):
    """Opens a page in a fresh profile. A console error or any other request fails the test."""
    players = []

    def open_page(*puzzles, touch=False, file=None, prepare=None):
        puzzles = [loopsat.load(p) if isinstance(p, str) else p for p in puzzles]
        page = browser.new_context(**(PHONE if touch else DESKTOP)).new_page()
        page.set_default_timeout(20_000)
        if prepare:
            prepare(page)
        players.append(Player(page, file or page_of(*puzzles), puzzles[0], touch))
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
    for player in players:
        assert player.errors == []
        assert player.requests == {player.address}

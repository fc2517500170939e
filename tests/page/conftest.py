import shutil
from functools import cache
from itertools import count

import pytest

import loopsat
from loopsat.api.pages import play
from support.firefox import FirefoxPlayer, firefox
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

    def open_page(*puzzles, touch=False, file=None, prepare=None, screen=None):
        puzzles = [loopsat.load(p) if isinstance(p, str) else p for p in puzzles]
        device = (PHONE if touch else DESKTOP) | ({"viewport": screen} if screen else {})
        page = browser.new_context(**device).new_page()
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


@pytest.fixture(scope="package")
def firefox_session(tmp_path_factory):
    client = pytest.importorskip("websockets.sync.client", reason="websockets is not installed")
    if (program := shutil.which("firefox-esr")) is None:
        pytest.skip("firefox-esr is not on the PATH")
    with firefox(program, tmp_path_factory.mktemp("profile"), client.connect) as send:
        yield send


@pytest.fixture(params=["320x568", "390x720", "844x390", "firefox 390x720"])
def phone(request, page_of):
    """Opens some puzzles on a touch screen."""
    width, height = map(int, request.param.split()[-1].split("x"))

    def open_page(*puzzles):
        puzzles = [loopsat.load(p) if isinstance(p, str) else p for p in puzzles]
        if request.param.startswith("firefox"):
            send = request.getfixturevalue("firefox_session")
            return FirefoxPlayer(send, page_of(*puzzles), puzzles[0], width, height)
        screen = {"width": width, "height": height}
        return request.getfixturevalue("sit_down")(*puzzles, touch=True, screen=screen)

    return open_page

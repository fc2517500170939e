"""Running the editor, and using it as a setter does."""

import subprocess
from contextlib import contextmanager

from support.commands import COMMAND

SEEN = """(selector) => [...document.querySelectorAll(`#board ${selector}`)].map(
  ({ dataset }) => dataset.spot ?? dataset.clue)"""
IS_QUIET = """() => document.querySelector("#verdict[data-verdict]") &&
  !document.querySelector("[aria-busy=true]:not(#cell)")"""


@contextmanager
def editor(*arguments, port=0, cwd=None):
    """Its process, with the `address` that it printed."""
    command = [*COMMAND, "edit", *map(str, arguments), "--no-browser", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, cwd=cwd, **pipes) as process:
        try:
            process.address = process.stdout.readline().strip()
            assert process.address, process.stderr.read()
            yield process
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()


class Setter:
    """Places are (row, column) of cells, and may be fractions: (-0.5, -0.5) is the top left."""

    def __init__(self, page, address):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(address)
        self.wait()

    def wait(self):
        self.page.wait_for_function(IS_QUIET)

    def pixel(self, place):
        scale, left, top = self.page.evaluate(
            "() => { const m = board.getScreenCTM(); return [m.a, m.e, m.f]; }"
        )
        return left + (place[1] + 0.5) * scale, top + (place[0] + 0.5) * scale

    def drag(self, *places, button="left"):
        first, *rest = map(self.pixel, places)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for pixel in rest:
            self.page.mouse.move(*pixel)
        self.page.mouse.up(button=button)

    def click(self, place, *keys):
        self.drag(place)
        self.keys(*keys)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def press(self, *labels):
        for label in labels:
            self.page.get_by_role("button", name=label, exact=True).click()

    def choose(self, label, value):
        self.page.get_by_label(label, exact=True).select_option(value)
        self.wait()

    def open_menu(self, name):
        self.page.click(f"#{name}-name")

    def paste(self, text):
        self.page.evaluate(
            """(text) => {
              const clipboardData = new DataTransfer();
              clipboardData.setData("text/plain", text);
              board.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
            }""",
            text,
        )
        self.wait()

    def sees(self, selector):
        self.wait()
        return set(self.page.evaluate(SEEN, selector))

    def reads(self, element):
        self.wait()
        return self.page.text_content(f"#{element}").strip()

    def link(self):
        self.wait()
        self.press("Copy puzz.link")
        return self.page.wait_for_selector("#link").input_value()

    def saved(self, label):
        self.wait()
        with self.page.expect_download() as download:
            self.press(label)
        return download.value.path()

"""Playing the page as a person does, with a mouse or a finger."""

from itertools import pairwise

import pytest

from loopsat.modelling.registry import genre_named

MASYU = "mashu/6/6/36001399300b"
SLITHERLINK = "slither/6/6/8dibdgddg1c362c7a"
YAJILIN = "yajilin/6/6/20d21b42i40c21l11"

SEEN = """() => {
  const all = (selector, key) =>
    [...new Set([...document.querySelectorAll(selector)].map((e) => e.dataset[key]))];
  return {
    ...Object.fromEntries(["line", "cross", "shaded", "dot", "wrong"].map(
      (mark) => [mark, all(`[data-spot].${mark}`, "spot")])),
    met: all(".met", "clue"),
    partly: all(".partly", "clue"),
    broken: all(".broken", "clue"),
    fault: all("[data-fault]", "fault"),
    area: [...(document.querySelector("#board .area")?.getAttribute("d") ?? "").matchAll(
      /M(\\d+) (\\d+)/g)].map(([, x, y]) => `r${+y + 1}c${+x + 1}`),
    hinted: all("[data-hint]", "hint"),
    solved: all("#board.solved", "tool"),
  };
}"""

# The marks are put in as saved play while another board is open.
OPEN_WITH = """(boards, index, marks) => {
  document.querySelector("main").style.display = "none"; // to lay it out takes most of the time
  const open = (index) => {
    history.replaceState(null, "", `#${index + 1}`);
    dispatchEvent(new Event("hashchange"));
  };
  if (location.hash === `#${index + 1}`) open((index + 1) % boards.length);
  localStorage[`loopsat-play/1/board/${boards[index].key}`] = JSON.stringify({ version: 1, marks });
  open(index);
}"""


def name(*positions):
    return "-".join(f"r{row + 1}c{column + 1}" for row, column in sorted(positions))


class Player:
    """Positions are the loop's, and may be fractions: (0, 0.5) is the gap after the first."""

    def __init__(self, page, file, puzzle, touch):
        self.page, self.puzzle, self.touch = page, puzzle, touch
        self.address, self.errors, self.requests = file.as_uri(), [], set()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: self.errors.append(message.text))
        page.on("request", lambda request: self.requests.add(request.url.partition("#")[0]))
        page.goto(self.address)
        self._devtools = page.context.new_cdp_session(page)

    def evaluate(self, function):
        return self.page.evaluate(function)

    def reload(self):
        self.page.reload()

    def pixels(self, positions):
        inset = 0 if genre_named(self.puzzle.genre).line.on_grid_lines else 0.5
        scale, left, top = self.evaluate(
            "() => { const m = board.getScreenCTM(); return [m.a, m.e, m.f]; }"
        )
        return [(left + (c + inset) * scale, top + (r + inset) * scale) for r, c in positions]

    def fingers(self, event, *pixels):
        points = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(pixels)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})

    def drag(self, *positions, button="left"):
        first, *rest = self.pixels(positions)
        if self.touch:
            self.fingers("touchStart", first)
            for pixel in rest:
                self.fingers("touchMove", pixel)
            self.fingers("touchEnd")
        else:
            self.page.mouse.move(*first)
            self.page.mouse.down(button=button)
            for pixel in rest:
                self.page.mouse.move(*pixel)
            self.page.mouse.up(button=button)

    def tap(self, position, button="left"):
        self.drag(position, button=button)

    def draw_path(self, path):
        """In one stroke, which reports only the corners, as a quick hand does."""
        steps = pairwise(pairwise(path))
        corners = [b for (a, b), (_, c) in steps if a[0] != c[0] and a[1] != c[1]]
        self.drag(path[0], *corners, path[-1])

    def draw_loop(self, loop):
        self.draw_path((*loop, loop[0]))

    def press(self, label):
        button = self.page.get_by_role("button", name=label, exact=True)
        button.tap() if self.touch else button.click()

    def sees(self, what):
        return set(self.evaluate(SEEN)[what])

    def reads(self, element):
        return self.evaluate(f"() => document.getElementById('{element}').textContent")

    def box(self, element):
        """Its left, top, right and bottom on the screen."""
        rectangle = f"document.getElementById('{element}').getBoundingClientRect()"
        return self.evaluate(
            f"() => {{ const b = {rectangle}; return [b.left, b.top, b.right, b.bottom]; }}"
        )

    def middle(self, element):
        left, top, right, bottom = self.box(element)
        return (left + right) / 2, (top + bottom) / 2

    def tap_screen(self, pixel, times=1):
        """Whatever has come to be there."""
        for _ in range(times):
            self.page.touchscreen.tap(*pixel)

    def pinch(self, before, after):
        self.fingers("touchStart", *before)
        self.fingers("touchMove", *after)
        self.fingers("touchEnd")


def marks_of(sketch):
    """A drawing as saved play spells it."""
    return {
        **{name(*line): "line" for line in sketch.lines},
        **{name(*line): "cross" for line in sketch.crosses},
        **{name(cell): "shaded" for cell in sketch.shaded},
        **{name(cell): "dot" for cell in sketch.unshaded},
    }


def in_pages(genres, size=9):
    """To open a page costs more than most checks do, so several genres share one."""
    pages = [genres[start : start + size] for start in range(0, len(genres), size)]
    return pytest.mark.parametrize("genres", pages, ids=lambda page: f"{page[0]} to {page[-1]}")

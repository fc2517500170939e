"""The same player in a stock Firefox, which Playwright cannot drive, by WebDriver BiDi."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from support.player import Player


@contextmanager
def firefox(program, profile, connect):
    """Gives a function that sends one command and returns its result."""
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line for line in process.stderr if "ws://" in line).split()[-1]
            with connect(f"{address}/session", proxy=None) as socket:
                numbers = count()

                def send(method, **params):
                    socket.send(
                        json.dumps({"id": next(numbers), "method": method, "params": params})
                    )
                    reply = json.loads(socket.recv(timeout=60))
                    assert reply["type"] == "success", reply
                    return reply["result"]

                send("session.new", capabilities={})
                yield send
        finally:
            process.kill()


class FirefoxPlayer(Player):
    def __init__(self, send, file, puzzle, width, height):
        self.puzzle, self.touch, self._down = puzzle, True, 0
        user = send("browser.createUserContext")["userContext"]
        context = send("browsingContext.create", type="tab", userContext=user)["context"]
        self._send = lambda method, **params: send(method, context=context, **params)
        self._call = lambda **params: send("script.evaluate", target={"context": context}, **params)
        self._send("browsingContext.setViewport", viewport={"width": width, "height": height})
        self._send("browsingContext.navigate", url=file.as_uri(), wait="complete")

    def evaluate(self, function):
        result = self._call(expression=f"JSON.stringify(({function})() ?? null)", awaitPromise=True)
        assert result["type"] == "success", result
        return json.loads(result["result"]["value"])

    def reload(self):
        self._send("browsingContext.reload", wait="complete")

    def _act(self, kind, *sequences):
        sources = [
            {
                "type": "pointer",
                "id": f"{kind}{k}",
                "parameters": {"pointerType": kind},
                "actions": actions,
            }
            for k, actions in enumerate(sequences)
        ]
        self._send("input.performActions", actions=sources)

    def fingers(self, event, *pixels):
        if event == "touchEnd":
            self._act("touch", *[[_UP]] * self._down)
        else:
            self._down = len(pixels)
            self._act("touch", *([_move(at)] + [_DOWN] * (event == "touchStart") for at in pixels))

    def tap_screen(self, pixel, times=1):
        """With the mouse, as a desktop Firefox makes no click of a simulated touch."""
        self._act("mouse", [_move(pixel), *[_DOWN, _UP] * times])


_DOWN, _UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def _move(pixel):
    return {"type": "pointerMove", "x": round(pixel[0]), "y": round(pixel[1]), "duration": 0}

"""Three ways to use a board. Each keeps to its own means: `choose` uses a hit area, `press` a button at the side."""

import math
import time
from itertools import cycle
from typing import ClassVar


class Mouse:
    device: ClassVar = {}

    def __init__(self, seat):
        self.seat, self.choose, self.press = seat, seat.click, seat.press


class Finger:
    device: ClassVar = {"has_touch": True, "viewport": {"width": 820, "height": 1180}, "device_scale_factor": 2}

    def __init__(self, seat):
        self.seat = seat
        # Two quick taps on one spot count as one, so the die and the Roll button take turns.
        self._rolls = cycle([lambda: seat.tap("die"), seat.root.locator(".lw-roll").tap])
        self._last_spot = math.inf, math.inf

    def choose(self, key):
        spot = self.seat.middle(key)
        if math.dist(spot, self._last_spot) < 15 and key != "die":
            self.seat.page.wait_for_function("since => Date.now() > since + 200", arg=time.time() * 1000)
        self._last_spot = spot
        next(self._rolls)() if key == "die" else self.seat.tap(key)

    def press(self, name):
        self.seat.button(name).tap()


class Keyboard:
    device: ClassVar = {}

    def __init__(self, seat):
        self.seat, self._keys = seat, seat.page.keyboard
        cell = seat.root.locator("xpath=ancestor::*[contains(@class, 'jp-CodeCell')]")
        cell.focus()  # where Ctrl+Enter leaves it
        self._tab_to(seat.board)

    def _tab_to(self, target):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            self._keys.press("Tab")
        raise AssertionError(f"Tab does not reach {target}.")

    def choose(self, key):
        if key == "die":
            self._keys.press("Space")
        elif key.startswith("token"):
            self._keys.press(str(int(key[-1]) + 1))
        else:
            self._tab_to(self.seat.hit(key))
            self._keys.press("Enter")

    def press(self, name):
        self._tab_to(self.seat.button(name))
        self._keys.press("Enter")

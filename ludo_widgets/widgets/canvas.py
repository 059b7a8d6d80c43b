"""`BoardCanvas`: scenes on a canvas, with unseen buttons over it, and the showing of one step of a game."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ipycanvas import Canvas
from ipywidgets import Box

from ..drawing import SIZE, Die, Layer, Look, Scene, draw, flights, token_shape
from ..engine import Position, Step
from .batch import batch
from .lifetime import close_parts
from .loop import take_right_of_way
from .painter import paint
from .panel import Listener, Panel

PIXELS = 1200  # twice the usual size on screen, for high-density displays
FRAME_SECONDS = 1 / 30
TUMBLE_SECONDS = 0.06
READING_SECONDS = 0.75  # a roll that leads to no move stays in view this long


class BoardCanvas(Box):
    """Its listener hears "hit" with the key of what was clicked, or None, and "key". Draw only on the loop."""

    def __init__(self, listener: Listener, soon: Callable[..., None]) -> None:
        self._listener = listener
        # The two unseen canvases hold what a frame need not paint again.
        self.canvas, self._backdrop, self._still = (Canvas(width=PIXELS, height=PIXELS) for _ in range(3))
        self.buttons = Panel(lambda act, value: soon(self._hear, act, value))
        self.scene = Scene(((), ()))  # whose hit areas count
        self.squares = Scene(())  # hit areas that count where the scene has none
        self.reduced_motion = False
        self._painted: Scene | None = None
        super().__init__([self.canvas, self.buttons], _dom_classes=("lw-stage",))

    def _hear(self, act: str, value: Any) -> None:
        if act == "point":
            x, y = value[0] * SIZE, value[1] * SIZE
            self._listener("hit", self.scene.hit(x, y) or self.squares.hit(x, y))
        elif act == "shown":  # for the first time, or blank after a page reload
            self.reduced_motion, self._painted = bool(value), None
            self.show(self.scene)
        else:
            self._listener(act, value)

    def show(self, scene: Scene) -> None:
        if scene != self._painted:
            with batch():
                self._paint(self.canvas, scene)
            self._painted = scene

    def _paint(self, canvas: Canvas, scene: Scene) -> None:
        board, *others = scene.layers
        if self._painted is None or self._painted.layers[0] is not board:
            self._backdrop.clear()
            paint(self._backdrop, board, PIXELS / SIZE)
        self._cover(canvas, self._backdrop, sum(others, ()))

    def _cover(self, canvas: Canvas, base: Canvas, shapes: Layer) -> None:
        take_right_of_way()
        canvas.clear_rect(0, 0, PIXELS, PIXELS)
        canvas.draw_image(base)
        paint(canvas, shapes, PIXELS / SIZE)

    async def perform(self, step: Step, look: Look, speed: float) -> None:
        """Show a step happening: the die tumbles, tokens glide, the captured fly home."""
        before, after = step._before.position, step._after.position
        die = Die(step.player, step.move.die if step.move else step.roll)
        if step.roll is not None:
            await self.tumble(before, look, die, speed)
        if not self.reduced_motion and speed <= 4:
            await self._glide(step, before, after, look, die, speed)
        if step.roll is not None and after.phase != "move":
            self.show(draw(replace(after, to_move=step.player), look, die=die))
            await asyncio.sleep(READING_SECONDS / speed)

    async def tumble(self, position: Position, look: Look, die: Die, speed: float) -> None:
        faces = [face for face in position.rules.die if face != die.number]
        for face in faces[1::2][:3] if speed <= 2 and not self.reduced_motion else ():
            self.show(draw(position, look, die=replace(die, number=face)))
            await asyncio.sleep(TUMBLE_SECONDS)

    async def _glide(self, step: Step, before: Position, after: Position, look: Look, die: Die, speed: float) -> None:
        flying = flights(before, after, look, step.player, step.move)
        if not flying:
            return
        shapes = [token_shape(after, look, flight.token) for flight in flying]
        still = draw(replace(before, dice=()), look, die=die, lifted=frozenset(flight.token for flight in flying))
        with batch():
            self._paint(self._still, still)
        self._painted = still
        began, end = time.monotonic() - FRAME_SECONDS, max(flight.start + flight.seconds for flight in flying)
        while (t := (time.monotonic() - began) * speed) < end:
            places = [flight.at(t) for flight in flying]
            tokens = [replace(s, x=x, y=y, scale=s.scale * k) for s, (x, y, k) in zip(shapes, places, strict=True)]
            with batch():
                self._cover(self.canvas, self._still, tuple(reversed(tokens)))  # movers over their victims
            await asyncio.sleep(FRAME_SECONDS)

    def close(self) -> None:
        for canvas in (self._backdrop, self._still):
            close_parts(canvas)
            canvas.close()
        super().close()

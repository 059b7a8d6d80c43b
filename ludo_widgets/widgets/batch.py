"""One frame, one message. This is the only module that touches ipycanvas's private manager."""

from collections.abc import Iterator
from contextlib import contextmanager

from ipycanvas import Canvas, hold_canvas
from ipycanvas.canvas import _CANVAS_MANAGER, COMMANDS

#: A call to the browser's canvas, as ipycanvas sends it. Its own methods take five times as long to make one.
Command = tuple[int, tuple[object, ...]]


def command(name: str, *arguments: object) -> Command:
    return COMMANDS[name], arguments


def style(name: str, value: object) -> Command:
    return command("set", Canvas.ATTRS[name], value)


def send(canvas: Canvas, commands: list[Command]) -> None:
    """Add to the batch."""
    _CANVAS_MANAGER.send_command(canvas, commands[0])
    _CANVAS_MANAGER._commands_cache += commands[1:]


@contextmanager
def batch() -> Iterator[None]:
    """Never await inside one."""
    # After a page reload the browser has forgotten which canvas is current, so name it every time.
    _CANVAS_MANAGER._current_canvas = None
    try:
        with hold_canvas():
            yield
    finally:
        # An exception would leave batching on, and nothing would ever be drawn again.
        _CANVAS_MANAGER._caching = False
        _CANVAS_MANAGER._commands_cache, _CANVAS_MANAGER._buffers_cache = [], []

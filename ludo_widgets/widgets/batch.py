"""One frame, one message. This is the only module that touches ipycanvas's private manager."""

from collections.abc import Iterator
from contextlib import contextmanager

from ipycanvas import hold_canvas
from ipycanvas.canvas import _CANVAS_MANAGER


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

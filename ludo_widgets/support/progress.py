"""A progress bar that shows only once there is a wait, and leaves nothing behind."""

import sys
import time
from html import escape
from typing import Any

PATIENCE = 1.0  # seconds before anything shows
REDRAW = 0.2
COMPILING = "Compiling the simulator: a short wait, and only the first time."


class Progress:
    def __init__(self, total: int, wanted: bool) -> None:
        self._total, self._wanted = total, wanted
        self._began = self._drawn = time.monotonic()
        self._line: _NotebookLine | _TerminalLine | None = None

    def show(self, done: int, compiling: bool = False) -> None:
        now = time.monotonic()
        if not self._wanted or now < self._began + PATIENCE or now < self._drawn + REDRAW:
            return
        from tqdm import tqdm

        self._drawn = now
        self._line = self._line or (_NotebookLine() if in_notebook() else _TerminalLine())
        if compiling:
            self._line.say(COMPILING, important=True)
        else:
            self._line.say(tqdm.format_meter(done, self._total, now - self._began, 79, unit=" games", unit_scale=True))

    def close(self) -> None:
        if self._line:
            self._line.say("")


def in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


class _NotebookLine:
    """One output, rewritten in place. It ends up with no content, so it shows as nothing when saved."""

    def __init__(self) -> None:
        from IPython.display import display

        self._output: Any = display({"text/html": ""}, raw=True, display_id=True)

    def say(self, text: str, important: bool = False) -> None:
        self._output.update({"text/html": f'<pre role="status">{escape(text)}</pre>'} if text else {}, raw=True)


class _TerminalLine:
    """A line of standard error. A log file gets only what is important, once."""

    def __init__(self) -> None:
        self._last = ""

    def say(self, text: str, important: bool = False) -> None:
        if text == self._last:
            return
        if sys.stderr.isatty():
            print(f"\r{' ' * len(self._last)}\r{text}", end="", file=sys.stderr, flush=True)
        elif important:
            print(text, file=sys.stderr, flush=True)
        self._last = text

"""Long thinking, in a process of its own: a thread would still take the interpreter from every room."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from ...bots import BuiltIn
from ...engine import Game, Move
from ...support.errors import LudoError
from ...table.seating import USUAL_COMPUTER

SLOW_THINKERS = ("expert",)  # the others take a fraction of a millisecond

T = TypeVar("T")
log = logging.getLogger(__name__)


class Worker:
    """A process that does one job at a time, in order. It is started when first needed, and again if it dies."""

    def __init__(self, prepare: Callable[[], None] | None = None) -> None:
        self._prepare = prepare
        self._pool: ProcessPoolExecutor | None = None

    def start(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin, (self._prepare,))
            self._pool.submit(int)  # a pool waits for its first job
        return self._pool

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        pool = self.start()
        try:
            return await asyncio.wrap_future(pool.submit(job, *arguments))
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise LudoError("The server could not work that out. Ask again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


class Thinker(Worker):
    async def move(self, computer: str, game: Game) -> Move:
        try:
            return await self.run(BuiltIn(computer), game)
        except Exception:
            log.exception("The %s failed to move, so the %s moved for it.", computer, USUAL_COMPUTER)
            return BuiltIn(USUAL_COMPUTER)(game)


def _begin(prepare: Callable[[], None] | None) -> None:
    """Give way to the server, leave Ctrl+C to it, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_follow_server, daemon=True).start()
    if prepare:
        prepare()


def _follow_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)

"""Long thinking, in processes of its own: a thread would still take the interpreter from every room."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from ...bots import BuiltIn
from ...engine import Game, Move
from ...support.errors import LudoError
from ...table.seating import USUAL_COMPUTER
from .. import limits
from .advice import Advice, advise

SLOW_THINKERS = ("expert",)  # the others take a fraction of a millisecond

T = TypeVar("T")
log = logging.getLogger(__name__)


class Workers:
    """One process for computers and one for advice, each started when it is first needed."""

    def __init__(self) -> None:
        self._pools: dict[str, ProcessPoolExecutor] = {}
        self._asking = 0

    async def think(self, computer: str, game: Game) -> Move:
        try:
            return await self._run("think", BuiltIn(computer), game)
        except Exception:
            log.exception("The %s failed to move, so the %s moved for it.", computer, USUAL_COMPUTER)
            return BuiltIn(USUAL_COMPUTER)(game)

    async def advise(self, kind: str, game: Game, names: tuple[str, ...]) -> Advice:
        if self._asking >= limits.ADVICE_QUEUE:
            raise LudoError(f"The server is working on {limits.ADVICE_QUEUE} other questions. Ask again in a moment.")
        self._asking += 1
        try:
            return await self._run("advise", advise, kind, game, names, time.time())
        except BrokenExecutor:
            raise LudoError("The server could not work that out. Ask again.") from None
        finally:
            self._asking -= 1

    async def _run(self, pool: str, job: Callable[..., T], *arguments: Any) -> T:
        if pool not in self._pools:
            self._pools[pool] = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)
        try:
            return await asyncio.wrap_future(self._pools[pool].submit(job, *arguments))
        except BrokenExecutor:
            self._pools.pop(pool, None)
            raise

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)


def _begin() -> None:
    """Give way to the server, leave Ctrl+C to it, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_follow_server, daemon=True).start()


def _follow_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)

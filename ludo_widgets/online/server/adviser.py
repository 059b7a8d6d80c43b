"""`AdviceQueue`: rooms take short turns at one worker process, so a quick question never waits for a slow one's end."""

import asyncio
import gc
import importlib
import logging
import threading
import time
from collections import Counter
from collections.abc import Set
from weakref import WeakValueDictionary

from ...engine import Game
from ...support.cancellation import CalledOff
from ...support.errors import LudoError
from .. import limits
from ..advice import Answer, Request, advise
from .worker import Worker

TURN_SECONDS = 0.025
ANSWERS_KEPT = 200

log = logging.getLogger(__name__)


class AdviceQueue(Worker):
    """A room has at most one turn in the worker's queue, however many of its people ask."""

    def __init__(self) -> None:
        super().__init__(_prepare)
        self._askers = Counter[Request]()
        self._lines = WeakValueDictionary[str, asyncio.Lock]()  # by game
        self._answers: dict[Request, Answer | LudoError] = {}

    async def answer(self, question: Request, game: Game) -> Answer:
        """Those who ask the same share the work, which is dropped once nobody waits for it."""
        if question not in self._askers and question not in self._answers:
            self._check_room_for(question)
        line = self._lines.setdefault(question.game, asyncio.Lock())
        self._askers += Counter([question])
        try:
            while (found := self._answers.get(question)) is None:
                async with line:
                    await self._take_turn(question, game)
        finally:
            self._askers -= Counter([question])
        if isinstance(found, LudoError):
            raise LudoError(str(found))
        return found

    def _check_room_for(self, question: Request) -> None:
        if sum(other.game == question.game for other in self._askers) >= limits.QUESTIONS_PER_ROOM:
            raise LudoError(f"This room has {limits.QUESTIONS_PER_ROOM} other questions open. Ask again in a moment.")
        if len(self._askers) >= limits.QUESTIONS:
            raise LudoError(f"The server is working on {limits.QUESTIONS} other questions. Ask again in a moment.")

    async def _take_turn(self, question: Request, game: Game) -> None:
        if question not in self._answers and (found := await self.run(_work_on, question, game, set(self._askers))):
            self._answers[question] = found
            if len(self._answers) > ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]


# In the worker


class _Job(threading.Thread):
    """A search asks often whether it is cancelled. Between its turns, that is where it is held."""

    def __init__(self, question: Request, game: Game) -> None:
        super().__init__(target=self._work, args=(question, game), daemon=True)
        self.turn, self.dropped = threading.Event(), False
        self.found: Answer | LudoError | None = None
        self.start()

    def _work(self, question: Request, game: Game) -> None:
        try:
            self.found = advise(question, game, self._cancelled)
        except CalledOff:
            self.found = LudoError(f"That takes more than {limits.ADVICE_SECONDS} seconds to work out here.")
        except LudoError as error:
            self.found = error
        except Exception:
            log.exception("Advice failed.")
            self.found = LudoError("The server could not work that out.")

    def _cancelled(self) -> bool:
        if self.turn.is_set():
            return self.dropped
        self.turn.wait()
        return self.dropped or time.thread_time() > limits.ADVICE_SECONDS  # its own work counts, not its waiting


_JOBS: dict[Request, _Job] = {}


def _work_on(question: Request, game: Game, wanted: Set[Request]) -> Answer | LudoError | None:
    """For one turn. None means that there is more to do."""
    for unwanted in map(_JOBS.pop, _JOBS.keys() - wanted):
        unwanted.dropped = True
        unwanted.turn.set()
    job = _JOBS[question] = _JOBS.get(question) or _Job(question, game)
    job.turn.set()
    job.join(TURN_SECONDS)
    job.turn.clear()
    return job.found


def _prepare() -> None:
    """Neither an import nor a collection can be held between turns."""
    importlib.import_module("ludo_widgets.coach")
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)

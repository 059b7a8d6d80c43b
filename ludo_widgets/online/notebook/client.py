"""`Client`: the connection to a server, in a thread of its own, so that a busy kernel is not taken for absent."""

import asyncio
import itertools
import json
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from weakref import WeakValueDictionary

import aiohttp
import msgspec

from ...support.errors import LudoError
from .. import limits
from ..match import Match, Snapshot
from ..messages import Message
from ..plan import Plan
from ..records import You

ANSWER_SECONDS = 15
LONGEST_WAIT_SECONDS = 3
_NUMBERS = itertools.count(1)
_NONSENSE = (AttributeError, LookupError, TypeError, ValueError, msgspec.ValidationError)


class Client:
    """It follows the room in `you` and `snapshot`, and reconnects by itself. `on_news` is called on its thread."""

    you: You
    snapshot: Snapshot

    def __init__(self, site: str, hello: Message, entry: Message) -> None:
        self.site, self._hello, self._entry = site, hello, entry
        self.connected = False
        self.ended = ""  # why, once it has
        self.on_news: Callable[[Message], None] = lambda message: None
        self._waiting = WeakValueDictionary[int, Future[None]]()
        self._entered: Future[None] = Future()
        self._task = asyncio.run_coroutine_threadsafe(self._keep_connected(), _loop())
        try:
            self._wait_for(self._entered)
        except BaseException:
            self.close()
            raise

    def ask(self, message: Message) -> None:
        """Send a message, and wait until it is done and shows in `snapshot`."""
        number = next(_NUMBERS)
        answer = self._waiting[number] = Future[None]()
        self.send(message | {"id": number})
        self._wait_for(answer)

    def send(self, message: Message) -> None:
        text = _checked_text(message)
        if not self.connected:
            raise LudoError(self.ended or "The server is out of reach just now. Try again when the table is back.")
        asyncio.run_coroutine_threadsafe(self._socket.send_str(text), _loop())

    def close(self) -> None:
        self.connected, self.ended = False, self.ended or "This table is closed. Come back with lw.join."
        self._task.cancel()

    def _wait_for(self, answer: Future[None]) -> None:
        try:
            answer.result(ANSWER_SECONDS)
        except TimeoutError:
            raise LudoError(f"{self.site} did not answer within {ANSWER_SECONDS} seconds.") from None

    # On the clients' thread

    async def _keep_connected(self) -> None:
        failures = 0
        async with aiohttp.ClientSession() as session:
            while not self.ended:
                try:
                    await self._listen(session)
                except LudoError as error:
                    self.ended = str(error)
                except (aiohttp.ClientError, OSError):
                    pass
                except _NONSENSE:
                    self.ended = f"{self.site} does not speak as a ludo-widgets server does."
                failures = 0 if self.connected else failures + 1
                self._dropped()
                await asyncio.sleep(min(0.25 * 2 ** min(failures, 5), LONGEST_WAIT_SECONDS) * random.uniform(0.5, 1))

    def _dropped(self) -> None:
        self.connected = False
        if not (self.ended or self._entered.done()):
            self.ended = f"No ludo-widgets server answers at {self.site}. Is `ludo-widgets serve` running?"
        for answer in (self._entered, *list(self._waiting.values())):
            if not answer.done():
                answer.set_exception(LudoError(self.ended or "The connection dropped. See whether that was played."))
        self.on_news({"type": "dropped"})

    async def _listen(self, session: aiohttp.ClientSession) -> None:
        async with session.ws_connect(f"{self.site}/socket", heartbeat=10) as self._socket:
            for message in (self._hello, self._entry):
                await self._socket.send_str(_checked_text(message))
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._hear(json.loads(frame.data))

    def _hear(self, message: Message) -> None:
        kind, answer = message["type"], self._waiting.get(message.get("id", 0))
        if kind == "closed" or (kind == "refused" and not self.connected):
            raise LudoError(str(message["reason"]))
        if answer:
            answer.set_exception(LudoError(str(message["reason"]))) if kind == "refused" else answer.set_result(None)
            return
        if kind == "you":
            self.you = msgspec.convert(message, You)
        elif kind == "room":
            self._follow(message)
        self.on_news(message)

    def _follow(self, news: Message) -> None:
        plan = Plan.from_json(news["plan"]) if "plan" in news else self.snapshot.plan
        match = (self.snapshot.match if news["from"] else Match.of(plan)) if plan.game else None
        if match and news["steps"]:
            match = match.after(plan, news["steps"])
        deadline = None if (left := news["seconds_left"]) is None else time.monotonic() + left
        self.snapshot = Snapshot(plan, match, frozenset(news["away"]), news["watching"], deadline)
        self.connected = not self.ended
        if not self._entered.done():
            self._hello = {name: value for name, value in self._hello.items() if name != "name"}  # it may be changed
            self._entry = {"type": "join", "code": plan.code, "watch": True}  # a seat that is held stays held
            self._entered.set_result(None)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="ludo-widgets rooms", daemon=True).start()
    return loop


def _checked_text(message: Message) -> str:
    text = json.dumps(message)
    if len(text) >= limits.MESSAGE_BYTES:
        raise LudoError(f"That is too long to send: the limit is {limits.MESSAGE_BYTES:,} bytes.")
    return text

"""`Connection`: one client. It hears their messages, and sends them the room as it is whenever they can take it."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from ...engine import Game
from ...support.errors import LudoError, unknown
from ...table.choosing import AutoPlay
from .. import limits, messages
from ..match import Snapshot
from ..messages import Message
from ..records import You
from . import lobby
from .clock import Allowance
from .feeds import DataFeed, PageFeed, packed
from .room import Room
from .rooms import Address, Rooms


class Connection:
    """A message of type "x" is handled by `_on_x`, whose arguments are its fields.

    No queue grows behind a slow client: it only skips moments.
    """

    def __init__(self, socket: web.WebSocketResponse, rooms: Rooms, address: Address, site: str) -> None:
        self._socket, self._rooms, self._address, self._site = socket, rooms, address, site
        self._rate = Allowance(limits.MESSAGES, rooms.clock)
        self._chat_rate = Allowance(limits.CHAT, rooms.clock)
        self._change_rate = Allowance(limits.CHANGES, rooms.clock)
        self._you: You | None = None
        self._room: Room | None = None
        self._feed: DataFeed | PageFeed = DataFeed()
        self._replies: deque[Message] = deque(maxlen=2 * limits.MESSAGES.at_once)
        self._bell = asyncio.Event()
        self._errand: asyncio.Task[None] | None = None
        self._scored: object = None

    @property
    def you(self) -> You:
        if self._you is None:
            raise LudoError("Say hello first.")
        return self._you

    @property
    def room(self) -> Room:
        if self._room is None or self._room.closed:
            raise LudoError("Open or join a room first.")
        return self._room

    async def run(self) -> None:
        """Until either side has had enough."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._speak())]
        self._stop_expecting_hello = self._rooms.clock.later(limits.HELLO_SECONDS, tasks[0].cancel)
        try:
            with suppress(ConnectionError, asyncio.CancelledError):
                await next(asyncio.as_completed(tasks))
        finally:
            self._stop_expecting_hello()
            for task in filter(None, (*tasks, self._errand)):
                task.cancel()
            if self._room:
                self._room.leave(self._bell)

    def _reply(self, message: Message) -> None:
        if isinstance(self._feed, DataFeed) or self._feed.passes_on(message):
            self._replies.append(message)
        self._bell.set()

    # Speaking

    async def _speak(self) -> None:
        while not (self._room and self._room.closed):
            await self._bell.wait()
            self._bell.clear()
            replies, self._replies = self._replies, deque(maxlen=self._replies.maxlen)
            for message in (*self._news(), *replies):  # so whoever reads "done" has seen what was done
                await self._socket.send_str(packed(message))
        reason = f"Room {self._room.plan.code} has closed, because it was idle for so long."
        await self._socket.send_json({"type": "closed", "reason": reason})

    def _news(self) -> list[Message]:
        if self._you is None:
            return []
        snapshot = self._room.snapshot if self._room else None
        scored = snapshot and snapshot.match and snapshot.match.game.ranking
        if scored != self._scored:
            self._you, self._scored = replace(self.you, record=self._rooms.store.record(self.you.person)), scored
        return self._feed.news(self.you, snapshot, self._rooms.clock.now())

    # Listening

    async def _listen(self) -> None:
        flood = 0
        async for frame in self._socket:
            if frame.type is WSMsgType.ERROR:
                return
            allowed = self._rate.take()
            flood = 0 if self._rate.left >= 1 else flood + (not allowed)
            if flood > limits.MESSAGES.at_once:
                await self._socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Too many messages.")
                return
            await self._hear(frame.data if frame.type is WSMsgType.TEXT else "", allowed)
            await asyncio.sleep(0)  # a client with many messages waiting takes its turn with the others

    async def _hear(self, text: str, allowed: bool) -> None:
        number = None
        try:
            message = messages.parse(text)
            number = message.get("id") if type(message.get("id")) is int else None
            if not allowed:
                raise LudoError(f"Slow down: the limit is {limits.MESSAGES.per_minute // 60} messages a second.")
            await self._obey(message)
            if number is not None:
                self._reply({"type": "done", "id": number})
        except LudoError as error:
            self._reply({"type": "refused", "id": number, "reason": str(error)})

    async def _obey(self, message: Message) -> None:
        messages.check(message, FORMS)
        if message["type"] in ("open", "join") and self._room:
            raise LudoError(f"You are in room {self._room.plan.code}. Another room needs another connection.")
        redraws = message["type"] in ("set", "seat", "colour", "name") or message.get("act") == "theme"
        if redraws and not self._change_rate.take():
            raise LudoError(f"Slow down: the limit is {limits.CHANGES.per_minute} such changes a minute.")
        fields = {name: value for name, value in message.items() if name not in ("type", "id")}
        if waiting := getattr(self, f"_on_{message['type']}")(**fields):
            await waiting

    # Before a room

    def _on_hello(self, version: int, key: str, name: str = "", page: bool = False, theme: str = "") -> None:
        if self._you:
            raise LudoError("You have said hello already.")
        if version != messages.VERSION:
            raise LudoError(f"This server speaks version {messages.VERSION}, not {version}. Upgrade the older one.")
        if not messages.KEY.fullmatch(key):
            raise LudoError("A key is 32 to 128 random letters and digits. Was a private link cut short?")
        store, wanted = self._rooms.store, name and lobby.checked_nickname(name)
        person, known = store.person(key, wanted or lobby.some_nickname(), self._rooms.clock.date())
        self._you = You(person, known, store.record(person))
        if wanted not in ("", known):
            self._on_name(wanted)
        if page:
            self._feed = PageFeed(self._site, theme)
        self._stop_expecting_hello()
        self._bell.set()

    def _on_ping(self) -> None:
        self._reply({"type": "pong"})

    def _on_name(self, name: str) -> None:
        you = replace(self.you, name=lobby.checked_nickname(name))
        self._rooms.store.rename(you.person, you.name)
        self._you = you
        self._bell.set()
        if self._room:
            self._room.change(lobby.renamed(self._room.plan, you))

    def _on_open(self, seats: list[Any], **settings: Any) -> None:
        self._room = self._rooms.open(self._address, self.you, seats, settings)
        self._room.enter(self.you.person, self._bell)

    async def _on_join(self, code: str, watch: bool = False) -> None:
        room = await self._rooms.find(self._address, self.you.person, code)
        if not watch:
            room.change(lobby.welcomed(room.plan, self.you))
        self._room = room
        room.enter(self.you.person, self._bell)

    # In a room

    def _on_set(self, **settings: Any) -> None:
        self.room.change(lobby.with_settings(self.room.plan, self.you.person, settings))

    def _on_seat(self, player: int, to: str, name: str = "") -> None:
        self.room.change(lobby.seated(self.room.plan, self.you, player, to, name))

    def _on_colour(self, player: int, colour: int) -> None:
        self.room.change(lobby.recoloured(self.room.plan, self.you.person, player, colour))

    def _on_start(self) -> None:
        self.room.change(lobby.started(self.room.plan, self.you.person))

    def _on_roll(self, game: str, step: int) -> None:
        self.room.play(self.you.person, game, step, None)

    def _on_move(self, game: str, step: int, move: int) -> None:
        self.room.play(self.you.person, game, step, move)

    def _on_back(self) -> None:
        self.room.come_back(self.you.person)

    def _on_auto(self, roll: bool, order: list[Any], picked: list[Any]) -> None:
        auto = AutoPlay.from_json({"roll": roll, "order": order, "picked": picked})
        chairs = tuple(replace(c, auto=auto) if c.holder == self.you.person else c for c in self.room.plan.chairs)
        self.room.change(replace(self.room.plan, chairs=chairs))
        self._on_back()

    def _on_chat(self, text: str) -> None:
        if not self._chat_rate.take():
            raise LudoError(f"Slow down: the limit is {limits.CHAT.per_minute} lines of chat a minute.")
        self.room.change(lobby.with_line(self.room.plan, self.you.name, text))

    def _on_rematch(self, game: str) -> None:
        if self._has_ended(game):
            self.room.change(lobby.asked_again(self.room.plan, self.you.person, self.room.present))

    def _on_gather(self, game: str) -> None:
        if self._has_ended(game):
            self.room.change(lobby.gathered(self.room.plan, self.you.person, self.room.present))

    def _has_ended(self, game: str) -> bool:
        """False for a game that is no longer on the table: then the message is a late copy."""
        if game == self.room.plan.game and self.room.snapshot.under_way:
            raise LudoError("The game is still going on.")
        return game == self.room.plan.game != ""

    async def _on_download(self) -> None:
        plan, match = self.room.plan, self.room.match
        if match is None:
            raise LudoError("The game has not begun.")
        text = await asyncio.to_thread(match.saved, plan)
        self._reply({"type": "file", "name": f"ludo-{plan.code}-{plan.game[:6]}.json", "text": text})

    def _on_advice(self, kind: str) -> None:
        if self._errand and not self._errand.done():
            raise LudoError("The server is still working on your last question.")
        snapshot = self.room.snapshot
        if kind not in (allowed := {"odds": snapshot.plan.odds, "hints": snapshot.plan.hints}):
            raise unknown("advice", kind, allowed)
        if not allowed[kind]:
            raise LudoError(f"The host has not allowed {kind} in this room.")
        if snapshot.match is None or snapshot.match.over:
            raise LudoError("No game is going on.")
        if kind == "hints" and snapshot.match.game.phase != "move":
            raise LudoError("Roll first.")
        self._errand = asyncio.create_task(self._advise(kind, snapshot.match.game, snapshot))

    async def _advise(self, kind: str, game: Game, snapshot: Snapshot) -> None:
        try:
            lines = await self._rooms.workers.advise(kind, game, snapshot.plan.names)
            self._reply({"type": "advice", "kind": kind, "lines": lines, **snapshot.at})
        except LudoError as error:
            self._reply({"type": "refused", "id": None, "reason": str(error)})

    async def _on_use(self, game: str, step: int, act: str, value: str | bool | list[Any] = "") -> None:
        """A control of the page was used. Whatever that comes to is checked like any other message."""
        if not isinstance(self._feed, PageFeed):
            raise LudoError("Only a page has controls to use.")
        self._bell.set()
        if message := self._feed.hear(act, value, {"game": game, "step": step}):
            await self._obey(message)


FORMS = {name[4:]: messages.form_of(on) for name, on in vars(Connection).items() if name.startswith("_on_")}

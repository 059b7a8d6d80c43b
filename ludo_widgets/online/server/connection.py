"""`Connection`: one client. It hears their messages, and sends them the room as it is whenever they can take it."""

import asyncio
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from ...engine import Game
from ...support.errors import LudoError
from ...table.choosing import AutoPlay
from .. import limits, messages
from ..advice import Request, question_in
from ..front import Viewer
from ..match import saved
from ..messages import Message, TooFast
from ..plan import Plan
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

    def __init__(
        self, socket: web.WebSocketResponse, rooms: Rooms, address: Address, site: str, all_rules: bool
    ) -> None:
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
        self._standing: object = None
        self._knows_all_rules = all_rules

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

    @property
    def _viewer(self) -> Viewer | None:
        return self._feed.viewer if isinstance(self._feed, PageFeed) else None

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
        self._replies.append(message)
        self._bell.set()

    def _refuse(self, error: LudoError, number: int | None = None) -> None:
        self._reply({"type": "refused", "id": number, "reason": str(error), "retry": isinstance(error, TooFast)})

    # Speaking

    async def _speak(self) -> None:
        while not (reason := self._reason_to_go()):
            await self._bell.wait()
            self._bell.clear()
            replies, self._replies = self._replies, deque(maxlen=self._replies.maxlen)
            for message in (*self._news(), *replies):  # so whoever reads "done" has seen what was done
                await self._socket.send_str(packed(message))
        await self._socket.send_json({"type": "closed", "reason": reason})

    def _reason_to_go(self) -> str:
        if self._room and self._room.closed:
            return f"Room {self._room.plan.code} has closed, because it was idle for so long."
        return self._too_new(self._room.plan) if self._room else ""

    def _too_new(self, plan: Plan) -> str:
        """What a client of the first version is told, in place of rules that it would fail on."""
        if self._knows_all_rules or plan.suits_first_clients:
            return ""
        return (
            f"Room {plan.code} plays by rules that came after your ludo-widgets. Upgrade it, or open "
            f"{self._site}/{plan.code} in a browser. (A program connects to /socket?rules={messages.ALL_RULES}.)"
        )

    def _news(self) -> list[Message]:
        if self._you is None or (self._room and self._too_new(self._room.plan)):
            return []
        snapshot = self._room.snapshot if self._room else None
        standing = snapshot and (snapshot.match and snapshot.match.game.ranking, snapshot.plan.names)
        if standing != self._standing:  # a result, or a nickname changed on another device
            with suppress(LudoError):
                self._you, self._standing = self._rooms.store.you(self._you.person), standing
        news = self._feed.news(self._you, snapshot, self._rooms.clock.now())
        if self._errand and self._viewer and not self._viewer.question:
            self._errand.cancel()
            self._errand = None
        return news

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
                raise TooFast(f"Slow down: the limit is {limits.MESSAGES.per_minute // 60} messages a second.")
            await self._obey(message)
            if number is not None:
                self._reply({"type": "done", "id": number})
        except LudoError as error:
            self._refuse(error, number)

    async def _obey(self, message: Message) -> None:
        messages.check(message, FORMS)
        if message["type"] in ("open", "join") and self._room:
            raise LudoError(f"You are in room {self._room.plan.code}. Another room needs another connection.")
        redraws = message["type"] in ("set", "seat", "colour", "name") or message.get("act") == "theme"
        if redraws and not self._change_rate.take():
            raise TooFast(f"Slow down: the limit is {limits.CHANGES.per_minute} such changes a minute.")
        if message["type"] in ("use", "chat", "advice", "auto", "back"):  # signs of life
            self.room.come_back(self.you.person)
        fields = {name: value for name, value in message.items() if name not in ("type", "id")}
        if waiting := getattr(self, f"_on_{message['type']}")(**fields):
            await waiting

    # Before a room

    def _on_hello(
        self,
        version: int,
        key: str,
        name: str = "",
        known: bool = False,
        page: bool = False,
        theme: str = "",
        tab: str = "",
    ) -> None:
        if self._you:
            raise LudoError("You have said hello already.")
        if version != messages.VERSION:
            raise LudoError(f"This server speaks version {messages.VERSION}, not {version}. Upgrade the older one.")
        if not messages.KEY.fullmatch(key):
            raise LudoError("A key is 32 to 128 random letters and digits. Was a private link cut short?")
        store, wanted = self._rooms.store, name and lobby.checked_nickname(name)
        if known and not store.knows(key):
            raise LudoError("That private link is cut short or damaged: it is nobody’s here. Copy it again.")
        person, nickname = store.person(key, wanted or lobby.some_nickname(), self._rooms.clock.date())
        if wanted not in ("", nickname):
            self._rooms.rename(replace(store.you(person), name=wanted))
        if page:
            plans = map(store.plan, store.codes_of(person)[: limits.ROOMS_LISTED])
            self._feed = PageFeed(self._site, theme, tab, [(p, store.has_result(person, p.game)) for p in plans])
        self._you = store.you(person)
        self._knows_all_rules |= page  # it is sent pictures
        self._stop_expecting_hello()
        self._bell.set()

    def _on_ping(self) -> None:
        self._reply({"type": "pong"})

    def _on_name(self, name: str) -> None:
        you = replace(self.you, name=lobby.checked_nickname(name))
        self._rooms.rename(you)
        self._you = you
        self._bell.set()
        if self._room:
            self._room.change(lobby.renamed(self._room.plan, you))

    def _on_open(self, seats: list[Any], **settings: Any) -> None:
        self._enter(self._rooms.open(self._address, self.you, seats, settings))
        self._knows_all_rules |= not self.room.plan.suits_first_clients  # it has just sent them

    async def _on_join(self, code: str, watch: bool = False) -> None:
        room = await self._rooms.find(self._address, self.you.person, code)
        if reason := self._too_new(room.plan):
            raise LudoError(reason)
        self._you = self._rooms.store.you(self.you.person)
        room.change(lobby.renamed(room.plan if watch else lobby.welcomed(room.plan, self.you), self.you))
        self._enter(room)

    def _enter(self, room: Room) -> None:
        self._room = room
        room.enter(self.you.person, self._bell)
        self._expect_questions()

    def _expect_questions(self) -> None:
        if self.room.plan.odds or self.room.plan.hints:
            with suppress(OSError):  # then the first question tries again
                self._rooms.adviser.start()

    # In a room

    def _on_set(self, **settings: Any) -> None:
        self.room.change(lobby.with_settings(self.room.plan, self.you.person, settings))
        self._knows_all_rules |= not self.room.plan.suits_first_clients
        self._expect_questions()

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
        """Only a sign of life."""

    def _on_auto(self, roll: bool, order: list[Any], picked: list[Any], player: int | None = None) -> None:
        auto = AutoPlay.from_json({"roll": roll, "order": order, "picked": picked})
        self.room.change(lobby.with_auto(self.room.plan, self.you.person, player, auto))

    def _on_chat(self, text: str) -> None:
        if not self._chat_rate.take():
            raise TooFast(f"Slow down: the limit is {limits.CHAT.per_minute} lines of chat a minute.")
        self.room.change(lobby.with_line(self.room.plan, text, self.you.name, self.you.person))

    def _on_rematch(self, game: str) -> None:
        if self._has_ended(game):
            self.room.change(lobby.asked_again(self.room.plan, self.you.person, self.room.expected))

    def _on_gather(self, game: str) -> None:
        if self._has_ended(game):
            self.room.change(lobby.gathered(self.room.plan, self.you.person, self.room.present))

    def _has_ended(self, game: str) -> bool:
        """False for a game that is no longer on the table: then the message is a late copy."""
        if game == self.room.plan.game and self.room.snapshot.under_way:
            raise LudoError("The game is still going on.")
        return game == self.room.plan.game != ""

    async def _on_download(self, game: str = "") -> None:
        plan, match = self.room.plan, self.room.match
        if match and game in ("", plan.game):
            entries = list(match.entries)
        elif plan.earlier or game:
            plan, entries = self._rooms.store.earlier_game(plan.code, game or plan.earlier[-1][0])
        else:
            raise LudoError("The game has not begun.")
        text = await asyncio.to_thread(saved, plan, entries)
        self._reply({"type": "file", "name": f"ludo-{plan.code}-{plan.game[:6]}.json", "game": plan.game, "text": text})

    def _on_advice(self, kind: str) -> None:
        """A page's new question takes the place of its last."""
        question = question_in(self.room.snapshot, kind, self.you.person)
        if self._viewer:
            self._viewer.ask(question)
        elif self._errand and not self._errand.done():
            raise TooFast("The server is still working on your last question.")
        if self._errand:
            self._errand.cancel()
        self._errand = asyncio.create_task(self._advise(question, self.room.snapshot.game))

    async def _advise(self, question: Request, game: Game) -> None:
        advice = None
        try:
            advice = await self._rooms.adviser.answer(question, game)
        except LudoError as error:
            self._refuse(error)
        self._replies += self._feed.answered(question, advice)
        self._bell.set()

    async def _on_use(self, game: str, step: int, act: str, value: str | bool | list[Any] = "") -> None:
        """A control of the page was used. Whatever that comes to is checked like any other message."""
        if not isinstance(self._feed, PageFeed):
            raise LudoError("Only a page has controls to use.")
        self._bell.set()
        if message := self._feed.hear(act, value, {"game": game, "step": step}):
            await self._obey(message)


FORMS = {name[4:]: messages.form_of(on) for name, on in vars(Connection).items() if name.startswith("_on_")}

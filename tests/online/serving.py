"""The real server on loopback, in a thread, with a clock that the test winds; and clients that speak to it."""

import asyncio
import itertools
import json
import secrets
import threading
from contextlib import AsyncExitStack

import aiohttp

from ludo_widgets.online.match import Match
from ludo_widgets.online.plan import Plan
from ludo_widgets.online.server.app import serving
from ludo_widgets.online.server.clock import Clock
from ludo_widgets.table import saving
from tests.online.process import unpacked

PATIENCE = 60


class WoundClock(Clock):
    def __init__(self):
        self.time, self.timers, self.numbers = 0.0, {}, itertools.count()

    def now(self):
        return self.time

    def date(self):
        return 1_800_000_000 + self.time

    def later(self, seconds, action):
        key = (self.time + max(seconds, 0), next(self.numbers))
        self.timers[key] = action
        return lambda: self.timers.pop(key, None)

    async def wind(self, seconds):
        end = self.time + seconds
        while self.timers and (key := min(self.timers))[0] <= end:
            self.time = key[0]
            self.timers.pop(key)()
        self.time = end


class Server:
    def __init__(self, data, **options):
        self.data, self.options, self.clock, self.port = data, options, WoundClock(), 0
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.stack = AsyncExitStack()
        self.clients = []  # one that is collected would hang up
        self.session = self.run(self._session())
        self.start()

    async def _session(self):
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    def run(self, work):
        async def wait():
            return await work

        return asyncio.run_coroutine_threadsafe(wait(), self.loop).result(PATIENCE)

    def start(self):
        served = serving(self.data, port=self.port, clock=self.clock, **self.options)
        self.url = self.run(self.stack.enter_async_context(served))
        self.port = int(self.url.rpartition(":")[2])

    def stop(self):
        self.run(self.stack.aclose())

    def wind(self, seconds):
        self.run(self.clock.wind(seconds))

    def client(self, name="", key=None, headers=None, query="?rules=2", **hello):
        client = Client(self, key, headers, query=query)
        client.ask("hello", version=1, key=client.key, name=name, **hello)
        return client

    def room(self, seats, start=True, **settings):
        """A client for each "me" or "free" among the seats. The first is the host."""
        host = self.client("Host")
        host.ask("open", seats=seats, **settings)
        others = [self.client(f"Guest {number + 1}") for number in range(seats.count("free"))]
        for client in others:
            client.ask("join", code=host.plan.code)
        if start:
            host.ask("start")
        return [client.sync() for client in (host, *others)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.session.close())
        self.stop()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


class Refused(Exception):
    pass


class Client:
    """It reads only when asked to, and keeps all that it has heard."""

    def __init__(self, server, key=None, headers=None, url=None, query=""):
        self.server, self.key = server, key or secrets.token_hex(24)
        self.socket = server.run(server.session.ws_connect(f"{url or server.url}/socket{query}", headers=headers))
        server.clients.append(self)
        self.numbers = itertools.count(1)
        self.heard, self.steps, self.parts = [], [], {}

    def send(self, message):
        self.server.run(self.socket.send_str(message if isinstance(message, str) else json.dumps(message)))

    def read(self):
        frame = self.server.run(self.socket.receive())
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return {"type": "gone", "code": frame.data}
        message = unpacked(frame.data)
        self.heard.append(message)
        if message["type"] == "you":
            self.you = message
        elif message["type"] == "room":
            self.room = message
            self.plan = Plan.from_json(message["plan"] | message["more"]) if "plan" in message else self.plan
            self.steps[message["from"] :] = message["steps"]
            self.at = {"game": self.plan.game, "step": len(self.steps)}
        elif message["type"] == "page":
            self.parts |= message["parts"]
            self.at = {name: message.get(name) for name in ("game", "step")}
        return message

    def next(self, *kinds):
        while (message := self.read())["type"] not in kinds:
            assert message["type"] != "gone", message
        return message

    def until(self, condition):
        while not condition():
            assert self.read()["type"] != "gone"

    def ask(self, kind, /, **fields):
        number = next(self.numbers)
        self.send({"type": kind, "id": number, **fields})
        while (answer := self.next("done", "refused", "closed")).get("id", number) != number:
            pass
        if answer["type"] != "done":
            raise Refused(answer["reason"])
        return self

    def sync(self):
        return self.ask("ping")

    def use(self, act, value=""):
        return self.ask("use", act=act, value=value, **self.at)

    def download(self, game=""):
        self.ask("download", game=game)
        return saving.loads([each["text"] for each in self.heard if each["type"] == "file"][-1], "sent").game

    def close(self):
        self.server.run(self.socket.close())

    @property
    def game(self):
        return Match.of(self.plan, self.steps).game

    def play(self):
        """Roll, or make the first move."""
        return self.ask("roll", **self.at) if self.game.phase == "roll" else self.ask("move", move=0, **self.at)


def step(clients):
    """One step, by the person or the computer whose turn it is."""
    first = clients[0].sync()
    holder = first.plan.chairs[first.game.to_move].holder
    if mover := next((client for client in clients if client.you["person"] == holder), None):
        mover.sync().play()
    else:
        first.server.wind(3)
    return first.sync().game


def finish(clients):
    while (game := step(clients)).phase != "over":
        clients[0].server.wind(0.25)  # for the limit on messages
    for client in clients:
        client.sync()
    return game

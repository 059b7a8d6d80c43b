"""Fair turns at advice: how long a quick hint waits while other rooms ask for slow odds.

    python benchmarks/advice.py [--rooms 7]

In each `shields` room four clients play into the middle of a game, and then all ask for the odds at once. Until the
last has its answer, another room plays on and asks for a hint at each move. The server is the real command.
"""

import argparse
import asyncio
import itertools
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path

import aiohttp

sys.path.insert(0, str(Path(__file__).parents[1]))
from ludo_widgets.online.match import Match
from ludo_widgets.online.plan import Plan
from ludo_widgets.table.choosing import distinct
from tests.online.process import ServerProcess

TARGET_SECONDS = 1
STEPS_PLAYED = 160
LIVELY = {"entry_rolls": [1, 2, 3, 4, 5, 6]}


class Client:
    def __init__(self, socket):
        self.socket, self.numbers, self.plan, self.match = socket, itertools.count(1), None, None
        self.replies = asyncio.Queue()
        self.reader = asyncio.create_task(self.read())

    async def read(self):
        async for frame in self.socket:
            if (message := frame.json())["type"] == "room":
                self.plan = Plan.from_json(message["plan"]) if "plan" in message else self.plan
                known = self.match if message["from"] else self.plan.game and Match.of(self.plan)
                self.match = known and known.after(self.plan, message["steps"])
            else:
                self.replies.put_nowait(message)

    async def ask(self, kind, /, answer="done", **fields):
        await self.socket.send_json({"type": kind, "id": next(self.numbers), **fields})
        while (message := await asyncio.wait_for(self.replies.get(), 120))["type"] != answer:
            if message["type"] == "refused":
                assert "too late" in message["reason"], message["reason"]
                return

    @property
    def has_a_choice(self):
        """An only move would be made by the table."""
        return len(distinct(self.match.game.legal_moves())) > 1

    async def step(self):
        """The host holds every seat."""
        await asyncio.sleep(0.05)  # for the limit on messages
        at, moves = {"game": self.plan.game, "step": self.match.step}, self.match.game.legal_moves()
        await (self.ask("move", move=self.match.step % len(moves), **at) if moves else self.ask("roll", **at))


async def open_room(session, url, rules, players, steps):
    clients = [Client(await session.ws_connect(f"{url}/socket")) for _ in range(players)]
    for client in clients:
        await client.ask("hello", version=1, key=secrets.token_hex(24))
    host = clients[0]
    await host.ask("open", seats=["me"] * players, rules=rules | LIVELY, move_seconds=None, odds=True, hints=True)
    await host.ask("start")
    while host.match.step < steps or not host.has_a_choice:
        await host.step()
    for client in clients[1:]:
        await client.ask("join", code=host.plan.code)
    return clients


async def timed(client, kind):
    began = time.perf_counter()
    await client.ask("advice", "advice", kind=kind)
    return time.perf_counter() - began


async def next_hint(client):
    await client.step()
    while not client.has_a_choice:
        await client.step()
    return await timed(client, "hints")


async def run(url, count):
    async with aiohttp.ClientSession() as session:
        opening = [open_room(session, url, {"base": "shields"}, 4, STEPS_PLAYED) for _ in range(count)]
        busy = await asyncio.gather(*opening)
        quiet, _ = await open_room(session, url, {"base": "classic"}, 2, 0)
        alone = [await next_hint(quiet) for _ in range(5)]
        odds = asyncio.gather(*(timed(client, "odds") for room in busy for client in room))
        waits = []
        while not odds.done():
            waits.append(await next_hint(quiet))
    slow = odds.result()
    print(f"{len(slow)} clients in {count} rooms had their odds after {min(slow):.1f} to {max(slow):.1f} s")
    print(f"A hint on a quiet server: median {1000 * statistics.median(alone):.0f} ms")
    print(f"{len(waits)} hints meanwhile: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s", end=" ")
    print(f"(target: under {TARGET_SECONDS} s) {'met' if max(waits) < TARGET_SECONDS else 'MISSED'}")
    return max(waits) < TARGET_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=7, choices=range(1, 21), metavar="1..20")
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        return not asyncio.run(run(server.url, parser.parse_args().rooms))


if __name__ == "__main__":
    sys.exit(main())

"""Many rooms at once, on loopback: how soon all four players see a move, and the server's memory.

    python benchmarks/rooms.py [--rooms 200] [--seconds 12]

Every player is a web page's connection, the dearest kind: the server draws the board for each from their own side.
First each room takes one step a second, a roll or a move; then twice the load, a roll and its move each second.
One round is played untimed as each room opens, so that 200 games do not all begin in the same instant.
After that every step is timed until the last of the four has it.
The server is the real command, with its usual limits and seeded dice.
"""

import argparse
import asyncio
import gc
import re
import secrets
import statistics
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.online.process import ServerProcess, unpacked

TARGET_MS, TARGET_MB = 100, 500
PATIENCE_SECONDS = 30
RULES = {"entry_rolls": [1, 2, 3, 4, 5, 6]}  # so that nearly every roll has a move, as in the middle of a game


class Page:
    def __init__(self, socket):
        self.socket, self.news = socket, asyncio.Event()
        self.code, self.game, self.step, self.now = "", "", 0, ""
        self.reader = asyncio.create_task(self.read())

    async def read(self):
        async for frame in self.socket:
            message = unpacked(frame.data)
            if message["type"] == "page" and "code" in message:
                self.code, self.game, self.step = message["code"], message["game"], message["step"]
                self.now = message["parts"].get("now", self.now)
                self.news.set()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition(self):
                self.news.clear()
                await self.news.wait()

    @property
    def a_move(self):
        return re.search(r'data-act="move" value="([^"]+)"', self.now)


async def open_room(session, url, number):
    pages = []
    for seat in range(4):
        page = Page(await session.ws_connect(f"{url}/socket"))
        hello = {"type": "hello", "version": 1, "key": secrets.token_hex(24), "page": True}
        await page.socket.send_json(hello | {"name": f"Player {4 * number + seat}"})
        opening = {"type": "open", "seats": ["me", "free", "free", "free"], "rules": RULES, "move_seconds": 120}
        await page.socket.send_json({"type": "join", "code": pages[0].code} if pages else opening)
        await page.until(lambda page: page.code)
        pages.append(page)
    await pages[0].socket.send_json({"type": "start"})
    for page in pages:
        await page.until(lambda page: page.game)
    while pages[0].step < 8:
        await take_step(pages, 0)
    return pages


async def take_step(pages, began):
    """Click the die or a move, and return the milliseconds from `began` until everyone has seen it."""
    for page in pages:  # the table may have just made an only move by itself
        await page.until(lambda page: page.step == max(each.step for each in pages))
    mover = next(page for page in pages if "lw-yours" in page.now)
    act, value = ("move", mover.a_move[1]) if mover.a_move else ("hit", "die")
    step = mover.step
    await mover.socket.send_json({"type": "use", "act": act, "value": value, "game": mover.game, "step": step})
    for page in pages:
        await page.until(lambda page: page.step > step)
    return 1000 * (time.perf_counter() - began)


async def play(pages, first, seconds, whole_moves):
    """A second's first step is timed from when it was due, so that a server that falls behind cannot hide it."""
    waits = []
    for due in (first + second for second in range(seconds)):
        await asyncio.sleep(due - time.perf_counter())
        waits.append(await take_step(pages, due))
        if whole_moves and any(page.a_move for page in pages):
            waits.append(await take_step(pages, time.perf_counter()))
        if time.perf_counter() > first + seconds:
            break
    return waits


async def measure(server, rooms, seconds, whole_moves):
    began, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
    played = await asyncio.gather(
        *(play(pages, began + n / len(rooms), seconds, whole_moves) for n, pages in enumerate(rooms))
    )
    took, cpu = time.perf_counter() - began, sum(server.cpu_times()[:2]) - cpu
    waits = [wait for each in played for wait in each]
    shares = statistics.quantiles(waits, n=100, method="inclusive")
    print(
        f"\n{'A roll and its move' if whole_moves else 'A roll or a move'} each second, in {len(rooms)} rooms of four"
    )
    print(
        f"  {len(waits):,} steps in {took:.0f} s; server CPU {cpu / took:.0%}, {1000 * cpu / len(waits):.2f} ms a step"
    )
    print(f"  Seen by all: median {shares[49]:.0f} ms, 99% {shares[98]:.0f} ms, slowest {max(waits):.0f} ms")
    return report("  95% seen by all in", shares[94], TARGET_MS, "ms")


async def run(server, count, seconds):
    process = psutil.Process(server.process.pid)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        rooms = [await open_room(session, server.url, number) for number in range(count)]
        gc.disable()  # the players' pauses are not the server's
        met = [await measure(process, rooms, seconds, whole_moves) for whole_moves in (False, True)]
        megabytes = sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6
    return [*met, report("\nServer memory", megabytes, TARGET_MB, "MB")]


def report(what, figure, target, unit):
    print(f"{what}: {figure:.0f} {unit} (target: under {target} {unit}) {'met' if figure < target else 'MISSED'}")
    return figure < target


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=200, choices=range(1, 251), metavar="1..250")
    parser.add_argument("--seconds", type=int, default=12, choices=range(2, 121), metavar="2..120")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        met = asyncio.run(run(server, options.rooms, options.seconds))
        print(server.log.read_text(), end="")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())

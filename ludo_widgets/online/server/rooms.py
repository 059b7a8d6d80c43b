"""`Rooms`: all the rooms of a server, and what each address has used."""

import asyncio
import logging
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ...support.errors import LudoError
from .. import limits
from ..match import Match
from ..messages import CODE_LETTERS, checked_code
from ..records import You
from . import lobby
from .adviser import AdviceQueue
from .clock import Allowance, Clock
from .room import Room
from .store import Store
from .worker import Thinker

SWEEP_SECONDS = 60

log = logging.getLogger(__name__)


class Address:
    def __init__(self, clock: Clock) -> None:
        self.connections = 0
        self.codes: set[str] = set()  # of the rooms it opened
        self.hellos = Allowance(limits.HELLOS, clock)
        self.wrong_codes = Allowance(limits.WRONG_CODES, clock)

    @property
    def at_rest(self) -> bool:
        rested = (self.hellos.left, self.wrong_codes.left) == (limits.HELLOS.at_once, limits.WRONG_CODES.at_once)
        return rested and not (self.connections or self.codes)


class Rooms:
    """A room is in memory only while it is in use; the rest wait in the store."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self.adviser, self._thinker = AdviceQueue(), Thinker()
        self._codes = store.codes()
        self._rooms: dict[str, Room] = {}
        self._addresses: dict[str, Address] = {}
        self._waking = asyncio.Lock()
        self._sweep()

    @contextmanager
    def admitted(self, where: str) -> Iterator[Address]:
        """Count a connection while it lasts."""
        address = self._addresses[where] = self._addresses.get(where) or Address(self.clock)
        if sum(each.connections for each in self._addresses.values()) >= limits.CONNECTIONS:
            raise LudoError(f"The server is full: the limit is {limits.CONNECTIONS:,} connections.")
        if address.connections >= limits.CONNECTIONS_PER_ADDRESS:
            raise LudoError(f"The limit is {limits.CONNECTIONS_PER_ADDRESS:,} connections from one address.")
        if not address.hellos.take():
            raise LudoError("Your address has connected too often. Try again in a minute.")
        address.connections += 1
        try:
            yield address
        finally:
            address.connections -= 1

    def open(self, address: Address, you: You, seats: Sequence[object], settings: Mapping[str, Any]) -> Room:
        if len(self._codes) >= limits.ROOMS:
            raise LudoError(f"The server is full: the limit is {limits.ROOMS:,} rooms.")
        if len(address.codes) >= limits.ROOMS_PER_ADDRESS:
            raise LudoError(f"The limit is {limits.ROOMS_PER_ADDRESS} open rooms from one address. Use one of them.")
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(4))) in self._codes:
            pass
        room = Room(lobby.opened(code, you, seats, settings), None, self.store, self.clock, self._thinker)
        self.store.keep_plan(room.plan, room.expires, new_game=True)
        self._codes.add(code)
        address.codes.add(code)
        self._rooms[code] = room
        return room

    async def find(self, address: Address, person: int, typed: str) -> Room:
        """After too many wrong codes even a right one is refused, except to those who already have a seat."""
        code = checked_code(typed)
        if address.wrong_codes.left < 1 and not self._belongs(person, code):
            raise LudoError("Too many wrong codes have come from your address. Try again in a minute.")
        if code in self._codes and code not in self._rooms:
            await self._wake(code)
        if code not in self._codes:
            address.wrong_codes.take()
            raise LudoError(f"There is no room {code}. Check the code: a room also closes when it is long idle.")
        room = self._rooms[code]
        full = len(room.visitors) >= limits.CONNECTIONS_PER_ROOM
        if full and (person in room.present or not self._belongs(person, code)):
            raise LudoError(f"Room {code} is full: the limit is {limits.CONNECTIONS_PER_ROOM} people.")
        return room

    def rename(self, you: You) -> None:
        """In every room that is in use. The others catch up when the person comes in."""
        self.store.rename(you.person, you.name)
        for code in self.store.codes_of(you.person):
            if room := self._rooms.get(code):
                room.change(lobby.renamed(room.plan, you))

    def _belongs(self, person: int, code: str) -> bool:
        return code in self._codes and person in {(plan := self.store.plan(code)).host, *plan.people}

    async def _wake(self, code: str) -> None:
        """The game is played through again, off the loop."""
        async with self._waking:
            if code in self._codes and code not in self._rooms:
                plan = self.store.plan(code)
                match = await asyncio.to_thread(Match.of, plan, self.store.entries(code)) if plan.game else None
                if code in self._codes:
                    self._rooms[code] = Room(plan, match, self.store, self.clock, self._thinker)

    def _sweep(self) -> None:
        self._stop_sweeping = self.clock.later(SWEEP_SECONDS, self._sweep)
        date, expiries = self.clock.date(), {code: room.expires for code, room in self._rooms.items()}
        try:
            self.store.sweep(expiries, date, date - limits.UNSEEN_SECONDS)
            self._codes = self.store.codes()
        except LudoError as error:
            log.error("%s", error)
            return
        for code in [code for code, room in self._rooms.items() if code not in self._codes or not room.visitors]:
            self._rooms.pop(code).close()
        for address in self._addresses.values():
            address.codes &= self._codes
        self._addresses = {where: address for where, address in self._addresses.items() if not address.at_rest}

    def close(self) -> None:
        self._sweep()
        self._stop_sweeping()
        for room in self._rooms.values():
            room.close()
        self.adviser.close()
        self._thinker.close()

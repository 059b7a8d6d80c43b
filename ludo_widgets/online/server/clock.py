"""Time, which tests can replace, and allowances that refill with it."""

import asyncio
import time
from collections.abc import Callable

from ..limits import Rate

Cancel = Callable[[], None]


class Clock:
    def now(self) -> float:
        """Seconds that only go forwards, for waiting."""
        return time.monotonic()

    def date(self) -> float:
        """Seconds since 1970, for what must outlast the server."""
        return time.time()

    def later(self, seconds: float, action: Callable[[], object]) -> Cancel:
        return asyncio.get_running_loop().call_later(seconds, action).cancel


class Allowance:
    def __init__(self, rate: Rate, clock: Clock) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._counted = float(rate.at_once), clock.now()

    @property
    def left(self) -> float:
        earned = (self._clock.now() - self._counted) * self._rate.per_minute / 60
        return min(self._rate.at_once, self._left + earned)

    def take(self) -> bool:
        """Use one, if there is one."""
        if (left := self.left) < 1:
            return False
        self._left, self._counted = left - 1, self._clock.now()
        return True

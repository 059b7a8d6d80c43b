"""A die that can be loaded, and a record of how it fell."""

import random
from collections import Counter

FACES = range(1, 7)
FAIR = (10,) * len(FACES)
MYSTERY_DICE = {"A": FAIR, "B": (10, 10, 10, 10, 10, 15), "C": FAIR}
MOST_ROLLS = 1_000_000
_EVERY_ROLL_UNTIL = 100  # after that the trail keeps a point for each 1% more rolls


class Rolls:
    """`weights` says how likely each face is, against the others."""

    def __init__(self, weights: tuple[int, ...], source: random.Random) -> None:
        self.weights, self._source = weights, source
        self.counts = Counter(dict.fromkeys(FACES, 0))
        self.last: int | None = None
        self.sixes: list[tuple[int, float]] = []  # so many rolls, and the share of 6s until then
        self.wait = self.longest_wait = 0  # rolls in a row without a 6

    def roll(self, times: int) -> None:
        first = self.counts.total() + 1
        for number, face in enumerate(self._source.choices(FACES, self.weights, k=times), first):
            self.counts[face] += 1
            self.last, self.wait = face, 0 if face == 6 else self.wait + 1
            self.longest_wait = max(self.longest_wait, self.wait)
            if number <= _EVERY_ROLL_UNTIL or number >= self.sixes[-1][0] * 1.01:
                self.sixes.append((number, self.counts[6] / number))

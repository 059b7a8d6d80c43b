"""How a step is shown: the die tumbles, tokens glide, and a roll that leads to no move stays a while in view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..drawing import BoardView, Die, Flight, Layer, Look, flights, token_shape
from ..engine import Move, Position, Step, Throw
from .seating import RollOff
from .throws import last_throw

TUMBLE_SECONDS = 0.24
READING_SECONDS = 0.7


@dataclass(frozen=True)
class Animation:
    """Its three stretches follow one another. Each has a length in seconds, which may be 0, and its pictures."""

    before: Position
    after: Position
    look: Look
    die: Die
    move: Move | None = None

    @classmethod
    def of(cls, step: Step, look: Look, history: Sequence[Step] = ()) -> Animation:
        """With the game's `history`, two dice stay in view while their numbers are played."""
        die = Die(step.player, last_throw(step.before, history) if step.move else step.roll)
        die = Die(step.player, step.move.die) if step.move and not die.is_pair else die
        return cls(step.before, step.after, look, die, step.move)

    @property
    def seconds(self) -> float:
        return self.tumble + self.glide + self.rest

    @property
    def tumble(self) -> float:
        return 0 if self.move or self.die.number is None else TUMBLE_SECONDS

    def tumbling(self) -> list[BoardView]:
        faces = self.before.rules.die_of(self.die.player)
        others = [[face for face in faces if face != number] for number in self.die.numbers]
        shown: Sequence[Throw] = others[0][1::2]
        if self.die.is_pair:
            shown = list(zip(others[0][1::2], others[1][::-2], strict=False))
        return [BoardView(self.before, self.look, replace(self.die, number=throw)) for throw in shown[:3]]

    @cached_property
    def flights(self) -> tuple[Flight, ...]:
        if self.move is None and self.before.tokens == self.after.tokens:
            return ()
        return flights(self.before, self.after, self.look, self.die.player, self.move)

    @property
    def glide(self) -> float:
        return max((flight.start + flight.seconds for flight in self.flights), default=0)

    def grounded(self) -> BoardView:
        """All that stands still while tokens glide."""
        lifted = frozenset(flight.token for flight in self.flights)
        still = self.before if self.die.is_pair else replace(self.before, dice=())
        return BoardView(still, self.look, self.die, lifted=lifted)

    def flying(self, t: float) -> Layer:
        """The tokens in the air, `t` seconds into the glide: movers over their victims."""
        tokens = ((token_shape(self.after, self.look, each.token), *each.at(t)) for each in reversed(self.flights))
        return tuple(replace(shape, x=x, y=y, scale=scale) for shape, x, y, scale in tokens)

    @property
    def rest(self) -> float:
        return READING_SECONDS if self.tumble and self.after.phase != "move" else 0

    def fallen(self, look: Look) -> BoardView:
        """The die as it fell, with the turn not yet passed on."""
        return BoardView(self._after_the_roll, look, self.die)

    @cached_property
    def _after_the_roll(self) -> Position:
        return replace(self.after, to_move=self.die.player)


def rolling_off(start: Position, opening: RollOff, look: Look) -> Iterator[Animation]:
    for player, number in (rolled for each in opening for rolled in each):
        position = replace(start, to_move=player)
        yield Animation(position, position, look, Die(player, number))

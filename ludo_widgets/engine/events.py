"""`Event`: what happened in a step of the game, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from .decode import read_dice
from .encode import named
from .kernel import event_flags
from .kernel.board import is_padlocked, tokens_of
from .kernel.records import EACH, OVER, TOKENS, Rulebook, State
from .kernel.turn import gets_home
from .move import Move
from .position import Token

_BONUSES = {
    event_flags.BONUS_SIX: "six",
    event_flags.BONUS_CAPTURE: "capture",
    event_flags.BONUS_HOME: "home",
    event_flags.BONUS_ZONE: "zone",
}


@dataclass(frozen=True, repr=False)
class Event:
    """Something that happened to `player`. The kinds, with the fields that each fills in:

    rolled (number), banked, no_move (number), try_again (number: tries left), third_six,
    undone (tokens), free_entry (tokens), moved (move), captured (tokens), home (tokens), unlocked,
    stacked (tokens), unstacked (tokens), dropped (number), bonus (reasons: six, capture, home, zone),
    finished (number: the place, from 1), game_over, rules_changed.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(players=2)
    >>> _ = game.roll(2)
    >>> game.events
    [Event('rolled', player=0, number=2), Event('no_move', player=0, number=2)]
    """

    kind: str
    player: int
    number: int | None = None
    move: Move | None = None
    tokens: tuple[Token, ...] = ()
    reasons: tuple[str, ...] = ()

    def __repr__(self) -> str:
        details = [f"{k}={v!r}" for k, v in vars(self).items() if k != "kind" and v not in (None, ())]
        return f"Event({self.kind!r}, {', '.join(details)})"


def events_of(old: State, s: State, r: Rulebook, flags: int, roll: int | None, move: Move | None) -> Iterator[Event]:
    """What led from `old` to `s`, given the kernel's event flags. A step with no roll or move changed the rules."""
    player = old.to_move
    shifted = sum(1 << token for token in range(TOKENS) if old.place[token] != s.place[token])
    own, others = named(shifted & tokens_of(player)), named(shifted & ~tokens_of(player))

    if move:
        yield Event("moved", player, move=move)
    elif roll is None:
        yield Event("rules_changed", player)
    else:
        yield Event("rolled", player, roll)
    if flags & event_flags.BANKED:
        yield Event("banked", player)
    if flags & event_flags.UNUSED:
        yield Event("no_move", player, old.number if roll is None else roll)
    if flags & event_flags.TRY_AGAIN:
        yield Event("try_again", player, r.entry_tries - s.tries)
    if flags & event_flags.THIRD_SIX:
        yield Event("third_six", player)
    if flags & event_flags.UNDONE and shifted:
        yield Event("undone", player, tokens=named(shifted))
    if flags & event_flags.FREE_ENTRY:
        yield Event("free_entry", player, tokens=own)
    if not flags & event_flags.UNDONE:
        yield from _landing(old, s, r, own, others)
    if move and flags & event_flags.DROPPED:
        left = read_dice(old)
        left.remove(move.die)
        yield from (Event("dropped", player, number) for number in left)
    if reasons := tuple(reason for bit, reason in _BONUSES.items() if flags & bit):
        yield Event("bonus", player, reasons=reasons)
    for place in range(old.finished, s.finished):
        yield Event("finished", s.ranking[place], place + 1)
    if s.phase == OVER:
        yield Event("game_over", s.ranking[0])


def _landing(old: State, s: State, r: Rulebook, own: tuple[Token, ...], others: tuple[Token, ...]) -> Iterator[Event]:
    player = old.to_move
    if others:
        yield Event("captured", player, tokens=others)
        if is_padlocked(old, r, player):
            yield Event("unlocked", player)
    if home := tuple((p, t) for p, t in own if gets_home(r, old.place[EACH * p + t], s.place[EACH * p + t])):
        yield Event("home", player, tokens=home)
    if formed := s.stacked & ~old.stacked:
        yield Event("stacked", player, tokens=named(formed))
    if broken := old.stacked & ~s.stacked & tokens_of(player):
        yield Event("unstacked", player, tokens=named(broken))

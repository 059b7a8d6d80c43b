"""Slow, plain answers to check the quick ones against. They take every step through the public `Game`."""

import random
from fractions import Fraction
from functools import cache

import ludo_widgets as lw
from ludo_widgets.engine.interface import state_of
from tests.strategies import every_throw, players_for


def skirmish(rng, rules, players=3):
    """A position with player 0 to roll, and the others mostly just ahead of player 0's tokens."""
    board = rules.layout
    seats = lw.Game(rules, players_for(rules, players)).position.seats
    while True:
        near = rng.choice([0, 0, rng.randrange(board.track), board.entrance - 9])

        def place(seat, near=near):
            if rng.random() < 0.25:
                return rng.choice(["yard", "yard", "lane1", f"lane{min(3, board.lane)}", *["centre"] * rules.centre])
            return (near + rng.randrange(14 if seat else 8) - board.starts[seat]) % board.track

        tokens = [[place(seat) for _ in range(rules.tokens)] for seat in seats]
        try:
            return lw.Game(rules, tokens=tokens, has_captured=[rng.random() < 0.5 for _ in seats], seed=1)
        except lw.LudoError:
            continue


def with_small_dice(rules):
    """Two dice get three faces each, so that brute force can follow a few throws."""
    if rules.two_dice == "no":
        return rules
    die = (1, 4, 6) if rules.lucky in (1, 4, 6, "double") else (1, rules.lucky, 6)
    return rules.replace(die=die, entry_rolls=(6, 7), player_dice=rules.player_dice and [die, (1, 2), die, die])


def lucky_throw(game):
    return 6 if game.rules.two_dice == "no" else (6, 1)


def steps(game):
    """Each way on: its chance (None for a choice) and the game after it."""
    throws = every_throw(game)
    for way in sorted(set(throws)) if game.phase == "roll" else game.legal_moves():
        after = game.copy()
        after.roll(way) if game.phase == "roll" else after.move(way)
        yield Fraction(throws.count(way), len(throws)) if game.phase == "roll" else None, after


class _Key:
    """Equal only if every field of the state is, the undo record included."""

    def __init__(self, game):
        state = state_of(game).copy()
        state.rolls = state.moves = state.asked = 0
        self.game, self.text = game, repr(state)

    def __hash__(self):
        return hash(self.text)

    def __eq__(self, other):
        return self.text == other.text


def brute_force(game, player, token, rolls=5, choose=None):
    """Bounds on the chance that the player to move captures the token, looking so many rolls ahead."""

    @cache
    def value(key, rolls):
        now = key.game
        in_yard = now.tokens[player][token] == "yard" and player not in now.position.finished
        if now.turns > game.turns or (in_yard and now.rules.three_sixes != "undo"):
            return (Fraction(in_yard),) * 2
        if now.phase == "roll":
            if not rolls:
                return Fraction(0), Fraction(1)
            found = [(chance, value(_Key(after), rolls - 1)) for chance, after in steps(now)]
            return tuple(sum(chance * bounds[side] for chance, bounds in found) for side in (0, 1))
        afters = [after for _, after in steps(now)]
        if choose:
            afters = [afters[now.legal_moves().index(move)] for move in choose(now)]
        found = [value(_Key(after), rolls) for after in afters]
        return tuple(sum(side) / len(side) if choose else max(side) for side in zip(*found, strict=True))

    return value(_Key(game), rolls)


def play_turn(game, bot, rng):
    """A copy of the game after the rest of this turn."""
    after = game.copy()
    while after.turns == game.turns:
        after.roll(rng.choice(every_throw(game))) if after.phase == "roll" else after.move(bot(after))
    return after


def seeded(*seed):
    return random.Random(repr(seed))

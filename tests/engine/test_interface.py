"""The engine's interface agrees with `Game`, and keys tell apart all that matters."""

from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.engine.interface import Keys, Referee, State, state_of
from ludo_widgets.engine.interface.packing import blank_key, digits_for, pack, unpack
from ludo_widgets.engine.kernel.foreseen import FORESEEN
from ludo_widgets.rules import SETTINGS
from tests.strategies import any_game, any_rules, every_throw, played, step

SCORE = {"on", "paired", "ranking", "captures", "old_captures", "asked", "turns", "rolls", "moves"}


@given(any_game())
def test_the_referee_tells_what_the_game_does(game):
    referee = Referee.of(game)
    assert sorted(throw for throw, weight in referee.throws(game.to_move) for _ in range(weight)) == every_throw(game)
    while game.phase != "over" and game.step < 80:
        s, moves = state_of(game), game.legal_moves()
        options = referee.options(s)
        assert [(move, move.path) for move in moves] == [(m := referee.move(s, each), m.path) for each in options]
        step(game)
        taken = game.history[-1]
        outcome = referee.play(s, options[moves.index(taken.move)]) if taken.move else referee.roll(s, taken.roll)
        assert (outcome.state, outcome.turn_goes_on) == (state_of(game), not taken.ends_turn)


@pytest.mark.parametrize("name", [each.name for each in fields(State)])
def test_under_rules_that_are_not_foreseen_a_key_has_every_field_but_the_score(name, monkeypatch):
    r, s = Referee(lw.Rules(), 2).rulebook, State()
    monkeypatch.setattr(r, "foreseen", 0)
    key, changed = Keys(r, any_order=True, ignoring=["old", "sixes"]), s.copy()
    value = getattr(s, name)
    setattr(changed, name, [value[0] ^ 1, *value[1:]] if isinstance(value, list) else value ^ 1)
    assert (key(changed) == key(s)) == (packed(changed, r) == packed(s, r)) == (name in SCORE)


def packed(s, r):
    key = blank_key(digits := digits_for(r))
    assert pack(s, digits, key)
    return key[: len(key) // 2]


@given(any_rules(), st.integers(1, 2), st.integers(0, 10**6), st.integers(0, 150))
def test_a_packed_key_gives_back_a_state_that_goes_on_alike(rules, tokens, seed, steps):
    dice = rules.player_dice and (rules.player_dice * 2)[:2]
    rules = rules.replace(tokens=1, start_out=0, tokens_to_win=None, teams=False, player_dice=dice)
    game = played(lw.Game(rules.replace(tokens=min(tokens, rules.layout.lane)), 2, seed), steps)
    while game.phase == "move":
        step(game)
    referee, s, twin = Referee.of(game), state_of(game), State()
    r = referee.rulebook
    unpack(twin, r, digits_for(r), packed(s, r))

    def onward(s, throw):
        rolled = referee.roll(s, throw)
        return sorted(
            packed(each.state, r) for each in [referee.play(rolled.state, o) for o in rolled.options] or [rolled]
        )

    assert packed(twin, r) == packed(s, r)
    for throw, _ in referee.throws(game.to_move) if game.phase == "roll" else ():
        assert onward(twin, throw) == onward(s, throw)


def test_what_is_listed_as_foreseen_exists():
    for name, _, value in (each.partition("=") for each in FORESEEN):
        assert name in ("board", "jumps") or value in getattr(SETTINGS[name].kind, "labels", [""])

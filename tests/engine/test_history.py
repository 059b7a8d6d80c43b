import pickle
from dataclasses import FrozenInstanceError, replace
from itertools import pairwise

import pytest

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS


def played(rules="classic", steps=12, players=2):
    game = lw.Game(rules, players, seed=3)
    while game.step < steps and game.phase != "over":
        game.roll() if game.phase == "roll" else game.move(game.legal_moves()[0])
    return game


def test_each_step_leads_from_the_position_before_it_to_the_one_after():
    game = played(steps=60)
    game.change_rules("aq")
    assert (game.steps[0].before, game.steps[-1].after) == (game.start, game.position)
    assert all(one.after is next_one.before for one, next_one in pairwise(game.steps))
    assert (game.steps[-1].before.rules, game.steps[-1].after.rules) == (lw.Rules("classic"), lw.Rules("aq"))
    for number, step in enumerate(game.steps):
        game.go_to(number)
        assert (step.before, step.before.turns, step.player) == (game.position, game.turns, game.to_move)


def test_steps_keep_what_was_undone_until_it_is_forgotten():
    game = played()
    steps, start = game.steps, game.start
    game.go_to(5)
    twin = game.copy()
    assert (game.steps, game.history, game.start) == (steps, list(steps[:5]), start)
    game.forget_undone()
    assert (game.steps, game.step, game.last_step, twin.steps) == (steps[:5], 5, 5, steps)
    with pytest.raises(lw.LudoError, match="nothing to redo"):
        game.redo()


def test_a_watcher_hears_of_every_change_once_it_is_made():
    game, heard = lw.Game(players=2, seed=1), []

    def listen():
        heard.append((game.step, len(game.legal_moves())))

    game.watch(listen)
    game.roll(6)
    game.move(game.legal_moves()[0])
    game.undo()
    game.redo()
    game.change_rules("aq")
    game.go_to(0)
    with pytest.raises(lw.LudoError):
        game.undo()
    game.copy().roll()
    pickle.loads(pickle.dumps(game)).roll()
    game.unwatch(listen)
    game.roll()
    assert heard == [(1, 4), (2, 0), (1, 4), (2, 0), (3, 0), (0, 0)]


def test_a_watcher_may_leave_while_it_is_being_told():
    game, heard = lw.Game(), []

    def once():
        game.unwatch(once)
        heard.append("once")

    game.watch(once)
    game.watch(lambda: heard.append("always"))
    game.roll(1)
    game.roll(1)
    assert heard == ["once", "always", "always"]


def test_a_position_is_a_frozen_value_whatever_the_counts():
    game = lw.Game(players=2)
    game.roll(1)
    game.roll(1)
    assert (game.position.turns, game.start.turns) == (2, 0)
    assert {game.position} == {game.start}
    with pytest.raises(FrozenInstanceError):
        game.position.to_move = 1


@pytest.mark.parametrize("preset", PRESETS)
def test_a_game_from_any_position_goes_on_as_the_original_did(preset):
    steps = played(preset, steps=240).steps
    for first in range(0, len(steps), 7):
        game = lw.Game.from_position(steps[first].before)
        assert (game.start, game.steps, game.turns, game.rolls, game.captures) == (steps[first].before, (), 0, 0, 0)
        for step in steps[first : first + 8]:
            game.move(step.move) if step.move else game.roll(step.roll)
            assert game.position == step.after


def test_a_game_from_a_position_remembers_a_run_of_sixes():
    game = lw.Game(players=2)
    for _ in range(2):
        game.roll(6)
        game.move(game.legal_moves()[0])
    resumed = lw.Game.from_position(game.position)
    resumed.roll(6)
    assert "third_six" in [event.kind for event in resumed.events]
    assert (game.step, game.to_move) == (4, 0)


def test_a_game_from_a_changed_position_has_the_change_and_its_own_dice():
    position = replace(lw.Game(players=2).position, tokens=((9, "yard", "yard", "home"), ("yard",) * 4), to_move=1)
    game = lw.Game.from_position(position, seed=5)
    assert (game.tokens[0], game.to_move) == ([9, "yard", "yard", "home"], 1)
    assert game.roll() == lw.Game(seed=5).roll()


def test_bad_input_is_named():
    with pytest.raises(lw.LudoError, match="must be a Position"):
        lw.Game.from_position(lw.Game())
    with pytest.raises(lw.LudoError, match="Give watch a function"):
        lw.Game().watch(None)

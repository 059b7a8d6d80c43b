import copy
import pickle
from collections import Counter

import numpy as np
import pytest

import ludo_widgets as lw
from tests.strategies import played, snapshot

Y = "yard"


def game_of(rules, *players, **options):
    return lw.Game(rules, tokens=[[*places, *[Y] * (4 - len(places))] for places in players], **options)


def play(game, number, target=None):
    game.roll(number)
    if target is not None:
        game.move(next(move for move in game.legal_moves() if move.target == target))
    return [event.kind for event in game.events]


def rolls(game, count, player="random"):
    return [step.roll for step in played(game, count * 2, player).history if step.roll is not None][:count]


def test_the_dice_depend_on_the_seed_and_not_on_the_play():
    assert rolls(lw.Game(seed=5), 100, "random") == rolls(lw.Game(seed=5), 100, "hard") != rolls(lw.Game(seed=6), 100)


def test_typed_rolls_and_undo_leave_the_dice_as_they_were():
    game = lw.Game(seed=3)
    expected = game.copy().roll()
    game.roll(2)
    assert game.roll() == expected
    game.undo()
    assert game.roll() == expected


@pytest.mark.parametrize("across", ["seeds", "rolls"])
def test_pairs_of_rolls_are_uniform(across):
    from scipy.stats import chisquare

    from ludo_widgets.engine.kernel import dice

    rulebook = lw.Game()._now.rulebook
    spots = [(n, 0) if across == "seeds" else (1, 2 * n) for n in range(36_000)]
    pairs = Counter(
        tuple(dice.throw(rulebook, 0, dice.draw(dice.dice_stream(seed), n + k)) for k in (0, 1)) for seed, n in spots
    )
    assert len(pairs) == 36
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_copies_are_independent_and_keep_the_dice():
    game = played(lw.Game("aq", seed=2), 51)
    before = snapshot(game)
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    ends = [snapshot(played(twin, 200)) for twin in twins]
    assert (snapshot(game), game.last_step) == (before, 51)
    assert ends == [snapshot(played(game, 200))] * 4


def test_playing_on_after_undo_branches():
    game = played(lw.Game(seed=1), 10)
    game.go_to(0)
    game.roll(3)
    with pytest.raises(lw.LudoError, match="nothing to redo"):
        game.redo()


def test_numpy_numbers_are_taken():
    game = lw.Game(players=np.int64(1), seed=np.int64(1), tokens=np.array([[1, 2, 3, 4]]))
    assert game.roll(np.int64(2)) == 2
    assert type(game.tokens[0][0]) is int


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "ludo "}, "no preset called 'ludo '"),
        ({"players": 5}, "players must be .* The nearest is 4"),
        ({"seed": "x"}, "seed must be"),
        ({"to_move": 4}, "to_move"),
        ({"tokens": [["hom", Y, Y, Y]]}, "Did you mean 'home'"),
        ({"tokens": [[52, Y, Y, Y]]}, "The nearest is 51"),
        ({"tokens": [["7", Y, Y, Y]]}, "without quotes"),
        ({"tokens": [[1, 2]]}, "has 2 places"),
        ({"tokens": [1, 2]}, "must be a list"),
        ({"tokens": [[Y] * 4], "players": 2}, "places for 1 player"),
        ({"tokens": [["home"] * 4, [Y] * 4]}, "already finished"),
        ({"tokens": [[30, Y, Y, Y], [4, Y, Y, Y]]}, "not safe"),
        ({"rules": "rundlauf", "tokens": [["home", Y, Y, Y]]}, "no place on the rundlauf board"),
        ({"rules": "german", "tokens": [[3, 3, Y, Y]]}, "room for only one"),
        ({"rules": lw.Rules(board="pegs"), "tokens": [["lane1", "lane1", Y, Y]]}, "room for only one"),
        ({"rules": lw.Rules(board="pegs"), "tokens": [["centre", Y, Y, Y]]}, "centre=True"),
        ({"players": 2, "has_captured": [True]}, "has_captured"),
    ],
)
def test_a_wrong_set_up_is_named(arguments, message):
    with pytest.raises(lw.LudoError, match=message):
        lw.Game(**arguments)


def test_a_wrong_step_is_named_and_changes_nothing():
    game = game_of(lw.Rules(die=(1, 2, 6)), [5], [])
    stale = lw.Move(1, (0,), 5, 6)
    for wrong, message in [
        (lambda: game.roll(7), "The nearest is 6"),
        (lambda: game.roll(3), "The nearest is 2"),
        (lambda: game.roll(True), "whole number"),
        (lambda: game.move(stale), "must roll"),
        (game.undo, "nothing to undo"),
    ]:
        with pytest.raises(lw.LudoError, match=message):
            wrong()
    assert game.step == 0
    game.roll(2)
    for wrong, message in [(game.roll, "must move"), (lambda: game.move(stale), "token 0 from 5 to 7")]:
        with pytest.raises(lw.LudoError, match=message):
            wrong()
    assert (game.step, game.dice) == (1, [2])


def test_events_say_why_a_bonus_is_owed():
    game = game_of("classic", [24], [4])
    assert play(game, 6, 30) == ["moved", "captured", "bonus"]
    assert game.events[1].tokens == ((1, 0),)
    assert game.events[2].reasons == ("six", "capture")


def test_three_sixes_undo_the_score_and_the_padlock():
    game = game_of(lw.Rules("aq", capture_to_finish=True), [24], [4])
    assert "unlocked" in play(game, 6, 30)
    play(game, 6, 36)
    assert game.captures == 1
    assert play(game, 6) == ["rolled", "third_six", "undone"]
    assert (game.captures, game.has_captured, game.turns) == (0, [False, False], 1)


def test_the_free_piece_knocks_out():
    game = game_of(lw.Rules("rundlauf", free_entry_after=2), [], [20])
    assert play(game, 1) == ["rolled", "no_move", "try_again"]
    assert play(game, 1) == ["rolled", "no_move", "free_entry", "captured"]
    assert (game.tokens, game.to_move) == ([[0, Y, Y, Y], [Y] * 4], 1)


def test_a_bank_drops_what_it_cannot_play():
    game = game_of("shahana", ["lane1", "home", "home", "home"], [])
    assert play(game, 6) == ["rolled", "banked"]
    assert play(game, 2, "lane3") == ["moved", "dropped"]
    assert game.to_move == 1


def test_a_zero_has_no_move():
    game = game_of(lw.Rules("aq", die=(0, 6)), [5, 5], [])
    assert play(game, 0) == ["rolled", "no_move"]


def test_three_on_a_square_make_three_pairs():
    game = game_of("aq", [5, 5, 5], [])
    game.roll(2)
    assert [move.tokens for move in game.legal_moves()] == [(0,), (1,), (2,), (0, 1), (0, 2), (1, 2)]
    assert game.position.blockades == ((0, 5),)


def test_paths_follow_hops_bounces_and_going_round():
    game = game_of("pegs", [3], [])
    play(game, 2, 5), play(game, 2), game.roll(3)
    assert {move.target: move.path for move in game.legal_moves()}[34] == (19, 33, 34)
    game = game_of(lw.Rules(finish="bounce", go_round=True), ["lane4", 49], [])
    game.roll(4)
    assert [(move.path, move.goes_round) for move in game.legal_moves()] == [
        (("lane5", "home", "lane5", "lane4"), False),
        ((50, "lane1", "lane2", "lane3"), False),
        ((50, 51, 0, 1), True),
    ]


def test_a_lone_player_finishes():
    game = played(lw.Game(players=1, seed=1))
    assert game.ranking == [0]
    assert [event.kind for event in game.events] == ["moved", "home", "finished", "game_over"]


def test_a_change_of_rules_applies_to_the_number_in_hand():
    game = game_of(lw.Rules(entry_rolls=(1, 6)), [], [])
    game.roll(1)
    game.change_rules("classic")
    assert [event.kind for event in game.events] == ["rules_changed", "no_move"]
    game.undo()
    assert game.rules.entry_rolls == (1, 6)
    with pytest.raises(lw.LudoError, match="board='pegs'"):
        game.change_rules("pegs")

"""Rules that users write: what they can do, and what happens when they go wrong."""

import pickle
import random

import pytest
from hypothesis import given, settings

import ludo_widgets as lw
from ludo_widgets import effects
from ludo_widgets.engine import file
from tests.strategies import any_game, played, snapshot

Y = "yard"


def after(effect, tokens, *throws, **changes):
    """A game in which a 3 has this effect, once the throws have been made and the first moves played."""
    rules = lw.Rules(tokens=len(tokens[0]), **changes)
    game = lw.Game(rules.with_rule("Ours", after=lambda _, move: effect if move.die == 3 else None), tokens=tokens)
    for throw in throws:
        game.roll(throw)
        if game.phase == "move":
            game.move(game.legal_moves()[0])
    return game


def no_captures(position, move):
    return not move.captures


def test_a_forbidden_move_forces_nothing():
    rules = lw.Rules(tokens=2, must_capture=True, must_enter=True)
    rules = rules.with_rule("Peace", allow=no_captures).with_rule("Stay in", allow=lambda _, move: move.source != Y)
    game = lw.Game(rules, tokens=[[24, 1], [4, Y]])
    game.roll(6)
    assert [move.target for move in game.legal_moves()] == [7]
    game = lw.Game(rules, tokens=[[1, Y], [Y, Y]])
    game.roll(6)
    assert [move.target for move in game.legal_moves()] == [7]


def test_a_roll_whose_moves_are_all_forbidden_is_unused_and_nobody_is_huffed_for_one():
    rules = lw.Rules(tokens=2, huffing=True).with_rule("Peace", allow=no_captures)
    game = lw.Game(rules, tokens=[[27, Y], [4, Y]])
    game.roll(3)
    assert [(each.kind, each.rule) for each in game.events[1:]] == [("forbidden", "Peace"), ("no_move", None)]
    game = lw.Game(rules, tokens=[[27, 1], [4, Y]])
    game.roll(3)
    game.move(*game.legal_moves())
    assert game.tokens[0] == [27, 4]


def test_after_sees_the_move_made_and_the_mover_still_to_move():
    seen = []
    game = lw.Game(lw.Rules(tokens=1).with_rule("Look", after=lambda *given: seen.append(given)), tokens=[[27], [4]])
    game.roll(3)
    game.move(*game.legal_moves())
    ((position, move),) = seen
    assert (position.tokens, position.to_move, move.path, move.captures) == (((30,), (Y,)), 0, (28, 29, 30), ((1, 0),))


def test_roll_again_is_a_bonus_like_the_others():
    game = after(effects.roll_again(), [[27], [4]], 3)
    assert (game.to_move, game.events[-1].reasons) == (0, ("capture", "rule"))
    assert after(effects.roll_again(), [[27], [4]], 3, 1).to_move == 1


def test_end_turn_loses_the_hand_and_the_bonus():
    game = after([effects.roll_again(), effects.end_turn()], [[27], [4]], (3, 6), two_dice="split", capture_steps=9)
    assert (game.to_move, game.dice, game.turns) == (1, [], 1)


def test_extra_steps_are_a_number_in_hand_and_dropped_like_one():
    assert after(effects.extra_steps(12), [[1], [Y]], 3).dice == [12]
    assert after(effects.extra_steps(12), [[44], [Y]], 3).events[-1] == lw.Event("dropped", 0, 12)


def test_missed_turns_add_up_and_a_lone_player_misses_nothing():
    assert after([effects.miss_turn(1)] * 2, [[1], [Y], [Y]], 3, 1, 1).to_move == 2
    assert after([effects.miss_turn(1)] * 2, [[1], [Y], [Y]], 3, 1, 1, 1, 1).to_move == 1
    assert after(effects.miss_turn(0), [[1]], 3).to_move == 0


def test_put_captures_where_it_lands_but_earns_no_roll():
    game = after(effects.put(0, 0, 30), [[1], [4]], 3)
    assert (game.tokens, game.captures, game.to_move) == ([[30], [Y]], 1, 1)
    assert game.events[-1] == lw.Event("captured", 0, tokens=((1, 0),), rule="Ours")


def test_two_tokens_change_places_without_a_capture():
    game = after([effects.put(0, 0, 30), effects.put(1, 0, 30)], [[1], [4]], 3)
    assert (game.tokens, game.captures) == ([[30], [30]], 0)


def test_a_token_that_is_put_back_was_never_captured():
    game = after([effects.put(0, 0, Y), effects.put(1, 0, 4)], [[27], [4]], 3, capture_steps=5)
    assert (game.tokens, game.captures, game.has_captured, game.to_move) == ([[Y], [4]], 0, [False, False], 1)


@pytest.mark.parametrize("effect", [effects.win(1), effects.put(1, 0, "home")])
def test_anyone_can_be_made_to_finish(effect):
    game = after(effect, [[1], [9], [9]], 3)
    assert (game.ranking, game.to_move, game.phase) == ([1], 2, "roll")
    assert after(effect, [[1], [9]], 3).ranking == [1, 0]


def test_a_win_is_the_teams():
    game = after(effects.win(3), [[1], [9], [9], [9]], 3, teams=True)
    assert (game.phase, game.ranking, game.position.winners) == ("over", [1, 3], (1, 3))


def test_a_third_lucky_throw_undoes_effects_too():
    game = after([effects.put(1, 0, 20), effects.miss_turn(1)], [[1], [9]], 3, 3, 3, lucky=3, three_sixes="undo")
    assert (game.tokens, game.to_move) == ([[1], [9]], 1)


@pytest.mark.parametrize(
    ("role", "function", "message"),
    [
        ("after", lambda *_: 1 / 0, "raised ZeroDivisionError"),
        ("after", lambda *_: True, "returned True. An after= function returns None"),
        ("after", lambda *_: effects.roll_again, "needs its brackets"),
        ("after", lambda *_: effects.put(0, 0, 52), r"put\(0, 0, 52\).* 0 to 51"),
        ("after", lambda *_: effects.put(2, 0, 5), "the player must be"),
        ("after", lambda *_: effects.put(0, 0, "hoem"), "Did you mean 'home'"),
        ("after", lambda *_: effects.put(0, 0, 35), "no room"),
        ("after", lambda *_: [effects.put(0, 0, 9), effects.extra_steps(0)], "from 1 to 20"),
        ("after", lambda *_: [effects.extra_steps(1)] * 9, "a hand holds 8"),
        ("allow", lambda *_: None, "returned None. An allow= function returns True or False"),
        ("allow", lambda _, move: move.squares, "raised AttributeError"),
    ],
)
def test_a_mistake_names_the_rule_and_the_position_and_changes_nothing(role, function, message):
    game = lw.Game(lw.Rules("english", tokens=2).with_rule("Gran's", **{role: function}), tokens=[[1, Y], [9, 9]])
    if role == "after":
        game.roll(3)
    before = game.position, game.last_step
    with pytest.raises(lw.LudoError, match=message) as caught:
        game.move(*game.legal_moves()) if role == "after" else game.roll(3)
    assert "Gran's" in str(caught.value) and "[9, 9]]" in str(caught.value)
    assert (game.position, game.last_step) == before


@pytest.mark.parametrize("more", [effects.extra_steps(1), effects.roll_again()])
def test_an_endless_turn_is_stopped(more):
    rules = lw.Rules(tokens=1, start_out=1, three_sixes="play")
    with pytest.raises(lw.LudoError, match=r"'For ever'.* never ends"):
        played(lw.Game(rules.with_rule("For ever", after=lambda *_: [effects.put(0, 0, 0), more]), 1, seed=1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": no_captures}, "name comes first"),
        ({"name": "Ours"}, "needs a function"),
        ({"name": "Ours", "allow": True}, "no brackets"),
        ({"name": "Ours", "after": lambda move: None}, "two things"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_at_once(arguments, message):
    with pytest.raises(lw.LudoError, match=message):
        lw.Rules().with_rule(**arguments)


def test_they_are_part_of_the_rules(tmp_path):
    ours = lw.Rules().with_rule("Peace", allow=lambda *_: True).with_rule("Peace", allow=no_captures)
    assert ours != lw.Rules() == ours.without_rule("Peace")
    assert ours == pickle.loads(pickle.dumps(ours)) == ours.replace(tokens=2).replace(tokens=4)
    assert eval(repr(ours), {"Rules": lw.Rules, "no_captures": no_captures}) == ours
    assert ours.describe().endswith("Your own rules\n- Peace.")
    with pytest.raises(lw.LudoError, match="would lose 'Peace'"):
        ours.save(tmp_path / "ours.toml")


def test_a_file_keeps_the_name_and_asks_for_the_code(tmp_path):
    ours, path = lw.Rules("quick").with_rule("Peace", allow=no_captures), tmp_path / "game.json"
    game = played(lw.Game("quick", seed=1), 10)
    game.change_rules(ours)
    played(game).save(path)
    assert "no_captures" not in path.read_text()
    assert snapshot(lw.Game.load(path, rules=lw.Rules().with_rule("Peace", allow=no_captures))) == snapshot(game)
    with pytest.raises(lw.LudoError, match="needs the code of 'Peace'"):
        lw.Game.load(path)
    with pytest.raises(lw.LudoError, match="played under other code"):
        lw.Game.load(path, rules=ours.with_rule("Peace", allow=lambda *_: False))


def chaos(position, move):
    """Any effect that is always possible, by the arguments alone."""
    chance = random.Random(f"{position.tokens} {move}")
    player = chance.choice([each for each in range(len(position.tokens)) if each not in position.finished])
    every = effects.roll_again(), effects.end_turn(), effects.extra_steps(2), effects.miss_turn(player)
    return chance.choices([None, *every, effects.put(player, 0, Y), effects.win(player)], [60, 9, 9, 9, 9, 9, 1])


@settings(max_examples=30)
@given(any_game())
def test_under_any_settings_a_game_goes_on_and_is_kept(game):
    game.change_rules(game.rules.with_rule("Chaos", allow=lambda _, move: move.target != 7, after=chaos))
    for taken in played(game, 150).history[1:]:
        assert taken.events and taken.player not in taken.before.finished
        assert not taken.move or taken.move.target != 7
    loaded, _ = file.loads(lw.Game, file.dumps(game), "game", [game.rules])
    assert snapshot(loaded) == snapshot(game)

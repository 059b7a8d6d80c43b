"""Where the family rules meet each other, beyond the worked cases."""

from collections import Counter

import pytest

import ludo_widgets as lw

Y = "yard"


def game_of(tokens, *steps, preset="classic", **changes):
    """A step is a throw, or a list that holds the target of a move."""
    game = lw.Game(lw.Rules(preset, tokens=len(tokens[0]), **changes), tokens=tokens)
    for step in steps:
        if isinstance(step, list):
            game.move(next(move for move in game.legal_moves() if move.target == step[0]))
        else:
            game.roll(step)
    return game


def targets(game):
    return [move.target for move in game.legal_moves()]


def kinds(game):
    return [event.kind for event in game.events]


def test_two_seeded_dice_are_fair_and_each_player_has_their_own():
    from scipy.stats import chisquare

    rules = lw.Rules(two_dice="sum", player_dice=[(1, 2, 3, 4, 5, 6), (7, 8)])
    throws = Counter(lw.Game(rules, seed=seed).roll() for seed in range(2000))
    assert len(throws) == 36 and chisquare(list(throws.values())).pvalue > 0.001
    assert set(lw.Game(rules, to_move=1, seed=1).roll()) <= {7, 8}


@pytest.mark.parametrize(
    ("changes", "throw", "message"),
    [
        ({"two_dice": "split"}, 8, r"two dice. Give both, as in game.roll\(\(1, 6\)\)"),
        ({"two_dice": "sum"}, (1, 7), "Each die must be .* 1 to 6"),
        ({}, (3, 5), "A roll must be a whole number"),
        ({"player_dice": [(2, 4, 6), (1, 2, 3)]}, 3, "shows 2, 4 or 6, not 3"),
    ],
)
def test_a_wrong_throw_says_what_would_be_right(changes, throw, message):
    with pytest.raises(lw.LudoError, match=message):
        lw.Game(lw.Rules(**changes)).roll(throw)


def test_the_rules_say_how_many_play():
    assert lw.Game(lw.Rules(player_dice=[(1, 6)] * 3)).players == 3
    with pytest.raises(lw.LudoError, match="teams=True needs four players, not 2"):
        lw.Game(lw.Rules(teams=True), 2)
    with pytest.raises(lw.LudoError, match="dice for 3 players, but the game has 4"):
        lw.Game(lw.Rules(player_dice=[(1, 6)] * 3), 4)


def test_side_by_side_the_second_start_is_a_quarter_on():
    game = game_of([[14], [4]], 3, [17], side_by_side=True)
    assert (game.tokens, game.position.seats, game.colours) == ([[17], [Y]], (0, 1), ["red", "green"])


def test_a_lucky_die_that_cannot_be_used_still_earns_the_roll_if_the_other_is():
    game = game_of([["lane1"], [Y]], (6, 1), ["lane2"], two_dice="split")
    assert (kinds(game), game.to_move) == (["moved", "dropped", "bonus"], 0)


def test_extra_steps_chain_and_the_bonus_roll_comes_after_them_all():
    game = game_of([[27, Y], [4, 9]], 3, [30], [35], capture_steps=5)
    assert (game.dice, game.events[-1]) == ([5], lw.Event("extra_steps", 0, 5, reasons=("capture",)))
    game.move(*game.legal_moves())
    assert (game.to_move, game.phase, game.captures) == (0, "roll", 2)


def test_penalties_are_no_captures_and_say_who_went():
    game = game_of([[27, 10], [4, Y]], 3, [13], huffing=True)
    assert (game.captures, game.events[-1]) == (0, lw.Event("huffed", 0, tokens=((0, 0),)))
    game = game_of([[2, 14], [Y, Y]], 6, [8], 6, [14], 6, three_sixes="send_back", pairs="stack")
    assert (game.captures, game.events[-2]) == (0, lw.Event("sent_back", 0, tokens=((0, 0),)))
    assert (game.tokens[0], game.position.stacks) == ([Y, 14], ())


def test_a_free_piece_waits_for_a_wall_to_open():
    game = game_of([[Y, Y], [26, 26]], 1, preset="english", free_entry_after=1)
    assert game.tokens[0] == [Y, Y]
    game.roll(2)
    game.move(game.legal_moves()[0])
    game.roll(1)
    assert game.tokens == [[0, Y], [28, Y]]


def test_the_near_end_of_a_jump_is_passed_over_and_the_squares_between_are_not():
    board = lw.Board(52, jumps={4: 11})
    assert targets(game_of([[2, Y], [30, 30]], 2, preset="english", board=board)) == []
    (move,) = game_of([[2, Y], [33, 33]], 2, preset="english", board=board).legal_moves()
    assert (move.path, move.jumps_from, move.goes_round) == ((3, 4, 11), 4, False)


def test_no_jump_leads_home_under_a_padlock_or_into_slots():
    board = lw.Board(52, jumps={11: 17})
    assert targets(game_of([[48], [Y]], 2, board=board, capture_to_finish=True)) == [50]
    assert targets(game_of([[48], [Y]], 2, board=board.replace(has_home=False))) == [50]


def test_a_large_total_laps_a_small_board():
    rules = {"board": lw.Board(12, lane=3), "die": (3, 10), "two_dice": "sum"}
    assert targets(game_of([[11], [Y]], (3, 10), **rules)) == ["lane2"]
    assert targets(game_of([[9], [Y]], (10, 10), **rules, go_round=True, finish="any")) == ["home", 5]


def test_a_partner_finishes_without_a_place():
    game = game_of([["lane5"], [Y], ["lane5"], [Y]], 1, ["home"], teams=True)
    assert (game.position.finished, game.winner, game.events[-1]) == ((0,), None, lw.Event("finished", 0))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tokens_to_win": 1}, "would have finished already"),
        ({"side_by_side": True}, "cannot carry on with side_by_side"),
        ({"teams": True}, "needs four players"),
        ({"pairs": "barrier"}, "room for only two"),
    ],
)
def test_a_game_does_not_carry_on_under_rules_that_it_breaks(changes, message):
    game = game_of([["home", 3, 3, 3], [Y] * 4])
    with pytest.raises(lw.LudoError, match=message):
        game.change_rules(game.rules.replace(**changes))


def test_a_position_answers_what_rules_ask():
    position = lw.Game(lw.Rules(tokens=2, teams=True), tokens=[[34, Y], [21, "lane1"], [8, "home"], [47, 0]]).position
    assert position.opponents_on(34) == [(1, 0), (3, 0)]
    assert position.opponents_on("lane1") == []
    assert [position.seen_by(player, 34) for player in range(4)] == [34, 21, 8, 47]
    assert position.progress == (35, 74, 66, 49)


def test_two_on_a_square_become_a_wall_when_the_rules_change():
    game = lw.Game(lw.Rules(tokens=2), tokens=[[28, "home"], [4, 4]])
    game.change_rules(game.rules.replace(pairs="wall"))
    game.roll(5)
    assert game.to_move == 1 and game.tokens[0][0] == 28

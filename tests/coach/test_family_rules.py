"""The coach under teams, two dice, extra steps and rules in Python."""

import numpy as np
import pytest

import ludo_widgets as lw
from ludo_widgets.coach import verdict
from tests.coach.playing import after_roll, played

TEAMS, Y = lw.Rules("quick", teams=True), "yard"


def reasons(*position):
    return {(each.move.source, each.move.die): each.reason for each in lw.hint(after_roll(*position))}


@pytest.mark.parametrize("source", ["network", "roll-outs"])
def test_partners_share_their_teams_chance(source):
    game = lw.Game(TEAMS, tokens=[[3, Y], [4, Y], [25, "home"], [5, Y]])
    red, green, yellow, blue = chances = lw.win_chances(game, source, games=200)
    assert (red, green) == (yellow, blue) and red + green == pytest.approx(1) and red > 0.65
    assert repr(chances).startswith("Win chances: Red and Yellow ") and ", Green and Blue " in repr(chances)


def test_a_team_game_is_reviewed_for_both_partners():
    game = played(TEAMS, 4, seed=2)
    review, winners = lw.review(game, threshold=0), list(game.position.winners)
    assert np.array_equal(review.chances[:, :2], review.chances[:, 2:])
    assert list(review.chances[-1, winners]) == [1, 1] == [lw.win_chances(game)[each] for each in winners]
    assert np.allclose(review.totals.drop(columns="end").sum(axis=1), review.totals.end)
    assert " and ".join(game.position.names[each] for each in winners) + " won" in repr(review)
    assert "'s team's chance of winning" in review.mistakes[0].headline


def test_a_partner_is_neither_threat_nor_prey():
    assert reasons(lw.Rules(teams=True), [[30], [], [2, 9], []], 2) == {(30, 2): "Gains 2 squares."}
    assert "The risk" in reasons(lw.Rules(), [[30], [], [2, 9], []], 2)[30, 2]


def test_only_the_second_of_a_team_to_finish_wins():
    game = after_roll(TEAMS, [["lane2"], [3], ["lane2"], [3]], 1)
    assert lw.hint(game)[0].reason == "Finishes, and gives Yellow the turns of both from now on."
    assert "by the team's chance of winning" in repr(lw.hint(game)) and lw.hint(game)[0].chance < 1
    for throw in 2, 1:
        game.move(game.legal_moves()[0])
        game.roll(throw)
    assert (lw.hint(game)[0].reason, lw.hint(game)[0].chance) == ("Wins the game.", 1)


def test_a_hint_on_two_dice_follows_both():
    game = after_roll("jamaican", [[27, 5], [9]], (3, 5))
    one, other, *worse = lw.hint(game)
    assert {one.action, other.action} == {"square 27 to square 30 with the 3", "square 27 to square 32 with the 5"}
    assert "takes it on to square 35, which captures Yellow's token." in one.reason
    assert other.loss == 0 < worse[0].loss
    game.move(other.move)
    assert verdict(game, 0) is None
    game.move(next(move for move in game.legal_moves() if not move.captures))
    assert "Captures Yellow's token" in verdict(game).advice


def test_luck_averages_to_exactly_zero_over_two_dice_of_ones_own():
    rules = lw.Rules("jamaican", player_dice=[range(1, 7), (2, 3, 6)])
    games = [after_roll(rules, [[4], [25, 7]], (a, b), to_move=1) for a in (2, 3, 6) for b in (2, 3, 6)]
    luck = [lw.review(game).luck[1] for game in games]
    assert sum(luck) == pytest.approx(0, abs=1e-12) and luck[1] == luck[3] > 0
    assert "gets a 3 and a 2" in lw.review(games[3])._html_at(0)


@pytest.mark.parametrize(
    ("rules", "tokens", "throw", "source", "said"),
    [
        (
            "parchis",
            [[36], [5]],
            3,
            36,
            "5 squares along and earns 20 extra steps. Then the 20 takes it on to square 59.",
        ),
        ("parchis", [[58], [27]], 3, 58, "earns 20 extra steps. There is then no move for the 20."),
        ("parchis", [[3, 3], []], 6, 3, "Breaks up its barrier."),
        ("english", [[3, 5], []], 2, 3, "Builds a wall."),
        (lw.Rules(huffing=True), [[27, 40], [4]], 3, 40, "It misses a capture, which sends token 1 back to the yard."),
        (lw.Rules(board=lw.Board(52, jumps={11: 4})), [[9], []], 2, 9, "Takes the jump back from square 11."),
    ],
)
def test_reasons_tell_of_the_family_rules(rules, tokens, throw, source, said):
    assert said in next(each.reason for each in lw.hint(after_roll(rules, tokens, throw)) if each.move.source == source)


def test_a_reason_warns_of_a_third_six():
    game = after_roll("parchis", [[1], []], 6)
    game.move(game.legal_moves()[0])
    game.roll(6)
    assert "A third 6 would send it back: a risk of 1/6 (17%)." in lw.hint(game)[0].reason


def guarded(position, move):
    back = [lw.effects.put(player, token, position.seen_by(player, move.target)) for player, token in move.captures]
    return back and [*back, lw.effects.put(position.to_move, move.tokens[0], Y)]


def test_a_rule_in_python_turns_the_advice_round():
    tokens, ours = [[27, 10], [4]], lw.Rules().with_rule("<b>Guarded", after=guarded)
    assert lw.hint(after_roll("classic", tokens, 3)).best.captures
    game = after_roll(ours, tokens, 3)
    best, worst = hint = lw.hint(game)
    assert worst.reason == "Gains 3 squares. It sets off the rule “<b>Guarded”, and goes to the yard."
    assert "rules in Python" in hint.about and "<b>Guarded" not in hint._repr_html_()
    game.move(worst.move)
    assert verdict(game).best.move == best.move == lw.review(game).mistakes[0].best.move


def test_a_turn_to_be_missed_counts_against_a_move():
    def jail(position, move):
        return [lw.effects.miss_turn(0)] * 4 if move.target == 13 else None

    tokens = [[18, 10], [30, 20]]
    assert lw.hint(after_roll("classic", tokens, 3)).best.target == 13
    assert lw.hint(after_roll(lw.Rules().with_rule("Jail", after=jail), tokens, 3)).best.target == 21


def test_a_rule_in_python_holds_in_roll_outs():
    stuck = lw.Rules("quick").with_rule("Red stays", allow=lambda position, move: position.to_move != 0)
    chances = lw.win_chances(lw.Game(stuck, 2), games=20)
    assert (chances, chances.source) == ((0, 1), "roll-outs") and "20 roll-outs, with sharp" in chances.about


@pytest.mark.parametrize("ask", [lw.win_chances, lw.hint, lw.review])
def test_a_rule_that_fails_is_named(ask):
    rules = lw.Rules().with_rule("Broken", after=lambda position, move: 1 / 0)
    with pytest.raises(lw.LudoError, match="'Broken' raised ZeroDivisionError"):
        ask(after_roll(rules, [[27, 10], [4]], 3))

import numpy as np
import pytest

import ludo_widgets as lw
from ludo_widgets.coach import verdict
from ludo_widgets.rules import PRESETS
from ludo_widgets.support.cancellation import CalledOff
from tests.coach.playing import capture_on_offer, played, positions

HOUSE = lw.Rules(entry_rolls=(1, 6))
HOME = ["home"] * 3


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_preset_starts_about_even_and_ends_settled(preset, players):
    start = lw.win_chances(lw.Game(preset, players))
    assert (start.source, start.intervals) == ("network", None)
    assert list(start) == pytest.approx([1 / players] * players, abs=0.04)
    game = played(preset, players, seed=1, bot="leader" if preset != "shahana" else "medium")
    for then in positions(game, every=25):
        chances = lw.win_chances(then)
        assert sum(chances) == pytest.approx(1) and min(chances) >= 0
    assert (lw.win_chances(game)[game.ranking[0]], lw.win_chances(game).source) == (1, "solved")


def test_house_rules_are_rolled_out_without_the_games_own_dice():
    one, other = (lw.win_chances(lw.Game(HOUSE, 2, seed), games=100) for seed in (1, 2))
    assert (one.source, one) == ("roll-outs", other)
    assert all(low < chance < high for chance, (low, high) in zip(one, one.intervals, strict=True))
    assert "100 roll-outs" in repr(one) and " to " in repr(one)
    assert "not learned" in lw.win_chances(lw.Game(HOUSE, 2), "network").about


def test_the_three_sources_agree():
    game = lw.Game(lw.Rules(tokens=1), tokens=[[30], [12]])
    game.roll(3)
    solved, network, rolled = (lw.win_chances(game, source, games=4000) for source in (None, "network", "roll-outs"))
    assert solved.source == "solved"
    assert rolled[0] == pytest.approx(solved[0], abs=0.025)
    assert network[0] == pytest.approx(solved[0], abs=0.08)


def test_roll_outs_of_an_endless_game_stop_and_say_so():
    chances = lw.win_chances(lw.Game(lw.Rules(die=(2, 4, 6)), tokens=[[*HOME, "lane5"]] * 3))
    assert list(chances) == pytest.approx([1 / 3] * 3) and "did not end" in chances.about


def test_the_network_is_calibrated():
    run, said, won = lw.simulate("german", ["expert"] * 2, games=3, seed=1, workers=1), [], []
    for number in range(3):
        for then in positions(run.game(number), every=90):
            said.append(lw.win_chances(then)[0])
            won.append(lw.win_chances(then, "roll-outs", games=300)[0])
    assert np.abs(np.subtract(said, won)).mean() < 0.035  # of which the roll-outs' own noise is about 0.02


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hint_ranks_every_move_as_the_expert_would(preset):
    choices = [each for each in positions(played(preset, 2, seed=4, steps=200)) if len(each.legal_moves()) > 1]
    for game in choices[len(choices) // 3 :: len(choices) // 2]:
        hint = lw.hint(game)
        assert hint.best == lw.bot("expert")(game)
        assert sorted(map(game.legal_moves().index, (each.move for each in hint))) == list(range(len(hint)))
        assert [each.loss for each in hint] == sorted(each.loss for each in hint)
        assert hint[0].loss == 0 and all(each.reason.endswith(".") for each in hint)


def reasons(rules, tokens, die):
    game = lw.Game(rules, tokens=tokens)
    game.roll(die)
    return {each.move.target: each.reason for each in lw.hint(game)}


def test_reasons_give_the_exact_odds():
    said = reasons("classic", [[31, *HOME], [2, *HOME]], 5)
    assert said == {36: "Gains 5 squares. The risk of being captured falls from 1/6 (17%) to 1/36 (2.8%)."}
    said = reasons("classic", [[31, *HOME], [2, *HOME]], 3)
    assert said == {34: "Shelters on a star. It escapes the risk of being captured, which was 1/6 (17%)."}
    assert "3 behind Yellow's token" in reasons("classic", [[23, *HOME], [2, *HOME]], 2)[25]
    assert reasons("classic", [["lane5", *HOME], [2, *HOME]], 1) == {"home": "Wins the game."}


def test_reasons_use_the_games_own_words():
    yard = ["yard"] * 3
    assert reasons("shields", [[27, *yard], [4, *yard]], 3)[30].startswith("Hits Yellow's pawn 4 squares along")
    assert reasons("rundlauf", [[22, *yard], [5, *yard]], 3)[25].startswith("Knocks out Ochre's piece")
    assert reasons("pegs", [[3, *yard], [5, *yard]], 3)["centre"].startswith("Takes the short cut")
    assert "opens the padlock" in reasons("shahana", [[27, *yard], [4, *yard]], 3)[30]
    assert reasons("aq", [[2, 5, "yard", "yard"], [4, *yard]], 3)[5].startswith("Builds a blockade")


def test_after_the_win_hints_are_about_second_place():
    game = lw.Game(tokens=[["lane5", *HOME], [40, 3, "home", "home"], [2, "yard", "yard", "yard"]])
    game.roll(1), game.move(game.legal_moves()[0]), game.roll(2)
    assert lw.hint(game)[0].chance > 0.8 and "coming second" in repr(lw.hint(game))


def test_a_lone_player_is_advised_too():
    game = played("classic", 1, seed=1, steps=80)
    choice = next(each for each in positions(game) if len(each.legal_moves()) > 1)
    assert lw.hint(choice).best == lw.bot("expert")(choice)
    assert lw.win_chances(choice) == (1,) and lw.review(game).luck == [0]


def test_the_tutor_speaks_only_past_its_threshold():
    game = capture_on_offer()
    assert verdict(game, 0) is None  # a roll is no decision
    best, worse = lw.hint(game)
    game.move(worse.move)
    mistake = verdict(game, worse.loss - 0.001, names=["Ana", "Ben"])
    assert (mistake.loss, mistake.best.move) == (worse.loss, best.move)
    assert "Ana's chance" in mistake.headline and "Ben's token" in mistake.advice
    assert verdict(game, worse.loss + 0.001) is None
    game.roll(1)
    assert verdict(game, step=1).step == mistake.step
    game.go_to(mistake.step)
    game.move(best.move)
    assert verdict(game, 0) is None


@pytest.mark.parametrize("ask", [lw.win_chances, lw.hint, lw.review])
def test_results_show_names_as_text_and_describe_their_pictures(ask):
    game = capture_on_offer()
    shown = ask(game, names=["<b onclick=x>", '"><script>'])._repr_html_()
    assert "<b onclick" not in shown and "<script" not in shown and '<img alt="A ' in shown
    assert repr(ask(game)) == repr(ask(game.copy())) and game.step == 1


@pytest.mark.parametrize("ask", [lw.win_chances, lw.hint, lw.review])
def test_work_can_be_called_off(ask):
    with pytest.raises(CalledOff):
        ask(capture_on_offer(), cancelled=lambda: True)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lw.win_chances("classic"), "must be a Game"),
        (lambda: lw.win_chances(lw.Game(), "rollouts"), "Did you mean 'roll-outs'"),
        (lambda: lw.win_chances(lw.Game(), "solved"), "two players"),
        (lambda: lw.win_chances(lw.Game(players=2), "solved"), "too large"),
        (lambda: lw.win_chances(lw.Game(), games=0), "games must"),
        (lambda: lw.win_chances(lw.Game(), names=["Ana"]), "each of the 4 players"),
        (lambda: lw.hint(lw.Game()), "must roll first"),
        (lambda: lw.review(lw.Game(), threshold=5), "such as 0.05"),
        (lambda: verdict(capture_on_offer(), float("nan")), "threshold must"),
        (lambda: verdict(capture_on_offer(), step=7), "step must"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(lw.LudoError, match=words):
        call()

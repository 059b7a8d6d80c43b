import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludo_widgets as lw
from benchmarks.bots import share_won
from ludo_widgets.bots import ask
from ludo_widgets.bots.players import NAMES
from ludo_widgets.engine.interface import state_of
from tests.strategies import any_game, played, snapshot

Y = "yard"


def choice(name, preset, mine, theirs, number):
    game = lw.Game(preset, tokens=[[*places, *[Y] * (4 - len(places))] for places in (mine, theirs)])
    game.roll(number)
    return lw.bot(name)(game).target


@given(any_game(), st.sampled_from(NAMES))
def test_every_bot_plays_under_any_rules_and_changes_nothing(game, name):
    while played(game, game.step + 1, name).phase != "over" and game.step < 120:
        if game.phase == "move":
            before = snapshot(game), state_of(game).copy()
            assert lw.bot(name)(game) in game.legal_moves()
            assert (snapshot(game), state_of(game)) == before


@pytest.mark.parametrize(
    ("name", "preset", "mine", "theirs", "number", "target"),
    [
        ("leader", "classic", [27, 40], [4], 3, 43),
        ("leader", "aq", [49], [], 4, "lane3"),
        ("sharp", "classic", [27, 40], [4], 3, 30),
        ("sharp", "classic", [32, 44], [3], 5, 37),
        ("sharp", "classic", [5, 14], [], 3, 8),
        ("medium", "rundlauf", [20, 35], [3], 3, 23),
        ("medium", "rundlauf", [38, 12], [], 3, "lane2"),
        ("medium", "rundlauf", [5, 24], [6], 4, 28),
        ("hard", "rundlauf", [5, 24], [6], 4, 9),
    ],
)
def test_each_bot_does_what_it_says(name, preset, mine, theirs, number, target):
    assert choice(name, preset, mine, theirs, number) == target


def test_easy_almost_always_moves_its_leader_and_now_and_then_knocks_out():
    def targets(theirs):
        games = [lw.Game("rundlauf", seed=seed, tokens=[[20, 30, Y, Y], [theirs, Y, Y, Y]]) for seed in range(200)]
        return [lw.bot("easy")(game).target for game in games if game.roll(3)]

    assert targets(Y).count(33) > 170
    assert 20 < targets(3).count(23) < 100


def test_sharp_wins_three_games_in_four_against_random_players():
    assert share_won("classic", "sharp", "random", 12_000).low > 75


@pytest.mark.parametrize(("better", "worse"), [("hard", "medium"), ("medium", "easy")])
@pytest.mark.parametrize("others", [1, 3])
def test_hard_beats_medium_beats_easy(better, worse, others):
    assert share_won("rundlauf", better, worse, 12_000, others + 1).low > 100 / (others + 1)


def test_a_users_bot_can_neither_foresee_the_dice_nor_change_the_game():
    foreseen = []

    def nosy(game):
        move = game.legal_moves()[0]
        foreseen.append((game.seed, game.last_step - game.step, played(game, game.step + 30).tokens))
        return move

    game = played(lw.Game(seed=1, tokens=[[1, 2, 3, 4]] * 2), 40)
    game.go_to(1)
    ask(nosy, game)
    assert game.step == 1
    [(seed, undone, tokens)] = foreseen
    assert (seed != 1, undone, tokens != played(game, 31).tokens) == (True, 0, True)


def test_wrong_names_and_wrong_answers_are_named():
    game = lw.Game()
    with pytest.raises(lw.LudoError, match="Did you mean 'medium'"):
        lw.bot("meduim")
    with pytest.raises(lw.LudoError, match="no move to choose"):
        lw.bot("relaxed")(game)
    game.roll(6)
    with pytest.raises(lw.LudoError, match="returned 0, not one of"):
        ask(lambda game: 0, game)

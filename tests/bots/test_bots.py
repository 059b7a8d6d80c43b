import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludo_widgets as lw
from benchmarks.bots import share_won
from ludo_widgets.bots import ask
from ludo_widgets.bots.players import NAMES
from ludo_widgets.engine.interface import state_of
from ludo_widgets.rules import PRESETS
from tests.coach.playing import FAMILY_RULES, after_roll, table_for
from tests.strategies import any_game, played, snapshot

Y = "yard"

#: Rolls in 30 games of two, in the first seven presets, as the first release played them.
RELEASED_ROLLS = {
    "random": [5359, 8115, 9338, 5360, 4777, 4475, 6164],
    "leader": [4888, 4981, 7073, 4951, 4458, 4072, 3080],
    "easy": [5242, 5337, 6164, 5028, 4699, 3990, 3819],
    "medium": [5612, 5717, 6475, 5509, 4565, 4449, 3092],
    "hard": [5314, 5302, 6425, 5267, 4492, 4595, 3359],
    "sharp": [5344, 5364, 6126, 5261, 4348, 4652, 3349],
    "expert": [5584, 5658, 6090, 5598, 4918, 4723, 2641],
}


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


def plays(name, *position):
    move = lw.bot(name)(after_roll(*position))
    return move.source, move.target


@pytest.mark.parametrize("name", ["sharp", "hard"])
class TestSeeingDanger:
    """Each runs its leader, unless it sees that another token can be caught."""

    def test_a_partner_is_no_threat(self, name):
        assert plays(name, lw.Rules(), [[32, 44], [], [3], []], 5) == (32, 37)
        assert plays(name, lw.Rules(teams=True), [[32, 44], [], [3], []], 5) == (44, 49)
        assert plays(name, lw.Rules(teams=True), [[32, 44], [16], [], []], 5) == (32, 37)

    def test_an_opponent_reaches_as_far_as_their_own_die(self, name):
        usual, long, far_off = range(1, 7), (6, 9, 9, 9), [[36, 44], [1]]
        assert plays(name, lw.Rules(player_dice=[usual, long]), far_off, 5) == (36, 41)
        assert plays(name, lw.Rules(player_dice=[(5, 6, 9), usual]), far_off, 5) == (44, 49)

    def test_two_dice_reach_twice_as_far(self, name):
        assert plays(name, lw.Rules(two_dice="sum"), [[35, 43], [2]], (2, 4)) == (35, 41)
        assert plays(name, lw.Rules(), [[35, 43], [2]], 6) == (43, 49)

    def test_a_jump_brings_an_opponent_near(self, name):
        assert plays(name, lw.Rules(board=lw.Board(52, jumps={2: 11})), [[37, 44], [0]], 5) == (37, 42)
        assert plays(name, lw.Rules(board=lw.Board(52)), [[37, 44], [0]], 5) == (44, 49)

    def test_a_wall_is_shelter(self, name):
        assert plays(name, "english", [[32, 32, 5], [3]], 2) == (5, 7)
        assert plays(name, "english", [[32, 30, 44], [3]], 2) == (30, 32)

    def test_a_third_six_is_not_risked_with_the_leader(self, name):
        game = after_roll(lw.Rules(three_sixes="send_back", safe_squares=False), [[38, 1], ["lane1"]], 6)
        assert lw.bot(name)(game).source == 38
        game.move(lw.bot(name)(game))
        game.roll(6)
        assert lw.bot(name)(game).source == 1


@pytest.mark.parametrize("name", ["medium", "sharp", "hard"])
def test_two_dice_are_added_up_for_a_capture(name):
    game = after_roll("jamaican", [[22, 40], [4]], (3, 5))
    for _ in range(2):
        game.move(lw.bot(name)(game))
    assert game.captures == 1


@pytest.mark.parametrize("name", ["medium", "sharp", "hard"])
def test_only_the_tokens_that_are_needed_are_hurried(name):
    assert plays(name, lw.Rules(tokens_to_win=1), [[21, 5, Y, Y], [Y] * 4], 3) == (21, 24)


def test_under_huffing_even_easy_takes_every_capture_that_it_is_not_too_moody_for():
    rules = lw.Rules(huffing=True, tokens=2)
    games = [lw.Game(rules, seed=seed, tokens=[[27, 40], [4, Y]]) for seed in range(100)]
    assert sum(bool(lw.bot("easy")(game).captures) for game in games if game.roll(3)) > 90


@pytest.mark.parametrize("rules", [*map(lw.Rules, PRESETS), *FAMILY_RULES[:3]])
def test_sharp_beats_random_even_from_the_later_seat(rules):
    run = lw.simulate(
        rules.replace(player_dice=None), table_for(rules, "random", "sharp"), games=1000, seed=1, workers=1
    )
    assert (run.games.winner % 2 == 1).mean() > 0.55  # three standard errors


@pytest.mark.parametrize("name", RELEASED_ROLLS)
def test_a_seed_gives_the_games_of_the_first_release(name):
    runs = (lw.simulate(preset, [name] * 2, games=30, seed=1, workers=1) for preset in list(PRESETS)[:7])
    assert [run.games.rolls.sum() for run in runs] == RELEASED_ROLLS[name]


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

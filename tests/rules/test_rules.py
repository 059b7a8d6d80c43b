import pytest
from hypothesis import given

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS
from tests.strategies import any_rules


def test_rules_are_frozen_values():
    ours = lw.Rules.preset("classic").replace(entry_rolls=[6, 1])
    assert {ours: 1}[lw.Rules(entry_rolls=(1, 6))] == 1
    assert len({lw.Rules.preset(name) for name in PRESETS}) == 11
    with pytest.raises(AttributeError, match="replace"):
        ours.tokens = 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"entry_roll": 1}, "Did you mean 'entry_rolls'"),
        ({"finish": "bounse"}, "Did you mean 'bounce'"),
        ({"tokens": 5}, "tokens .* The nearest is 4"),
        ({"tokens": None}, "tokens must be"),
        ({"must_enter": "no"}, "True or False"),
        ({"die": (6,)}, "2 to 100"),
        ({"die": range(10**12)}, "die"),
        ({"die": (6, 6)}, "another face"),
        ({"die": (1, 2)}, "entry_rolls=.* die="),
        ({"entry_rolls": ()}, "entry_rolls"),
        ({"entry_tries": 0}, "at least 1"),
        ({"pairs": "stack", "board": "pegs"}, "pairs=.* board="),
        ({"pairs": "stack", "own_tokens": "no_landing"}, "pairs=.* own_tokens="),
        ({"pairs": "blockade", "back_on_four": True}, "pairs=.* back_on_four="),
        ({"centre": True}, "centre=.* board="),
        ({"skip_points": True}, "skip_points=.* board="),
        ({"bonus_squares": True, "board": "pegs"}, "bonus_squares=.* board="),
        ({"finish": "any", "board": "rundlauf"}, "finish=.* board="),
        ({"bank_sixes": True, "bonus_on_six": False}, "bank_sixes=.* bonus_on_six="),
        ({"bank_sixes": True, "three_sixes": "play"}, "bank_sixes=.* three_sixes="),
        ({"bank_sixes": True, "max_six_bonuses": 2}, "bank_sixes=.* max_six_bonuses="),
        ({"bank_sixes": True, "two_dice": "sum"}, "bank_sixes=.* two_dice=.* one die"),
        ({"bank_sixes": True, "lucky_steps": 7}, "bank_sixes=.* lucky_steps="),
        ({"bank_sixes": True, "pairs": "barrier"}, "bank_sixes=.* pairs="),
        ({"lucky": "double"}, "lucky=.* two_dice=.* two dice"),
        ({"lucky": "doubles"}, "Did you mean 'double'"),
        ({"lucky": 21}, "1 to 20"),
        ({"lucky_steps": 7, "two_dice": "split"}, "lucky_steps=.* two_dice="),
        ({"lucky": "double", "two_dice": "sum", "die": (3, 3)}, "two different faces"),
        ({"two_dice": "sum", "entry_rolls": 1}, "a total that two dice can make"),
        ({"player_dice": (1, 2, 6)}, "one die for each player, such as"),
        ({"player_dice": [(1, 6), (6, 6)]}, "another face than 6 on each die"),
        ({"player_dice": [(1, 6), (1, 21)]}, r"player_dice\[1\] .* 0 to 20"),
        ({"start_out": 3, "tokens": 2}, "start_out=.* tokens="),
        ({"start_out": 2, "own_tokens": "no_landing"}, "start_out=.* own_tokens="),
        ({"start_out": 3, "pairs": "barrier"}, "start_out=.* pairs="),
        ({"tokens_to_win": 3, "tokens": 2}, "tokens_to_win=.* tokens="),
        ({"capture_steps": 21}, "0 to 20"),
        ({"board": lw.Board(40, lane=3, has_home=False)}, "a slot for each token"),
        ({"board": "small", "bonus_squares": True}, "a board with zones"),
        ({"board": 40}, r"lw.Board\(40\)"),
    ],
)
def test_a_wrong_setting_is_named(changes, message):
    with pytest.raises(lw.LudoError, match=message):
        lw.Rules().replace(**changes)


def test_each_game_is_described_in_its_own_words():
    assert "pawn from the pocket" in lw.Rules("shields").describe()
    assert "Start Diamond" in lw.Rules("pegs").describe()
    assert "token" not in lw.Rules("rundlauf").describe()
    assert "piece" in lw.Rules(board="rundlauf").describe()
    assert "The third double in a row" in lw.Rules(two_dice="sum", lucky="double").describe()
    assert "An 8 earns another roll" in lw.Rules(lucky=8).describe()


def test_diff_names_only_what_differs():
    assert lw.Rules("aq").diff("aq") == "The rules are the same."
    assert [line.split("(")[1].split(")")[0] for line in lw.Rules("aq").diff("classic").splitlines()] == [
        "three_sixes",
        "pairs",
        "go_round",
    ]


@given(any_rules())
def test_the_repr_makes_the_same_rules(rules):
    assert eval(repr(rules), {"Rules": lw.Rules, "Board": lw.Board}) == rules
    assert "{" not in rules.describe()

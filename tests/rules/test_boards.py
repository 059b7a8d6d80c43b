import json
import pickle

import pytest
from hypothesis import given

import ludo_widgets as lw
from tests.strategies import boards


def test_a_board_has_the_usual_lane_and_entrance_unless_they_are_given():
    assert lw.Board(36) == lw.Board(36, 5, 34, True, (), (), {})
    assert [lw.Rules(name).layout.entrance for name in ("classic", "rundlauf", "pegs")] == [50, 39, 54]


def test_naming_one_mark_names_all_four():
    assert lw.Board(52, stars=[21], zones=4) == lw.Board.preset("ludo")
    assert lw.Board(52, jumps={24: 30}) == lw.Board(52, jumps={11: 17, 37: 43})
    assert lw.Board(52, jumps={15: 10}).jump_lengths == {2: -5, 15: -5, 28: -5, 41: -5}


def test_a_board_with_the_numbers_of_a_named_one_is_that_one():
    assert lw.Rules("quick").replace(board=lw.Board(28, lane=2, stars=(4,))).changes() == {}
    assert len({lw.Rules(), lw.Rules(board=lw.Board.preset("ludo"))}) == 1


def test_it_never_changes():
    jumps = {2: 7}
    board = lw.Board(36, jumps=jumps)
    jumps[3] = 8
    assert 3 not in board.jumps and board.replace(lane=2).lane == 2 and board.lane == 5
    with pytest.raises(TypeError):
        board.jumps[3] = 8
    with pytest.raises(AttributeError):
        board.track = 40


@given(boards())
def test_it_comes_back_from_python_json_and_pickle(board):
    assert eval(repr(board), {"Board": lw.Board}) == pickle.loads(pickle.dumps(board)) == board.replace() == board
    assert lw.Rules(board=json.loads(json.dumps(board.arguments())), tokens=1).layout == board


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"track": 50}, "multiple of 4.* 48 or 52"),
        ({"track": 100}, "12 to 96"),
        ({"lane": 0}, "lane .* 1 to 8"),
        ({"entrance": 20}, "last quarter.* 39 to 51"),
        ({"has_home": "no"}, "True or False"),
        ({"stars": (52,)}, "stars .* 0 to 51"),
        ({"zones": "4, 8"}, "zones .* whole number"),
        ({"jumps": [4, 11]}, r"such as \{4: 11\}"),
        ({"jumps": {13: 20}}, "start square. Begin it on 14"),
        ({"jumps": {4: 4}}, "goes nowhere"),
        ({"jumps": {4: 11, 17: 20}}, "repeat every 13 squares"),
        ({"star": 4}, "Did you mean 'stars'"),
    ],
)
def test_a_bad_board_says_what_would_be_right(arguments, message):
    with pytest.raises(lw.LudoError, match=message):
        lw.Board(52).replace(**arguments)

"""Whatever is said or drawn about a table's game uses that table's names and colours."""

import re
from base64 import b64decode
from pathlib import Path

import pytest

import ludo_widgets as lw
from ludo_widgets.coach import verdict
from ludo_widgets.drawing import THEMES
from ludo_widgets.table import saving
from ludo_widgets.table.arranging import Arrangement
from ludo_widgets.table.table import Table
from tests.coach.playing import played

RED, GREEN, YELLOW, BLUE = THEMES["classic"].ludo.players


def pictures(html):
    return [b64decode(data).decode() for data in re.findall(r'src="data:image/svg\+xml;base64,([^"]+)', html)]


@pytest.fixture
def game():
    """Ours, in blue, against green."""
    game = lw.Game(tokens=[[12, 40, "yard", "yard"], [41, 3, "yard", "yard"]], seed=1)
    lw.play(game=game, players=["me", "me"], names=["Ours", None], colours=["blue", "green"]).close()
    game.roll(3)
    return game


def test_the_review_names_the_winner_that_the_board_does():
    board = lw.play("shields", ["sharp", "medium", "medium", "medium"], seed=2)
    assert board.status == "Yellow won!"
    assert "Yellow won after" in repr(lw.review(board.game)) and "Yellow 100%" in repr(lw.win_chances(board.game))
    assert "(Yellow)" in repr(board.game)


def test_every_sentence_uses_them(game):
    chance, after = lw.capture_probability(game, 1, 0), game.copy()
    after.move(game.legal_moves()[1])
    asked = lw.hint(game), lw.win_chances(game), lw.show(game), lw.danger_map(game, 0, 0), chance.explain()
    for result in (*asked, verdict(after), lw.review(after), lw.danger_map(game, 0, 0)[30].explain()):
        text = re.sub('base64,[^"]+', "", repr(result) + result._repr_html_())
        assert "Ours" in text and not re.search("Red|Yellow", text), type(result)
    assert "player 1 (Green)'s token 0, on 41, is captured by player 0 (Ours)" in repr(chance.explain())


def test_every_picture_uses_them(game):
    (bar,) = pictures(lw.win_chances(game)._repr_html_())
    chart = pictures(lw.review(game)._repr_html_())[0]
    for picture in bar, chart:
        assert [colour in picture for colour in (RED, GREEN, YELLOW, BLUE)] == [False, True, False, True]
    boards = lw.hint(game), lw.danger_map(game, 0, 0), lw.capture_probability(game, 1, 0).explain()
    for picture in game._repr_svg_(), lw.show(game).svg, *(pictures(each._repr_html_())[0] for each in boards):
        assert "Ours (blue) has" in picture and "Green has" in picture


def test_they_go_with_the_game_into_files_copies_and_other_tables(game, tmp_path):
    game.save(tmp_path / "game.json")
    loaded = lw.Game.load(tmp_path / "game.json")
    uploaded = saving.loads((tmp_path / "game.json").read_text(), "game.json")
    line = {"lw": lw}
    exec(Arrangement(game).code, line)
    for each in loaded, uploaded.game, lw.play(game=game.copy()).game, lw.Game.from_position(game.start), line["game"]:
        assert (each.names, each.colours) == (["Ours", "Green"], ["blue", "green"])
    renamed = lw.play(game=game.copy(), players=["me", "me"], colours=["red", "yellow"]).game
    assert (renamed.history[0].before.names, game.history[0].before.names) == (("Ours", "Yellow"), ("Ours", "Green"))


def test_a_tables_file_has_them_and_you_go_by_a_colour(tmp_path):
    (tmp_path / "game.json").write_text(saving.dumps(Table.new(lw.Rules(), 2, 1, colours=["green", "red"])))
    assert lw.Game.load(tmp_path / "game.json").names == ["Green", "Red"]
    (released,) = (Path(__file__).parents[1] / "fixtures/data_v1/games").iterdir()
    assert lw.Game.load(released).names[0] == "Ours"


@pytest.mark.parametrize("bad", [{"names": ["A"]}, {"colours": ["red", "red"]}, {"colours": ["red", "pink"]}])
def test_bad_names_and_colours_are_refused(bad):
    with pytest.raises(lw.LudoError):
        lw.Game(players=2, **bad)


def test_a_game_that_was_stepped_back_is_reviewed_whole_and_left_where_it_stands():
    game = played("classic", 2, seed=1, steps=150)
    whole = repr(lw.review(game))
    game.go_to(20)
    assert (repr(lw.review(game)), game.step) == (whole, 20)


def test_a_review_can_be_limited_to_one_players_mistakes():
    game = played("classic", 2, seed=1, steps=200)
    everyone, yellow = lw.review(game), lw.review(game, player="yellow")
    assert {each.player for each in everyone.mistakes} == {0, 1} and {each.player for each in yellow.mistakes} == {1}
    assert len(yellow.mistakes) == 5 and "Yellow’s biggest mistakes" in repr(yellow)
    assert repr(lw.review(game, player=1)) == repr(yellow)
    for bad in 2, "Blue", [1]:
        with pytest.raises(lw.LudoError):
            lw.review(game, player=bad)


def test_you_do_not_go_by_a_colour_that_is_the_name_of_someone_else(tmp_path):
    table = Table.new(lw.Rules(), ["me", "sharp"], 1, [None, "Red"])
    table.game.save(tmp_path / "game.json")
    for game in (table.game, lw.Game.load(tmp_path / "game.json"), saving.loads(saving.dumps(table), "it").game):
        assert game.names == ["Player 1", "Red"]
    assert Table.new(lw.Rules(), ["me", "sharp"], 1).game.names == ["Red", "Yellow"]

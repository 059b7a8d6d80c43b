import tomllib
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.rules import SETTINGS
from ludo_widgets.rules.typed import BOARD_PARTS, as_typed
from tests.strategies import any_rules

OURS = lw.Rules("aq", entry_rolls=(1, 6), bonus_on_capture=False, three_sixes="end_turn")
TEXT = 'preset = "aq"\nentry_rolls = [1, 6]\nbonus_on_capture = false\nthree_sixes = "end_turn"\n'


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("rules") / "ours.toml"


def load(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return lw.Rules.load(path)


@given(any_rules())
def test_saved_rules_are_short_toml_and_load_again(path, rules):
    rules.save(path)
    assert tomllib.loads(path.read_text()).keys() == {"version", "preset", *rules.changes()}
    assert (lw.Rules.load(path), lw.Rules.load(path).base) == (rules, rules.base)
    assert load(path, "\n".join(f"{name}: {as_typed(value)}" for name, value in rules.settings().items())) == rules


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        "version = 1\n" + TEXT,
        TEXT.upper(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("utf-16"),
        ("# Omas Regeln für uns\n" + TEXT).encode("cp1252"),
        TEXT.replace("_", "-"),
        TEXT.replace("_", " ").replace('"', ""),
        TEXT.replace("entry_rolls", "EntryRolls"),
        TEXT.replace("false", "No"),
        TEXT.replace("false", "No.").replace('"aq"', "Aq."),
        TEXT.replace("false", '"off"'),
        TEXT.replace("[1, 6]", "6 or 1  # as Gran plays"),
        TEXT.replace("[1, 6]", "[\n 1,\n 6,\n]").replace("false", "no"),
        TEXT.replace('"aq"', "\u201cAq mode\u201d").replace(" = ", "\u00a0= "),
        TEXT.replace('"end_turn"', "end the turn"),
        TEXT.replace(" =", ":").replace("\n", ",\n"),
        TEXT.replace("entry", "[changes]\nentry"),
        f"```toml\n{TEXT}```",
    ],
)
def test_files_are_read_as_people_type_them(path, content):
    assert load(path, content) == OURS


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("entry rolls = 1", {"entry_rolls": (1,)}),
        ("entry_rolls = 1", {"entry_rolls": (1,)}),
        ("die = 1-8", {"die": tuple(range(1, 9))}),
        ("preset = shields\nmax six bonuses = no limit", {"max_six_bonuses": None}),
        ("preset = aq\npairs = no", {"pairs": "none"}),
        ("preset = 'pegs'\nCenter = false", {"centre": False}),
        ("tokens = '2'", {"tokens": 2}),
        ("[board]\nboard = 'rundlauf'\ntokens = 2", {"board": "rundlauf", "tokens": 2}),
        ("board = Parchís", {"board": "parchis"}),
        ("preset = Parchi\u0301s\ncapture steps = none", {"capture_steps": 0}),
        ("preset = Jamaican Ludo\nlucky = Doubles", {"lucky": "double"}),
        ("preset = jamaican\ntwo dice = false", {"two_dice": "no"}),
        ("two dice = added up\nlucky = '1'", {"two_dice": "sum", "lucky": 1}),
        ("tokens to win = all\nplayer dice = no", {}),
        ("board = 36", {"board": lw.Board(36)}),
        ("preset = parchis\ntrack = 60", {"board": lw.Board(60, lane=7, entrance=55, stars=(7, 12))}),
        ("Board length = 28 squares\nhome column = 2", {"board": lw.Board(28, lane=2, zones=(4,))}),
        ("preset = parchis\ntrack = 12", {"board": lw.Board(12, lane=7, entrance=9)}),
        ("die = 1-5, 6, 6\nlucky = 5s", {"die": (1, 2, 3, 4, 5, 6, 6), "lucky": 5}),
        ("[board]\njumps = {4 = 11}\nzones = []", {"board": lw.Board(52, stars=(8,), jumps={4: 11})}),
        ("board = lw.Board.preset('small').replace(stars=())", {"board": lw.Board(28, lane=2)}),
    ],
)
def test_values_are_read_as_people_type_them(path, line, changes):
    assert load(path, line).changes() == changes


@pytest.mark.parametrize(
    "content",
    [
        "board = {track = 36, lane = 4, has_home = false, stars = [4, 6], jumps = {2 = 7, 8 = 3}}",
        "board = {Track: 36, lane: 4, has home: no, stars: 4 and 6, jumps: 2 -> 7, 8 -> 3}",
        "board = lw.Board(36, lane=4, has_home=False, stars=(4, 6), jumps={2: 7, 8: 3})",
        "board = Board(\n 36,\n 4,\n has_home=False,\n stars=[4, 6],\n jumps={\n2: 7,\n 8: 3},\n)",
        "[board]\ntrack = 36\nlane = 4\nhas_home = false\nstars = [4, 6]\n[board.jumps]\n2 = 7\n8 = 3",
        "[board]\ntrack = 36\nlane = 4\nhas_home = false\nstars = [4, 6]\njumps = [[2, 7], [8, 3]]\ntokens = 4",
        "[Board]\ntrack = 36\nlane = 4\nHas home = no\nstars = 4, 6\njumps = 2: 7; 8: 3",
        "board.track = 36\nboard.lane = 4\nboard.HasHome = no\nstars = 13 15\njumps = from 2 to 7 and 8 → 3",
        "board = lw.Board(36, 4, 34, False, (4, 6), (), {2: 7, 8: 3})",
        "board = Board(36, 4, has_home=False)\nstar = 4 6\nladder = 2 –> 7\nsnakes = 8 to 3",
        "board = Board(36, 4, has_home=False)\njumps = 2 -> 7,\n  8 -> 3\nstars = 4 6",
        "[board]\ntrack = 36\nlane = 4\nhas_home = false\nstars = [4, 6]\n"
        "jumps = [{from = 2, to = 7}, {from = 8, to = 3}]",
        "board:\n  track: 36\n  lane: 4\n  has_home: no\n  stars: 4, 6\n  jumps:\n    2: 7\n    8 -> 3",
    ],
)
def test_boards_are_read_as_people_type_them(path, content):
    assert load(path, content) == lw.Rules(board=lw.Board(36, 4, has_home=False, stars=(4, 6), jumps={2: 7, 8: 3}))


@pytest.mark.parametrize(
    "dice",
    [
        "[[1, 2, 3], [1, 2, 3, 4]]",
        '["1-3", "1 2 3 4"]',
        "1-3 / 1-4",
        "1, 2, 3; 1, 2, 3, 4",
        "1-3, 1 to 4",
        "D3 and 1d4",
        "\n  - [1, 2, 3]\n  - 1-4",
        "1 2 3\n  1 2 3 4",
        "((1, 2, 3), (1, 2, 3, 4))",
        "[\n [1 2 3],\n [1-4],\n]",
    ],
)
def test_a_die_each_is_read_as_people_type_it(path, dice):
    assert load(path, f"player_dice = {dice}").player_dice == ((1, 2, 3), (1, 2, 3, 4))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("entry_role = 1", "'entry_role'. Did you mean 'entry_rolls'"),
        ("presett = aq", "Did you mean 'preset'"),
        ("preset = clasic", "Did you mean 'classic'"),
        ("pairs = blokade", "Did you mean 'blockade'"),
        ("centre = yes", "centre=True clashes with board='ludo'"),
        ("must_enter = maybe", "must_enter must be yes or no"),
        ("tokens = 5", "tokens.*nearest is 4"),
        ("tokens = 2.5", "whole number"),
        ("tokens = true", "whole number"),
        ("tokens = {}", "whole number"),
        ("entry_rolls = 1.6", "whole number"),
        ("tokens = 2\nTokens = 3", "'tokens' is set twice"),
        ("tokens = 2\ntokens = 3", "'tokens' is set twice"),
        ("preset = aq\nour rules", "Line 2"),
        ("die = [1, 2", "no closing"),
        ("version = 2\nteleport = true", "Upgrade"),
        ("two_dice = yes", 'more than one way: "sum" .added up. or "split"'),
        ("lucky = snake eyes", "from 1 to 20, or the word double"),
        ("player_dice = [6, 8]", "a die for each player, such as"),
        ("player_dice = 1-6", "a die for each player, such as"),
        ("player_dice = [1, 2], 3, [4, 5]", "a die for each player, such as"),
        ("[player_dice]\nred = [1, 2]", "a die for each player, such as"),
        ("board = Board(38)", "36 or 40"),
        ("board = Board(36, lanes=3)", "Did you mean 'lane'"),
        ("board = Board(36, lane=3, lane=4)", "'lane' is set twice"),
        ("board = Board(36, lane=3", "no closing"),
        ("board = Board(4 * 9)", "track must be a whole number"),
        ("board = print('hello')", "written like Board"),
        ("[board]\ntrack = 36\nstarz = 4", "Did you mean 'stars'"),
        ("snakes = 2 -> 9", "write 9 -> 2"),
        ("safe squares = 4, 8", "give the board its stars"),
        ("die = 2d6", "set two_dice to sum or split"),
        ("die = 1-6, 1-8", "not '1-8'"),
        ("die = 1-2-3", "not '1-2-3'"),
        ("player_dice = red: 1-6 / yellow: 1-8", "without names"),
        ("player_dice =\ntokens = 2", "a die for each player"),
        ("python_rules = ['A 1 rolls again']", "holds no code"),
        ("tokens = 2\ndef ours(position, move):\n    return True", "holds no code"),
        ("tokens = 5  # and with_rule", "nearest is 4"),
        ("jumps = 4, 11", "both ends of each jump"),
        ("jumps = 4 -> 11 -> 2", "both ends of each jump"),
        ("jumps = {4 = -3}", "both ends of each jump"),
        ("jumps = 4 -> 11, 4 -> 9", "Two jumps begin on 4"),
        ("# nothing", "no rules"),
        pytest.param("#" * 100_001, "too large", id="large"),
        pytest.param("die = " + "[" * 40_000, "no closing", id="deep"),
        pytest.param("tokens = 0x" + "f" * 9000, "tokens", id="huge number"),
    ],
)
def test_mistakes_are_named(path, content, message):
    with pytest.raises(lw.LudoError, match=f"ours.toml.*{message}"):
        load(path, content)


@pytest.mark.parametrize("shape", ["a{} = 1", "[a{}]", "x = {{a{} = 1}}", "'#'{} = 1"])
def test_a_key_of_many_dots_is_refused_in_little_memory(path, shape):
    load(path, "tokens = 2  # " + "." * 500)
    tracemalloc.start()
    try:
        with pytest.raises(lw.LudoError):
            load(path, shape.format(".a" * 40_000))
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


PIECES = [*"[]{}()=:,./->'\" \n016adeinosy", "Board(", "36", "jumps", "track", "stars"]


@given(st.sampled_from(["preset", "version", *SETTINGS, *BOARD_PARTS]), st.lists(st.sampled_from(PIECES)).map("".join))
def test_nothing_but_our_own_error_comes_of_any_line(path, key, value):
    try:
        assert isinstance(load(path, f"{key} = {value}"), lw.Rules)
    except lw.LudoError as error:
        assert "ours.toml" in str(error)

import tomllib
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.rules import SETTINGS, file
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
    assert load(path, "\n".join(f"{name}: {file.as_typed(value)}" for name, value in rules.settings().items())) == rules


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
    ],
)
def test_values_are_read_as_people_type_them(path, line, changes):
    assert load(path, line).changes() == changes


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


@given(st.sampled_from(["preset", "version", *SETTINGS]), st.text("[]{}=,.-'\" \n016aeinosy", max_size=12))
def test_nothing_but_our_own_error_comes_of_any_line(path, key, value):
    try:
        assert isinstance(load(path, f"{key} = {value}"), lw.Rules)
    except lw.LudoError as error:
        assert "ours.toml" in str(error)

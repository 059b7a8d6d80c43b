import io
import signal

import pandas as pd
import pytest

import ludo_widgets as lw
from ludo_widgets.cli import main
from ludo_widgets.rules import PRESETS, SETTINGS
from ludo_widgets.support.progress import Progress

PARCHIS = lw.Rules("parchis")
LADDERS = PARCHIS.layout.replace(jumps={4: 9, 10: 2})


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lw.simulate(games=1)  # or else the first command might speak of compiling

    def command(line):
        capsys.readouterr()
        try:
            code = main(line.split())
        except SystemExit as exit:
            code = exit.code
        return code, *capsys.readouterr()

    return command


@pytest.mark.parametrize("name", ["simulate", "compare", "sweep", "rules"])
def test_each_command_has_help(run, name):
    code, out, _ = run(f"{name} --help")
    assert (code, "Example:" in out, "--csv" in out) == (0, True, True)


def test_simulate_prints_what_the_library_gives(run, tmp_path):
    expected = lw.simulate(lw.Rules("aq", tokens=2), ["sharp", "random"], games=30, seed=4)
    line = "simulate AQ --set Tokens=2 --players sharp,random --games 30 --seed 4"
    assert run(line) == (0, f"{expected}\n", "")
    assert run(f"{line} --csv") == (0, expected.to_csv(), "")
    assert run(f"{line} --csv games.csv") == (0, f"{expected}\n", "")
    assert (tmp_path / "games.csv").read_text() == expected.to_csv()


def test_unfinished_games_are_mentioned_beside_the_csv(run):
    code, out, err = run("simulate --games 3 --max-rolls 5 --csv")
    assert (code, len(out.splitlines()), "3 games stopped unfinished" in err) == (0, 4, True)


def test_compare_takes_a_rule_file_or_changes(run, tmp_path):
    assert run("rules --set entry-rolls=1,6 --save ours.toml")[0] == 0
    expected = lw.compare("classic", lw.Rules(entry_rolls=(1, 6)), 2, games=40, seed=1)
    assert run("compare classic ours.toml --players 2 --games 40 --seed 1")[1] == f"{expected}\n"
    assert run("compare --set entry_rolls=1,6 --players 2 --games 40 --seed 1 --csv")[1] == expected.to_csv()


@pytest.mark.parametrize(
    ("given", "rules", "players"),
    [
        ("quick --set player_dice=1-6/1-8", lw.Rules("quick", player_dice=[range(1, 7), range(1, 9)]), 2),
        ("Parchís --set teams=yes --set jumps=4:9 --set jumps=10:2", PARCHIS.replace(teams=True, board=LADDERS), 4),
        ("jamaican --set board=Board(20,lane=2)", lw.Rules("jamaican", board=lw.Board(20, lane=2)), 4),
    ],
)
def test_as_many_play_as_the_rules_need(run, given, rules, players):
    assert run(f"simulate {given} --games 5 --seed 1")[1] == f"{lw.simulate(rules, players, games=5, seed=1)}\n"


def test_sweep_tries_settings_and_parts_of_the_board(run):
    boards = [lw.Board(track, lane, stars=(4,)) for track in (20, 36) for lane in (1, 3)]
    expected = lw.sweep("quick", ["huffing"], 2, games=10, seed=1, grid=True, board=boards)
    line = (
        "sweep quick --try track 20 36 --try lane=1 --try lane=3 --try huffing --grid --players 2 --games 10 --seed 1"
    )
    assert run(line) == (0, f"{expected}\n", "")


def test_rules_lists_explains_and_exports(run):
    assert [line.split()[0] for line in run("rules")[1].splitlines()] == list(PRESETS)
    assert run("rules pegs")[1] == f"{lw.Rules('pegs').describe()}\n"
    assert run("rules aq --diff classic")[1] == f"{lw.Rules('aq').diff('classic')}\n"
    table = pd.read_csv(io.StringIO(run("rules --csv")[1]), index_col="setting")
    assert (table.index.tolist(), table.pegs["entry_rolls"]) == (list(SETTINGS), "1 6")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate clasic", "Did you mean 'classic'"),
        ("simulate missing.toml", "Cannot read missing.toml"),
        ("simulate --games lots", "invalid int"),
        ("simulate --games 0", "nearest is 1"),
        ("simulate --players 9", "nearest is 4"),
        ("simulate --csv nowhere/games.csv", "Cannot write"),
        ("compare classic", "two sets of rules"),
        ("rules --set tokens", "SETTING=VALUE"),
        ("rules --set centre=yes", "clashes"),
        ("simulate --set teams=yes --players 2", "needs four players"),
        ("sweep --try track", "Give some after --try track"),
        ("handouts out --rules clasic", "Did you mean 'classic'"),
    ],
)
def test_bad_input_exits_with_2(run, line, message):
    code, out, err = run(line)
    assert (code, out, message in err) == (2, "", True)


def test_an_interrupt_prints_what_is_done_and_exits_with_130(run, monkeypatch):
    monkeypatch.setattr(Progress, "show", lambda self, done, compiling: done and signal.raise_signal(signal.SIGINT))
    code, out, _ = run("simulate --games 100000 --workers 1")
    assert (code, "Interrupted" in out) == (130, True)

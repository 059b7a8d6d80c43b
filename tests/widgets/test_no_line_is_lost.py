"""Whatever is done at a table, every line of play can still be opened under Games."""

import asyncio
import json
import random
import re
import shutil

import pytest

import ludo_widgets as lw
from ludo_widgets.engine import file
from ludo_widgets.table import saving
from ludo_widgets.table.autosaves import autosaves, pruned
from ludo_widgets.table.table import Table
from tests.widgets.test_keeping import FIXTURE
from tests.widgets.test_play import shown, use


def play_to(board, turn):
    while board.game.turns + 1 < turn:
        board.roll() if board.game.phase == "roll" else board.move(board.game.legal_moves()[0])
    return board


def upload(board, text):
    use(board, "Games.upload", {"name": "game.json", "size": len(text), "data": text.encode()})


def rows(board):
    """The files that Games lists, by the turn that it gives for each."""
    use(board, "tab", "Games")
    return {int(turn): name for name, turn in re.findall(r'Games.open" value="(.*?)".*?, turn (\d+)', shown(board))}


def line_of(game):
    return f"{game.seed} {game.start.tokens} " + "".join(repr(file.entry_of(step)) for step in game.steps)


def lines_on_offer(board):
    return [line_of(board.game), *(line_of(each.open().game) for each in board._front.persistence.other_lines())]


def test_an_older_upload_neither_overwrites_nor_hides_the_game():
    board = play_to(lw.play("classic", 2, seed=5), 7)
    downloaded, end = saving.dumps(board._front.table), play_to(board, 35).game.tokens
    upload(board, downloaded)
    board.roll()
    assert list(rows(board)) == list(rows(lw.play())) == [35]
    use(board, "Games.open", rows(board)[35])
    assert (board.game.tokens, rows(board)) == (end, {})


def test_two_notebooks_that_carry_on_differently_are_both_listed(data_folder):
    play_to(lw.play("classic", 2, seed=5), 7).close()
    one, other = lw.play(), lw.play()
    for board in (one, other):
        use(board, "answer", "Carry on")
    play_to(one, 21)
    other.roll(1)
    assert list(rows(lw.play())) == [9, 21]
    assert len(list((data_folder / "games").iterdir())) == 2


def test_a_line_is_listed_as_soon_as_it_is_left_and_opens_at_its_end():
    board = play_to(lw.play("classic", 2, seed=5), 21)
    end = board.game.tokens
    board.go_to(2)
    assert rows(board) == {}
    board.play_on()
    assert "turn 21" in shown(board)
    use(board, "Games.open", rows(board)[21])
    assert board.game.tokens == end


def test_a_line_that_code_plays_and_leaves_within_one_cell_is_kept():
    async def cell():
        board = lw.play(players=["me", "me"], seed=1)
        for number in (1, 2):
            board.game.go_to(0)
            for _ in range(number + 2):
                board.game.roll(number)
        board.close()

    asyncio.run(cell())
    assert sorted(rows(lw.play())) == [4, 5]


def test_lines_wait_in_memory_while_the_folder_is_broken_and_the_warning_follows_its_cause(data_folder):
    def mend(mended):
        shutil.rmtree(folder) if folder.is_dir() else folder.unlink(missing_ok=True)
        folder.mkdir() if mended else folder.touch()

    folder = data_folder / "games"
    mend(False)
    board = play_to(lw.play(players=["me", "me"], seed=1), 5)
    board.go_to(0)
    board.roll(1)
    assert ("not being saved" in shown(board), list(rows(board))) == (True, [5])
    mend(True)
    board.roll(1)
    assert ("not being saved" in shown(board), len(list(folder.iterdir()))) == (False, 2)
    for again in (lambda: mend(False), lambda: use(board, "Games.again")):
        again()
        board.roll(1)
        assert "not being saved" in shown(board)
        use(board, "answer", "OK")
        board.roll(1)
        assert "not being saved" not in shown(board)


def test_a_position_set_up_by_hand_is_kept_before_any_roll():
    board = lw.play(players=["me", "me"])
    for act, value in [("Games.arrange", ""), ("hit", "token:0:0"), ("hit", "place:12"), ("Games.play_arranged", "")]:
        use(board, act, value)
    use(board, "Games.start")
    use(board, "Games.open", rows(board)[1])
    assert board.game.tokens[0][0] == 12


def test_deleting_asks_first_and_spares_a_game_that_has_gone_on_since(data_folder):
    other, board = play_to(lw.play(players=["me", "me"], seed=1), 3), lw.play()
    use(board, "Games.delete", rows(board)[3])
    use(board, "answer", "Keep it")
    use(board, "Games.delete", rows(board)[3])
    play_to(other, 5).close()
    use(board, "answer", "Delete it")
    use(board, "Games.delete", rows(board)[5])
    use(board, "answer", "Delete it")
    assert (list((data_folder / "games").iterdir()), "Games.open" in shown(board)) == ([], False)


def test_only_what_is_untouched_or_part_of_a_sound_line_is_pruned(data_folder):
    def saved(name, steps, players=("easy", "me"), spoil=lambda text: text):
        table = Table.new(lw.Rules(), players, seed=3)
        while table.game.step < steps:
            table.forward("roll")
        (folder / f"{name}-0.json").write_text(spoil(saving.dumps(table)))

    shutil.copytree(FIXTURE, data_folder, dirs_exist_ok=True)
    folder = data_folder / "games"
    [released] = folder.iterdir()
    saved("untouched", 1, ("hard", "me"))
    saved("watched", 1, ("easy", "easy"))
    saved("part", 3)
    saved("whole", 5)
    saved("damaged", 6, spoil=lambda text: json.dumps(json.loads(text) | {"checksum": ""}))
    saved("newer", 2, spoil=lambda text: json.dumps(json.loads(text) | {"version": 2}))
    staying = {save.path for save in pruned(autosaves(folder), None)}
    assert staying == set(folder.iterdir())
    assert {path.stem[:-2] for path in staying - {released}} == {"watched", "whole", "damaged", "newer"}
    assert released in staying


def test_a_game_that_nobody_touched_is_not_saved_and_does_not_hide_the_last_one():
    play_to(lw.play("classic", 2, seed=5), 7).close()
    lw.play(players=["easy", "me"]).close()
    assert "turn 7" in shown(lw.play())


@pytest.mark.parametrize("seed", range(2))
def test_any_actions_at_two_tables_lose_no_line(seed):
    chance, played, downloads = random.Random(seed), set(), []
    boards = [lw.play(players=["me", "me"], seed=seed) for _ in range(2)]
    actions = [
        *[lambda board: play_to(board, board.game.turns + 2)] * 3,
        lambda board: board.roll(chance.randint(1, 6)),
        lambda board: board.go_to(chance.randint(0, board.game.last_step)),
        lambda board: board.play_on(),
        lambda board: use(board, "Rules.set:entry_rolls", str(chance.randint(1, 6))),
        lambda board: downloads.append(saving.dumps(board._front.table)),
        lambda board: downloads and upload(board, chance.choice(downloads)),
        lambda board: [use(board, "Games.open", name) for name in list(rows(board).values())[-1:]],
        lambda board: use(board, "answer", "Go back to it"),
    ]
    for _ in range(60):
        board = chance.choice(boards)
        chance.choice(actions)(board)
        played.add(line_of(board.game))
    for board in boards:
        board.close()
    offered = lines_on_offer(lw.play())
    assert [line for line in played if not any(each.startswith(line) for each in offered)] == []
    assert not any(one.startswith(other) for one in offered for other in offered if one is not other)

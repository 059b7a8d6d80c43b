"""What must hold under every combination of settings."""

from itertools import pairwise

from hypothesis import given

import ludo_widgets as lw
from ludo_widgets.engine import file
from tests.strategies import any_game, any_rules, played, snapshot, step


@given(any_game())
def test_tokens_are_conserved_and_no_turn_sticks(game):
    while game.phase != "over" and game.step < 300:
        assert (game.phase == "move") == bool(game.legal_moves())
        assert len(set(game.legal_moves())) == len(game.legal_moves())
        assert game.to_move not in game.position.finished
        step(game)
        assert [len(places) for places in game.tokens] == [game.rules.tokens] * game.players
        assert sum(squares.bit_count() for squares in game._now.state.on) == game.players * game.rules.tokens
        if not game.position.finished:
            lw.Game(game.rules, tokens=game.tokens)  # refuses a position that the rules forbid


@given(any_game())
def test_a_move_does_what_it_says(game):
    while game.phase != "over" and game.step < 300:
        expected, player = game.tokens, game.to_move
        step(game)
        if move := game.history[-1].move:
            for token in move.tokens:
                assert expected[player][token] == move.source
                expected[player][token] = move.target
            for owner, token in move.captures:
                expected[owner][token] = "yard"
            for event in game.events:
                for owner, token in event.tokens if event.kind == "huffed" else ():
                    expected[owner][token] = "yard"
            if player in game.position.finished:
                keeps = (
                    ("home",)
                    if game.rules.layout.has_home
                    else game.rules.layout.named_places[1:][: game.rules.layout.lane]
                )
                expected[player] = [place if place in keeps else "yard" for place in expected[player]]
            assert game.tokens == expected
            assert move.path[-1] == move.target


@given(any_game())
def test_a_path_has_no_gaps(game):
    board = game.rules.layout
    for move in (each.move for each in played(game, 300).history if each.move):
        for a, b in pairwise([move.source, *move.path[: -1 if move.jumps_from else None]]):
            if isinstance(a, int) and isinstance(b, int):
                hop = game.rules.skip_points and a in board.points and b in board.points
                assert hop or (b - a) % board.track in (1, board.track - 1)
            elif b == "lane1" and isinstance(a, int):
                assert a == board.entrance
            elif b == "centre":
                assert a in board.points
        if near := move.jumps_from:
            assert move.path[-2] == near and move.target in ("home", (near + board.jump_lengths[near]) % board.track)


@given(any_game())
def test_undo_and_redo_restore_everything(game):
    seen = [snapshot(game)]
    while game.phase != "over" and game.step < 120:
        step(game)
        seen.append(snapshot(game))
    for expected in reversed(seen[:-1]):
        game.undo()
        assert snapshot(game) == expected
    for expected in seen[1:]:
        game.redo()
        assert snapshot(game) == expected


@given(any_game(), any_rules())
def test_a_change_of_rules_carries_on_or_changes_nothing(game, other):
    before = snapshot(played(game, 151))
    settings = other.settings() | {"board": game.rules.board, "tokens": game.rules.tokens}
    try:
        game.change_rules(game.rules.replace(**settings))
    except lw.LudoError:
        assert snapshot(game) == before
    else:
        assert game.rules.settings() == settings
    played(game, 250)
    loaded, _ = file.loads(lw.Game, file.dumps(game), "game")
    assert snapshot(loaded) == snapshot(game)

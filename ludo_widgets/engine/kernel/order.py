"""Whose turn comes next, who has finished, and when the game is over."""

from ...compiling import kernel, rare
from . import board, event_flags
from .board import has_finished, tokens_of
from .records import OVER, PARTNER, ROLL, Rulebook, State
from .undoing import end_run


@kernel
def empty_hand(s: State) -> None:
    s.phase = ROLL
    s.hand = s.lucky = s.bonus = 0


@kernel
def close_turn(s: State, r: Rulebook) -> None:
    if s.stacked:
        board.unstack(s, tokens_of(s.to_move) & ~s.just_stacked)
    empty_hand(s)
    end_run(s, r)
    s.tries = s.just_stacked = s.last_moved = s.asked = 0
    s.turns += 1


@kernel
def end_turn(s: State, r: Rulebook) -> int:
    close_turn(s, r)
    if s.done or r.asks:
        pass_on(s, r)
    else:
        s.to_move = left_of(r, s.to_move)
    return event_flags.TURN_ENDED


@kernel
def left_of(r: Rulebook, player: int) -> int:
    return player + 1 if player + 1 < r.players else 0


@rare
def pass_on(s: State, r: Rulebook) -> None:
    """To the next one clockwise who is still playing and has no turn to miss. A partner may stand in."""
    turn_of = s.to_move ^ PARTNER * s.standing_in
    while True:
        turn_of = left_of(r, turn_of)
        s.standing_in = r.teams * has_finished(s, turn_of)
        s.to_move = turn_of ^ PARTNER * s.standing_in
        if not has_finished(s, s.to_move):
            if not s.skips[s.to_move]:
                return
            s.skips[s.to_move] -= 1


@rare
def finish(s: State, r: Rulebook, player: int) -> None:
    """The player has done, and their other tokens leave the board."""
    s.done |= 1 << player
    board.to_yard(s, r, board.tokens_in_play(r, player) & ~board.arrived(s, r))
    if not r.teams:
        rank(s, player)
    elif has_finished(s, player ^ PARTNER):
        rank(s, player % PARTNER)
        rank(s, player % PARTNER + PARTNER)


@kernel
def is_decided(s: State, r: Rulebook) -> bool:
    return s.finished > 0 and (r.teams != 0 or not r.play_for_places or s.finished >= r.players - 1)


@rare
def end_game(s: State, r: Rulebook) -> int:
    for player in range(r.players):
        if r.play_for_places and not r.teams and not has_finished(s, player):
            rank(s, player)
    close_turn(s, r)
    s.phase = OVER
    return event_flags.TURN_ENDED


@kernel
def rank(s: State, player: int) -> None:
    s.ranking[s.finished] = player
    s.finished += 1

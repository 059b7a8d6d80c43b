"""The note that lets a third 6 take back the first two."""

from ...compiling import kernel, rare
from . import board
from .records import PLAYERS, TOKENS, UNDO, Rulebook, State


@kernel
def can_be_undone(s: State, r: Rulebook) -> bool:
    """Whether a later roll could still take back a move made now."""
    return r.three_sixes == UNDO and s.sixes > 0


@kernel
def end_run(s: State, r: Rulebook) -> None:
    if can_be_undone(s, r):
        remember(s, False)
    s.sixes = 0


@rare
def remember(s: State, keep: bool) -> None:
    """Note how things stand; or wipe the note, so that states which go on alike are equal."""
    for token in range(TOKENS):
        s.old_place[token], s.old_mate[token] = keep * s.place[token], keep * s.mate[token]
    for player in range(PLAYERS):
        s.old_captures[player], s.old_skips[player] = keep * s.captures[player], keep * s.skips[player]
    s.old_stacked, s.old_just_stacked, s.old_advantage = keep * s.stacked, keep * s.just_stacked, keep * s.advantage
    s.old_has_captured, s.old_misses = keep * s.has_captured, keep * s.misses[s.to_move]


@kernel
def restore(s: State, r: Rulebook) -> None:
    for token in range(TOKENS):
        if s.place[token] != s.old_place[token]:
            board.put(s, r, 1 << token, s.old_place[token])
        s.mate[token] = s.old_mate[token]
    for player in range(PLAYERS):
        s.captures[player], s.skips[player] = s.old_captures[player], s.old_skips[player]
    s.stacked, s.just_stacked, s.advantage = s.old_stacked, s.old_just_stacked, s.old_advantage
    s.has_captured, s.misses[s.to_move] = s.old_has_captured, s.old_misses

"""What a computer player can see in a position: how far a token has come, and what could catch it."""

from ..compiling import kernel
from ..compiling.primitives import first
from ..engine.kernel import board
from ..engine.kernel.board import but_first, owner, tokens_of
from ..engine.kernel.dice import count_throws, first_die, possible_throw
from ..engine.kernel.moves import add_moves
from ..engine.kernel.records import LANE1, PLAYERS, SIX, YARD, Moves, Rulebook, State

OUT = 8  # being out of the yard is worth about this many squares


@kernel
def progress(r: Rulebook, place: int) -> int:
    """How far along its way a token is: 0 in the yard, most at the end of the lane."""
    return 0 if place == YARD else OUT + board.along(r, place)


@kernel
def gain(s: State, r: Rulebook, m: Moves, i: int) -> int:
    """The progress of move i. Going round again loses nothing while the lane is padlocked."""
    squares = progress(r, m.target[i]) - progress(r, m.source[i])
    if squares < 0 and board.is_padlocked(s, r, s.to_move):
        return 0
    return 2 * squares if but_first(m.movers[i]) else squares


@kernel
def worth(s: State, r: Rulebook, tokens: int) -> int:
    """The progress that these tokens would lose if they were captured."""
    total = 0
    while tokens:
        total += progress(r, s.place[first(tokens)])
        tokens = but_first(tokens)
    return total


@kernel
def booty(s: State, r: Rulebook, m: Moves, i: int) -> int:
    """The worth of what move i captures: 0 if nothing."""
    return worth(s, r, board.victims(s, r, m.movers[i], m.target[i]))


@kernel
def chasers(s: State, r: Rulebook, place: int) -> int:
    """At a glance: how many opponents stand within six squares behind this place, or could enter onto it."""
    if place >= LANE1 or board.is_safe(r, place):
        return 0
    square, count, near = board.square_of(r, s.to_move, place), 0, 0
    for player in range(PLAYERS):  # quicker than dividing to find whose start it is
        near |= s.on[YARD] & tokens_of(player) if r.start[player] == square else 0
    for back in range(1, SIX + 1):
        near |= s.on[square - back if square >= back else square - back + r.track]
    near &= ~board.tokens_in_play(r, s.to_move)
    while near:
        token = first(near)
        theirs = board.place_of(r, owner(token), square)
        count += (s.place[token] == YARD) | ((s.place[token] < theirs) & (theirs <= r.entrance))
        near = but_first(near)
    return count


@kernel
def exposure(s: State, r: Rulebook, m: Moves) -> int:
    """The mover's worth that the others could capture with their next throw, summed over the die's faces.

    It asks the engine for their moves, in the spare room at the end of `m`.
    """
    me, count, total = s.to_move, m.count, 0
    for player in range(r.players):
        if player == me or board.has_finished(s, player):
            continue
        s.to_move = player
        for n in range(count_throws(r, player)):
            if first_die(possible_throw(r, player, n)):
                add_moves(s, r, m, first_die(possible_throw(r, player, n)))
            worst = 0
            for i in range(count, m.count):
                worst = max(
                    worst, worth(s, r, board.victims(s, r, m.movers[i], m.target[i]) & board.tokens_in_play(r, me))
                )
            total += worst
            m.count = count
    s.to_move = me
    return total


@kernel
def exposure_after(s: State, r: Rulebook, m: Moves, i: int) -> int:
    """Try move i on the board, look, and put everything back."""
    movers, target = m.movers[i], m.target[i]
    captured = board.victims(s, r, movers, target)
    stacked, advantage = s.stacked, s.advantage
    s.stacked, s.advantage = stacked & ~captured, advantage & ~captured
    board.put(s, r, captured, YARD)
    board.put(s, r, movers, target)
    exposed = exposure(s, r, m)
    board.put(s, r, movers, m.source[i])
    while captured:
        token = first(captured)
        board.put(s, r, 1 << token, board.place_of(r, owner(token), board.square_of(r, s.to_move, target)))
        captured = but_first(captured)
    s.stacked, s.advantage = stacked, advantage
    return exposed

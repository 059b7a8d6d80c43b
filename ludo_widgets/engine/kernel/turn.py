"""A turn: `roll` takes the number that the die shows, `play` one of the legal moves. Both return event flags."""

from ...compiling import kernel, rare
from ...compiling.primitives import first
from . import board, event_flags
from .board import but_first, holds, tokens_of
from .moves import find_moves
from .records import (
    EACH,
    HOME,
    LANE1,
    MOVE,
    OVER,
    PLAY,
    ROLL,
    SIX,
    STACK,
    START,
    TOKENS,
    UNDO,
    YARD,
    Moves,
    Rulebook,
    State,
)


@kernel
def begin(s: State, r: Rulebook) -> None:
    """Fill in `on`, in a State that is new but for its places."""
    for token in range(EACH * r.players):
        if holds(board.tokens_in_play(r, board.owner(token)), token):
            s.on[board.square_of(r, board.owner(token), s.place[token])] |= 1 << token


@kernel
def roll(s: State, r: Rulebook, m: Moves, die: int) -> int:
    """Afterwards, if the phase is MOVE, `m` holds the legal moves."""
    s.rolls += 1
    if r.three_sixes == UNDO and (die == SIX) != (s.sixes > 0):
        remember(s, die == SIX)  # a run begins or ends
    s.sixes = one_more_six(r, s.sixes) if die == SIX else 0
    if is_third_six(r, s.sixes):
        return third_six(s, r)
    if r.bank_sixes and die == SIX:
        s.banked += 1
        return event_flags.BANKED
    s.number = die
    return take_up(s, r, m)


@kernel
def take_up(s: State, r: Rulebook, m: Moves) -> int:
    """Wait for a move if the roll allows one."""
    find_moves(s, r, m)
    if m.count == 0:
        return event_flags.UNUSED | unused_roll(s, r)
    s.phase = MOVE
    return 0


@kernel
def play(s: State, r: Rulebook, m: Moves, i: int) -> int:
    """Play move i of `m`. Afterwards, if the phase is still MOVE, `m` holds the moves of the bank."""
    die, source, target = m.die[i], m.source[i], m.target[i]
    s.moves += 1
    if s.banked and die == SIX:
        s.banked, die = s.banked - 1, 0  # it has had its roll
    else:
        s.number = 0
    s.bonus |= bonus_for(r, die, s.sixes, source, target, land(s, r, m.movers[i], target))
    if gets_home(r, source, target) and board.has_finished(s, r, s.to_move):
        return event_flags.FINISHED | finish(s, r)
    return go_on(s, r, m)


@kernel
def bonus_for(r: Rulebook, die: int, sixes: int, source: int, target: int, captures: bool) -> int:
    """Why a move earns another roll, as event flags."""
    bonus = event_flags.BONUS_SIX if die == SIX and six_earns_a_roll(r, sixes) else 0
    if captures and r.bonus_on_capture:
        bonus |= event_flags.BONUS_CAPTURE
    if holds(r.zones, target):
        bonus |= event_flags.BONUS_ZONE
    if gets_home(r, source, target) and r.bonus_on_home:
        bonus |= event_flags.BONUS_HOME
    return bonus


@kernel
def go_on(s: State, r: Rulebook, m: Moves) -> int:
    """After a move: the rest of the bank, then any bonus roll, or else the next player."""
    flags = 0
    if s.banked or s.number:
        find_moves(s, r, m)
        if m.count:
            return 0
        flags = event_flags.DROPPED
    if not s.bonus:
        return flags | end_turn(s, r)
    flags |= s.bonus
    empty_hand(s)
    return flags


@kernel
def gets_home(r: Rulebook, source: int, target: int) -> bool:
    return target == HOME or (r.lane_end != HOME and board.is_in(target) and not board.is_in(source))


@kernel
def one_more_six(r: Rulebook, sixes: int) -> int:
    return min(sixes + 1, r.sixes_that_matter)


@kernel
def six_earns_a_roll(r: Rulebook, sixes: int) -> bool:
    return r.bonus_on_six != 0 and (r.max_six_bonuses == 0 or sixes <= r.max_six_bonuses)


@kernel
def is_third_six(r: Rulebook, sixes: int) -> bool:
    return sixes == 3 and r.three_sixes != PLAY


@kernel
def can_be_undone(s: State, r: Rulebook) -> bool:
    """Whether a later roll could still take back a move made now."""
    return r.three_sixes == UNDO and s.sixes > 0


@kernel
def end_run(s: State, r: Rulebook) -> None:
    if can_be_undone(s, r):
        remember(s, False)
    s.sixes = 0


@kernel
def land(s: State, r: Rulebook, movers: int, target: int) -> bool:
    """Set the movers down on `target`, and say whether they captured."""
    player = s.to_move
    captured = board.victims(s, r, movers, target)
    if captured:
        send_back(s, r, captured)
    board.put(s, r, movers, target)
    s.tries = s.misses[player] = 0
    if r.skip_points:
        s.advantage &= ~tokens_of(player)
        if holds(r.points, target):
            s.advantage |= movers
    if r.pairs == STACK:
        loose = board.own_on(s, r, target) & ~(movers | s.stacked)
        if target >= LANE1 or holds(r.safe, target):
            board.unstack(s, movers)
        elif loose and not but_first(movers):
            board.stack(s, first(movers), first(loose))
    return captured != 0


@rare
def send_back(s: State, r: Rulebook, captured: int) -> None:
    board.put(s, r, captured, YARD)
    board.unstack(s, captured)
    s.advantage &= ~captured
    s.has_captured |= 1 << s.to_move
    while captured:
        s.captures[s.to_move] += 1
        captured = but_first(captured)


@kernel
def unused_roll(s: State, r: Rulebook) -> int:
    player = s.to_move
    bonus = r.bonus_on_unused_six != 0 and s.number == SIX and six_earns_a_roll(r, s.sixes)
    s.advantage &= ~tokens_of(player)
    empty_hand(s)
    waiting = (r.entry_tries > 1 or r.free_entry_after != 0) and board.is_waiting(s, r)
    if waiting and r.free_entry_after:
        s.misses[player] += 1
        if s.misses[player] >= r.free_entry_after:
            land(s, r, 1 << first(board.own_on(s, r, YARD)), START)
            return event_flags.FREE_ENTRY | end_turn(s, r)
    if bonus:
        return event_flags.BONUS_SIX
    if waiting and s.tries + 1 < r.entry_tries:
        s.tries += 1
        return event_flags.TRY_AGAIN
    return end_turn(s, r)


@rare
def third_six(s: State, r: Rulebook) -> int:
    flags = event_flags.THIRD_SIX
    if r.three_sixes == UNDO:
        restore(s, r)
        flags |= event_flags.UNDONE
    s.advantage &= ~tokens_of(s.to_move)
    return flags | end_turn(s, r)


@rare
def remember(s: State, keep: bool) -> None:
    """Note how things stand; or wipe the note, so that states which go on alike are equal."""
    for token in range(TOKENS):
        s.old_place[token], s.old_mate[token] = keep * s.place[token], keep * s.mate[token]
    s.old_stacked, s.old_just_stacked, s.old_advantage = keep * s.stacked, keep * s.just_stacked, keep * s.advantage
    s.old_has_captured, s.old_captures = keep * s.has_captured, keep * s.captures[s.to_move]
    s.old_misses = keep * s.misses[s.to_move]


@kernel
def restore(s: State, r: Rulebook) -> None:
    for token in range(TOKENS):
        if s.place[token] != s.old_place[token]:
            board.put(s, r, 1 << token, s.old_place[token])
        s.mate[token] = s.old_mate[token]
    s.stacked, s.just_stacked, s.advantage = s.old_stacked, s.old_just_stacked, s.old_advantage
    s.has_captured, s.captures[s.to_move], s.misses[s.to_move] = s.old_has_captured, s.old_captures, s.old_misses


@kernel
def empty_hand(s: State) -> None:
    s.phase = ROLL
    s.number = s.banked = s.bonus = 0


@kernel
def close_turn(s: State, r: Rulebook) -> None:
    if s.stacked:
        board.unstack(s, tokens_of(s.to_move) & ~s.just_stacked)
    empty_hand(s)
    end_run(s, r)
    s.tries = s.just_stacked = 0
    s.turns += 1


@kernel
def end_turn(s: State, r: Rulebook) -> int:
    close_turn(s, r)
    s.to_move = next_player(s, r, s.to_move)
    return event_flags.TURN_ENDED


@kernel
def next_player(s: State, r: Rulebook, player: int) -> int:
    """The next one clockwise who is still playing."""
    while True:
        player = player + 1 if player + 1 < r.players else 0
        if s.finished == 0 or not board.has_finished(s, r, player):
            return player


@rare
def finish(s: State, r: Rulebook) -> int:
    """The mover has brought every token in."""
    rank(s, s.to_move)
    if r.play_for_places and s.finished < r.players - 1:
        return end_turn(s, r)
    if r.play_for_places and s.finished < r.players:
        rank(s, next_player(s, r, s.to_move))
    close_turn(s, r)
    s.phase = OVER
    return event_flags.TURN_ENDED


@kernel
def rank(s: State, player: int) -> None:
    s.ranking[s.finished] = player
    s.finished += 1

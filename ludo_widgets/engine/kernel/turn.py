"""A turn: `roll` takes a throw, `play` one of the legal moves. Both return event flags.

What the settings say of a 6, they say of any lucky throw.
"""

from ...compiling import kernel, rare
from ...compiling.primitives import first
from . import board, event_flags, hooks
from .board import holds, tokens_of
from .dice import first_die, is_lucky, second_die
from .hand import hold, spend
from .moves import find_moves, has_room, imagine_moves
from .order import empty_hand, end_game, end_turn, finish, is_decided
from .records import (
    EACH,
    HOME,
    LANE1,
    MOVE,
    PLAY,
    SEND_BACK,
    SPLIT,
    STACK,
    START,
    UNDO,
    YARD,
    Moves,
    Rulebook,
    State,
)
from .undoing import remember, restore


@kernel
def begin(s: State, r: Rulebook) -> None:
    """Fill in `on` and `paired` from the places."""
    for token in range(EACH * r.players):
        if holds(board.tokens_in_play(r, board.owner(token)), token):
            board.stand(s, r, token)


@kernel
def roll(s: State, r: Rulebook, m: Moves, throw: int) -> int:
    """Afterwards, if the phase is MOVE, `m` holds the legal moves."""
    s.rolls += 1
    lucky = is_lucky(r, throw)
    if r.three_sixes == UNDO and lucky != (s.sixes > 0):
        remember(s, lucky)  # a run begins or ends
    s.sixes = one_more_six(r, s.sixes) * lucky
    if is_third_six(r, s.sixes):
        return third_six(s, r)
    if r.two_dice == SPLIT:
        hold(s, first_die(throw))
        hold(s, second_die(throw))
    elif r.lucky_steps and lucky and not board.own_on(s, r, YARD):
        hold(s, r.lucky_steps)
    else:
        hold(s, first_die(throw) + second_die(throw))
    if r.bank_sixes and lucky:
        return event_flags.BANKED
    s.lucky = 1 * lucky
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
    """Play move i of `m`. Afterwards, if the phase is still MOVE, `m` holds the moves of the numbers left in hand."""
    die, movers, source, target = m.die[i], m.movers[i], m.source[i], m.target[i]
    move = hooks.as_players_see_it(s, r, m, i) if r.asks else 0
    captured = board.victims(s, r, movers, target)
    careless = could_capture(s, r, m, die) if r.huffing and not captured else 0
    s.moves += 1
    spend(s, die)
    if r.two_dice or not s.hand:  # with one die, more in hand is a bank from before a change of rules
        s.bonus |= event_flags.BONUS_SIX * s.lucky * six_earns_a_roll(r, s.sixes)
        s.lucky = 0
    land(s, r, movers, target, captured)
    home, flags = gets_home(r, source, target), 0
    if careless and not (home and board.has_enough_in(s, r, s.to_move)):
        flags = event_flags.HUFFED * lose(s, r, careless)
    if r.asks:
        flags |= hooks.follow_move(s, r, m, move)
        captured &= s.on[YARD]
        if flags & event_flags.TURN_ENDED:
            return flags
    elif home and board.has_enough_in(s, r, s.to_move):
        finish(s, r, s.to_move)
        return end_game(s, r) if is_decided(s, r) else end_turn(s, r)
    s.bonus |= bonus_for(r, die, source, target, captured != 0)
    if r.capture_steps and captured:
        hold(s, r.capture_steps)
        flags |= event_flags.CAPTURE_STEPS
    if r.home_steps and home:
        hold(s, r.home_steps)
        flags |= event_flags.HOME_STEPS
    return flags | go_on(s, r, m)


@kernel
def bonus_for(r: Rulebook, die: int, source: int, target: int, captures: bool) -> int:
    """Why a move earns another roll, whatever the throw was, as event flags."""
    bonus = event_flags.BONUS_CAPTURE if captures and r.bonus_on_capture else 0
    if board.is_zone(r, target):
        bonus |= event_flags.BONUS_ZONE
    if gets_home(r, source, target) and r.bonus_on_home:
        bonus |= event_flags.BONUS_HOME
    return bonus


@kernel
def go_on(s: State, r: Rulebook, m: Moves) -> int:
    """After a move: the numbers left in hand, then any bonus roll, or else the next player."""
    flags = 0
    if s.hand:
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
def land(s: State, r: Rulebook, movers: int, target: int, captured: int) -> None:
    """Set the movers down on `target`, and send back what they capture there."""
    player = s.to_move
    if captured:
        board.capture(s, r, captured)
    board.put(s, r, movers, target)
    s.tries = s.misses[player] = 0
    if r.three_sixes == SEND_BACK:
        s.last_moved = movers
    if r.skip_points:
        s.advantage &= ~tokens_of(player)
        if board.is_point(r, target):
            s.advantage |= movers
    if r.pairs == STACK:
        loose = board.own_on(s, r, target) & ~(movers | s.stacked)
        if target >= LANE1 or board.is_safe(r, target):
            board.unstack(s, movers)
        elif loose and not board.but_first(movers):
            board.stack(s, first(movers), first(loose))


@rare
def could_capture(s: State, r: Rulebook, m: Moves, die: int) -> int:
    """The tokens that have a legal capture with this number. It writes over `m`."""
    m.count = tokens = 0
    imagine_moves(s, r, m, die)
    for i in range(m.count):
        if board.victims(s, r, m.movers[i], m.target[i]):
            tokens |= m.movers[i]
    return tokens


@rare
def lose(s: State, r: Rulebook, tokens: int) -> bool:
    """As a penalty, which is no capture and spares those in the lane or home. True if any went."""
    lost = 0
    while tokens:
        lost |= board.is_open(s.place[first(tokens)]) << first(tokens)
        tokens = board.but_first(tokens)
    board.to_yard(s, r, lost)
    return lost != 0


@kernel
def unused_roll(s: State, r: Rulebook) -> int:
    player = s.to_move
    bonus = r.bonus_on_unused_six != 0 and s.lucky != 0 and six_earns_a_roll(r, s.sixes)
    s.advantage &= ~tokens_of(player)
    empty_hand(s)
    waiting = (r.entry_tries > 1 or r.free_entry_after != 0) and board.is_waiting(s, r)
    if waiting and r.free_entry_after:
        s.misses[player] = min(s.misses[player] + 1, r.free_entry_after)
        if s.misses[player] == r.free_entry_after and enter_free(s, r):
            return event_flags.FREE_ENTRY | end_turn(s, r)
    if bonus:
        return event_flags.BONUS_SIX
    if waiting and s.tries + 1 < r.entry_tries:
        s.tries += 1
        return event_flags.TRY_AGAIN
    return end_turn(s, r)


@rare
def enter_free(s: State, r: Rulebook) -> bool:
    """False if the free piece has to wait."""
    token = 1 << first(board.own_on(s, r, YARD))
    may_enter = has_room(s, r, token, START)
    if may_enter:
        land(s, r, token, START, board.victims(s, r, token, START))
    return may_enter


@rare
def third_six(s: State, r: Rulebook) -> int:
    flags = event_flags.THIRD_SIX
    if r.three_sixes == UNDO:
        restore(s, r)
        flags |= event_flags.UNDONE
    elif r.three_sixes == SEND_BACK:
        flags |= event_flags.SENT_BACK * lose(s, r, s.last_moved)
    s.advantage &= ~tokens_of(s.to_move)
    return flags | end_turn(s, r)

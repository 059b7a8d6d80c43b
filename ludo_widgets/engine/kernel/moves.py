"""Which moves are legal."""

from ...compiling import kernel, rare
from ...compiling.primitives import first
from . import board, hooks
from .board import ahead, but_first, holds, own_on
from .hand import OLDEST, without_oldest
from .records import (
    ALWAYS,
    ANY,
    BARRIER,
    BLOCKADE,
    BOUNCE,
    CENTRE,
    HOME,
    LANE1,
    NEVER,
    NO_PAIRS,
    NO_PASSING,
    SHARE,
    SIX,
    STACK,
    START,
    WALL,
    YARD,
    Moves,
    Rulebook,
    State,
)
from .routes import DIRECT, IN_LANE, note_route, with_leg

BACKUP = 4
NO_ROOM = -1


@kernel
def find_moves(s: State, r: Rulebook, m: Moves) -> None:
    """Fill `m` with the legal moves for the numbers in hand."""
    hand, m.count = s.hand, 0
    while hand:
        add_moves(s, r, m, hand & OLDEST)
        hand = without_oldest(hand) if hand > OLDEST else 0
    if r.must_capture:
        keep_captures(s, r, m)


@kernel
def add_moves(s: State, r: Rulebook, m: Moves, die: int) -> None:
    """Add the moves for one number to those already in `m`."""
    begin = m.count
    entry_roll = holds(r.entry_rolls, die)
    in_yard = own_on(s, r, YARD)
    loose = board.tokens_in_play(r, s.to_move) & ~(s.on[HOME] | s.stacked | (0 if entry_roll else in_yard))
    while loose:
        add_token_moves(s, r, m, die, first(loose))
        loose = but_first(loose)
    if (r.pairs == BLOCKADE or r.pairs == STACK) and die % 2 == 0:
        add_pair_moves(s, r, m, die)
    if r.asks:
        hooks.drop_forbidden(s, r, m, begin)

    must_clear = r.clear_start != NEVER and in_yard != 0 and (r.clear_start == ALWAYS or entry_roll)
    if must_clear and own_on(s, r, START) and keep_moves_of(m, begin, own_on(s, r, START)):
        return
    if r.must_enter and entry_roll and in_yard and keep_moves_of(m, begin, in_yard):
        return
    if r.pairs == BARRIER and s.lucky and s.paired:
        keep_moves_of(m, begin, s.paired)


@rare
def imagine_moves(s: State, r: Rulebook, m: Moves, die: int) -> None:
    """`add_moves` for those who only wonder. They share one copy of it, as each adds a second to compiling."""
    add_moves(s, r, m, die)


@kernel
def add_token_moves(s: State, r: Rulebook, m: Moves, die: int, token: int) -> None:
    place, mover = s.place[token], 1 << token
    if place == YARD:
        offer(s, r, m, die, mover, START, DIRECT)
    elif r.back_on_four and die == BACKUP:
        if place < LANE1:
            target = ahead(r, place, r.track - BACKUP)
            if track_is_clear(s, r, mover, target, BACKUP - 1):
                offer(s, r, m, die, mover, target, with_leg(DIRECT, place, -1, BACKUP - 1))
    elif r.centre and place == CENTRE:
        for point in range(r.track if die == 1 or die == SIX else 0):
            if board.is_point(r, point):
                offer(s, r, m, die, mover, point, DIRECT)
    else:
        add_walks(s, r, m, die, mover, place, die, DIRECT)
        if r.skip_points and s.advantage & mover:
            add_hops(s, r, m, die, mover, place)


@rare
def add_pair_moves(s: State, r: Rulebook, m: Moves, die: int) -> None:
    """Two tokens together, by half the number: any two that share a square, or else only stacks."""
    tokens = board.tokens_in_play(r, s.to_move) & (~(s.on[YARD] | s.on[HOME]) if r.pairs == BLOCKADE else s.stacked)
    while tokens:
        token = first(tokens)
        tokens = but_first(tokens)
        place = s.place[token]
        mates = tokens & (own_on(s, r, place) if r.pairs == BLOCKADE else 1 << board.mate_of(s, token))
        while mates:
            add_walks(s, r, m, die, 1 << token | 1 << first(mates), place, die // 2, DIRECT)
            mates = but_first(mates)


@rare
def add_hops(s: State, r: Rulebook, m: Moves, die: int, mover: int, point: int) -> None:
    """From Skip Point to Skip Point, a step a hop, and the rest of the number along the track."""
    begin, origin = m.count, point
    for hops in range(1, die + 1):
        point = next_point(r, point)
        if hops == die:
            offer(s, r, m, die, mover, point, with_leg(DIRECT, origin, r.track // 4, hops - 1))
        elif stops_passing(s, r, mover, point):
            break
        else:
            add_walks(s, r, m, die, mover, point, die - hops, with_leg(DIRECT, origin, r.track // 4, hops))
    drop_repeats(m, begin)


@kernel
def next_point(r: Rulebook, point: int) -> int:
    return ahead(r, point, r.track // 4)


@kernel
def add_walks(s: State, r: Rulebook, m: Moves, die: int, movers: int, place: int, steps: int, route: int) -> None:
    """Every way forwards from `place`, reached by `route`: along the track, into the lane, or into the centre."""
    if place >= LANE1:
        add_lane_walk(s, r, m, die, movers, place, steps, route)
        return
    begin, to_entrance = m.count, ahead(r, r.entrance, r.track - place)
    while to_entrance < steps and not board.is_padlocked(s, r, s.to_move):
        if track_is_clear(s, r, movers, place, to_entrance):
            add_lane_walk(s, r, m, die, movers, LANE1 - 1, steps - to_entrance, with_leg(route, place, 1, to_entrance))
        if not r.go_round:
            return
        to_entrance += r.track  # two dice can lap a small board
    if track_is_clear(s, r, movers, place, steps - 1):
        route = with_leg(route, place, 1, steps - 1)
        offer(s, r, m, die, movers, ahead(r, place, steps % r.track if steps > r.track else steps), route)
        if r.centre and board.is_point(r, ahead(r, place, steps - 1)):
            offer(s, r, m, die, movers, CENTRE, route)
    if r.go_round and steps > r.track:
        drop_repeats(m, begin)


@kernel
def add_lane_walk(s: State, r: Rulebook, m: Moves, die: int, movers: int, place: int, steps: int, route: int) -> None:
    """Up the lane from `place`, which is LANE1 - 1 for a token that is turning in."""
    target = furthest = place + steps
    if target > r.lane_top:
        furthest = r.lane_top
        if r.finish == ANY:
            target = furthest
        elif r.finish == BOUNCE and 2 * furthest - target >= LANE1:
            target = 2 * furthest - target
        else:
            return
    if not r.lane_jumping:
        for passed in range(min(place, target) + 1, furthest):
            if own_on(s, r, passed) & ~movers:
                return
    route = with_leg(route, IN_LANE + place, 1, furthest - place - 1)
    if target < furthest:
        route = with_leg(route, IN_LANE + furthest + 1, -1, furthest - target)
    offer(s, r, m, die, movers, r.lane_end if target == r.lane_top else target, route)


@kernel
def track_is_clear(s: State, r: Rulebook, movers: int, place: int, steps: int) -> bool:
    """Whether the movers may pass over the `steps` squares after `place`."""
    stoppers, passed = in_the_way(s, r, movers), 0
    if stoppers:
        for step in range(1, min(steps, r.track) + 1):
            passed |= s.on[board.square_of(r, s.to_move, ahead(r, place, step))]
    return passed & stoppers == 0


@rare
def stops_passing(s: State, r: Rulebook, movers: int, place: int) -> bool:
    return s.on[board.square_of(r, s.to_move, place)] & in_the_way(s, r, movers) != 0


@kernel
def in_the_way(s: State, r: Rulebook, movers: int) -> int:
    """The tokens that the movers may not pass on the track."""
    if r.pairs == NO_PAIRS:
        return board.tokens_of(s.to_move) & ~movers if r.own_tokens == NO_PASSING else 0
    if r.pairs == BARRIER:
        return s.paired & ~own_on(s, r, s.place[first(movers)])
    return (s.stacked if r.pairs == STACK else s.paired) & r.rivals[s.to_move]


@kernel
def holds_one(r: Rulebook, place: int) -> bool:
    """Whether a place has room for only one token of a colour."""
    if r.own_tokens != SHARE:
        return place != HOME and place != YARD
    return r.lane_end != HOME and LANE1 <= place < HOME


@kernel
def has_room(s: State, r: Rulebook, movers: int, target: int) -> bool:
    """Whether the movers may land there."""
    if r.pairs >= WALL and target < LANE1:
        others = s.on[board.square_of(r, s.to_move, target)] & ~movers
        return not but_first(others) or has_room_in_a_crowd(s, r, movers, target, others)
    return not (holds_one(r, target) and own_on(s, r, target) & ~movers)


@rare
def has_room_in_a_crowd(s: State, r: Rulebook, movers: int, target: int, others: int) -> bool:
    staying = others & ~board.victims(s, r, movers, target)
    return not (but_first(staying) if r.pairs == BARRIER else board.is_blockade(s, r, staying & r.rivals[s.to_move]))


@kernel
def offer(s: State, r: Rulebook, m: Moves, die: int, movers: int, target: int, route: int) -> None:
    """Add a move, with the jump from where it would end, unless there is no room to land."""
    if not r.lands_freely:
        if r.has_jumps and takes_jump(s, r, target):
            if stops_passing(s, r, movers, target):
                return
            target, route = r.far_end[target], with_leg(route, target, 0, 1)
        if not has_room(s, r, movers, target):
            return
    i = m.count
    m.die[i], m.movers[i], m.source[i], m.target[i] = die, movers, s.place[first(movers)], target
    note_route(m, i, route)
    m.count = i + 1


def set_down(s: State, r: Rulebook, token: int, place: int) -> int:
    """Lift one of the mover's tokens onto a place without a move, and give what it captures there, or NO_ROOM."""
    board.to_yard(s, r, 1 << token)
    board.put(s, r, 1 << token, place)  # first, so that it does not count as coming out
    if not has_room(s, r, 1 << token, place):
        return NO_ROOM
    if captured := board.victims(s, r, 1 << token, place):
        board.capture(s, r, captured)
    return captured


@kernel
def takes_jump(s: State, r: Rulebook, near: int) -> bool:
    return r.far_end[near] != near and not (r.far_end[near] == HOME and board.is_padlocked(s, r, s.to_move))


@kernel
def keep(m: Moves, i: int, at: int) -> int:
    """Shift move i down to `at`, and say where the next kept move goes."""
    m.die[at], m.movers[at], m.source[at], m.target[at] = m.die[i], m.movers[i], m.source[i], m.target[i]
    note_route(m, at, m.route[i])
    return at + 1


@kernel
def keep_moves_of(m: Moves, begin: int, tokens: int) -> bool:
    """If any move from `begin` on is by one of these tokens, drop those that are not."""
    end = begin
    for i in range(begin, m.count):
        if m.movers[i] & tokens:
            end = keep(m, i, end)
    if end > begin:
        m.count = end
    return end > begin


@rare
def keep_captures(s: State, r: Rulebook, m: Moves) -> None:
    """If any move captures, drop those that do not."""
    end = 0
    for i in range(m.count):
        if board.victims(s, r, m.movers[i], m.target[i]):
            end = keep(m, i, end)
    if end:
        m.count = end


@rare
def drop_repeats(m: Moves, begin: int) -> None:
    """Two routes to one place are one move."""
    end = begin
    for i in range(begin, m.count):
        repeats = False
        for j in range(end):
            repeats |= m.target[j] == m.target[i] and m.movers[j] == m.movers[i] and m.die[j] == m.die[i]
        if not repeats:
            end = keep(m, i, end)
    m.count = end

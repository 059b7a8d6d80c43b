"""Which moves are legal."""

from ...compiling import kernel, rare
from ...compiling.primitives import first
from . import board
from .board import ahead, but_first, holds, own_on
from .records import (
    ALWAYS,
    ANY,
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
    YARD,
    Moves,
    Rulebook,
    State,
)
from .routes import DIRECT, IN_LANE, note_route, with_leg

BACKUP = 4


@kernel
def find_moves(s: State, r: Rulebook, m: Moves) -> None:
    """Fill `m` with the legal moves for the numbers in hand."""
    m.count = 0
    if s.banked and s.number != SIX:
        add_moves(s, r, m, SIX)
    if s.number:
        add_moves(s, r, m, s.number)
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
    if r.pairs != NO_PAIRS and die % 2 == 0:
        add_pair_moves(s, r, m, die)

    must_clear = r.clear_start != NEVER and in_yard != 0 and (r.clear_start == ALWAYS or entry_roll)
    if must_clear and own_on(s, r, START) and keep_from(m, begin, START):
        return
    if r.must_enter and entry_roll and in_yard:
        keep_from(m, begin, YARD)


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
        points = r.points if die == 1 or die == SIX else 0
        while points:
            offer(s, r, m, die, mover, first(points), DIRECT)
            points = but_first(points)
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
    to_entrance = r.entrance - place
    if 0 <= to_entrance < steps and not board.is_padlocked(s, r, s.to_move):
        if track_is_clear(s, r, movers, place, to_entrance):
            add_lane_walk(s, r, m, die, movers, LANE1 - 1, steps - to_entrance, with_leg(route, place, 1, to_entrance))
        if not r.go_round:
            return
    if track_is_clear(s, r, movers, place, steps - 1):
        route = with_leg(route, place, 1, steps - 1)
        offer(s, r, m, die, movers, ahead(r, place, steps), route)
        if r.centre and holds(r.points, ahead(r, place, steps - 1)):
            offer(s, r, m, die, movers, CENTRE, route)


@kernel
def add_lane_walk(s: State, r: Rulebook, m: Moves, die: int, movers: int, place: int, steps: int, route: int) -> None:
    """Up the lane from `place`, which is LANE1 - 1 for a token that is turning in."""
    target = furthest = place + steps
    if target > r.lane_end:
        furthest = r.lane_end
        if r.finish == ANY:
            target = HOME
        elif r.finish == BOUNCE and 2 * HOME - target >= LANE1:
            target = 2 * HOME - target
        else:
            return
    if not r.lane_jumping:
        for passed in range(min(place, target) + 1, furthest):
            if own_on(s, r, passed) & ~movers:
                return
    route = with_leg(route, IN_LANE + place, 1, furthest - place - 1)
    if target < furthest:
        route = with_leg(route, IN_LANE + furthest + 1, -1, furthest - target)
    offer(s, r, m, die, movers, target, route)


@kernel
def track_is_clear(s: State, r: Rulebook, movers: int, place: int, steps: int) -> bool:
    """Whether the movers may pass over the `steps` squares after `place`."""
    if r.pairs == BLOCKADE or r.own_tokens == NO_PASSING or (r.pairs == STACK and s.stacked):
        for step in range(1, steps + 1):
            if stops_passing(s, r, movers, ahead(r, place, step)):
                return False
    return True


@kernel
def stops_passing(s: State, r: Rulebook, movers: int, place: int) -> bool:
    if r.own_tokens == NO_PASSING:
        return own_on(s, r, place) & ~movers != 0
    return board.is_blockade(s, r, board.others_on(s, r, place))


@kernel
def holds_one(r: Rulebook, place: int) -> bool:
    """Whether a place has room for only one token of a colour."""
    if r.own_tokens != SHARE:
        return place != HOME and place != YARD
    return r.lane_end != HOME and LANE1 <= place < HOME


@kernel
def offer(s: State, r: Rulebook, m: Moves, die: int, movers: int, target: int, route: int) -> None:
    """Add a move, unless an own token forbids landing there."""
    if holds_one(r, target) and own_on(s, r, target) & ~movers:
        return
    i = m.count
    m.die[i], m.movers[i], m.source[i], m.target[i] = die, movers, s.place[first(movers)], target
    note_route(m, i, route)
    m.count = i + 1


@kernel
def keep(m: Moves, i: int, at: int) -> int:
    """Shift move i down to `at`, and say where the next kept move goes."""
    m.die[at], m.movers[at], m.source[at], m.target[at] = m.die[i], m.movers[i], m.source[i], m.target[i]
    note_route(m, at, m.route[i])
    return at + 1


@kernel
def keep_from(m: Moves, begin: int, source: int) -> bool:
    """If any move from `begin` on starts at `source`, drop those that do not."""
    end = begin
    for i in range(begin, m.count):
        if m.source[i] == source:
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


@kernel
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

"""What the network is told about a position.

Every player is described in the same way, from their own seat, so one network serves any number of players.
Changing anything here means training the networks again.
"""

from ...compiling import kernel
from ...compiling.primitives import first
from ...engine.kernel import board
from ...engine.kernel.board import but_first, holds, is_padlocked, owner, square_of, tokens_of
from ...engine.kernel.moves import BACKUP
from ...engine.kernel.records import (
    CENTRE,
    EACH,
    HOME,
    LANE1,
    NOBODY,
    PARTNER,
    PLAYERS,
    SEND_BACK,
    SIX,
    WHOEVER_IS_THERE,
    YARD,
    Rulebook,
    State,
)
from ..heuristics import OUT, is_spare, progress
from .mind import ONE, UNSTRETCHED, Mind

# How far a chaser is from its prey: 1 to 6 squares, five wider bands, and then the special ways of getting there.
BACKWARDS, FROM_CENTRE, ENTERING, AFTER_ENTERING, FAR_FROM_ENTERING, ELSEWHERE = range(11, 17)
GAPS = ELSEWHERE  # which is no chase at all
NEAR = 0b11111111 | 1 << BACKWARDS | 1 << FROM_CENTRE | 1 << ENTERING  # within about two rolls
CHASES = 4 * GAPS  # the prey is sheltered or not, and moves first or not

SPARE = 4  # a token that is not needed to win counts this many times less
A_TURN, MOST_TURNS = 12, 8  # with this much less WAY, a network's chances fall as they do when it loses a turn

TRACK, LANE = 56, 5  # the longest that a network can tell apart
PLACES = TRACK + LANE + 3  # with home, the centre and the yard

# The first row of each kind of input.
PLACE = 0
LOCKED_PLACE = PLACE + PLACES
TOGETHER = LOCKED_PLACE + PLACES  # by stretches of eight squares
STACKED = TOGETHER + 8
ADVANTAGE = STACKED + 2
ORDER = ADVANTAGE + 4
SIXES = ORDER + 3 * PLAYERS
TRIES = SIXES + 3
MISSES = TRIES + 1
PADLOCK = MISSES + 1
WAY = PADLOCK + 1
RIVAL_WAY = WAY + 1
RIVALS_LEFT = RIVAL_WAY + 1
RIVALS_LOCKED = RIVALS_LEFT + 1
CHASED = RIVALS_LOCKED + 1
CHASING = CHASED + CHASES
UNLOCKING = CHASING + CHASES
ROWS = UNLOCKING + GAPS


@kernel
def tell(mind: Mind, player: int, row: int, amount: int, matters: bool = True) -> None:
    """Add an input. One that does not matter is written over by the next, which is quicker than an `if`."""
    i = mind.inputs
    mind.whose[i], mind.rows[i], mind.amounts[i] = player, row, amount
    mind.inputs = i + matters


@kernel
def stretched(mind: Mind, squares: int) -> int:
    """As squares of the board that the network knows."""
    return squares * mind.stretch // UNSTRETCHED


@kernel
def line_up(s: State, r: Rulebook, mind: Mind) -> int:
    """Clear the inputs, fill in `wait`, and give the tokens of those who are still playing.

    In teams everyone keeps a place in the order, since a partner takes over their turns.
    """
    mind.inputs = mind.playing = tokens = 0
    for player in range(PLAYERS):
        mind.wait[player] = NOBODY
    turn_of = s.to_move ^ PARTNER * s.standing_in
    for turn in range(turn_of, turn_of + r.players):
        player = turn if turn < r.players else turn - r.players
        if not board.has_finished(s, player):
            tokens |= board.tokens_in_play(r, player)
        elif not r.teams:
            continue
        mind.wait[player] = mind.playing
        mind.playing += 1
    return tokens


@kernel
def describe(s: State, r: Rulebook, mind: Mind, tokens: int) -> None:
    """All the inputs, for the tokens that `line_up` gave."""
    for player in range(r.players):
        if mind.wait[player] != NOBODY:
            describe_tokens(s, r, mind, player)
    describe_race(s, r, mind, tokens)
    describe_chases(s, r, mind, tokens)


@kernel
def describe_race(s: State, r: Rulebook, mind: Mind, tokens: int) -> None:
    for player in range(r.players):
        if mind.wait[player] != NOBODY:
            tell(mind, player, ORDER + PLAYERS * (mind.playing - 2) + mind.wait[player], ONE)
            describe_rivals(s, r, mind, player, tokens & r.rivals[player])
    tell(mind, s.to_move, SIXES + min(s.sixes, 3) - 1, ONE, s.sixes > 0)
    tell(mind, s.to_move, TRIES, ONE * s.tries // r.entry_tries, s.tries > 0)
    if r.three_sixes == SEND_BACK and s.sixes == 2 and s.last_moved:  # as bad as a chaser just behind it
        place = s.place[first(s.last_moved)]
        tell(mind, s.to_move, CHASED, stake_of(r, mind, place), board.is_open(place))


@kernel
def describe_tokens(s: State, r: Rulebook, mind: Mind, player: int) -> None:
    locked = is_padlocked(s, r, player)
    tokens = 0 if board.has_finished(s, player) else r.tokens
    way = (EACH - tokens) * ONE * progress(r, r.lane_end)
    tell(mind, player, PLACE + mind.known_as[HOME], ONE * (EACH - tokens), tokens < EACH)  # the box counts as home
    for token in range(EACH * player, EACH * player + tokens):
        place, share = s.place[token], ONE
        if r.tokens_to_win and is_spare(s, r, token):  # and so, for the most part, does a token that is not needed
            share = ONE // SPARE
            way += (ONE - share) * progress(r, r.lane_end)
            tell(mind, player, PLACE + mind.known_as[HOME], ONE - share)
        way += share * progress(r, place)
        tell(mind, player, PLACE + mind.known_as[place], share)
        tell(mind, player, LOCKED_PLACE + mind.known_as[place], share, locked)
        company = but_first(s.on[square_of(r, player, place)] & tokens_of(player)) != 0
        tell(mind, player, TOGETHER + mind.known_as[place] // 8, ONE // 2, company & (place < LANE1))
        if holds(s.stacked, token):
            tell(mind, player, STACKED + holds(s.just_stacked, token), ONE // 2)
        if holds(s.advantage, token):
            tell(mind, player, ADVANTAGE + 4 * place // r.track, ONE)
    mind.way[player] = way = stretched(mind, way) // ONE - A_TURN * min(s.skips[player], MOST_TURNS)
    tell(mind, player, WAY, way - 100)
    tell(mind, player, PADLOCK, ONE, locked)
    if s.misses[player] and r.free_entry_after:
        tell(mind, player, MISSES, ONE * s.misses[player] // r.free_entry_after)


@kernel
def describe_rivals(s: State, r: Rulebook, mind: Mind, player: int, rivals: int) -> None:
    """How far the best of the others has come, and how many of their tokens have still to set out."""
    furthest = locked = left = 0
    for rival in range(r.players):
        if rivals & tokens_of(rival):
            furthest = max(furthest, mind.way[rival])
            locked += is_padlocked(s, r, rival)
    if r.teams:  # a team has come as far as its two players on average
        furthest = (mind.way[player ^ 1] + mind.way[player ^ 1 ^ PARTNER]) // 2
        tell(mind, player, WAY, (mind.way[player ^ PARTNER] - mind.way[player]) // 2)
    rivals &= s.on[YARD]
    while rivals:
        left += 1
        rivals = but_first(rivals)
    tell(mind, player, RIVAL_WAY, furthest - 100)
    tell(mind, player, RIVALS_LEFT, left * ONE // 4)
    tell(mind, player, RIVALS_LOCKED, locked * ONE // 2, locked > 0)


@kernel
def describe_chases(s: State, r: Rulebook, mind: Mind, tokens: int) -> None:
    """Who could come to capture whom, each weighed by what the prey stands to lose."""
    chasers = exposed = 0
    while tokens:
        token = first(tokens)
        tokens = but_first(tokens)
        exposed |= (s.place[token] < LANE1) << token
        chasers |= is_chaser(s, r, token) << token
    while exposed:
        token = first(exposed)
        exposed = but_first(exposed)
        describe_prey(s, r, mind, token, chasers & r.rivals[owner(token)])


@kernel
def is_chaser(s: State, r: Rulebook, token: int) -> bool:
    """Not once it has turned in. Of those on one square the first stands for all, since they threaten as one."""
    place = s.place[token]
    twins = s.on[square_of(r, owner(token), place)] & tokens_of(owner(token))
    return ((place < LANE1) | (place > HOME)) & (token == first(twins))


@kernel
def stake_of(r: Rulebook, mind: Mind, place: int) -> int:
    return stretched(mind, progress(r, place) + OUT) // 2


@kernel
def is_sheltered(s: State, r: Rulebook, player: int, square: int) -> bool:
    return board.is_safe(r, square) | board.is_blockade(s, r, s.on[square] & tokens_of(player))


@kernel
def gap_past_shelter(r: Rulebook) -> int:
    """The chase that no shelter stops, if there is one."""
    return ENTERING if r.entry_captures == WHOEVER_IS_THERE else ELSEWHERE


@kernel
def describe_prey(s: State, r: Rulebook, mind: Mind, token: int, chasers: int) -> None:
    player, place = owner(token), s.place[token]
    square, stake = square_of(r, player, place), stake_of(r, mind, place)
    sheltered = is_sheltered(s, r, player, square)
    while chasers:  # `numpy_network` does the same sums for all pairs at once
        chaser = first(chasers)
        chasers = but_first(chasers)
        rival = owner(chaser)
        target, locked = board.place_of(r, rival, square), is_padlocked(s, r, rival)
        gap = gap_to(r, s.place[chaser], target, locked, holds(s.advantage, chaser))
        flees_first = mind.wait[player] < mind.wait[rival]
        chase = 4 * gap + 2 * (sheltered & (gap != gap_past_shelter(r))) + flees_first
        tell(mind, player, CHASED + chase, stake, gap != ELSEWHERE)
        tell(mind, rival, CHASING + chase, stake, holds(NEAR, gap))
        if r.capture_to_finish:
            tell(mind, rival, UNLOCKING + gap, ONE >> flees_first, holds(NEAR, gap) & locked & (not sheltered))


@kernel
def gap_to(r: Rulebook, place: int, target: int, locked: bool, may_hop: bool) -> int:
    """How far a token is from one of its own track places. Sums stand in for `if`s that a processor would misguess."""
    if place == YARD:
        return ENTERING + (target > 0) + (target > SIX) + (2 * target >= r.track)
    if place == CENTRE:
        return FROM_CENTRE if board.is_point(r, target) else ELSEWHERE
    squares = target - place + r.track * (target <= place)
    if r.back_on_four and squares == r.track - BACKUP:
        return BACKWARDS
    if r.has_jumps:
        for end in range(place + 1, min(place + SIX, r.entrance) + 1):
            if r.far_end[end] == target:
                return end - place - 1
    if may_hop:
        hops, rest = divmod(squares, r.track // 4)
        if hops + rest <= SIX:
            return hops + rest - 1
    gap = min(squares - 1, SIX) + (squares > 9) + (squares > 12) + (squares > 18) + (squares > 28)
    stays_on = locked | (r.go_round != 0) & (squares <= SIX)
    turns_in = (place <= r.entrance) & (r.entrance < place + squares) & (not stays_on)
    return max(gap, ELSEWHERE * turns_in)


# The same facts token by token, for `numpy_network`


def as_prey(s: State, r: Rulebook, mind: Mind, token: int) -> tuple[int, int, bool]:
    """Its square, its stake and whether it is sheltered. Off the track it has no stake."""
    place, square = s.place[token], square_of(r, owner(token), s.place[token])
    if place >= LANE1:
        return 0, 0, False
    return square, stake_of(r, mind, place), is_sheltered(s, r, owner(token), square)


def as_chaser(s: State, r: Rulebook, token: int) -> tuple[int, int, bool, bool] | None:
    facts = r.start[owner(token)], s.place[token], is_padlocked(s, r, owner(token)), holds(s.advantage, token)
    return facts if is_chaser(s, r, token) else None


def gaps_from(r: Rulebook, start: int, place: int, locked: bool, may_hop: bool) -> list[int]:
    return [gap_to(r, place, (square - start) % r.track, locked, may_hop) for square in range(r.track)]

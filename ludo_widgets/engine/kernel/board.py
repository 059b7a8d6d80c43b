"""Who stands where: questions about the board, and the only ways to change it."""

from ...compiling import kernel, rare
from ...compiling.primitives import first
from .records import (
    CENTRE,
    EACH,
    HOME,
    LANE1,
    NO_PAIRS,
    PLACES,
    POINT,
    SAFE,
    STACK,
    START,
    WHOEVER_IS_THERE,
    YARD,
    ZONE,
    Rulebook,
    State,
)


@kernel
def but_first(tokens: int) -> int:
    return tokens & (tokens - 1)


@kernel
def count(tokens: int) -> int:
    total = 0
    while tokens:
        total, tokens = total + 1, but_first(tokens)
    return total


@kernel
def holds(bits: int, number: int) -> bool:
    return (bits >> number) & 1 != 0


@kernel
def tokens_of(player: int) -> int:
    return 0b1111 << (EACH * player)


@kernel
def tokens_in_play(r: Rulebook, player: int) -> int:
    """The player's tokens that are in this game."""
    return ((1 << r.tokens) - 1) << (EACH * player)


@kernel
def owner(token: int) -> int:
    return token >> 2


@kernel
def ahead(r: Rulebook, place: int, steps: int) -> int:
    """The track place 0 to one lap further on."""
    place += steps
    return place - r.track if place >= r.track else place


@kernel
def square_of(r: Rulebook, player: int, place: int) -> int:
    return r.square[PLACES * player + place]


@kernel
def place_of(r: Rulebook, player: int, square: int) -> int:
    return ahead(r, square, r.track - r.start[player]) if square < LANE1 else square


@kernel
def is_open(place: int) -> bool:
    """The track and the centre are where colours meet."""
    return (place < LANE1) | (place == CENTRE)


@kernel
def is_in(place: int) -> bool:
    """In the lane or home."""
    return LANE1 <= place <= HOME


@kernel
def is_safe(r: Rulebook, place: int) -> bool:
    return r.marks[place] & SAFE != 0


@kernel
def is_zone(r: Rulebook, place: int) -> bool:
    return r.marks[place] & ZONE != 0


@kernel
def is_point(r: Rulebook, place: int) -> bool:
    return r.marks[place] & POINT != 0


@kernel
def own_on(s: State, r: Rulebook, place: int) -> int:
    """The mover's tokens on one of their places."""
    return s.on[square_of(r, s.to_move, place)] & tokens_of(s.to_move)


@kernel
def others_on(s: State, r: Rulebook, place: int) -> int:
    """The opponents' tokens there. A partner is no opponent."""
    return s.on[square_of(r, s.to_move, place)] & r.rivals[s.to_move]


@kernel
def is_blockade(s: State, r: Rulebook, tokens: int) -> bool:
    """Whether these tokens, which share a track square, include a blockade: a stack, a wall or a barrier is one too."""
    if r.pairs == STACK:
        return tokens & s.stacked != 0
    if r.pairs != NO_PAIRS and but_first(tokens):
        for player in range(r.players):
            if but_first(tokens & tokens_of(player)):
                return True
    return False


@kernel
def victims(s: State, r: Rulebook, movers: int, target: int) -> int:
    """The tokens that landing on `target` would send back."""
    others = others_on(s, r, target) * is_open(target)
    if not others:
        return 0
    comes_out = r.entry_captures and target == START and s.place[first(movers)] == YARD
    if comes_out and (r.entry_captures == WHOEVER_IS_THERE or but_first(s.on[r.start[s.to_move]])):
        return others
    if is_safe(r, target):
        return 0
    if r.pairs != NO_PAIRS and not but_first(movers) and is_blockade(s, r, others):
        return 0
    return others


@kernel
def is_padlocked(s: State, r: Rulebook, player: int) -> bool:
    return r.capture_to_finish != 0 and not holds(s.has_captured, player)


@kernel
def is_waiting(s: State, r: Rulebook) -> bool:
    """A token in the yard, and none on the track or in the centre."""
    for token in range(EACH * s.to_move, EACH * s.to_move + r.tokens):
        if is_open(s.place[token]):
            return False
    return own_on(s, r, YARD) != 0


@kernel
def arrived(s: State, r: Rulebook) -> int:
    """The tokens that are home or in the slots."""
    tokens = s.on[HOME]
    if r.lane_end != HOME:
        for slot in range(LANE1, r.lane_end + 1):
            tokens |= s.on[slot]
    return tokens


@kernel
def has_enough_in(s: State, r: Rulebook, player: int) -> bool:
    return count(arrived(s, r) & tokens_of(player)) >= (r.tokens_to_win or r.tokens)


@kernel
def has_finished(s: State, player: int) -> bool:
    return holds(s.done, player)


@kernel
def put(s: State, r: Rulebook, tokens: int, place: int) -> None:
    while tokens:
        token = first(tokens)
        left = square_of(r, owner(token), s.place[token])
        s.on[left] &= ~(1 << token)
        if r.pairs != NO_PAIRS:
            note_pairs(s, owner(token), left)
        s.place[token] = place
        stand(s, r, token)
        tokens = but_first(tokens)


@kernel
def stand(s: State, r: Rulebook, token: int) -> None:
    """Enter a token on the square of its place."""
    square = square_of(r, owner(token), s.place[token])
    s.on[square] |= 1 << token
    if r.pairs != NO_PAIRS:
        note_pairs(s, owner(token), square)


@kernel
def note_pairs(s: State, player: int, square: int) -> None:
    here = s.on[square] & tokens_of(player)
    s.paired = s.paired & ~here | here * ((but_first(here) != 0) & (square < LANE1))


@kernel
def mate_of(s: State, token: int) -> int:
    """The other half of its stack, or itself."""
    return token ^ s.mate[token]


@kernel
def stack(s: State, one: int, other: int) -> None:
    s.mate[one] = s.mate[other] = one ^ other
    s.stacked |= 1 << one | 1 << other
    s.just_stacked |= 1 << one | 1 << other


@kernel
def unstack(s: State, tokens: int) -> None:
    tokens &= s.stacked
    s.stacked &= ~tokens
    s.just_stacked &= ~tokens
    while tokens:
        s.mate[first(tokens)] = 0
        tokens = but_first(tokens)


@rare
def to_yard(s: State, r: Rulebook, tokens: int) -> None:
    put(s, r, tokens, YARD)
    s.advantage &= ~tokens
    stacked = tokens & s.stacked
    while stacked:
        unstack(s, 1 << first(stacked) | 1 << mate_of(s, first(stacked)))
        stacked &= s.stacked


@rare
def capture(s: State, r: Rulebook, tokens: int) -> None:
    to_yard(s, r, tokens)
    s.has_captured |= 1 << s.to_move
    s.captures[s.to_move] += count(tokens)


@kernel
def along(r: Rulebook, place: int) -> int:
    """Steps from the start square to a place outside the yard. Squares behind the start count backwards."""
    if place == CENTRE:
        return r.entrance - r.track // 4  # the last inner point, less the wait for a 1 or a 6
    if place >= LANE1:
        return r.entrance + 1 + min(place, r.lane_top) - LANE1
    return place if place <= r.entrance else place - r.track

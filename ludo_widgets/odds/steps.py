"""The kernel's roll and move as functions that leave their state alone, for trying every face of the die."""

from collections import Counter
from functools import lru_cache

from ..engine.decode import read_move
from ..engine.encode import spelled
from ..engine.kernel import turn
from ..engine.kernel.board import holds, is_in, tokens_of, victims
from ..engine.kernel.moves import find_moves
from ..engine.kernel.records import EACH, MOVE, PLAY, SIX, YARD, Moves, Rulebook, State
from ..rules import Place

#: A legal move: its number, its set of tokens, their source and their target.
Option = tuple[int, int, int, int]

#: The state after a roll or a move, the flags, and the moves now on offer.
Outcome = tuple[State, int, list[Option]]


class Stepper:
    """It keeps scratch space, so each thread needs its own."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.faces = face_counts(tuple(rulebook.die[: rulebook.faces]))
        self._moves = Moves()

    def roll(self, s: State, face: int) -> Outcome:
        s = s.copy()
        flags = turn.roll(s, self.rulebook, self._moves, face)
        return s, flags, self._found(s)

    def play(self, s: State, option: Option) -> Outcome:
        s = s.copy()
        flags = turn.play(s, self.rulebook, self.holding([option]), 0)
        return s, flags, self._found(s)

    def options(self, s: State) -> list[Option]:
        if s.phase == MOVE:
            find_moves(s, self.rulebook, self._moves)
        return self._found(s)

    def holding(self, options: list[Option]) -> Moves:
        """These moves as the kernel's record, good until the next step."""
        m = self._moves
        m.count = len(options)
        for i, option in enumerate(options):
            m.die[i], m.movers[i], m.source[i], m.target[i] = option
        return m

    def path(self, s: State, option: Option) -> tuple[Place, ...]:
        """Every place of a move, from its source to its target."""
        return spelled(option[2]), *read_move(s, self.rulebook, self.holding([option]), 0).path

    def may_go_on(self, s: State, option: Option) -> bool:
        """False only if the move is sure to end the turn, which saves playing it."""
        r, (die, movers, _, target) = self.rulebook, option
        return bool(
            die == SIX
            or s.banked
            or s.bonus
            or holds(r.zones, target)
            or (r.bonus_on_home and is_in(target))
            or (r.bonus_on_capture and victims(s, r, movers, target))
        )

    def _found(self, s: State) -> list[Option]:
        m = self._moves
        count = m.count if s.phase == MOVE else 0
        return list(zip(m.die[:count], m.movers, m.source, m.target, strict=False))


@lru_cache(maxsize=64)
def face_counts(die: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    """Each number on the die, and how many faces show it."""
    return tuple(sorted(Counter(die).items()))


def fresh_turn(s: State, player: int) -> State:
    """The board as it stands, with `player` about to make the first roll of a turn."""
    s = s.copy()
    turn.empty_hand(s)
    s.to_move, s.sixes, s.tries, s.just_stacked = player, 0, 0, 0
    return s


def is_endless(r: Rulebook) -> bool:
    """Whether these rules let one turn go on for ever."""
    sixes = r.bonus_on_six and r.three_sixes == PLAY and not r.max_six_bonuses
    return bool(sixes or (r.zones and (r.go_round or r.capture_to_finish or r.back_on_four)))


def turn_so_far(s: State, sixes: int) -> tuple[int, ...]:
    """What the rest of a turn depends on, besides the mover's tokens and what three 6s would bring back."""
    player = s.to_move
    captured = s.on[YARD] & ~tokens_of(player)
    return s.number, s.banked, sixes, s.tries, s.bonus > 0, s.misses[player], s.has_captured, captured


def own_places(s: State) -> list[int]:
    return s.place[EACH * s.to_move : EACH * s.to_move + EACH]


def in_full(s: State, sixes: int) -> tuple[int, ...]:
    """Equal for two states of one turn if they go on alike, token for token."""
    return *turn_so_far(s, sixes), *own_places(s), s.advantage, s.stacked, s.just_stacked, *s.mate


def in_any_order(s: State, sixes: int) -> tuple[int, ...]:
    """Equal for two states of one turn if they go on alike, whichever of the mover's tokens stands where."""
    places, base = own_places(s), EACH * s.to_move
    if marked := ((s.advantage | s.stacked) >> base) & tokens_of(0):  # the rules never have both at once
        places = [place + (holds(marked, token) << 8) for token, place in enumerate(places)]
    places.sort()
    return *turn_so_far(s, sixes), *places

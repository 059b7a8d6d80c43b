"""What the steps of an attacker's turn do to one token, the prey.

`Chase` takes nothing for granted: it plays every move and looks. Its subclasses save work, by what is known to hold
under the settings in `kernel/foreseen.py`, and are used under those alone. Sets of places are bits, numbered as the
attacker counts them.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...compiling.primitives import first
from ..codes import members
from ..kernel import board
from ..kernel.event_flags import FREE_ENTRY
from ..kernel.records import BLOCKADE, EACH, PLAY, SIX, START, WALL, YARD, State
from ..kernel.turn import bonus_for, is_third_six
from ..position import Token
from .bounds import bounds_for, certainty
from .keys import Keys
from .referee import Option, Outcome, Referee

EVERYWHERE = -1


class Way(NamedTuple):
    """A step that is open if the prey is on one of `places`. With no `outcome`, it captures the prey for good."""

    places: int
    option: Option | None
    outcome: Outcome | None = None
    caught: bool = False  # the prey is in its yard, but a later roll could bring it back


class Chase:
    """From `start`, where the attacker is to move. With `any_order`, it cannot tell its own tokens apart."""

    #: Whether a turn is known to have no longest form, so that no search of it can be complete.
    is_endless = False

    def __init__(self, referee: Referee, start: State, prey: Token, any_order: bool = True) -> None:
        self.referee, self.start, self.certainty = referee, start, certainty(referee.rules)
        self._rulebook, self._prey = referee.rulebook, EACH * prey[0] + prey[1]
        self._key = Keys(self._rulebook, any_order, ignoring=["old"])  # undoing matters only as it frees the prey
        self.run_throws = [
            throw for throw, _ in referee.throws(start.to_move)
        ]  # those that may go otherwise after others like them

    @classmethod
    def can_catch(cls, referee: Referee, s: State, prey: Token) -> bool:
        return referee.place(s, prey) != "yard"

    def key(self, s: State, caught: bool) -> Hashable:
        return caught, self._key(s)

    def key_but_for_run(self, s: State, caught: bool) -> Hashable:
        """Equal for states in which every throw but the `run_throws` goes alike."""
        return None

    def bound(self, s: State) -> Callable[[int], int]:
        """For a place of the prey: no way of playing on captures it more often than this, out of `certainty`."""
        return lambda target: self.certainty

    def after_roll(self, before: State, outcome: Outcome, caught: bool) -> Iterator[Way]:
        """The way on, if any, from a roll that offers no move."""
        return self._judged(EVERYWHERE, None, outcome)

    def moves(self, s: State, options: list[Option], caught: bool) -> Iterator[Way]:
        """The ways on from these moves. Those that end the turn with the prey at large are left out."""
        for option in options:
            yield from self._judged(EVERYWHERE, option, self.referee.play(s, option))

    def _judged(self, places: int, option: Option | None, outcome: Outcome) -> Iterator[Way]:
        caught = outcome.state.place[self._prey] == YARD
        if outcome.turn_goes_on and (not caught or self.referee.can_be_undone(outcome.state)):
            yield Way(places, option, outcome, caught)
        elif caught:
            yield Way(places, option)


class _QuickChase(Chase):
    def __init__(self, referee: Referee, start: State, prey: Token, any_order: bool = True) -> None:
        super().__init__(referee, start, prey, any_order)
        s, r = start, self._rulebook
        self.run_throws = [SIX]
        self._key_but_for_run = Keys(r, any_order, ignoring=["old", "sixes"])
        sixes = r.bonus_on_six and r.three_sixes == PLAY and not r.max_six_bonuses
        self.is_endless = bool(
            sixes or (referee.rules.bonus_squares and (r.go_round or r.capture_to_finish or r.back_on_four))
        )
        others = members(sum(s.on) & ~board.tokens_of(s.to_move) & ~(1 << self._prey))
        squares = {board.square_of(r, board.owner(t), s.place[t]) for t in others if board.is_open(s.place[t])}
        prizes = sum(1 << board.place_of(r, s.to_move, square) for square in squares if not board.is_safe(r, square))
        self._bounds = bounds_for(referee.rules, prizes if r.bonus_on_capture else 0)

    @classmethod
    def can_catch(cls, referee: Referee, s: State, prey: Token) -> bool:
        place = s.place[EACH * prey[0] + prey[1]]
        return board.is_open(place) and not board.is_safe(referee.rulebook, place)

    def key(self, s: State, caught: bool) -> Hashable:
        hangs_on_one_roll = caught and is_third_six(self._rulebook, s.sixes + 1)  # wherever the tokens stand
        return caught, None if hangs_on_one_roll else self._key(s)

    def key_but_for_run(self, s: State, caught: bool) -> Hashable:
        return caught or self._key_but_for_run(s)

    def bound(self, s: State) -> Callable[[int], int]:
        return super().bound(s) if s is self.start and self._rulebook.bank_sixes else self._bounds.of(s)

    def moves(self, s: State, options: list[Option], caught: bool) -> Iterator[Way]:
        for option in options:
            victims = board.victims(s, self._rulebook, option[1], option[3])
            if caught or board.holds(victims, self._prey) or self._may_go_on(s, option, victims):
                yield from self._judged(EVERYWHERE, option, self.referee.play(s, option))

    def _may_go_on(self, s: State, option: Option, victims: int) -> int:
        """0 only if the move is sure to end the turn, which saves playing it."""
        more = s.hand != option[0] or s.lucky or s.bonus
        return more or bonus_for(self._rulebook, option[0], option[2], option[3], victims != 0)


class GhostChase(_QuickChase):
    """Until something lands on it, a lone token changes nothing in an attacker's turn. So the prey is lifted off the
    board, and each way notes the places where it would have been caught. One search then serves a whole map."""

    def __init__(self, referee: Referee, start: State, prey: Token) -> None:
        super().__init__(referee, start, prey)
        self._unforced = Referee(referee.rules, self._rulebook.players)
        self._unforced.rulebook = replace(self._rulebook, must_capture=0)
        self._landings: dict[tuple[int, bool, int], bool] = {}

    def stands_for(self, s: State) -> bool:
        """Whether `s` is the start with the prey set down: not in a blockade, nor on one of the attacker's tokens."""
        r, prey = self._rulebook, self._prey
        company = s.on[board.square_of(r, board.owner(prey), s.place[prey])] & board.tokens_of(board.owner(prey))
        blocks = (r.pairs == BLOCKADE and board.but_first(company)) or board.holds(s.stacked, prey)
        return not blocks and not s.on[YARD] & ~self.start.on[YARD] & board.tokens_of(self.start.to_move)

    def after_roll(self, before: State, outcome: Outcome, caught: bool) -> Iterator[Way]:
        if caught:
            yield from super().after_roll(before, outcome, caught)
        elif outcome.turn_goes_on:
            yield Way(EVERYWHERE, None, outcome)
        elif outcome.flags & FREE_ENTRY and self._catches(
            before, 1 << first(board.own_on(before, self._rulebook, YARD)), START
        ):
            yield Way(1 << START, None)

    def moves(self, s: State, options: list[Option], caught: bool) -> Iterator[Way]:
        if caught:
            yield from super().moves(s, options, caught)
            return
        r, catching, undoable = self._rulebook, 0, self.referee.can_be_undone(s)
        for option in self._unforced.options(s) if r.must_capture else options:
            if self._catches(s, option[1], option[3]):
                catching |= 1 << option[3]
                if undoable:
                    yield from self._judged(
                        1 << option[3], option, self.referee.play(self._haunted(s, option[3]), option)
                    )
        if not undoable:
            yield Way(catching, None)
        for option in options:
            victims = board.victims(s, r, option[1], option[3]) if r.bonus_on_capture or r.must_capture else 0
            if self._may_go_on(s, option, victims) and (outcome := self.referee.play(s, option)).turn_goes_on:
                caught_on = catching & 1 << option[3] and self._catches(s, option[1], option[3]) << option[3]
                yield Way(~(catching if r.must_capture and not victims else caught_on), option, outcome)

    def _haunted(self, s: State, target: int) -> State:
        """With the prey on the attacker's `target`, as it has been all along."""
        r, s = self._rulebook, s.copy()
        place = board.place_of(r, board.owner(self._prey), board.square_of(r, s.to_move, target))
        board.put(s, r, 1 << self._prey, place)
        s.old_place[self._prey] = place
        return s

    def _catches(self, s: State, movers: int, target: int) -> bool:
        """Whether landing on `target` would capture the prey, if it stood there."""
        if not board.is_open(target):
            return False
        key = target, movers.bit_count() > 1, board.others_on(s, self._rulebook, target)
        if key not in self._landings:
            victims = board.victims(self._haunted(s, target), self._rulebook, movers, target)
            self._landings[key] = board.holds(victims, self._prey)
        return self._landings[key]


def chase_for(referee: Referee) -> type[Chase]:
    """The quickest kind that is sound."""
    r = referee.rulebook
    dice = r.two_dice or r.lucky != SIX or r.lucky_steps or r.capture_steps or r.home_steps or referee.rules.player_dice
    moves = r.pairs >= WALL or r.entry_captures or r.huffing or r.has_jumps
    return _QuickChase if r.foreseen and not dice and not moves else Chase

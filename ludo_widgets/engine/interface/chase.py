"""What the steps of an attacker's turn do to one token, the prey.

The prey is caught once a step leaves it in its yard, unless a third 6 undoes that or its owner has just finished.
`Chase` takes nothing for granted: it plays every move and looks. Its subclasses save work, by what is known to hold
under the settings in `kernel/foreseen.py`, and are used under those alone, never under a rule in Python.
Sets of places are bits, numbered as the attacker counts them.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...compiling.primitives import first
from ..codes import members, throw_code
from ..kernel import board
from ..kernel.dice import is_lucky
from ..kernel.event_flags import FREE_ENTRY
from ..kernel.records import EACH, NO_PAIRS, PLAY, SPLIT, STACK, START, UNDO, WALL, YARD, Rulebook, State
from ..kernel.turn import bonus_for, gets_home, is_third_six
from ..position import Token
from .bounds import bounds_for
from .free_moves import Interval, certainty, free_moves
from .keys import Keys
from .referee import Option, Outcome, Referee
from .split_bounds import split_bounds_for

EVERYWHERE = -1
_BESIDE_THE_POINT = ["old", "last_moved"]  # what a third 6 does matters only as it frees the prey


class Way(NamedTuple):
    """A step that is open if the prey is on one of `places`. With no `outcome`, it captures the prey for good."""

    places: int
    option: Option | None
    outcome: Outcome | None = None
    caught: bool = False  # the prey has been, but a later roll could undo that


class Chase:
    """From `start`, where the attacker is to move. With `any_order`, it cannot tell its own tokens apart."""

    #: Whether a turn is known to have no longest form, so that no search of it can be complete.
    is_endless = False

    def __init__(self, referee: Referee, start: State, prey: Token, any_order: bool = True) -> None:
        self.referee, self.start, self.certainty = referee, start, certainty(referee.rules)
        r = self._rulebook = referee.rulebook
        self._prey = EACH * prey[0] + prey[1]
        self._key = Keys(r, any_order, ignoring=_BESIDE_THE_POINT)
        #: The throws that may go otherwise after others like them.
        self.run_throws = {throw for throw, _ in referee.throws(start.to_move)}

    @classmethod
    def can_catch(cls, referee: Referee, s: State, prey: Token, attacker: int) -> bool:
        return referee.place(s, prey) != "yard"

    def key(self, s: State, caught: bool) -> Hashable:
        return caught, self._key(s)

    def key_but_for_run(self, s: State, caught: bool) -> Hashable:
        """Equal for states in which every throw but the `run_throws` goes alike."""
        return None

    def bounds(self, s: State) -> Callable[[int], Interval]:
        """For a place of the prey: how often the best way of playing on captures it, out of `certainty`."""
        return lambda target: (0, self.certainty)

    def after_roll(self, before: State, outcome: Outcome, caught: bool) -> Iterator[Way]:
        """The way on, if any, from a roll that offers no move."""
        return self._judged(EVERYWHERE, None, outcome, caught)

    def moves(self, s: State, options: list[Option], caught: bool) -> Iterator[Way]:
        """The ways on from these moves. Those that end the turn with the prey at large are left out."""
        for option in options:
            yield from self._judged(EVERYWHERE, option, self.referee.play(s, option), caught)

    def _judged(self, places: int, option: Option | None, outcome: Outcome, caught: bool = False) -> Iterator[Way]:
        s = outcome.state
        if not caught and board.holds(s.done ^ self.start.done, board.owner(self._prey)):
            return
        caught = s.place[self._prey] == YARD or (caught and not outcome.undid_moves)  # a rule may bring it out again
        if outcome.turn_goes_on and (not caught or self.referee.can_be_undone(s)):
            yield Way(places, option, outcome, caught)
        elif caught:
            yield Way(places, option)


class _QuickChase(Chase):
    def __init__(self, referee: Referee, start: State, prey: Token, any_order: bool = True) -> None:
        super().__init__(referee, start, prey, any_order)
        r, throws = self._rulebook, tuple(referee.throws(start.to_move))
        self.run_throws = {throw for throw, _ in throws if is_lucky(r, throw_code(throw))}
        self._key_but_for_run = Keys(r, any_order, ignoring=[*_BESIDE_THE_POINT, "sixes"])
        sixes = r.bonus_on_six and r.three_sixes == PLAY and not r.max_six_bonuses
        comes_back = r.go_round or r.capture_to_finish or r.back_on_four or r.has_jumps or r.huffing
        self.is_endless = bool(sixes or (referee.rules.bonus_squares and comes_back))
        others = members(sum(start.on) & r.rivals[start.to_move] & ~(1 << self._prey))
        places = {_seen_by(r, start, token, start.to_move) for token in others if board.is_open(start.place[token])}
        prizes = sum(1 << at for at in places if _is_exposed(r, at) and (r.bonus_on_capture or r.capture_steps))
        if r.two_dice == SPLIT:
            lasting = sorted(places) if r.pairs == WALL and not r.entry_captures else []
            walls = tuple(at for at in lasting if board.is_blockade(start, r, board.others_on(start, r, at)))
            self._bounds = split_bounds_for(free_moves(referee.rules, throws, walls), prizes).of
        else:
            self._bounds = bounds_for(free_moves(referee.rules, throws), prizes).of

    @classmethod
    def can_catch(cls, referee: Referee, s: State, prey: Token, attacker: int) -> bool:
        r = referee.rulebook
        return _is_exposed(r, _seen_by(r, s, EACH * prey[0] + prey[1], attacker))

    def key(self, s: State, caught: bool) -> Hashable:
        hangs_on_one_roll = caught and not s.hand and is_third_six(self._rulebook, s.sixes + 1)
        return caught, None if hangs_on_one_roll else self._key(s)  # then it matters not where the tokens stand

    def key_but_for_run(self, s: State, caught: bool) -> Hashable:
        return caught or self._key_but_for_run(s)

    def bounds(self, s: State) -> Callable[[int], Interval]:
        return super().bounds(s) if s is self.start and s.hand else self._bounds(s)

    def moves(self, s: State, options: list[Option], caught: bool) -> Iterator[Way]:
        for option in options:
            victims = board.victims(s, self._rulebook, option[1], option[3])
            if caught or board.holds(victims, self._prey) or self._may_go_on(s, option, victims):
                yield from self._judged(EVERYWHERE, option, self.referee.play(s, option), caught)

    def _may_go_on(self, s: State, option: Option, victims: int) -> int:
        """0 only if the move is sure to end the turn, which saves playing it."""
        r, (die, _, source, target, _) = self._rulebook, option
        steps = (r.capture_steps and victims) or (r.home_steps and gets_home(r, source, target))
        return s.hand != die or s.lucky or s.bonus or steps or bonus_for(r, die, source, target, victims != 0)


class GhostChase(_QuickChase):
    """Until something lands on it, a lone token changes nothing in an attacker's turn. So the prey is lifted off the
    board, and each way notes the places where it would have been caught. One search then serves a whole map."""

    def __init__(self, referee: Referee, start: State, prey: Token) -> None:
        super().__init__(referee, start, prey)
        self._unforced = referee.with_rulebook(replace(self._rulebook, must_capture=0))
        self._landings: dict[tuple[int, bool, int], bool] = {}

    @staticmethod
    def is_sound(referee: Referee) -> bool:
        """A capture that may be undone is not always made, and then the prey would get a token huffed."""
        r = referee.rulebook
        return bool(r.foreseen) and not (r.huffing and r.three_sixes == UNDO)

    def stands_for(self, s: State) -> bool:
        """Whether `s` is the start with the prey set down: in no blockade, on none of the attacker's side, and not
        where an entry captures."""
        r, prey, attacker = self._rulebook, self._prey, self.start.to_move
        hit_on_entry = r.entry_captures and _seen_by(r, s, prey, attacker) == START
        return not (_blocks(r, s, prey) or hit_on_entry or s.on[YARD] & ~self.start.on[YARD] & ~r.rivals[attacker])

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
        minds_victims = r.bonus_on_capture or r.must_capture or r.capture_steps
        for option in options:
            victims = board.victims(s, r, option[1], option[3]) if minds_victims else 0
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


def _seen_by(r: Rulebook, s: State, token: int, player: int) -> int:
    return board.place_of(r, player, board.square_of(r, board.owner(token), s.place[token]))


def _is_exposed(r: Rulebook, place: int) -> bool:
    """Whether a player can ever capture on this place of theirs."""
    return board.is_open(place) and (not board.is_safe(r, place) or (place == START and r.entry_captures != 0))


def _blocks(r: Rulebook, s: State, token: int) -> bool:
    company = s.on[board.square_of(r, board.owner(token), s.place[token])] & board.tokens_of(board.owner(token))
    return board.holds(s.stacked, token) or (r.pairs not in (NO_PAIRS, STACK) and board.but_first(company) != 0)


def chase_for(referee: Referee) -> type[Chase]:
    """The quickest kind that is sound."""
    return _QuickChase if referee.rulebook.foreseen else Chase

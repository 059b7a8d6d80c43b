"""`Referee`: the kernel for plain Python, with steps that leave their state alone."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from ...rules import Place, Rules
from ..decode import read_move, read_position
from ..encode import code_of, encode, places_of, spelled
from ..game import Game, labels_of
from ..kernel import board, turn
from ..kernel.dice import count_throws, possible_throw
from ..kernel.event_flags import TURN_ENDED, UNDONE
from ..kernel.moves import find_moves, holds_one
from ..kernel.records import EACH, MOVE, Moves, State
from ..labels import Labels
from ..move import Move
from ..position import Position, Token

#: A legal move: its number, its set of tokens, their source and their target.
Option = tuple[int, int, int, int]


class Outcome(NamedTuple):
    """What a roll or a move leads to, and the moves that are then on offer."""

    state: State
    flags: int
    options: list[Option]

    @property
    def turn_goes_on(self) -> bool:
        return not self.flags & TURN_ENDED

    @property
    def undid_moves(self) -> bool:
        return bool(self.flags & UNDONE)


def state_of(source: Game | Position) -> State:
    """It is shared: copy it before any change."""
    state = source._now.state if isinstance(source, Game) else source._state
    return state or Game.from_position(source, seed=0)._now.state  # type: ignore[arg-type]


class Referee:
    """For one set of rules and players. It keeps scratch space, so each thread needs its own."""

    def __init__(self, rules: Rules, players: int, labels: Labels | None = None) -> None:
        self.rules, self.rulebook, self._moves, self._labels = rules, encode(rules, players), Moves(), labels

    @classmethod
    def of(cls, source: Game | Position) -> "Referee":
        if isinstance(source, Game):
            return cls(source.rules, source.players, labels_of(source))
        return cls(source.rules, len(source.seats), source._labels)

    @cached_property
    def throws(self) -> list[tuple[int, int]]:
        """Each possible throw, and its weight out of `weight`."""
        return sorted(Counter(possible_throw(self.rulebook, i) for i in range(self.weight)).items())

    @property
    def weight(self) -> int:
        return count_throws(self.rulebook)

    @property
    def places(self) -> list[Place]:
        """Every place under these rules, from the yard to the end of the lane."""
        return [spelled(code) for code in places_of(self.rulebook)]

    def roll(self, s: State, throw: int) -> Outcome:
        s = s.copy()
        return Outcome(s, turn.roll(s, self.rulebook, self._moves, throw), self._found(s))

    def play(self, s: State, option: Option) -> Outcome:
        s, m = s.copy(), self._moves
        m.die[0], m.movers[0], m.source[0], m.target[0] = option
        return Outcome(s, turn.play(s, self.rulebook, m, 0), self._found(s))

    def legal(self, s: State) -> Moves:
        """The legal moves as the kernel's record, which is good until the next question."""
        self._moves.count = 0
        if s.phase == MOVE:
            find_moves(s, self.rulebook, self._moves)
        return self._moves

    def options(self, s: State) -> list[Option]:
        self.legal(s)
        return self._found(s)

    def _found(self, s: State) -> list[Option]:
        m = self._moves
        return list(zip(m.die[: m.count], m.movers, m.source, m.target, strict=False)) if s.phase == MOVE else []

    def move(self, s: State, option: Option) -> Move:
        """The option as players see it, with its path."""
        return read_move(s, self.rulebook, self._moves, self.options(s).index(option))

    def position(self, s: State) -> Position:
        return read_position(s, self.rulebook, self.rules, self._labels)

    def can_be_undone(self, s: State) -> bool:
        """Whether a later roll could still take back a move made now."""
        return turn.can_be_undone(s, self.rulebook)

    def has_finished(self, s: State, player: int) -> bool:
        return board.has_finished(s, self.rulebook, player)

    def is_safe(self, place: Place) -> bool:
        return board.holds(self.rulebook.safe, code_of(self.rules, place))

    def place(self, s: State, token: Token, seen_by: int | None = None) -> Place:
        """Where a token is, as its owner counts, or as another player does."""
        r, code = self.rulebook, s.place[EACH * token[0] + token[1]]
        return spelled(code if seen_by is None else board.place_of(r, seen_by, board.square_of(r, token[0], code)))

    def fresh_turn(self, s: State, player: int) -> State:
        """The board as it stands, with `player` about to make the first roll of a turn."""
        s = s.copy()
        s.just_stacked = s.stacked  # the turn is cut short and not ended, so no stack breaks up
        turn.close_turn(s, self.rulebook)
        s.to_move = player
        return s

    def with_token_on(self, old: State, token: Token, place: Place) -> State | None:
        """The token set down there alone, and what it would capture in the yard; None if its colour leaves no room."""
        r, number, code = self.rulebook, EACH * token[0] + token[1], code_of(self.rules, place)
        if old.place[number] == code:
            return old
        s = old.copy()
        s.to_move = token[0]
        if holds_one(r, code) and board.own_on(s, r, code):
            return None
        board.unstack(s, 1 << number | 1 << board.mate_of(s, number))
        if captured := board.victims(s, r, 1 << number, code):
            turn.send_back(s, r, captured)
        board.put(s, r, 1 << number, code)
        s.advantage &= ~(1 << number)
        s.to_move = old.to_move
        return s

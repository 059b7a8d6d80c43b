"""`Game`: the kernel with a history, a seeded die and clear errors."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Callable, Sequence
from typing import Any
from weakref import WeakMethod

from ..errors import LudoError, shown, whole_number
from ..files import FilePath, read_text, write_text
from ..rules import Place, Rules, as_rules
from ..wording import listed
from . import file
from .events import Event
from .kernel import dice, turn
from .kernel.records import MOVE, OVER, ROLL, Moves
from .law import law_of
from .move import Move
from .position import Position
from .reading import PHASES, legal, read_dice, read_has_captured, read_move, read_tokens
from .setting_up import carry_over, count_players, set_up
from .step import Moment, Step


def checked_seed(seed: int | None) -> int:
    """The seed as given, or a fresh one."""
    return secrets.randbits(48) if seed is None else whole_number("seed", seed, 0)


def seed_bits(seed: int) -> int:
    """Any seed as one that fits the kernel."""
    return seed if seed <= dice.BITS else _digest(hex(seed))


def _digest(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]) & dice.BITS


class Game:
    """One game, a roll or a move at a time. It never plays for anyone.

    >>> import ludo_widgets as lw
    >>> game = lw.Game("classic", players=2, seed=1)
    >>> game.roll(6)  # a number from a real die; game.roll() uses the seeded one
    6
    >>> game.move(game.legal_moves()[0])
    >>> game.tokens[0]
    [0, 'yard', 'yard', 'yard']

    To start from a position, give `tokens`, a list of places for each player, and if they matter `to_move`
    and `has_captured`. Players and tokens count from 0. Anything illegal raises `LudoError` and changes nothing.
    """

    def __init__(
        self,
        rules: Rules | str = "classic",
        players: int | None = None,
        seed: int | None = None,
        *,
        tokens: Sequence[Sequence[Place]] | None = None,
        to_move: int = 0,
        has_captured: Sequence[bool] | None = None,
    ) -> None:
        rules, players = as_rules(rules), count_players(players, tokens)
        self._seed = checked_seed(seed)
        self._first = Moment(rules, law_of(rules, players), set_up(rules, players, tokens, to_move, has_captured))
        self._steps: list[Step] = []
        self._watchers: list[WeakMethod[Callable[[], None]]] = []  # tables that show this game
        self._arrive(0)

    def _arrive(self, step: int) -> None:
        self._at = step
        self._now = self._steps[step - 1]._after if step else self._first
        self._legal: list[Move] | None = None
        self._whims_drawn = 0
        for watcher in self._watchers[:]:
            if tell := watcher():
                tell()

    def _take(self, after: Moment, news: int, roll: int | None = None, move: Move | None = None) -> None:
        self._steps[self._at :] = [Step(self._now, after, news, roll, move)]
        self._arrive(self._at + 1)

    # How things stand

    @property
    def rules(self) -> Rules:
        """The rules in force at this step."""
        return self._now.rules

    @property
    def players(self) -> int:
        """How many play."""
        return self._now.law.players

    @property
    def seed(self) -> int:
        """A game with the same seed has the same dice."""
        return self._seed

    @property
    def tokens(self) -> list[list[Place]]:
        """Each player's places, counted from their own start square."""
        return read_tokens(self._now.state, self._now.law)

    @property
    def to_move(self) -> int:
        """Whose turn it is, counted from 0."""
        return self._now.state.to_move

    @property
    def phase(self) -> str:
        """What comes next: "roll", "move" or "over"."""
        return PHASES[self._now.state.phase]

    @property
    def dice(self) -> list[int]:
        """The numbers rolled and not yet played."""
        return read_dice(self._now.state)

    @property
    def ranking(self) -> list[int]:
        """The players who have a place, the winner first."""
        return self._now.state.ranking[: self._now.state.finished]

    @property
    def winner(self) -> int | None:
        """The first to finish, or None until someone has."""
        return next(iter(self.ranking), None)

    @property
    def has_captured(self) -> list[bool]:
        """By player: whether they have captured, which opens a padlock."""
        return read_has_captured(self._now.state, self._now.law)

    @property
    def turns(self) -> int:
        """How many turns have ended, over all players."""
        return self._now.state.turns

    @property
    def rolls(self) -> int:
        """How many times the die has been rolled."""
        return self._now.state.rolls

    @property
    def captures(self) -> int:
        """How many tokens have been sent back, unless that was undone."""
        return sum(self._now.state.captures)

    @property
    def position(self) -> Position:
        """The board as a frozen value, with its stacks, blockades and padlocks."""
        return self._now.position

    # Playing

    def roll(self, number: int | None = None) -> int:
        """Roll the seeded die, or give the number rolled on a real one, which leaves the seeded die as it is."""
        self._expect(ROLL)
        now, thrown = self._now, self._now.thrown
        if number is None:
            number = dice.throw(now.law, dice.dice_stream(seed_bits(self._seed)), thrown)
            thrown += 1
        else:
            number = self._face(number)
        state = now.state.copy()
        news = turn.roll(state, now.law, Moves(), number)
        self._take(Moment(now.rules, now.law, state, thrown), news, roll=number)
        return number

    def legal_moves(self) -> list[Move]:
        """One for each token that can make it; none unless the phase is "move"."""
        if self._legal is None:
            s, r = self._now.state, self._now.law
            m = legal(s, r)
            self._legal = [read_move(s, r, m, i) for i in range(m.count)]
        return list(self._legal)

    def move(self, move: Move) -> None:
        """Play one of `legal_moves()`."""
        self._expect(MOVE)
        moves, now = self.legal_moves(), self._now
        if not isinstance(move, Move) or move not in moves:
            choices = listed((f"[{i}] {_in_words(each)}" for i, each in enumerate(moves)), "or")
            given = _in_words(move) if isinstance(move, Move) else shown(move)
            raise LudoError(f"That is not a legal move: {given}. Choose from game.legal_moves(): {choices}.")
        i, state = moves.index(move), now.state.copy()
        news = turn.play(state, now.law, legal(state, now.law), i)
        self._take(Moment(now.rules, now.law, state, now.thrown), news, move=moves[i])

    def change_rules(self, rules: Rules | str) -> None:
        """Carry on from this position under other rules. The change is a step of the history."""
        rules, now = as_rules(rules), self._now
        if (rules, rules.base) != (now.rules, now.rules.base):
            state, news = carry_over(now.state, now.rules, rules, self.players)
            self._take(Moment(rules, law_of(rules, self.players), state, now.thrown), news)

    def _expect(self, phase: int) -> None:
        now = self._now.state.phase
        if now == OVER:
            raise LudoError("The game is over. Step back with game.undo(), or start a new Game.")
        if now == MOVE != phase:
            raise LudoError(f"Player {self.to_move} must move before the next roll: see game.legal_moves().")
        if now == ROLL != phase:
            raise LudoError(f"Player {self.to_move} must roll before moving: call game.roll().")

    def _face(self, number: Any) -> int:
        faces = sorted(set(self.rules.die))
        number = whole_number("A roll", number, faces[0], faces[-1])
        if number not in faces:
            nearest = min(faces, key=lambda face: abs(face - number))
            raise LudoError(f"This die shows {listed(faces, 'or')}, not {number}. The nearest is {nearest}.")
        return int(number)

    def _whim(self) -> int:
        """Random bits for a computer player: fixed by the seed and the step, but new if it asks again."""
        stream = dice.whim_stream(seed_bits(self._seed) ^ self._whims_drawn << 40 & dice.BITS)
        self._whims_drawn += 1
        return dice.whim(self._now.state, stream)

    # The history

    @property
    def history(self) -> list[Step]:
        """The steps that led here."""
        return self._steps[: self._at]

    @property
    def events(self) -> list[Event]:
        """What happened in the last step, and why. Earlier ones are in `history[n].events`."""
        return self._steps[self._at - 1].events if self._at else []

    @property
    def step(self) -> int:
        """How many steps led here."""
        return self._at

    @property
    def last_step(self) -> int:
        """How far `redo` can go."""
        return len(self._steps)

    def undo(self) -> None:
        """Take back one roll or move. The seeded die steps back too, so it will show the same again."""
        if self._at == 0:
            raise LudoError("There is nothing to undo: the game is at its start.")
        self._arrive(self._at - 1)

    def redo(self) -> None:
        """Take the step that was undone. Playing on instead forgets the undone steps."""
        if self._at == len(self._steps):
            raise LudoError("There is nothing to redo: the game is at its latest step.")
        self._arrive(self._at + 1)

    def go_to(self, step: int) -> None:
        """Undo or redo until `game.step` is `step`."""
        self._arrive(whole_number("step", step, 0, len(self._steps)))

    def _forget_undone(self) -> None:
        del self._steps[self._at :]
        self._arrive(self._at)

    def copy(self) -> Game:
        """A game of its own, with the same history and the same dice to come."""
        twin = object.__new__(type(self))
        vars(twin).update(self.__getstate__())
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_steps": self._steps[:], "_watchers": []}

    def _blind_copy(self) -> Game:
        """A copy that says nothing of the dice to come, for handing to a player."""
        twin = self.copy()
        twin._forget_undone()
        twin._legal = self.legal_moves()  # worked out once for both
        twin._seed = _digest(f"{self._seed:x} at {self._at}")
        return twin

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON: rules, history, undone steps and the dice to come."""
        write_text(path, file.dumps(self))

    @classmethod
    def load(cls, path: FilePath) -> Game:
        """Open a saved game. It is played through again, and refused if any step does not fit."""
        return file.loads(cls, read_text(path, file.SIZE_LIMIT), str(path))[0]

    def __repr__(self) -> str:
        news = f"won by {self.ranking[0]}" if self.phase == "over" else f"player {self.to_move} to {self.phase}"
        return f"<Game of {self.rules.title}, {news}: {self.tokens}>"

    def _repr_svg_(self) -> str:
        from ..drawing import Die, draw, to_svg

        die = Die(self.to_move, self.dice[-1]) if self.dice else None
        return to_svg(draw(self.position, die=die), width=420)


def moment_of(game: Game) -> Moment:
    """How a user's game stands."""
    if isinstance(getattr(game, "game", None), Game):
        raise LudoError("game must be a Game, not the board that shows it. Add .game, as in board.game.")
    if not isinstance(game, Game):
        raise LudoError(f"game must be a Game, such as lw.Game('classic') or lw.Game.load(path), not {shown(game)}.")
    return game._now


def _in_words(move: Move) -> str:
    tokens = listed(move.tokens) if isinstance(move.tokens, tuple) else move.tokens
    return f"token {tokens} from {move.source!r} to {move.target!r} with the {move.die}"

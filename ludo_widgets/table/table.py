"""`Table`: a game, the players round it, and what happens next. It keeps no clock; its host does."""

from __future__ import annotations

import random
import secrets
from collections.abc import Callable, Sequence
from typing import Literal

from ..bots import Bot, ask
from ..drawing import Die, Offer
from ..engine import Game, Move, Step, checked_seed, checked_throw
from ..engine.kernel.records import MOVE
from ..rules import PRESETS, Rules
from ..support.errors import LudoError
from ..support.wording import plural
from .choosing import AutoPlay, choose
from .narration import Narrator, prompt
from .seating import PERSON, RollOff, Seat, roll_off, seat_players, starter

#: What the table will do by itself: replay a recorded step, roll, ask a computer, or make a person's move.
Chore = Literal["replay", "roll", "think", "move"]

LONGEST_TURN = 1_000  # steps; some rules allow a turn that never ends


class Table:
    def __init__(self, game: Game, seats: Sequence[Seat], opening: RollOff | None = None) -> None:
        if len(seats) != game.players:
            raise LudoError(f"The game is for {plural(game.players, 'player')}, not {len(seats)}.")
        self.game = game
        self.seats = tuple(seats)
        self.opening = opening or []
        self.narrator = Narrator(tuple(seat.name for seat in seats))
        self.id = secrets.token_hex(8)  # of this line of play: a branch gets a new one
        self.auto = AutoPlay()
        self.playing = game.step == game.last_step
        self.taken_back = not self.playing
        self.real_die = False
        self.next_roll: int | None = None
        self._on_change: Callable[[], None] | None = None
        self._told: dict[Step, str] = {}
        self._choice: Offer | None = None
        self._seen = game.step, game.last_step, self._tip()
        game.watch(self._game_changed)

    @classmethod
    def new(
        cls,
        rules: Rules,
        players: int | Sequence[str | Bot],
        seed: int | None = None,
        names: Sequence[str | None] | None = None,
        colours: Sequence[str] | None = None,
    ) -> Table:
        seed = checked_seed(seed)
        seats = seat_players(rules, players, seed, names, colours)
        opening = roll_off(rules, len(seats), random.Random(f"roll-off {seed:x}"))
        return cls(Game(rules, len(seats), seed, to_move=starter(opening)), seats, opening)

    def anew(self, rules: Rules) -> Table:
        """A new game for the same players. Where the game deals the colours, it deals again."""
        old, new = self.game.rules.words.colours, rules.words.colours
        return Table.new(
            rules,
            [seat.computer or PERSON for seat in self.seats],
            names=[None if seat.name.lower() == old[seat.colour] else seat.name for seat in self.seats],
            colours=None if PRESETS[rules.base].deals_colours else [new[seat.colour] for seat in self.seats],
        )

    def sit_down(self, on_change: Callable[[], None]) -> None:
        """Tell a host of every step, until it stands up."""
        self._on_change = on_change

    def stand_up(self) -> None:
        self._on_change = None

    def _tip(self) -> Step | None:
        return self.game._steps[-1] if self.game.last_step else None

    def _game_changed(self) -> None:
        """Every step comes through here, whether the table took it or someone's own code did."""
        at, last, tip = self._seen
        if self.game.step < at:
            self.playing, self.taken_back = False, True
        if at < last and self._tip() is not tip:
            self.id = secrets.token_hex(8)
        self._choice = None
        self._seen = self.game.step, self.game.last_step, self._tip()
        if self._on_change:
            self._on_change()

    # How things stand

    @property
    def people(self) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat.computer is None]

    @property
    def persons_turn(self) -> bool:
        return self.game.phase != "over" and self.game.to_move in self.people

    @property
    def is_set_up(self) -> bool:
        """Whether the game began from a position that someone arranged."""
        return any(place != "yard" for places in self.game._first.position.tokens for place in places)

    @property
    def looking_back(self) -> bool:
        return self.game.step < self.game.last_step

    @property
    def last(self) -> Step | None:
        return self.game._steps[self.game.step - 1] if self.game.step else None

    @property
    def offer(self) -> Offer:
        return self._choice or Offer(tuple(self.game.legal_moves()) if self.persons_turn else ())

    @property
    def may_roll(self) -> bool:
        """Whether a click on the die would roll it."""
        return self.game.phase == "roll" and not self.real_die and (self.persons_turn or not self.playing)

    @property
    def die(self) -> Die | None:
        game = self.game
        if game.phase == "over":
            return None
        return Die(game.to_move, game.dice[-1] if game.phase == "move" else None, self.may_roll)

    @property
    def status(self) -> str:
        game, offer = self.game, self.offer
        if game.phase == "over":
            return self.narrator.result(game.ranking)
        turn = self.narrator.turn(game.to_move)
        if self.real_die and game.phase == "roll":
            return f"{turn}: {game.rules.words.roll} the real die"
        if self.persons_turn and self.chore is None:
            return f"{turn}: {prompt(game, offer.picked, offer.confirming is not None)}"
        return turn if self.playing else f"{turn} (paused)"

    def told(self, step: int) -> str:
        """What happened in step number `step`, counted from 1. Step 0 is the roll-off."""
        if step == 0:
            return self.narrator.roll_off(self.opening)
        taken = self.game._steps[step - 1]
        if taken not in self._told:
            self._told[taken] = self.narrator.tell(taken)
        return self._told[taken]

    # What happens next

    @property
    def chore(self) -> Chore | None:
        """What the table should do next by itself. None means that it waits for a person."""
        return self._chore(self.auto.roll) if self.playing else None

    def _chore(self, rolls_for_people: bool) -> Chore | None:
        if self.looking_back:
            return "replay"
        if self.game.phase == "roll":
            if self.next_roll is not None:
                return "roll"
            return "roll" if not self.real_die and (rolls_for_people or not self.persons_turn) else None
        if self.persons_turn:
            return "move" if self.auto.move(self.game) else None
        return "think" if self.game.phase == "move" else None

    def thinking(self) -> Callable[[], Move]:
        """The computer's choice as a job that is safe to run in another thread."""
        computer, game = self.seats[self.game.to_move].computer, self.game.copy()
        assert computer is not None
        return lambda: ask(computer, game)

    def do(self, chore: Chore) -> None:
        if chore == "replay":
            self.game.redo()
        elif chore == "roll":
            self._roll(None)
        else:
            move = self.thinking()() if chore == "think" else self.auto.move(self.game)
            assert move is not None
            self.game.move(move)

    # What people do

    def roll(self, number: int | None = None) -> None:
        """Roll for whoever's turn it is. A number typed while a move is awaited becomes the next roll."""
        if number is not None and self.game.phase == "move":
            self.next_roll = checked_throw(self.game.rules, number)
        else:
            resumes = self.persons_turn or self.real_die
            self._roll(number)
            self.playing |= resumes

    def _roll(self, number: int | None) -> None:
        typed = self.next_roll if number is None and self.next_roll in self.game.rules.die else number
        self.game.roll(typed)
        self.next_roll = None

    def move(self, move: Move) -> None:
        resumes = self.persons_turn
        self.game.move(move)
        self.playing |= resumes

    def click(self, key: str | None) -> None:
        """A click on one of the scene's hit areas, or on none. One that means nothing now does nothing."""
        if key == "die":
            if self.may_roll:
                self.roll()
        elif self.offer.moves:
            outcome = choose(self.game, self.offer, key)
            if isinstance(outcome, Move):
                self.move(outcome)
            else:
                self._choice = outcome

    # Stepping through the game

    def play_on(self) -> None:
        """Forget the steps after this one, and play. The line that is left keeps its own autosave."""
        self.playing = True
        if self.looking_back:
            self.game.forget_undone()

    def go_to(self, step: int) -> None:
        self.game.go_to(step)
        self.playing = False

    def back(self, by: str) -> None:
        """To just before the last roll, or the start of the turn."""
        step = self.game.step - 1
        while step > 0 and not self._begins(step, by):
            step -= 1
        self.go_to(max(step, 0))

    @property
    def can_go_forward(self) -> bool:
        return self._chore(rolls_for_people=True) is not None

    def forward(self, by: str) -> None:
        """To just before the next roll or turn. Past the recorded steps it plays, until a person must choose."""
        self.playing = False
        for _ in range(LONGEST_TURN):
            chore = self._chore(rolls_for_people=True)
            if chore is None:
                return
            self.do(chore)
            if self._begins(self.game.step, by):
                return

    def _begins(self, step: int, by: str) -> bool:
        taken = self.game._steps[step - 1]
        return taken.ends_turn if by == "turn" else taken._after.state.phase != MOVE

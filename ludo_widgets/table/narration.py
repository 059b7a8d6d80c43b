"""The game told in its own words, and its log: a line for each roll, with the moves that it led to."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..engine import Event, Game, Move, Step, Token
from ..engine.labels import YOU
from ..rules import Rules
from ..rules.naming import place_name, tokens_name
from ..support.wording import ORDINALS, listed
from .seating import RollOff, starter

_SENTENCES = {
    "rolled": "{who} {rolled} {a_number}.",
    "banked": "It is banked: {roll} again.",
    "no_move": "No move is possible.",
    "try_again": "{tries} left.",
    "third_six": "The third 6 in a row ends the turn.",
    "undone": "The first two are undone: {which} went back.",
    "free_entry": "At last {which} comes out for free.",
    "captured": "That {captured} {which}!",
    "unlocked": "The padlock is open.",
    "stacked": "A stack is formed.",
    "unstacked": "The stack breaks up.",
    "dropped": "The banked {number} has no move.",
    "bonus": "Another {roll} for {reasons}.",
    "finished": "{who} came {place}.",
}
_REASONS = {"six": "the 6", "capture": "{a_capture}", "home": "getting home", "zone": "the special zone"}


def _going(rules: Rules, move: Move, dice: Sequence[int]) -> str:
    """Which tokens go where, and with which number if there was a choice."""
    target, banked = place_name(rules, move.target), f" with the {move.die}" if len(set(dice)) > 1 else ""
    way = "out " if move.source == "yard" else "round again " * move.goes_round + "back " * move.backs_up
    route = target if move.target == "home" and move.source != "yard" else f"{way}to {target}"
    return f"{tokens_name(rules, move.tokens)} {route}{banked}"


def move_label(game: Game, move: Move) -> str:
    """A move as its button reads."""
    return game.rules.words.say(_going(game.rules, move, game.dice) + " for {a_capture}" * bool(move.captures))


@dataclass(frozen=True)
class Narrator:
    """`names` are by player. One who is called "You" is spoken to."""

    names: tuple[str, ...]
    for_code: bool = False  # whether a setting goes by its name in Python too

    def whose(self, player: int) -> str:
        return "your" if self.names[player] == YOU else f"{self.names[player]}’s"

    def tell(self, step: Step) -> str:
        """What happened in a step."""
        return " ".join(filter(None, (self._sentence(step, event) for event in step.events)))

    def _sentence(self, step: Step, event: Event) -> str:
        rules = step.rules
        words, who, number = rules.words, self.names[event.player], event.number or 0
        if event.move:
            return f"{who} moved {_going(rules, event.move, step.before.dice)}."
        if event.kind == "rules_changed":
            changes = rules.diff(step.before.rules).replace("\n", " ")
            return "The rules changed. " + (changes if self.for_code else re.sub(r" \(\w+\):", ":", changes))
        if event.kind == "finished" and number == 1:
            return f"{who} won!"
        sentence = _SENTENCES.get(event.kind, "")
        text = words.say(
            sentence,
            who=who,
            number=number,
            a_number=f"{'an' if number in (8, 11, 18) else 'a'} {number}",
            tries="One try" if number == 1 else f"{number} tries",
            place=ORDINALS[(number - 1) % 4],
            which=self._which(rules, event.tokens),
            reasons=listed(_REASONS[reason].format(**vars(words)) for reason in event.reasons),
        )
        return who + text[len(who) :] if sentence.startswith("{who}") else text

    def _which(self, rules: Rules, tokens: Sequence[Token]) -> str:
        owners = groupby(tokens, key=lambda token: token[0])
        return listed(f"{self.whose(owner)} {tokens_name(rules, [t for _, t in own])}" for owner, own in owners)

    def run_on(self, told: Sequence[str]) -> str:
        """A roll and its move as one sentence, where nothing came between them."""
        first, *rest = told
        for name in self.names if rest and first.count(".") == 1 else ():
            if rest[0].startswith(f"{name} moved "):
                return " ".join([f"{first[:-1]} and{rest[0].removeprefix(name)}", *rest[1:]])
        return " ".join(told)

    def roll_off(self, rounds: RollOff) -> str:
        told = ". Again: ".join(", ".join(f"{self.names[p]} {number}" for p, number in each) for each in rounds)
        first = self.names[starter(rounds)]
        return f"Roll-off: {told}. {first} start{'s' * (first != YOU)}." if rounds else ""

    def result(self, ranking: Sequence[int]) -> str:
        others = "".join(f" {ORDINALS[n]}: {self.names[player]}." for n, player in enumerate(ranking) if n)
        return f"{self.names[ranking[0]]} won!{others}"


class Line(NamedTuple):
    first: int  # its first step, counted from 1; the opening is step 0
    player: int
    told: tuple[str, ...]  # by step
    text: str

    @property
    def last(self) -> int:
        return self.first + len(self.told) - 1


def opening_line(narrator: Narrator, opening: RollOff, starter: int) -> Line:
    text = narrator.roll_off(opening) or "The game begins."
    return Line(0, starter, (text,), text)


def extended(
    log: Iterable[Line], steps: Sequence[Step], first: int, narrator: Narrator, tell: Callable[[Step], str]
) -> list[Line]:
    """The log, oldest first, with `steps` added. They are numbered from `first`."""
    lines = list(log)
    for number, step in enumerate(steps, first):
        goes_on = step.move and lines and lines[-1].last == number - 1 > 0
        start, _, told, _ = lines.pop() if goes_on else Line(number, step.player, (), "")
        told += (tell(step),)
        lines.append(Line(start, step.player, told, narrator.run_on(told)))
    return lines

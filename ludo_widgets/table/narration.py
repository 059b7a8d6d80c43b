"""The game told in its own words, and its log: a line for each roll, with the moves that it led to."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from ..engine import Event, Game, Move, Position, Step, Throw, Token
from ..engine.labels import YOU
from ..rules import Rules
from ..rules.naming import place_name, tokens_name
from ..support.wording import ORDINALS, a_number, listed, plural
from .choosing import distinct
from .hindrances import Hindrance, hindrances
from .seating import RollOff, starter

_SENTENCES = {
    "banked": "It is banked: {roll} again.",
    "no_move": "No move is possible.",
    "try_again": "{tries} left.",
    "third_six": "The third {six} in a row ends the turn.",
    "undone": "The first two are undone: {which} went back.",
    "sent_back": "That sends {which} back to the {yard}.",
    "huffed": "For missing {a_capture}, {which} went back to the {yard}.",
    "extra_steps": "That earns {steps} for {reasons}.",
    "free_entry": "At last {which} comes out for free.",
    "captured": "That {captured} {which}!",
    "unlocked": "The padlock is open.",
    "stacked": "A stack is formed.",
    "unstacked": "The stack breaks up.",
    "dropped": "The {held} has no move.",
    "bonus": "Another {roll} for {reasons}.",
    "finished": "{who} came {place}.",
}
_REASONS = {
    "six": "the {six}",
    "capture": "{a_capture}",
    "home": "getting home",
    "zone": "the special zone",
    "rule": "your own rule",
}
_PAIRS = {
    "wall": ("A wall is formed.", "The wall is down."),
    "barrier": ("A barrier is formed.", "The barrier is open."),
}
_HINDRANCES = {
    "blocked": "{which} cannot {go}: {whose} {pair} is on {place}.",
    "full": "{which} cannot {go}: {place} is full.",
    "own_tokens": "{which} cannot {go}: a {token} of the same colour is in the way.",
    "lane_jumping": "{which} cannot {go}: a {token} of the same colour is in the way.",
    "finish": "{which} would overshoot home{using}.",
    "open": "A barrier must be opened{using}.",
    "clear_start": "The {start} must be cleared{using}.",
    "must_enter": "A {token} must come out{using}.",
    "must_capture": "{a_capture} must be made.",
}
_STUCK = ("no_move", "dropped")


def _going(position: Position, move: Move, dice: Sequence[int]) -> str:
    """Which tokens go where, and with which number if there was a choice."""
    rules = position.rules
    target, chosen = place_name(rules, move.target), len(set(dice)) > 1 or rules.two_dice == "split"
    way = "out " if move.source == "yard" else "round again " * move.goes_round + "back " * move.backs_up
    route = target if move.target == "home" and move.source != "yard" else f"{way}to {target}"
    jump = "" if move.jumps_from is None else f" by the jump from {move.jumps_from}"
    return f"{tokens_name(rules, move.tokens)} {route}{jump}" + f" with the {move.die}" * chosen


def _thrown(step: Step, throw: Throw) -> str:
    rules, hand = step.rules, step.after.dice
    if isinstance(throw, int):
        return a_number(throw) + (f" (worth {hand[0]})" if rules.lucky_steps and hand not in ((), (throw,)) else "")
    one, other = throw
    if rules.two_dice == "sum":
        return f"{one} + {other} = {one + other}"
    return f"a double {one}" if one == other else listed(map(a_number, throw))


def _pairing(step: Step, move: Move) -> str:
    """What the move did to the mover's walls or barriers."""
    if step.rules.pairs not in _PAIRS:
        return ""
    (formed, broken), before, after = _PAIRS[step.rules.pairs], {*step.before.blockades}, {*step.after.blockades}
    happened = {
        broken: (step.player, move.source) in before - after,
        formed: (step.player, move.target) in after - before,
    }
    return " ".join(sentence for sentence, did in happened.items() if did)


def _forbidding(step: Step, events: Sequence[Event]) -> str:
    moves = distinct([event.move for event in events if event.move])
    return f"forbids moving {_going(step.before, moves[0], ())}" if len(moves) == 1 else f"forbids {len(moves)} moves"


def _enters_capturing(step: Step) -> bool:
    return step.rules.entry_captures != "no" and step.move is not None and step.move.source == "yard"


def _gathered(events: Sequence[Event]) -> list[Event]:
    """With each rule's vetoes side by side, and without a bonus that a rule has only just announced."""
    announced = any(event.effect and event.effect.kind == "roll_again" for event in events)
    vetoes = iter(sorted((event for event in events if event.kind == "forbidden"), key=lambda event: event.rule or ""))
    worth_telling = (event for event in events if not (announced and event.reasons == ("rule",)))
    return [next(vetoes) if event.kind == "forbidden" else event for event in worth_telling]


def places(position: Position) -> dict[int, int]:
    """By player, counted from 1, for those who have one. Partners share theirs."""
    return {player: 1 if player in position.winners else n for n, player in enumerate(position.ranking, start=1)}


def move_label(game: Game, move: Move) -> str:
    """A move as its button reads."""
    return game.rules.words.say(_going(game.position, move, game.dice) + " for {a_capture}" * bool(move.captures))


@dataclass(frozen=True)
class Narrator:
    """`names` are by player. One who is called "You" is spoken to."""

    names: tuple[str, ...]
    for_code: bool = False  # whether a setting goes by its name in Python too

    def whose(self, player: int) -> str:
        return "your" if self.names[player] == YOU else f"{self.names[player]}’s"

    def whom(self, player: int) -> str:
        return "you" if self.names[player] == YOU else self.names[player]

    def team(self, players: Sequence[int]) -> str:
        return listed(sorted((self.names[player] for player in players), key=lambda name: name != YOU))

    def line_up(self, rules: Rules) -> str:
        teams = dict.fromkeys(map(rules.team_of, range(len(self.names))))
        return " against ".join(map(self.team, teams)) if rules.teams else listed(self.names)

    def partnership(self, position: Position) -> str:
        """Whom the player to move is with, in teams."""
        for partner in {*position.rules.team_of(position.to_move)} - {position.to_move}:
            return (
                f"playing for {self.whom(partner)} too"
                if partner in position.finished
                else f"with {self.whom(partner)}"
            )
        return ""

    def tell(self, step: Step) -> str:
        """What happened in a step. What one rule in Python did is one sentence."""
        sentences: list[str] = []
        happened = _gathered(step.events)
        stuck = any(event.kind in _STUCK for event in happened)
        why = list(dict.fromkeys(self._hindrance(step, each) for each in hindrances(step, stuck)))
        for (kind, rule), alike in groupby(happened, key=lambda event: (event.kind, event.rule)):
            events = list(alike)
            sentences += why if kind in _STUCK else []
            if kind == "forbidden":
                sentences.append(f"“{rule}” {_forbidding(step, events)}.")
            elif kind == "effect":
                sentences.append(f"“{rule}” {listed(dict.fromkeys(self._effect(step, each) for each in events))}.")
            else:
                sentences += [self._sentence(step, event) for event in events]
        return " ".join(filter(None, sentences if stuck else sentences + why))

    def _hindrance(self, step: Step, hindrance: Hindrance) -> str:
        rules, ((kind, place, owner), tokens, numbers) = step.rules, hindrance
        return rules.words.say(
            _HINDRANCES[kind],
            which=tokens_name(rules, tokens),
            go=f"move {listed(numbers, 'or')}" if numbers else "come out",
            using=f" with the {listed(numbers, 'or')}" * (numbers != (step.roll,) or len(step.after.dice) > 1),
            whose="" if owner is None else self.whose(owner),
            pair=rules.pairs,
            place="" if place is None else place_name(step.rules, place),
        )

    def _sentence(self, step: Step, event: Event) -> str:
        rules = step.rules
        words, who = rules.words, self.names[event.player]
        if event.move:
            going = _going(step.before, event.move, step.before.dice)
            return f"{who} moved {going}. {_pairing(step, event.move)}".strip()
        if event.kind == "rolled" and event.number is not None:
            return f"{who} {words.rolled} {_thrown(step, event.number)}."
        if event.kind == "rules_changed":
            changes = rules.diff(step.before.rules).replace("\n", " ")
            return "The rules changed. " + (changes if self.for_code else re.sub(r" \(\w+\):", ":", changes))
        if event.kind == "finished" and event.number in (None, 1):
            return self._finishing(step, event.player)
        sentence, number = _SENTENCES.get(event.kind, ""), event.number if isinstance(event.number, int) else 0
        if event.kind == "captured" and not event.rule and _enters_capturing(step):
            sentence = "Coming out {captured} {which}!"
        text = words.say(
            sentence,
            who=who,
            held=f"banked {number}" if rules.bank_sixes else number,
            steps=plural(number, "extra step"),
            tries="One try" if number == 1 else f"{number} tries",
            place=ORDINALS[(number - 1) % 4],
            which=self._which(rules, event.tokens),
            reasons=listed(_REASONS[reason].format(**vars(words)) for reason in event.reasons),
        )
        return who + text[len(who) :] if sentence.startswith("{who}") else text

    def _finishing(self, step: Step, player: int) -> str:
        rules, winners = step.rules, step.after.winners
        if not winners:
            (partner,) = {*rules.team_of(player)} - {player}
            return f"{self.names[player]} finished, so {self.whom(partner)} will play for both."
        if player != max({*winners} & {*step.after.finished} - {*step.before.finished}, default=player):
            return ""  # partners who finish at once are named once
        by_count = (rules.tokens_to_win or 4) < rules.tokens and any(event.kind == "home" for event in step.events)
        enough = f" with {plural(rules.tokens_to_win or 0, rules.words.token)} home" if by_count else ""
        return f"{self.team(winners)} won{enough}!"

    def _effect(self, step: Step, event: Event) -> str:
        assert event.effect
        rules = step.rules
        match event.effect.kind, event.effect.given:
            case "put", (player, token, place):
                way = "home" if place == "home" else f"to {place_name(step.rules, place)}"
                return f"sends {self._which(rules, [(player, token)])} {way}"
            case "extra_steps", (steps,):
                return f"gives {plural(steps, 'extra step')}"
            case "miss_turn", (player,):
                return f"makes {self.whom(player)} miss a turn"
            case "win", (player,):
                return f"lets {self.whom(player)} finish"
        return f"gives another {rules.words.roll}" if event.effect.kind == "roll_again" else "ends the turn"

    def _which(self, rules: Rules, tokens: Sequence[Token]) -> str:
        owners = groupby(tokens, key=lambda token: token[0])
        return listed(f"{self.whose(owner)} {tokens_name(rules, [t for _, t in own])}" for owner, own in owners)

    def run_on(self, player: int, told: Sequence[str]) -> str:
        """A roll and its moves as one sentence, as far as nothing came between them."""
        name, text = self.names[player], told[0]
        for last, this in pairwise(told):
            said = last.removeprefix(name)
            if re.search("[.!] ", said):  # more than one sentence
                text += f" {this}"
            else:
                link = ", then" if said.startswith(" moved ") else "," * (" and " in said) + " and moved"
                text = text[:-1] + link + this.removeprefix(f"{name} moved")
        return text

    def roll_off(self, rounds: RollOff) -> str:
        told = ". Again: ".join(", ".join(f"{self.names[p]} {number}" for p, number in each) for each in rounds)
        first = self.names[starter(rounds)]
        return f"Roll-off: {told}. {first} start{'s' * (first != YOU)}." if rounds else ""

    def result(self, position: Position) -> str:
        others = (f" {ORDINALS[n - 1]}: {self.names[player]}." for player, n in places(position).items() if n > 1)
        return f"{self.team(position.winners)} won!{''.join(others)}"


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
        lines.append(Line(start, step.player, told, narrator.run_on(step.player, told)))
    return lines

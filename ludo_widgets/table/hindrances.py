"""Why a token cannot move. The engine is asked what would be legal without each setting in turn."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from ..engine import Move, Position, RuleError, Step
from ..engine.interface import Referee, state_of
from ..rules import Place, Rules
from ..support.errors import LudoError

#: The value at which a setting stops nothing.
_EASED = {"pairs": "none", "clear_start": "never", "must_enter": False, "must_capture": False}
#: What these stop is plain to see, so it is told only when nothing can move.
_PLAIN = {"finish": "any", "own_tokens": "share", "lane_jumping": True}
#: These are about what must move, and not about who cannot.
_DUTIES = ("clear_start", "must_enter", "must_capture", "open")


class Cause(NamedTuple):
    kind: str  # a setting; but for `pairs`, "blocked", "full" or "open"
    place: Place | None = None  # as the mover counts
    owner: int | None = None


class Hindrance(NamedTuple):
    cause: Cause
    tokens: tuple[int, ...]  # none, for a duty
    numbers: tuple[int, ...]  # none, for tokens that cannot come out


_Stop = tuple[Cause, int | None, int | None]  # with a token and a number


def hindrances(step: Step, stuck: bool) -> list[Hindrance]:
    """What is new to tell of the numbers that a step leaves in hand, or that it is `stuck` with and drops."""
    stops: list[_Stop] = []
    with suppress(RuleError):  # about a move that nobody can make
        if stuck and (step.move or step.roll is not None):
            stood = replace(step.after if step.move else step.before, to_move=step.player)
            stops = _stops(stood, partial(_moves_missed, step), stuck)
        elif step.after.phase == "move":
            stops = _stops(step.after, partial(_moves_in, step.after), stuck)
            told = _stops(step.before, partial(_moves_in, step.before), stuck) if stops and step.move else []
            stops = [stop for stop in stops if stop not in told]
    return _gathered(stops)


def _stops(position: Position, moves_under: Callable[[Rules], list[Move]], stuck: bool) -> list[_Stop]:
    freed = [(setting, move) for setting, eased in _easings(position.rules, stuck) for move in moves_under(eased)]
    legal = moves_under(position.rules) if freed and not stuck else []
    able = {(token, move.die) for move in legal for token in move.tokens}
    stops: list[_Stop] = []
    for setting, move in freed:
        if (move.tokens[0], move.die) in able:
            continue
        cause = _obstacle(position, move) if setting == "pairs" else Cause(setting)
        if cause and cause.kind in _DUTIES:
            stops.append((cause, None, move.die))
        elif cause:
            stops.append((cause, move.tokens[0], None if move.source == "yard" else move.die))
    return stops


@lru_cache(maxsize=256)
def _easings(rules: Rules, stuck: bool) -> list[tuple[str, Rules]]:
    found = []
    for setting, value in (_EASED | _PLAIN if stuck else _EASED).items():
        with suppress(LudoError):  # a board with slots has no home to overshoot
            found.append((setting, rules.replace(**{setting: value})))
    return [(setting, eased) for setting, eased in found if eased != rules]


def _obstacle(position: Position, move: Move) -> Cause | None:
    """What a move that `pairs` forbids runs into."""
    players, barriers = range(len(position.seats)), position.rules.pairs == "barrier"
    if barriers and move.source == "yard" and move.captures:  # which makes room
        return Cause("open")
    owners = [each for each in players if barriers or each not in position.rules.team_of(position.to_move)]
    for place, owner in product(move.path, owners):
        if (owner, position.seen_by(owner, place)) in position.blockades:
            return Cause("blocked", place, owner)
    if not barriers:
        return None
    there = sum(position.tokens[each].count(position.seen_by(each, move.target)) for each in players)
    return Cause("full", move.target) if isinstance(move.target, int) and there > 1 else Cause("open")


def _moves_in(position: Position, rules: Rules) -> list[Move]:
    referee, state = Referee(rules, len(position.seats)), state_of(position)
    return [referee.move(state, option) for option in referee.options(state)]


def _moves_missed(step: Step, rules: Rules) -> list[Move]:
    """Dropped numbers are gone from the position after a step, so it is taken again."""
    players, before = len(step.before.seats), state_of(step.before)
    real, eased = Referee(step.rules, players), Referee(rules, players)
    if step.roll is not None:
        outcome = eased.roll(before, step.roll)
    else:
        outcome = eased.play(before, next(o for o in real.options(before) if real.move(before, o) == step.move))
        if eased.position(outcome.state).tokens != step.after.tokens:
            return []
    return [eased.move(outcome.state, option) for option in outcome.options]


def _gathered(stops: list[_Stop]) -> list[Hindrance]:
    """Tokens that one cause stops from using the same numbers go together."""
    numbers: dict[tuple[Cause, int | None], set[int]] = defaultdict(set)
    for cause, token, number in stops:
        numbers[cause, token] |= set() if number is None else {number}
    tokens: dict[tuple[Cause, tuple[int, ...]], list[int]] = defaultdict(list)
    for (cause, token), used in numbers.items():
        tokens[cause, tuple(sorted(used))] += [] if token is None else [token]
    return [Hindrance(cause, tuple(sorted(held)), used) for (cause, used), held in tokens.items()]

"""Distributions that follow from the rules alone: the length of a turn, of a wait, and of an attacker's reach."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache

from ..engine import Game
from ..engine.encode import encode
from ..engine.kernel.board import put
from ..engine.kernel.event_flags import TURN_ENDED, UNDONE
from ..engine.kernel.moves import BACKUP
from ..engine.kernel.records import SIX, YARD, State
from ..engine.setting_up import set_up
from ..rules import Rules, as_rules
from ..support.errors import LudoError, whole_number
from .budget import THOROUGH, Budget
from .capture import answers, question_for
from .distribution import MOST_VALUES, TAIL, CaptureByDistance, Distribution, moments
from .spread import turn_ends
from .steps import Stepper, turn_so_far


def _open_track(rules: Rules) -> Rules:
    """One token each, and no marked squares."""
    return rules.replace(tokens=1, safe_squares=False, bonus_squares=False, centre=False, skip_points=False)


def turn_distance(rules: Rules | str = "classic") -> Distribution:
    """How many squares a lone token goes in one turn, on open track.

    >>> import ludo_widgets as lw
    >>> distance = lw.turn_distance("classic")
    >>> distance.mean, distance.at_least(7)
    (Fraction(299, 72), 1/6 (16.7%))

    Open track has no other tokens, no marked squares and no end. Backing up counts as a negative distance.
    """
    rules = as_rules(rules)
    chances, again, lost = _distances(_open_track(rules))
    mean, variance = moments(chances)
    # Each 6 that starts the turn afresh adds six squares, and the number of those 6s is geometric.
    mean, variance = mean + SIX * again / (1 - again), variance + SIX**2 * again / (1 - again) ** 2
    spread: dict[int, Fraction] = defaultdict(Fraction)
    for sixes in range(MOST_VALUES // SIX):
        for distance, chance in chances.items():
            spread[distance + SIX * sixes] += again**sixes * chance
        if again ** (sixes + 1) < TAIL:
            break
    complete = min(chances) + SIX * (sixes + 1)  # greater distances still lack the turns with more 6s
    return Distribution(
        {distance: chance for distance, chance in spread.items() if not again or distance < complete},
        f"Distance in one turn ({rules.title})",
        "squares",
        rules.words.say("one {token} alone on a track with no marked squares and no end."),
        mean_and_variance=(mean, variance),
        endless=bool(again),
        error=lost,
    )


def _distances(rules: Rules) -> tuple[dict[int, Fraction], Fraction, Fraction]:
    """The distances with their chances, the chance of a 6 that starts the turn afresh, and the chance not followed.

    The token runs on a treadmill: after each move it is put back, and the squares are counted.
    """
    r, start = replace(encode(rules, 1), entrance=-1), set_up(rules, 1, [[BACKUP]])
    stepper, again, lost = Stepper(r), Fraction(0), Fraction(0)
    chances: dict[int, Fraction] = defaultdict(Fraction)
    ways = [(start, 0, Fraction(1))]
    for s, so_far, chance in ways:
        for face, faces in stepper.faces:
            (after, flags, options), distance, share = stepper.roll(s, face), so_far, chance * faces / r.faces
            while options:
                after, flags, _ = stepper.play(after, options[0])
                distance += after.place[0] - BACKUP
                put(after, r, 1, BACKUP)
                options = stepper.options(after)
            if flags & TURN_ENDED:
                chances[0 if flags & UNDONE else distance] += share
            elif turn_so_far(after, after.sixes) == turn_so_far(start, 0):
                again += share
            elif share < TAIL:
                lost += share
            else:
                ways.append((after, distance, share))
    return chances, again, lost


def turns_to_enter(rules: Rules | str = "classic") -> Distribution:
    """How many turns pass until a token is out of the yard, counting the turn in which it gets out.

    >>> import ludo_widgets as lw
    >>> lw.turns_to_enter("rundlauf").probability(1)  # three throws for a 6
    91/216 (42.1%)

    An entry that three 6s undo does not count.
    """
    rules = as_rules(rules)
    lone = rules.replace(tokens=1)
    stepper = Stepper(encode(lone, 1))

    @cache
    def one_turn(misses: int) -> tuple[dict[int | None, Fraction], Fraction]:
        s = set_up(lone, 1)
        s.misses[0] = misses
        return turn_ends(s, stepper, lambda _, options: options[0], _misses_if_still_in)

    chances: dict[int, Fraction] = defaultdict(Fraction)
    waiting, turn = {0: Fraction(1)}, 0
    while sum(waiting.values()) >= TAIL and turn < MOST_VALUES:
        turn, before, waiting = turn + 1, waiting, defaultdict(Fraction)
        for misses, chance in before.items():
            for after, share in one_turn(misses)[0].items():
                if after is None:
                    chances[turn] += chance * share
                elif rules.free_entry_after is None or chance * share > TAIL**2:
                    waiting[after] += chance * share
    alike = rules.free_entry_after is None  # then every turn is like the first, and the wait is geometric
    return Distribution(
        chances,
        f"Turns to get out ({rules.title})",
        "turns",
        rules.words.say("one {token} alone, from its first turn in the {yard}."),
        mean_and_variance=(1 / chances[1], (1 - chances[1]) / chances[1] ** 2) if alike else None,
        endless=bool(waiting),
        error=one_turn(0)[1] if alike else 1 - sum(chances.values()),
    )


def _misses_if_still_in(s: State) -> int | None:
    return s.misses[0] if s.place[0] == YARD else None


def capture_by_distance(rules: Rules | str = "classic", furthest: int = 20) -> CaptureByDistance:
    """The chance that a lone attacker captures a token 1 to `furthest` squares ahead of it, on open track.

    >>> import ludo_widgets as lw
    >>> reach = lw.capture_by_distance("classic")
    >>> reach[6], reach[7], reach[13], reach[18]
    (1/6 (16.7%), 1/36 (2.78%), 1/216 (0.463%), 0 (0%))

    Where a 4 backs up, the distances start at -4. `reach[7].explain()` draws the dice tree.
    """
    rules = as_rules(rules)
    track, behind = _open_track(rules), BACKUP if rules.back_on_four else 0
    furthest, board = whole_number("furthest", furthest, 1, track.layout.entrance - behind), track.layout
    distances = [distance for distance in range(-behind, furthest + 1) if distance]
    games = [Game(track, seed=0, tokens=[[behind], [board.square(2, behind + distance)]]) for distance in distances]
    chances = answers([question_for(game, player=1, token=0, by=0) for game in games], Budget(THOROUGH))
    if not any(chances):
        raise LudoError(f"This die captures nothing within {furthest} squares. Try a greater `furthest`.")
    return CaptureByDistance(
        dict(zip(distances, chances, strict=True)),
        f"Chance of {rules.words.a_capture} by distance ({rules.title})",
        "squares ahead",
        "One attacker alone, on a track with no marked squares. Each distance is a separate case.",
        error=max(chance.error for chance in chances),
    )

"""How large a game is, worked out before any of it is built."""

from math import comb

from ...engine.encode import places_of
from ...engine.kernel.records import HOME, LANE1, SIX, STACK, UNDO, Rulebook
from ...rules import Rules
from ...support.errors import LudoError
from ...support.wording import plural
from .keys import LONGEST_COUNT, counted

SMALL = 1_000_000  # states: solved in a few seconds, with no progress bar, and kept for next time
MOST_STATES = 10_000_000  # with a fair die, under 1 GB
_FACES = 6  # more different faces than this make each state dearer
_NEVER = 1e-9


def positions(r: Rulebook) -> int:
    """The ways to stand both players' tokens on the board."""
    return comb(len(places_of(r)) + r.tokens - 1, r.tokens) ** 2


def states(r: Rulebook) -> int:
    """About how many states there are between rolls: positions, with all that the rules remember."""
    side = comb(len(places_of(r)) + r.skip_points * 4 + r.tokens - 1, r.tokens)
    side += 2 * r.track * (r.pairs == STACK and r.tokens > 1)
    waiting = comb(min(r.lane_end, HOME) - LANE1 + r.tokens, r.tokens - 1) * max(1, counted(*[r.free_entry_after] * 2))
    movers = side + waiting * max(1, counted(r.entry_tries, r.entry_tries))
    runs = 3 if r.sixes_that_matter == 3 and not r.max_six_bonuses else 1 + counted(*[r.sixes_that_matter] * 2)
    if r.three_sixes == UNDO and not r.bank_sixes:
        runs += r.tokens**2  # the boards that a third 6 might restore
    return int(movers * (side + waiting) * runs * 4**r.capture_to_finish)


def check_size(rules: Rules, r: Rulebook) -> None:
    most = MOST_STATES * _FACES // max(_FACES, len(set(rules.die)))
    if states(r) > most:
        advice = "Try rules.replace(tokens=1)." if rules.tokens > 1 else "Lower entry_tries or free_entry_after."
        if rules.tokens > 2:
            advice = "Try rules.replace(tokens=1), or tokens=2."
        raise LudoError(
            f"{rules.title} with {plural(rules.tokens, rules.words.token)} each is too large to solve: it has about "
            f"{positions(r):,} positions, or {states(r):,} with what the rules remember, and the limit is {most:,}. "
            f"{advice}"
        )
    six = rules.die.count(SIX) / r.faces
    miss = sum(face not in rules.entry_rolls for face in rules.die) / r.faces
    for name, chance in ("entry_tries", miss), ("free_entry_after", miss), ("max_six_bonuses", six):
        limit = getattr(r, name)
        if limit >= LONGEST_COUNT and chance**limit > _NEVER:
            raise LudoError(f"With this die, {name}={limit:,} is too large to solve. The most is {LONGEST_COUNT - 1}.")

"""From `Rules` to the kernel's rulebook."""

from dataclasses import fields
from functools import lru_cache
from typing import Any

from ..compiling.marks import USUAL
from ..rules import SETTINGS, Rules, seats_of
from ..rules.boards import end_of_jump
from ..rules.kinds import Choice
from .asking import Asker
from .codes import code_of
from .kernel.board import tokens_of
from .kernel.foreseen import FORESEEN
from .kernel.records import DOUBLE, HOME, LANE1, MOST_FACES, PLACES, PLAYERS, POINT, SAFE, WALL, ZONE, Rulebook

_NEVER_REACHED = 1 << 30  # larger counts behave alike, and must fit the kernel's integers
_AS_THEY_ARE = {each.name for each in fields(Rulebook)} & SETTINGS.keys() - {"die", "entry_rolls", "lucky"}


def _number(name: str, value: Any) -> int:
    kind = SETTINGS[name].kind
    return list(kind.labels).index(value) if isinstance(kind, Choice) else min(int(value or 0), _NEVER_REACHED)


def _is_foreseen(rules: Rules) -> bool:
    listed = all({name, f"{name}={value}"} & FORESEEN for name, value in rules.changes("classic").items())
    return listed and not rules.python_rules and (not rules.layout.jumps or "jumps" in FORESEEN)


@lru_cache(maxsize=256)
def encode(rules: Rules, players: int) -> Rulebook:
    """Shared between games: read it, never change it."""
    board = rules.layout
    numbers: dict[str, Any] = {name: _number(name, getattr(rules, name)) for name in _AS_THEY_ARE}
    most = numbers["max_six_bonuses"]
    r = Rulebook(
        players=players,
        foreseen=int(_is_foreseen(rules)),
        track=board.track,
        entrance=board.entrance,
        lane_end=HOME if board.has_home else LANE1 + board.lane - 1,
        lane_top=LANE1 + board.lane - (not board.has_home),
        has_jumps=int(bool(board.jumps)),
        dice_differ=int(len({rules.die_of(player) for player in range(players)}) > 1),
        lands_freely=int(board.has_home and not (board.jumps or numbers["own_tokens"] or numbers["pairs"] >= WALL)),
        entry_rolls=sum(1 << number for number in rules.entry_rolls),
        lucky=rules.lucky if isinstance(rules.lucky, int) else DOUBLE,
        # Counting no further than the rules look keeps the number of different states finite.
        sixes_that_matter=3 if rules.three_sixes != "play" else most and most + 1,
        asks=int(bool(rules.python_rules)),
        asker=Asker(rules) if rules.python_rules else None,
        **numbers,
    )
    for player, seat in enumerate(seats_of(rules, players)):
        die = rules.die_of(player)
        r.start[player], r.faces[player] = board.starts[seat], len(die)
        r.die[MOST_FACES * player : MOST_FACES * player + len(die)] = die
        r.rivals[player] = sum(tokens_of(other) for other in range(players) if other not in rules.team_of(player))
    r.square[:] = ((start + at) % r.track if at < LANE1 else at for start in r.start for at in range(PLACES))
    marked = {
        SAFE: (board.starts + board.stars) * rules.safe_squares,
        ZONE: board.zones * rules.bonus_squares,
        POINT: board.points,
    }
    for place in range(board.track):
        r.marks[place] = sum(mark for mark, places in marked.items() if place in places)
    r.far_end[:] = range(len(r.far_end))
    for near in board.jump_lengths:
        r.far_end[near] = code_of(rules, end_of_jump(board, near))
    return r


_usual = encode(Rules(), PLAYERS)
USUAL.update({each.name: getattr(_usual, each.name) for each in fields(Rulebook) if "plain" not in each.metadata})

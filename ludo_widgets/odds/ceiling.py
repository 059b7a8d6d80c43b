"""A quick upper bound on the chance of a capture, which lets the search skip most of a turn.

It pretends that each token is alone, is never blocked or forced, and may sit out any roll. That tells which faces
could hit on the next roll, on the one after, and so on, and which could earn another roll. Those sets are packed
into one number, a field for each roll, so that the tokens' sets are joined by a single `|`.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from ..engine.kernel.board import holds, is_in, is_open, put
from ..engine.kernel.moves import add_moves
from ..engine.kernel.records import (
    BLOCKADE,
    CENTRE,
    HOME,
    LANE1,
    NEVER,
    NO_PAIRS,
    SHARE,
    SIX,
    START,
    YARD,
    Moves,
    State,
)
from ..engine.kernel.turn import begin, gets_home
from ..engine.law import law_of
from ..rules import Rules
from .steps import face_counts

FIELD = 21  # bits: one for each number that a die may show
ANY_FACE = (1 << FIELD) - 1
LAST = 13  # this roll stands for all later ones too
FROM_ROLL = [sum(1 << FIELD * later for later in range(roll, LAST + 1)) for roll in range(LAST + 1)]


def certainty(rules: Rules) -> int:
    """The whole number that stands for a chance of 1. It has factors enough that the search divides it exactly."""
    faces = len(rules.die)
    return int(faces**64 * (faces - rules.die.count(SIX)) ** 8)


@lru_cache(maxsize=32)
def free_moves(rules: Rules) -> dict[int, list[tuple[int, int]]]:
    """For each place, every (number, target) that the kernel could ever allow from it."""
    r = law_of(rules, 1)
    paired = r.pairs != NO_PAIRS
    free = replace(
        r,
        tokens=1 + paired,
        pairs=BLOCKADE if paired else NO_PAIRS,
        go_round=r.go_round or r.capture_to_finish,
        capture_to_finish=0,
        own_tokens=SHARE,
        lane_jumping=1,
        clear_start=NEVER,
    )
    moves, m = {}, Moves()
    for place in [*range(r.track), *range(LANE1, r.lane_end + 1), HOME, CENTRE, YARD]:
        s = State(advantage=int(r.skip_points and holds(r.points, place)))
        begin(s, free)
        put(s, free, (1 << free.tokens) - 1, place)
        found = set()
        for face in set(rules.die) - {0}:
            m.count = 0
            add_moves(s, free, m, face)
            found |= {(face, target) for target in m.target[: m.count]}
        moves[place] = sorted(found)
    return moves


@lru_cache(maxsize=32)
def _ways_onto(rules: Rules) -> dict[int, list[tuple[int, int]]]:
    """For each target, the places that it can be hit from, each with its set of faces."""
    faces: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for place, moves in free_moves(rules).items():
        for face, target in moves:
            faces[target][place] |= 1 << face
    if rules.free_entry_after:
        faces[START][YARD] = ANY_FACE
    return {target: list(sources.items()) for target, sources in faces.items()}


class Ceiling:
    """For one attacker. `prizes` is the set of its places where a capture would earn another roll."""

    def __init__(self, rules: Rules, prizes: int) -> None:
        self._law, self._one = law_of(rules, 1), certainty(rules)
        self._faces, self._ways_onto = face_counts(rules.die), _ways_onto(rules)
        self._bonus_moves = {
            place: [(face, target) for face, target in moves if self._may_earn_a_roll(face, place, target, prizes)]
            for place, moves in free_moves(rules).items()
        }
        self._seen: dict[int, tuple[dict[int, int], int, int]] = {}
        self._chances: dict[tuple[int, int], int] = {}

    def _may_earn_a_roll(self, face: int, place: int, target: int, prizes: int) -> bool:
        r = self._law
        return bool(
            r.bank_sixes
            or (face == SIX and r.bonus_on_six)
            or holds(prizes | r.zones, target)
            or (r.bonus_on_home and gets_home(r, place, target))
        )

    def _from(self, start: int) -> tuple[dict[int, int], int, int]:
        """The fewest rolls to each place with the turn still going, the faces that go on, and the rolls to get in."""
        if start not in self._seen:
            rolls, going, queue = {start: 0}, 0, [start]
            for place in queue:
                for face, target in self._bonus_moves[place]:
                    going |= FROM_ROLL[rolls[place]] << face
                    if target not in rolls:
                        rolls[target] = min(rolls[place] + 1, LAST)
                        queue.append(target)
            to_get_in = min((count for place, count in rolls.items() if is_in(place)), default=-1)
            self._seen[start] = rolls, going, to_get_in
        return self._seen[start]

    def hitting(self, place: int, target: int) -> int:
        """The faces with which a token now on `place` could hit `target`, roll by roll."""
        rolls, faces = self._from(place)[0], 0
        for source, hits in self._ways_onto.get(target, ()):
            if source in rolls:
                faces |= hits * FROM_ROLL[rolls[source]]
        return faces

    def going_on(self, places: list[int]) -> int:
        """The faces after which the turn could go on, roll by roll."""
        faces = FROM_ROLL[0] << SIX if self._law.bonus_on_six else 0
        for place in places:
            faces |= self._from(place)[1]
        if self._law.entry_tries > 1 and YARD in places:
            to_get_in = [self._from(place)[2] for place in places if is_open(place)]
            if -1 not in to_get_in:  # once the track is empty, any unused roll may be tried again
                faces |= ANY_FACE * FROM_ROLL[min(sum(to_get_in), LAST)]
        return faces

    def chance(self, hitting: int, going_on: int) -> int:
        """No way of playing captures more often than this."""
        if not hitting or self._law.bank_sixes:  # a bank plays its numbers out of order
            return hitting and self._one
        if (hitting, going_on) not in self._chances:
            hits, goes = self._count(hitting, going_on, LAST)
            chance = -(-hits * self._one // (self._law.faces - goes))
            for roll in reversed(range(LAST)):
                hits, goes = self._count(hitting, going_on, roll)
                chance = -(-(hits * self._one + goes * chance) // self._law.faces)
            self._chances[hitting, going_on] = chance
        return self._chances[hitting, going_on]

    def _count(self, hitting: int, going_on: int, roll: int) -> tuple[int, int]:
        hitting, going_on, hits, goes = hitting >> FIELD * roll, going_on >> FIELD * roll, 0, 0
        for face, count in self._faces:
            if hitting >> face & 1:
                hits += count
            elif going_on >> face & 1:
                goes += count
        return hits, goes


ceiling_for = lru_cache(maxsize=16)(Ceiling)

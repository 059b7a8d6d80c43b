"""Reading the kernel's records out as `Move`s and `Position`s."""

from ..rules import Place, Rules
from ..rules.boards import SEATS
from .encode import members, named, spelled
from .kernel import board
from .kernel.moves import BACKUP, add_walks, find_moves, next_point
from .kernel.records import CENTRE, EACH, HOME, LANE1, MOVE, SIX, YARD, Moves, Rulebook, State
from .move import Move
from .position import Position

PHASES = ("roll", "move", "over")


def legal(s: State, r: Rulebook) -> Moves:
    m = Moves()
    if s.phase == MOVE:
        find_moves(s, r, m)
    return m


def read_move(s: State, r: Rulebook, m: Moves, i: int) -> Move:
    movers, source, target = m.movers[i], m.source[i], m.target[i]
    path = _path(s, r, m.die[i], movers, source, target)
    backs_up = r.back_on_four and m.die[i] == BACKUP
    return Move(
        m.die[i],
        tuple(token % EACH for token in members(movers)),
        spelled(source),
        spelled(target),
        named(board.victims(s, r, movers, target)),
        tuple(map(spelled, path)),
        goes_round=not backs_up and board.is_open(target) and r.entrance in (source, *path[:-1]),
        progress=board.along(r, target),
    )


def _path(s: State, r: Rulebook, die: int, movers: int, source: int, target: int) -> list[int]:
    if source in (YARD, CENTRE):
        return [target]
    if r.back_on_four and die == BACKUP:
        return [(source - step) % r.track for step in range(1, BACKUP + 1)]
    path, place, steps = [], source, die // movers.bit_count()
    while steps and s.advantage & movers and not _can_walk(s, r, movers, place, steps, target):
        place, steps = next_point(r, place), steps - 1
        path.append(place)
    direction = 1
    for left in reversed(range(steps)):
        if place == HOME == target:
            break
        direction = -1 if place == HOME else direction
        if target == CENTRE and not left:
            place = CENTRE
        elif place >= LANE1:
            place += direction
        else:
            place = LANE1 if place == r.entrance and board.is_in(target) else board.ahead(r, place, 1)
        path.append(place)
    return path


def _can_walk(s: State, r: Rulebook, movers: int, place: int, steps: int, target: int) -> bool:
    m = Moves()
    add_walks(s, r, m, steps, movers, place, steps)
    return target in m.target[: m.count]


def read_tokens(s: State, r: Rulebook) -> list[list[Place]]:
    return [[spelled(code) for code in s.place[EACH * p : EACH * p + r.tokens]] for p in range(r.players)]


def read_has_captured(s: State, r: Rulebook) -> list[bool]:
    return [board.holds(s.has_captured, player) for player in range(r.players)]


def read_dice(s: State) -> list[int]:
    return [SIX] * s.banked + [s.number] * (s.number > 0)


def read_position(s: State, r: Rulebook, rules: Rules) -> Position:
    players = range(r.players)
    stands = {(board.owner(token), s.place[token]) for token in members(sum(s.on)) if s.place[token] < LANE1}
    position = Position(
        rules,
        SEATS[r.players],
        tuple(map(tuple, read_tokens(s, r))),
        s.to_move,
        PHASES[s.phase],
        tuple(read_dice(s)),
        tuple(s.ranking[: s.finished]),
        padlocked=tuple(player for player in players if board.is_padlocked(s, r, player)),
        stacks=tuple((divmod(t, EACH), divmod(s.mate[t], EACH)) for t in members(s.stacked) if t < s.mate[t]),
        blockades=tuple(
            (player, place)
            for player, place in sorted(stands)
            if board.is_blockade(s, r, s.on[board.square_of(r, player, place)] & board.tokens_of(player))
        ),
        advantage=named(s.advantage),
        turns=s.turns,
        captures=tuple(s.captures[: r.players]),
    )
    object.__setattr__(position, "_state", s)
    return position

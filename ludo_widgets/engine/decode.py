"""Reading the kernel's records out as `Move`s and `Position`s."""

from ..rules import Place, Rules
from ..rules.boards import SEATS
from .encode import members, named, spelled
from .kernel import board
from .kernel.moves import find_moves
from .kernel.records import EACH, LANE1, MOVE, SIX, Moves, Rulebook, State
from .kernel.routes import legs, passed_over
from .labels import Labels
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
    path = [*passed_over(r, m.route[i]), target]
    backs_up = any(after < LANE1 and stride < 0 for after, stride, _ in legs(m.route[i]))
    return Move(
        m.die[i],
        tuple(token % EACH for token in members(movers)),
        spelled(source),
        spelled(target),
        named(board.victims(s, r, movers, target)),
        tuple(map(spelled, path)),
        goes_round=not backs_up and board.is_open(target) and r.entrance in (source, *path[:-1]),
        progress=board.along(r, target),
        backs_up=backs_up,
    )


def read_tokens(s: State, r: Rulebook) -> list[list[Place]]:
    return [[spelled(code) for code in s.place[EACH * p : EACH * p + r.tokens]] for p in range(r.players)]


def read_has_captured(s: State, r: Rulebook) -> list[bool]:
    return [board.holds(s.has_captured, player) for player in range(r.players)]


def read_dice(s: State) -> list[int]:
    return [SIX] * s.banked + [s.number] * (s.number > 0)


def read_position(s: State, r: Rulebook, rules: Rules, labels: Labels | None) -> Position:
    players = range(r.players)
    stands = {(board.owner(token), s.place[token]) for token in members(sum(s.on)) if s.place[token] < LANE1}
    mates = ((token, board.mate_of(s, token)) for token in members(s.stacked))
    position = Position(
        rules,
        SEATS[r.players],
        tuple(map(tuple, read_tokens(s, r))),
        s.to_move,
        PHASES[s.phase],
        tuple(read_dice(s)),
        tuple(s.ranking[: s.finished]),
        padlocked=tuple(player for player in players if board.is_padlocked(s, r, player)),
        stacks=tuple((divmod(one, EACH), divmod(other, EACH)) for one, other in mates if one < other),
        blockades=tuple(
            (player, place)
            for player, place in sorted(stands)
            if board.is_blockade(s, r, s.on[board.square_of(r, player, place)] & board.tokens_of(player))
        ),
        advantage=named(s.advantage),
        turns=s.turns,
        captures=tuple(s.captures[: r.players]),
        _labels=labels,
    )
    object.__setattr__(position, "_state", s)
    return position

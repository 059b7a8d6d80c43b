"""Games of built-in players against perfect play, compiled if the rules allow."""

import numpy as np

from ...bots.expert import mind_for_loop
from ...bots.expert.mind import Array, Mind
from ...bots.expert.search import expert_choice
from ...bots.players import NAMES, choose
from ...compiling import pace_for
from ...engine import Game, interface
from ...engine.interface import ASIDE, MOVE, Moves, Referee, Rulebook, State, Trail, state_of
from ...engine.interface.packing import blank_key
from .table import Values, best_value

PERFECT, EXPERT = -1, -2
BATCH = 1000  # games between chances to interrupt


def duel(start: Game, table: Values, name: str, games: int, seed: int, cap: int) -> Array:
    """For each game, the named player's result and the chance they gave away. They start the even games."""
    player, referee = {"perfect": PERFECT, "expert": EXPERT}.get(name) or NAMES.index(name), Referee.of(start)
    compiled, as_record = pace_for(referee.rulebook.asks)
    records = as_record(state_of(start)), as_record(referee.rulebook), as_record(Moves()), as_record(Trail())
    mind, rows = mind_for_loop(referee, referee.rulebook.asks) if player == EXPERT else None, np.zeros((games, 2))
    table, key = table._replace(digits=as_record(table.digits)), as_record(blank_key(table.digits))
    for first in range(0, games, BATCH):
        batch = rows[first : first + BATCH]
        compiled(_play)(*records, mind, table, key, (player, seed, first, cap), batch)
    return rows


def _play(
    start: State,
    r: Rulebook,
    m: Moves,
    trail: Trail,
    mind: Mind | None,
    table: Values,
    key: list[int],
    terms: tuple[int, int, int, int],
    rows: Array,
) -> None:
    s, (player, seed, first, cap) = trail.states[ASIDE], terms
    for n in range(len(rows)):
        interface.set_down(trail, ASIDE, start)
        seat, stream = (first + n) % 2, interface.draw(seed, first + n)
        throws, whims = interface.dice_stream(stream), interface.whim_stream(stream)
        while not s.finished and s.rolls < cap:
            interface.roll(s, r, m, interface.throw(r, s.to_move, interface.draw(throws, s.rolls)))
            while s.phase == MOVE:
                choice, own = 0, s.to_move == seat and player != PERFECT
                if own and mind is not None:  # Numba compiles the expert only when it is given a mind
                    choice = expert_choice(s, r, m, mind)
                elif own:
                    choice = choose(player, s, r, m, interface.whim(s, whims))
                best, chosen = -2.0, 0.0
                for i in range(m.count):
                    interface.try_move(s, r, m, i, trail, 0)
                    value = best_value(r, trail, s.to_move, table, key)
                    if value > best and not own:
                        choice = i
                    best, chosen = max(best, value), value if i == choice else chosen
                rows[n, 1] += (best - chosen) / 2
                interface.play(s, r, m, choice)
        rows[n, 0] = 0.5 if not s.finished else 1.0 * (s.ranking[0] == seat)

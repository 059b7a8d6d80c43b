"""From the network's scores to win chances, and from those to a move.

Only +, -, * and / touch a fraction here, so plain Python and compiled code agree to the last bit.
"""

import numpy as np

from ...compiling import compiles_as, kernel
from ...compiling.primitives import add_row
from ...engine import interface
from ...engine.interface import ASIDE, BEST, EACH, MOVE, NOBODY, PLAYERS, ROLL, Moves, Rulebook, State
from ..heuristics import progress
from .features import ROWS, describe, describe_tokens, line_up
from .mind import SCORE, UNITS, Mind

CLOSE = 0.005  # of win chance
TEAM_LEAD = 0.75  # what a lead in two players' scores is worth, for calibration: `benchmarks.coach_expert teams`
MOST_FACES = 8  # looking over a larger die would keep the table waiting
MOST_STOPS = 100  # ways to play one hand that are tried under rules in Python, which can make them endless


@kernel
def score_by_rows(s: State, r: Rulebook, mind: Mind, tokens: int) -> None:
    describe(s, r, mind, tokens)
    for player in range(PLAYERS):
        for unit in range(UNITS):
            mind.hidden[player, unit] = 0
    for i in range(mind.inputs):
        add_row(mind.hidden, mind.whose[i], mind.weights, mind.rows[i], np.float32(mind.amounts[i]))
    a = b = c = d = 0.0  # four sums side by side, so that none waits for its own last addition
    for unit in range(UNITS):
        weight, units = np.float64(mind.weights[ROWS, unit]) / 2, mind.hidden[:, unit]
        a += (units[0] + abs(units[0])) * weight
        b += (units[1] + abs(units[1])) * weight
        c += (units[2] + abs(units[2])) * weight
        d += (units[3] + abs(units[3])) * weight
    mind.scores[0], mind.scores[1], mind.scores[2], mind.scores[3] = a, b, c, d


@compiles_as(score_by_rows)
def score(s: State, r: Rulebook, mind: Mind, tokens: int) -> None:
    """Ask the network for everyone's score."""
    mind.network(s, r, mind, tokens)


@kernel
def fade(lead: float) -> float:
    """Very nearly exp(-lead)."""
    small = lead / 64
    odds = 1 / (1 + small + small * small / 2)
    for _ in range(6):
        odds *= odds
    return odds


@kernel
def judge(s: State, r: Rulebook, mind: Mind) -> None:
    """Set `chances` for a state in which the die is next, or in which the place has been won.

    Partners both have their team's.
    """
    for player in range(PLAYERS):
        mind.chances[player] = 0.0
    if s.finished > mind.placed:
        for place in range(mind.placed, mind.placed + 1 + r.teams):
            mind.chances[s.ranking[place]] = 1.0
        return
    tokens = line_up(s, r, mind)
    if r.players == 1:  # with nobody to beat, getting on is all that counts
        describe_tokens(s, r, mind, 0)
        mind.chances[0] = mind.way[0] / (EACH * progress(r, r.lane_end))
        return
    score(s, r, mind, tokens)
    if r.teams:
        lead = TEAM_LEAD * (mind.scores[0] + mind.scores[2] - mind.scores[1] - mind.scores[3]) / SCORE
        behind = 1 - 1 / (1 + fade(abs(lead)))
        for player in range(PLAYERS):
            mind.chances[player] = behind if (lead > 0) == (player % 2 == 1) else 1 - behind
        return
    top, total = mind.scores[s.to_move], 0.0
    for player in range(r.players):
        if mind.wait[player] != NOBODY:
            top = max(top, mind.scores[player])
    for player in range(r.players):
        if mind.wait[player] != NOBODY:
            mind.chances[player] = fade((top - mind.scores[player]) / SCORE)
            total += mind.chances[player]
    for player in range(r.players):
        mind.chances[player] /= total


@kernel
def play_out(r: Rulebook, mind: Mind, player: int) -> None:
    """Play what is in hand at the start of the trail as well as `player` can. Sets `best` and the state at BEST."""
    mind.best[player] = -1.0
    depth, stops = interface.next_stop(r, mind.trail, 0), 0
    while depth != NOBODY and stops < MOST_STOPS:
        stops += r.asks
        judge(mind.trail.states[depth], r, mind)
        if mind.chances[player] > mind.best[player]:
            interface.set_down(mind.trail, BEST, mind.trail.states[depth])
            for each in range(PLAYERS):
                mind.best[each] = mind.chances[each]
        depth = interface.next_stop(r, mind.trail, depth - 1)


@kernel
def play_all(r: Rulebook, mind: Mind, player: int) -> None:
    """`play_out`, and on from there if extra steps lead beyond the end of the trail."""
    while True:
        play_out(r, mind, player)
        if mind.trail.states[BEST].phase != MOVE:
            return
        interface.start_from(mind.trail.states[BEST], r, mind.trail)


@kernel
def glance(s: State, r: Rulebook, m: Moves, mind: Mind) -> int:
    """Set `after` by the network alone, and give the best move."""
    mind.placed, choice = s.finished, 0
    for i in range(m.count):
        twin = interface.twin_of(s, r, m, i)
        if twin == i:
            interface.try_move(s, r, m, i, mind.trail, 0)
            play_out(r, mind, s.to_move)
        for player in range(PLAYERS):
            mind.after[PLAYERS * i + player] = mind.best[player] if twin == i else after(mind, twin, player)
        if after(mind, i, s.to_move) > after(mind, choice, s.to_move):
            choice = i
    return choice


@kernel
def after(mind: Mind, i: int, player: int) -> float:
    return mind.after[PLAYERS * i + player]


@kernel
def second_look(s: State, r: Rulebook, m: Moves, i: int, mind: Mind) -> None:
    """Set `mean`: the chances after move i, the next roll and the best reply to it, over all throws."""
    interface.try_move(s, r, m, i, mind.trail, 0)
    play_out(r, mind, s.to_move)
    interface.set_down(mind.trail, ASIDE, mind.trail.states[BEST])
    then = mind.trail.states[ASIDE]
    for player in range(PLAYERS):
        mind.mean[player] = 0.0
    is_idle = False  # an ordinary throw with no move ends as any other such does, so a run of them is judged once
    for n in range(interface.count_throws(r, then.to_move)):
        if then.finished == mind.placed and then.phase == ROLL:
            throw, was_idle = interface.possible_throw(r, then.to_move, n), is_idle
            interface.try_roll(then, r, throw, mind.trail)
            is_idle = r.foreseen != 0 and mind.trail.states[0].phase == ROLL and not interface.is_lucky(r, throw)
            if not (is_idle and was_idle):
                play_out(r, mind, then.to_move)
        for player in range(PLAYERS):
            mind.mean[player] += mind.best[player] / interface.count_throws(r, then.to_move)


@kernel
def expert_choice(s: State, r: Rulebook, m: Moves, mind: Mind) -> int:
    """The index in `m` of the expert's move. `s` and `m` stay as they were. Given a choice, it sets `after`.

    Looking over the die costs a dozen glances, so it does that only to settle a close call between the best two.
    """
    if m.count == 1:
        return 0
    me, choice, rival = s.to_move, glance(s, r, m, mind), NOBODY
    top = after(mind, choice, me)
    second = top - CLOSE
    for i in range(m.count):
        if second < after(mind, i, me) < top:
            rival, second = i, after(mind, i, me)
    is_deep = s.hand != m.die[0] or (r.bank_sixes != 0 and s.hand == r.lucky)  # a bank or two dice were searched deeply
    for player in range(r.players):
        is_deep |= interface.count_throws(r, player) > MOST_FACES
    if rival == NOBODY or is_deep:
        return choice

    # Whatever the second look changes for the best move, it changes for all but the rival and its equals.
    second_look(s, r, m, choice, mind)
    for player in range(PLAYERS):
        mind.change[player] = mind.mean[player] - after(mind, choice, player)
    second_look(s, r, m, rival, mind)
    for i in range(m.count):
        is_rival = after(mind, i, me) == second
        for player in range(PLAYERS):
            revised = mind.mean[player] if is_rival else after(mind, i, player) + mind.change[player]
            mind.after[PLAYERS * i + player] = revised
    return rival if after(mind, rival, me) > after(mind, choice, me) else choice

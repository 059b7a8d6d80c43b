"""The built-in computer players. Each gives move i a score, and `choose` plays the best."""

from ..engine.kernel.board import holds, is_in
from ..engine.kernel.dice import below
from ..engine.kernel.mark import kernel
from ..engine.kernel.records import YARD, Law, Moves, State
from ..engine.kernel.turn import gets_home
from .senses import booty, chasers, exposure_after, gain, progress

NAMES = ("random", "leader", "sharp", "easy", "medium", "hard")
RANDOM, LEADER, SHARP, EASY, MEDIUM, HARD = range(len(NAMES))

ABOVE_ALL = 1_000_000


@kernel
def leader(s: State, r: Law, m: Moves, i: int) -> int:
    """The foremost token that can move, as far as it can go."""
    return 100 * progress(r, m.source[i]) + progress(r, m.target[i])


@kernel
def sharp(s: State, r: Law, m: Moves, i: int) -> int:
    """Captures when it can, runs from danger, and heads for safe squares."""
    source, target = m.source[i], m.target[i]
    prize = booty(s, r, m, i)
    if prize:
        return ABOVE_ALL + prize
    score = 6 * gain(s, r, m, i) + progress(r, source) // 4
    score += chasers(s, r, source) * progress(r, source) - chasers(s, r, target) * progress(r, target)
    if source == YARD:
        score += 60
    if is_in(source):
        return score - 30  # it is out of danger already, and can wait
    return score + 20 * (is_in(target) + holds(r.safe | r.zones, target) - holds(r.safe, source))


@kernel
def easy(s: State, r: Law, m: Moves, i: int, whim: int) -> int:
    """Its leading piece, except that one time in four it notices a knock-out."""
    notices = below(whim, 4) == 0
    return leader(s, r, m, i) + (ABOVE_ALL if notices and booty(s, r, m, i) else 0)


@kernel
def medium(s: State, r: Law, m: Moves, i: int) -> int:
    """Knocks out whenever it can, brings pieces home, brings new ones out, and otherwise hurries its leader."""
    source, target = m.source[i], m.target[i]
    prize = booty(s, r, m, i)
    if prize:
        return ABOVE_ALL + 100 * prize
    score = 100 * gain(s, r, m, i) + 5 * progress(r, source)
    if gets_home(r, source, target) or (is_in(target) and not is_in(source)):
        return score + 1500
    return score + (500 if source == YARD else 0)


@kernel
def hard(s: State, r: Law, m: Moves, i: int) -> int:
    """Medium, less what it can expect to lose to the others' next throw."""
    return medium(s, r, m, i) - 200 * exposure_after(s, r, m, i) // r.faces


@kernel
def choose(player: int, s: State, r: Law, m: Moves, whim: int) -> int:
    """The index in `m` of the move that a built-in player makes. `whim` is its share of chance."""
    if player == RANDOM or m.count == 1:
        return below(whim, m.count)
    best, best_score = 0, -ABOVE_ALL
    for i in range(m.count):
        if player == LEADER:
            score = leader(s, r, m, i)
        elif player == SHARP:
            score = sharp(s, r, m, i)
        elif player == EASY:
            score = easy(s, r, m, i, whim)
        elif player == MEDIUM:
            score = medium(s, r, m, i)
        else:
            score = hard(s, r, m, i)
        if score > best_score:
            best, best_score = i, score
    return best

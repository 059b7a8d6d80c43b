"""Where this turn may end."""

from fractions import Fraction

from ..bots.heuristics import progress
from ..engine import Game
from ..engine.encode import places_of, spelled
from ..engine.kernel.board import holds
from ..engine.kernel.records import EACH, OVER, State
from ..support.cancellation import Cancelled, never
from .board_map import BoardMap
from .capture import question_for
from .chance import Chance, chance_of
from .spread import turn_ends
from .steps import Option, Stepper, fresh_turn


def where_turn_ends(game: Game, player: int, token: int, cancelled: Cancelled = never) -> BoardMap[Chance]:
    """The token's place after this turn, from where the turn stands; or after a fresh one, if it is not its turn."""
    question = question_for(game, player, token)
    moment, mover = question.moment, question.prey
    s, r, words = moment.state, moment.rulebook, moment.rules.words

    def choose(_: State, options: list[Option]) -> Option:
        return max(options, key=lambda option: (holds(option[1], mover), progress(r, option[3])))

    start = s if player == s.to_move else fresh_turn(s, player)
    if s.phase == OVER or player in game.ranking:
        ends, lost = {s.place[mover]: Fraction(1)}, Fraction(0)
    else:
        ends, lost = turn_ends(start, Stepper(r), choose, lambda end: end.place[mover], cancelled)
    assumes = words.say("this {token} moves whenever it can, as far as it can; otherwise the foremost one does.")
    chances = {spelled(place): chance_of(ends.get(place, 0), lost, assumes) for place in places_of(r)}
    title = f"Where {question.token_name} may end the turn"
    return BoardMap(chances, "whereabouts", title, moment.position, divmod(mover, EACH), assumes, float(lost))

"""Where this turn may end."""

from fractions import Fraction

from ..bots.heuristics import progress
from ..engine import Game
from ..engine.interface import EACH, Option, Referee, State, state_of
from ..support.cancellation import Cancelled, never
from .capture import question_for
from .chance import Chance, chance_of
from .results.board_map import BoardMap
from .search.spreading import turn_ends
from .views.scale import BEING_THERE


def where_turn_ends(game: Game, player: int, token: int, cancelled: Cancelled = never) -> BoardMap[Chance]:
    """The token's place after this turn, from where the turn stands; or after a fresh one, if it is not its turn."""
    question, referee, s = question_for(game, player, token), Referee.of(game), state_of(game)

    def choose(_: State, options: list[Option]) -> Option:
        return max(
            options, key=lambda each: (each[1] >> EACH * player + token & 1, progress(referee.rulebook, each[3]))
        )

    start = s if player == game.to_move else referee.fresh_turn(s, player)
    if game.phase == "over" or player in game.position.finished:
        ends, lost = {game.tokens[player][token]: Fraction(1)}, Fraction(0)
    else:
        ends, lost = turn_ends(start, referee, choose, lambda end: referee.place(end, question.prey), cancelled)
    assumes = game.rules.words.say(
        "this {token} moves whenever it can, as far as it can; otherwise the foremost one does."
    )
    chances = {place: chance_of(ends.get(place, 0), lost, assumes) for place in referee.places}
    title = f"Where {question.token_name} may end the turn"
    return BoardMap(chances, BEING_THERE, title, game.position, question.prey, assumes, float(lost))

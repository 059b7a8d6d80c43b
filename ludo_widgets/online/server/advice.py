"""Odds and hints as lines of plain text. This runs in a worker, so the server itself never loads NumPy."""

import time

from ...engine import Game
from ...rules.naming import tokens_name
from ...support.cancellation import CalledOff, Cancelled
from ...support.errors import LudoError
from ...support.wording import percent, percentage
from ...table.choosing import distinct
from ...table.narration import move_label
from .. import limits

PATIENCE_SECONDS = 30  # a question that has queued for longer is about a position long gone

#: Lines, each what it is about, a figure, and a remark.
Advice = list[tuple[str, str, str]]


def advise(kind: str, game: Game, names: tuple[str, ...], asked: float) -> Advice:
    from ...coach import hint

    deadline = min(time.time() + limits.ADVICE_SECONDS, asked + PATIENCE_SECONDS)

    def too_late() -> bool:
        return time.time() > deadline

    try:
        if kind == "odds":
            return _odds(game, too_late)
        ranked = hint(game, names=names, cancelled=too_late)
    except CalledOff:
        raise LudoError(f"That takes more than {limits.ADVICE_SECONDS} seconds to work out here.") from None
    moves = distinct([each.move for each in ranked])
    return [(move_label(game, each.move), percent(each.chance), each.reason) for each in ranked if each.move in moves]


def _odds(game: Game, cancelled: Cancelled) -> Advice:
    """The risk of capture after each move, or before the roll that of each of the mover's tokens."""
    from ...odds.capture import answers, question_for
    from ...odds.danger import weigh_moves
    from ...odds.search.budget import QUICK, Budget

    rules, work = game.rules, Budget(QUICK, cancelled)
    if game.phase == "move":
        moves = distinct(game.legal_moves())
        return [
            (move_label(game, risk.move), percentage(risk.after), f"Where it stands: {percentage(risk.before)}.")
            for risk in weigh_moves(game, work)
            if risk.move in moves
        ]
    chances = answers([question_for(game, game.to_move, token) for token in range(rules.tokens)], work)
    return [(rules.words.say(tokens_name(rules, [token])), percentage(each), "") for token, each in enumerate(chances)]

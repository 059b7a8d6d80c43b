"""What a move does, in the game's own words, with the exact odds of capture."""

from collections.abc import Iterator
from itertools import product

from ..engine import Game, Move
from ..engine.interface import Referee, state_of
from ..odds.capture import Question, answers, question_for
from ..odds.chance import Chance
from ..odds.search.budget import QUICK, Budget
from ..support.cancellation import Cancelled
from ..support.errors import LudoError
from ..support.wording import capitalised, listed, percentage, plural

_LOOKS = QUICK // 3  # for each question, so that a whole hint is quick
_NEAR = 6  # squares
_SHORT = 216  # three dice: a longer fraction says less than its percentage


def reason_for(game: Game, move: Move, names: tuple[str, ...], cancelled: Cancelled) -> str:
    after = game.copy()
    after.move(move)
    if len(after.ranking) > len(game.ranking):
        return "Finishes the race." if game.ranking else "Wins the game."
    deeds = [*_journey(game, move), *_news(game, after, move, names)] or [f"gains {plural(len(move.path), 'square')}"]
    sentences = [listed(deeds), _danger(game, after, move, cancelled), _threat(game, after, move, names, cancelled)]
    return " ".join(f"{capitalised(sentence)}." for sentence in sentences if sentence)


def _journey(game: Game, move: Move) -> Iterator[str]:
    rules, words, target = game.rules, game.rules.words, move.target
    if move.source == "yard":
        yield f"brings a {words.token} out of the {words.yard}"
    elif target == "home":
        yield "reaches home"
    elif target == "centre":
        yield "takes the short cut into the Centre"
    elif move.source == "centre":
        yield "leaves the Centre"
    elif isinstance(target, str):
        yield f"turns into the {words.lane}" if isinstance(move.source, int) else f"moves along the {words.lane}"
    elif move.goes_round:
        yield "goes round again"
    elif move.backs_up:
        yield "backs up to just before home" if isinstance(move.source, int) and target > move.source else "backs up"
    if isinstance(target, int) and move.source != "yard" and Referee.of(game).is_safe(target):
        yield f"shelters on a {words.star if target in rules.layout.stars else words.start}"
    if rules.skip_points and target in rules.layout.points:
        yield "lands on a Skip Point"


def _news(game: Game, after: Game, move: Move, names: tuple[str, ...]) -> Iterator[str]:
    words, kinds = game.rules.words, {event.kind: event for event in after.events}
    for rival in sorted({player for player, _ in move.captures}):
        tokens = [token for player, token in move.captures if player == rival]
        prey = f"{names[rival]}'s {words.token}{'s' * (len(tokens) > 1)}"
        place = game.tokens[rival][tokens[0]]
        yield f"{words.captures} {prey}" + (
            f" {plural(place, 'square')} along" if isinstance(place, int) and place else ""
        )
    if "unlocked" in kinds:
        yield "opens the padlock"
    if "stacked" in kinds:
        yield "forms a stack"
    elif (game.to_move, move.target) in after.position.blockades:
        yield "keeps the blockade together" if len(move.tokens) > 1 else "builds a blockade"
    if "bonus" in kinds and kinds["bonus"].reasons != ("six",):  # a 6 earns it whichever move is played
        yield f"earns another {words.roll}"


def _danger(game: Game, after: Game, move: Move, cancelled: Cancelled) -> str:
    found = _exactly([question_for(each, game.to_move, move.tokens[0]) for each in (game, after)], cancelled)
    if not found:
        return ""
    before, then = found
    risk = f"the risk of being {game.rules.words.captured}"
    if percentage(before) == percentage(then):
        return f"{risk} stays {_odds(then)}" if then else ""
    if not before or not then:
        return f"{risk} there is {_odds(then)}" if then else f"it escapes {risk}, which was {_odds(before)}"
    return f"{risk} {'rises' if then > before else 'falls'} from {_odds(before)} to {_odds(then)}"


def _threat(game: Game, after: Game, move: Move, names: tuple[str, ...], cancelled: Cancelled) -> str:
    """The nearest token that the move comes within one roll of."""
    referee, s, me = Referee.of(game), state_of(after), game.to_move
    ahead = [
        (place - move.target, rival, token)
        for rival, token in product(range(game.players), range(game.rules.tokens))
        if rival != me
        and isinstance(move.target, int)
        and isinstance(place := referee.place(s, (rival, token), me), int)
    ]
    for gap, rival, token in sorted(ahead):
        found = _exactly([question_for(after, rival, token, by=me)], cancelled) if 0 < gap <= _NEAR else []
        for chance in filter(None, found):
            words = game.rules.words
            prey = f"{names[rival]}'s {words.token}"
            return f"it stands {gap} behind {prey}: if that stays, the chance of {words.a_capture} is {_odds(chance)}"
    return ""


def _exactly(questions: list[Question], cancelled: Cancelled) -> list[Chance]:
    """The chances, or none if a turn can go too many ways to work them out quickly."""
    try:
        return answers(questions, Budget(_LOOKS, cancelled))
    except LudoError:
        return []


def _odds(chance: Chance) -> str:
    if chance.error > 0.005:
        return f"{percentage(chance)} or more"
    return f"{chance} ({percentage(chance)})" if chance.exact and chance.denominator <= _SHORT else percentage(chance)

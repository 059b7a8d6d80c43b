"""Chances of capture for every square, every token and every move."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from ..bots import Bot
from ..engine import Game, Move, Token
from ..engine.encode import places_of, spelled
from ..engine.game import moment_of
from ..engine.kernel import turn
from ..engine.kernel.board import own_on, owner, put, tokens_of, unstack, victims
from ..engine.kernel.moves import holds_one
from ..engine.kernel.records import BLOCKADE, EACH, YARD
from .board_map import BoardMap
from .budget import QUICK, THOROUGH, Budget
from .capture import Question, answers, question_for
from .chance import Chance, exactness
from .graph import Graph
from .search import Search


def moved(question: Question, place: int) -> Question | None:
    """The same question with the prey set down alone on `place`, or None if its own colour leaves no room there.

    What it would capture on arriving has gone to the yard.
    """
    old, r, prey = question.moment.state, question.moment.rulebook, 1 << question.prey
    if old.place[question.prey] == place:
        return question
    s = old.copy()
    s.to_move = owner(question.prey)
    if holds_one(r, place) and own_on(s, r, place):
        return None
    if s.stacked & prey:
        unstack(s, prey | 1 << s.mate[question.prey])
    if captured := victims(s, r, prey, place):
        turn.send_back(s, r, captured)
    put(s, r, prey, place)
    s.advantage &= ~prey
    s.to_move = old.to_move
    return replace(question, moment=replace(question.moment, state=s))


class _SharedGraphs:
    """Searches for one prey on many places, sharing a graph for each attacker wherever that is sound."""

    def __init__(self, question: Question) -> None:
        self._lifted = moved(question, YARD) or question
        self._graphs: dict[int, Graph] = {}

    def search(self, there: Question, attacker: int, budget: Budget) -> Search:
        if not self._can_share(attacker, there):
            return there.search(attacker, budget)
        if attacker not in self._graphs:
            self._graphs[attacker] = Graph(self._lifted.start(attacker), there.prey, ghost=True)
        return Search(self._graphs[attacker], there.target(attacker), budget)

    def _can_share(self, attacker: int, there: Question) -> bool:
        """Not if a bot can see the prey, if it blocks the way, or if it has captured one of the attacker's tokens."""
        s, r = there.moment.state.copy(), there.moment.rulebook
        s.to_move = owner(there.prey)
        company = own_on(s, r, s.place[there.prey]) != 1 << there.prey
        blocks = (r.pairs == BLOCKADE and company) or s.stacked >> there.prey & 1
        sent_back = s.on[YARD] & ~self._lifted.moment.state.on[YARD]
        return there.bot is None and not blocks and not sent_back & tokens_of(attacker)


def map_danger(question: Question, budget: Budget) -> BoardMap[Chance]:
    player, token = divmod(question.prey, EACH)
    questions = {spelled(at): there for at in places_of(question.moment.rulebook) if (there := moved(question, at))}
    found = answers(list(questions.values()), budget, _SharedGraphs(question).search)
    chances = dict(zip(questions, found, strict=True))
    sentence = "chance that {it} would be {captured} on each place"
    return BoardMap(
        chances,
        "danger",
        question.moment.rules.words.say(sentence, it=question.token_name),
        question.moment.position,
        (player, token),
        question.assumes,
        max(chance.error for chance in chances.values()),
    )


def danger_map(
    game: Game, player: int, token: int, by: int | None = None, *, bot: Bot | str | None = None, thorough: bool = False
) -> BoardMap[Chance]:
    """For each place, the `capture_probability` of this token if it stood there. A notebook shades the board.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(tokens=[[20, "home", "home", "home"], [2, "home", "home", "home"]])
    >>> danger = lw.danger_map(game, player=0, token=0)
    >>> danger[31], danger[36], danger[34]  # 34 is a star
    (1/6 (16.7%), 1/36 (2.78%), 0 (0%))

    The token stands there as if it had just arrived alone: an opponent that it would capture is in the yard.
    A place where its own colour leaves it no room is left out. `danger[36].explain()` draws one square's tree.

    Where bonus rolls chain on and on, the map stops after a second or two and gives its `.error`; with `thorough`
    it works as long as `capture_probability` does.
    """
    return map_danger(question_for(game, player, token, by, bot), Budget(THOROUGH if thorough else QUICK))


def token_risks(game: Game, budget: Budget) -> dict[Token, Chance]:
    """Every token that could be captured, with its chance."""
    return _above_zero({token: question_for(game, *token) for token in _tokens(game)}, budget)


def _tokens(game: Game) -> list[Token]:
    return [(player, token) for player in range(game.players) for token in range(game.rules.tokens)]


def _above_zero(questions: dict[Token, Question], budget: Budget) -> dict[Token, Chance]:
    chances = answers(list(questions.values()), budget)
    return {token: chance for token, chance in zip(questions, chances, strict=True) if chance}


def attack_on(game: Game, attacker: int, prey: Token) -> Question:
    """From where the turn stands if it is the attacker's, and otherwise in a fresh one."""
    return replace(question_for(game, *prey, by=attacker), carries_on=attacker == game.to_move)


def own_chances(game: Game, player: int, budget: Budget) -> dict[Token, Chance]:
    """Every token that `player` could capture, with the chance if they go for that one."""
    return _above_zero({prey: attack_on(game, player, prey) for prey in _tokens(game) if prey[0] != player}, budget)


@dataclass(frozen=True)
class MoveRisk:
    """The chance that the token which makes `move` is captured: where it is, and where the move leaves it."""

    move: Move
    before: Chance
    after: Chance

    @property
    def change(self) -> Fraction:
        return self.after - self.before

    @property
    def _who(self) -> str:
        return " and ".join(map(str, self.move.tokens))


class MoveRisks(tuple[MoveRisk, ...]):
    """A `MoveRisk` for each legal move, in their order."""

    def __repr__(self) -> str:
        lines = [
            f"token {risk._who}, {risk.move.source} to {risk.move.target}: {risk.before!r} before, {risk.after!r} after"
            for risk in self
        ]
        return "\n".join([*lines, self._footnote])

    @property
    def _footnote(self) -> str:
        if not self:
            return "There is no move to make."
        return f"{exactness(max(max(risk.before.error, risk.after.error) for risk in self))} {self[0].before.assumes}"

    def _repr_html_(self) -> str:
        from .pictures import cards

        return cards.move_risks(self)


def move_risks(game: Game, *, bot: Bot | str | None = None) -> MoveRisks:
    """For each legal move, the `capture_probability` of the token that makes it, before and after.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(tokens=[[31, "home", "home", "home"], [2, "home", "home", "home"]])
    >>> _ = game.roll(5)
    >>> risk = lw.move_risks(game)[0]
    >>> risk.move.target, risk.before, risk.after
    (36, 1/6 (16.7%), 1/36 (2.78%))

    "After" is the board just after that one move, even if a bonus roll would follow.
    """
    moment_of(game)
    return weigh_moves(game, Budget(THOROUGH), bot)


def weigh_moves(game: Game, budget: Budget, bot: Bot | str | None = None) -> MoveRisks:
    moves, player = game.legal_moves(), game.to_move
    movers = sorted({move.tokens[0] for move in moves})
    questions = [question_for(game, player, token, bot=bot) for token in movers]
    for move in moves:
        after = game.copy()
        after.move(move)
        questions.append(question_for(after, player, move.tokens[0], bot=bot))
    chances = answers(questions, budget)
    pairs = zip(moves, chances[len(movers) :], strict=True)
    return MoveRisks(MoveRisk(move, chances[movers.index(move.tokens[0])], after) for move, after in pairs)

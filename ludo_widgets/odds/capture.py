"""The chance that a token is captured in an opponent's next turn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import Any

from ..bots import Bot, BuiltIn, name_of
from ..bots import bot as bot_named
from ..engine import Game
from ..engine.encode import spelled
from ..engine.game import moment_of
from ..engine.kernel.board import has_finished, holds, is_open, owner, place_of, square_of
from ..engine.kernel.records import EACH, OVER
from ..engine.step import Moment
from ..rules.naming import token_label
from ..support.errors import LudoError, whole_number
from ..support.wording import listed
from .budget import THOROUGH, Budget
from .chance import Chance, chance_of
from .choosing import chooser_for
from .graph import Graph
from .search import Search, settle
from .steps import fresh_turn
from .tree import Explanation, Tree, tree_of


@dataclass(frozen=True)
class Question:
    """Will one of `attackers` capture `prey`, a token as the kernel numbers it?"""

    moment: Moment
    prey: int
    attackers: tuple[int, ...]
    bot: Bot | None = None
    carries_on: bool = False  # the attacker is to move, and plays on from where its turn stands

    @property
    def is_exposed(self) -> bool:
        s, r = self.moment.state, self.moment.rulebook
        return s.phase != OVER and is_open(s.place[self.prey]) and not holds(r.safe, s.place[self.prey])

    def start(self, attacker: int) -> Moment:
        return self.moment if self.carries_on else replace(self.moment, state=fresh_turn(self.moment.state, attacker))

    def target(self, attacker: int) -> int:
        """The prey's place as the attacker counts it."""
        r = self.moment.rulebook
        return place_of(r, attacker, square_of(r, owner(self.prey), self.moment.state.place[self.prey]))

    @property
    def threats(self) -> tuple[int, ...]:
        return self.attackers if self.is_exposed else ()

    def search(self, attacker: int, budget: Budget) -> Search:
        start = self.start(attacker)
        chooser = None if self.bot is None else chooser_for(self.bot, start)
        return Search(Graph(start, self.prey, chooser=chooser), self.target(attacker), budget)

    def combined(self, searches: list[Search]) -> Chance:
        found = [search.found() for search in searches]
        escapes = prod((1 - chance for chance, _ in found if chance), start=Fraction(1))
        return chance_of(1 - escapes, sum(error for _, error in found if error), self.assumes, self.about, self)

    def explain(self, budget: Budget | None = None) -> Explanation:
        budget = budget or Budget(THOROUGH)
        searches = [self.search(attacker, budget) for attacker in self.threats]
        settle(searches, budget)
        chance = self.combined(searches)
        trees = tuple(
            Tree(attacker, chance_of(*search.found()), tree_of(search))
            for attacker, search in zip(self.threats, searches, strict=True)
            if search.found()[0]
        )
        return Explanation(chance, trees, self.moment.position, divmod(self.prey, EACH))

    @property
    def token_name(self) -> str:
        player, token = divmod(self.prey, EACH)
        return token_label(self.moment.rules.words.player(self.moment.position.seats[player]), token)

    @property
    def about(self) -> str:
        (player, token), place = divmod(self.prey, EACH), spelled(self.moment.state.place[self.prey])
        by = f" by player {listed(self.attackers, 'or')}" if self.attackers else ""
        sentence = "chance that player {player}'s {token} {number}, on {place!r}, is {captured}{by}"
        return self.moment.rules.words.say(sentence, player=player, number=token, place=place, by=by)

    @property
    def assumes(self) -> str:
        who = "Each opponent" if len(self.attackers) != 1 else "The attacker"
        turn = "plays on from where this turn stands" if self.carries_on else "starts a fresh turn from this board"
        how = "chooses each move to make the chance greatest, without knowing the rolls to come"
        if self.bot is not None:
            how = f"moves as {name_of(self.bot)} does"
            how += "" if isinstance(self.bot, BuiltIn) else ", taken to choose alike whenever the position is the same"
        together = " The opponents are combined as independent." if len(self.attackers) > 1 else ""
        return f"{who} {turn} and {how}.{together}"

    def __reduce__(self) -> tuple[Any, ...]:
        """A user's bot may not pickle, and the chance must: it then travels without its tree."""
        if self.bot is None or isinstance(self.bot, BuiltIn):
            return Question, (self.moment, self.prey, self.attackers, self.bot, self.carries_on)
        return type(None), ()


def answers(
    questions: list[Question], budget: Budget, search: Callable[[Question, int, Budget], Search] = Question.search
) -> list[Chance]:
    """They share one limit on work."""
    searches = [[search(question, attacker, budget) for attacker in question.threats] for question in questions]
    settle([each for some in searches for each in some], budget)
    return [question.combined(some) for question, some in zip(questions, searches, strict=True)]


def question_for(game: Game, player: int, token: int, by: int | None = None, bot: Bot | str | None = None) -> Question:
    """The user's question, checked."""
    moment = moment_of(game)
    s, r = moment.state, moment.rulebook
    player, token = whole_number("player", player, 0, r.players - 1), whole_number("token", token, 0, r.tokens - 1)
    attackers = [other for other in range(r.players) if other != player]
    if by is not None:
        if whole_number("by", by, 0, r.players - 1) == player:
            instead = f"Choose by={listed(attackers, 'or')}, or leave it out." if attackers else "Leave `by` out."
            raise LudoError(f"Player {player} cannot capture their own token. {instead}")
        attackers = [int(by)]
    playing = tuple(other for other in attackers if not has_finished(s, r, other))
    return Question(moment, EACH * player + token, playing, None if bot is None else bot_named(bot))


def capture_probability(
    game: Game, player: int, token: int, by: int | None = None, *, bot: Bot | str | None = None
) -> Chance:
    """The chance that opponent `by`, in a fresh turn from the board as it stands, sends this token to its yard.

    >>> import ludo_widgets as lw
    >>> game = lw.Game(tokens=[[36, "home", "home", "home"], [2, "home", "home", "home"]])
    >>> lw.capture_probability(game, player=0, token=0, by=1)  # eight squares ahead: a 6, then a 2
    1/36 (2.78%)

    The opponent chooses each move to make this chance greatest, without knowing the rolls to come; or, given `bot`
    (a name or your own function), moves as that bot does. Without `by`, all opponents are combined as if they were
    independent. A token that is in its yard already cannot be captured, so its chance is 0.

    The result is a `Fraction` with `.exact`, `.assumes` and `.explain()`, which draws the dice tree.
    """
    return answers([question_for(game, player, token, by, bot)], Budget(THOROUGH))[0]

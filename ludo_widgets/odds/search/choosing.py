"""A computer player's choices as exact chances."""

from collections import Counter
from collections.abc import Callable
from math import lcm

from ...bots import Bot, BuiltIn, ask, players
from ...engine.interface import Option, Referee, State

#: The weight of a sure choice. Any number of moves that the rules can offer divides each mood's share of it.
WHOLE = players.MOODS * lcm(*range(1, 129))

#: Factors enough to divide by the number of moves at every choice of a long turn.
SHARES = WHOLE * (players.MOODS * lcm(*range(1, 17))) ** 30

#: The moves that a player might make, with weights that add up to WHOLE.
Chooser = Callable[[State, list[Option]], dict[Option, int]]


def chooser_for(bot: Bot, referee: Referee) -> Chooser:
    def built_in(s: State, options: list[Option]) -> dict[Option, int]:
        player = players.NAMES.index(name)
        weights: Counter[Option] = Counter()
        for whim, chance in players.kinds_of_whim(player, len(options)).items():
            chosen = players.choose(player, s.copy(), referee.rulebook, referee.legal(s), whim)
            weights[options[chosen]] += int(WHOLE * chance)
        return weights

    def function(s: State, options: list[Option]) -> dict[Option, int]:
        game = referee.game(s)
        return {options[game.legal_moves().index(ask(bot, game))]: WHOLE}

    name = bot.name if isinstance(bot, BuiltIn) else ""
    return built_in if name in players.NAMES else function

"""Who sits where, in which colour, and who starts."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..bots import Bot, bot, name_of
from ..bots.roster import ABOUT, ALIASES
from ..drawing import Look, seated_look
from ..engine import Game, labels_of
from ..engine.labels import NAME_LIMIT, YOU, Given, Labels, checked_labels
from ..rules import PRESETS, Rules, check_players, seats_of
from ..support.errors import LudoError, one_of, shown, whole_number

PERSON = "me"
USUAL_COMPUTER = "medium"

#: The rounds of a roll-off, each a list of (player, number).
RollOff = list[list[tuple[int, int]]]


@dataclass(frozen=True)
class Seat:
    name: str
    colour: int  # an index into the game's four colours
    computer: Bot | None = None

    @property
    def player(self) -> str:
        """ "me", or the computer's name."""
        return PERSON if self.computer is None else name_of(self.computer)


def seat_players(
    rules: Rules,
    players: int | Sequence[str | Bot],
    seed: int,
    names: Given = None,
    colours: Given = None,
) -> list[Seat]:
    """A seat for each player. A number of players means one person against computers."""
    if isinstance(players, int):
        players = [PERSON] + [USUAL_COMPUTER] * (whole_number("players", players, 1, 4) - 1)
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise LudoError(f'players must be a list such as ["me", "sharp"], not {shown(players)}.')
    count = whole_number("The number of players", len(players), 1, 4)
    check_players(rules, count)
    computers = [_computer(player) for player in players]
    given = checked_labels(rules, count, names, colours)
    dealt = colours is None and PRESETS[rules.base].deals_colours
    seats: list[Seat] = []
    for computer, colour, name in zip(
        computers, deal_colours(count, seed) if dealt else given.colours, given.names, strict=True
    ):
        alone = computer is None and computers.count(None) == 1
        wanted = name or (YOU if alone else rules.words.player(colour))
        seats.append(Seat(unused_name(wanted, [seat.name for seat in seats]), colour, computer))
    return seats


def unused_name(name: str, taken: Sequence[str]) -> str:
    """The name, numbered if someone else has it."""
    numbered = (f"{name[: NAME_LIMIT - 1 - len(str(n))]} {n}" for n in itertools.count(len(taken) + 1))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def seats_for(game: Game, players: int | Sequence[str | Bot], names: Given = None, colours: Given = None) -> list[Seat]:
    """For a game from elsewhere. It keeps its own names and colours, if it has any and no others are given."""
    if (own := labels_of(game)) and game.players == (len(players) if isinstance(players, Sequence) else players):
        names, colours = own.names if names is None else names, game.colours if colours is None else colours
    return seat_players(game.rules, players, game.seed, names, colours)


def labels_for(seats: Sequence[Seat], rules: Rules) -> Labels:
    """What a game keeps of its seats. In sentences about the game, "You" goes by a colour."""
    return Labels.of(rules, [seat.name for seat in seats], [seat.colour for seat in seats])


def _computer(player: str | Bot) -> Bot | None:
    advice = 'A person is "me"; their name goes in names=.'
    is_person = not callable(player) and one_of("player", player, [PERSON, *ABOUT, *ALIASES], advice) == PERSON
    return None if is_person else bot(player)


def deal_colours(count: int, seed: int) -> list[int]:
    return random.Random(f"colours {seed:x}").sample(range(4), count)


def roll_off(rules: Rules, count: int, chance: random.Random) -> RollOff:
    """Everyone rolls one die, their own, and those tied for highest roll again if that can part them.

    It is empty where the game has no such custom.
    """
    rounds: RollOff = []
    tied = list(range(count)) if PRESETS[rules.base].rolls_off else []
    while len(tied) > 1 and len({face for player in tied for face in rules.die_of(player)}) > 1:
        rounds.append([(player, chance.choice(rules.die_of(player))) for player in tied])
        highest = max(number for _, number in rounds[-1])
        tied = [player for player, number in rounds[-1] if number == highest]
    return rounds


def starter(rounds: RollOff) -> int:
    return max(rounds[-1], key=lambda rolled: rolled[1])[0] if rounds else 0


def look_of(rules: Rules, seats: Sequence[Seat], theme: str, own: int | None = None) -> Look:
    """The board recoloured to suit the seats, and turned so that player `own`, if given, is at the bottom left."""
    look = seated_look(seats_of(rules, len(seats)), [seat.colour for seat in seats], theme, own)
    return replace(look, names=tuple(seat.name for seat in seats))

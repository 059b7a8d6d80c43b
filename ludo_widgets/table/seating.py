"""Who sits where, in which colour, and who starts."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from ..bots import Bot, bot, name_of
from ..bots.roster import ABOUT, ALIASES
from ..drawing import Look
from ..rules import PRESETS, Rules
from ..rules.boards import SEATS
from ..support.errors import LudoError, shown, unknown, whole_number
from ..support.wording import plural

PERSON = "me"
USUAL_COMPUTER = "medium"
NAME_LIMIT = 20
YOU = "You"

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
    names: Sequence[str | None] | None = None,
    colours: Sequence[str] | None = None,
) -> list[Seat]:
    """A seat for each player. A number of players means one person against computers."""
    if isinstance(players, int):
        players = [PERSON] + [USUAL_COMPUTER] * (whole_number("players", players, 1, 4) - 1)
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise LudoError(f'players must be a list such as ["me", "sharp"], not {shown(players)}.')
    count = whole_number("The number of players", len(players), 1, 4)
    computers = [_computer(player) for player in players]
    chosen = _colours(rules, count, seed, colours)
    seats = []
    for computer, colour, name in zip(computers, chosen, _one_each("names", names, count), strict=True):
        alone = computer is None and computers.count(None) == 1
        usual = YOU if alone else rules.words.player(colour)
        seats.append(Seat(checked_name(name or "") or usual, colour, computer))
    return seats


def checked_name(name: object) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in str(name)).split())
    if len(text) > NAME_LIMIT:
        raise LudoError(f"The name {shown(text)} is too long: the limit is {NAME_LIMIT} characters.")
    return text


def _computer(player: str | Bot) -> Bot | None:
    if player == PERSON:
        return None
    if not callable(player) and player not in [*ABOUT, *ALIASES]:
        raise unknown("player", player, [PERSON, *ABOUT, *ALIASES], 'A person is "me"; their name goes in names=.')
    return bot(player)


def _one_each(what: str, values: Sequence[str | None] | None, count: int) -> Sequence[str | None]:
    if values is None:
        return [None] * count
    if isinstance(values, str) or not isinstance(values, Sequence) or len(values) != count:
        raise LudoError(
            f"{what} must be a list with one for each of the {plural(count, 'player')}, not {shown(values)}."
        )
    return values


def _colours(rules: Rules, count: int, seed: int, wanted: Sequence[str] | None) -> Sequence[int]:
    palette = rules.words.colours
    if wanted is None:
        return deal_colours(count, seed) if PRESETS[rules.base].deals_colours else SEATS[count]
    names = [str(name).lower() for name in _one_each("colours", wanted, count)]
    for name in names:
        if name not in palette:
            raise unknown("colour", name, palette)
        if names.count(name) > 1:
            raise LudoError(f"Two players cannot both be {name}.")
    return [palette.index(name) for name in names]


def deal_colours(count: int, seed: int) -> list[int]:
    return random.Random(f"colours {seed:x}").sample(range(4), count)


def roll_off(rules: Rules, count: int, chance: random.Random) -> RollOff:
    """Everyone rolls, and those tied for highest roll again. Empty where the game has no such custom."""
    rounds: RollOff = []
    tied = list(range(count)) if PRESETS[rules.base].rolls_off and len(set(rules.die)) > 1 else []
    while len(tied) > 1:
        rounds.append([(player, chance.choice(rules.die)) for player in tied])
        highest = max(number for _, number in rounds[-1])
        tied = [player for player, number in rounds[-1] if number == highest]
    return rounds


def starter(rounds: RollOff) -> int:
    return max(rounds[-1], key=lambda rolled: rolled[1])[0] if rounds else 0


def look_of(seats: Sequence[Seat], theme: str, own: int | None = None) -> Look:
    """The board recoloured to suit the seats, and turned so that player `own`, if given, is at the bottom left."""
    taken = dict(zip(SEATS[len(seats)], (seat.colour for seat in seats), strict=True))
    # Empty seats take the spare colours in their usual order round the board.
    spare = [colour % 4 for colour in range(taken[0], taken[0] + 4) if colour % 4 not in taken.values()]
    colours = tuple(taken[seat] if seat in taken else spare.pop(0) for seat in range(4))
    bottom_left = -taken[0] % 4 if own is None else SEATS[len(seats)][own]
    return Look(theme, colours, bottom_left, tuple(seat.name for seat in seats))

"""What the players of a game are called, and in which colours they play. No rule depends on either."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..rules import Rules, seats_of
from ..support.errors import LudoError, one_of, shown
from ..support.wording import plural

NAME_LIMIT = 20
YOU = "You"  # what a table calls its only person

Given = Sequence[str | None] | None


class Labels(NamedTuple):
    names: tuple[str, ...]  # "" for a player who goes by their colour
    colours: tuple[int, ...]  # indices into the game's four colours

    @classmethod
    def of(cls, rules: Rules, names: Sequence[str], colours: Sequence[int]) -> Self:
        """A table's "You" goes by a colour; or by a number, if that colour is someone else's name."""
        taken, own = {name.lower() for name in names}, []
        for number, (name, usual) in enumerate(zip(names, map(rules.words.player, colours), strict=True), start=1):
            own.append(
                f"Player {number}" if name == YOU and usual.lower() in taken else "" if name in (YOU, usual) else name
            )
        return cls(tuple(own), tuple(colours))


def checked_labels(rules: Rules, count: int, names: Given, colours: Given) -> Labels:
    called = tuple(checked_name(name) if name is not None else "" for name in _one_each("names", names, count))
    palette = rules.words.colours
    if colours is None:
        return Labels(called, seats_of(rules, count))
    chosen = [str(colour).lower() for colour in _one_each("colours", colours, count)]
    for colour in chosen:
        one_of("colour", colour, palette)
        if chosen.count(colour) > 1:
            raise LudoError(f"Two players cannot both be {colour}.")
    return Labels(called, tuple(map(palette.index, chosen)))


def checked_name(name: object) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in str(name)).split())
    if len(text) > NAME_LIMIT:
        raise LudoError(f"The name {shown(text)} is too long: the limit is {NAME_LIMIT} characters.")
    return text


def _one_each(what: str, values: Given, count: int) -> Sequence[str | None]:
    if values is None:
        return [None] * count
    if isinstance(values, str) or not isinstance(values, Sequence) or len(values) != count:
        raise LudoError(
            f"{what} must be a list with one for each of the {plural(count, 'player')}, not {shown(values)}."
        )
    return values

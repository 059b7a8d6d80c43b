"""Places and tokens as the players call them."""

from collections.abc import Sequence

from ..support.wording import listed
from .boards import Place
from .rules import Rules


def place_name(rules: Rules, place: Place) -> str:
    words, board = rules.words, rules.layout
    if isinstance(place, str):
        named = {"yard": f"the {words.yard}", "centre": "the Centre", "home": "home"}
        return named.get(place) or f"{words.lane} {place[-1]}"
    if place == 0:
        return f"the {words.start}"
    if place in board.stars and rules.safe_squares:
        return f"the {words.star} on {place}"
    if place in board.points and rules.skip_points:
        return f"the Skip Point on {place}"
    return f"{'hole' if board.points else 'square'} {place}"


def tokens_name(rules: Rules, tokens: Sequence[int]) -> str:
    return f"{rules.words.token}{'s' * (len(tokens) > 1)} {listed(token + 1 for token in tokens)}"


def token_label(owner: str, token: int) -> str:
    """As pictures call it: "Red 1" is Red's token 0."""
    return f"{owner} {token + 1}"

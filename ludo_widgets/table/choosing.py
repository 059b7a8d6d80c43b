"""From clicks and auto play to a move, and what a table does by itself. The fronts keep the clocks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..drawing import Offer
from ..engine import Game, Move
from ..support.errors import LudoError

#: Replay a recorded step, roll, ask a computer, or make a person's move.
Chore = Literal["replay", "roll", "think", "move"]

#: In seconds after the last step has been shown, at ordinary speed, so that people can follow.
PAUSES: dict[Chore, float] = {"replay": 0.45, "roll": 0.45, "think": 0.4, "move": 0.55}


def distinct(moves: Sequence[Move]) -> list[Move]:
    """One of each kind: it makes no difference which of two tokens on one place goes."""
    kinds = {(move.die, move.source, move.target, len(move.tokens)): move for move in reversed(moves)}
    return [move for move in moves if move in kinds.values()]


def needs_confirming(game: Game, move: Move) -> bool:
    """Going round again costs a lap, so it is asked twice, unless the padlock leaves no choice."""
    return move.goes_round and game.to_move not in game.position.padlocked


def choose(game: Game, offer: Offer, key: str | None) -> Offer | Move:
    """What a click on a hit area leads to: a move, or a narrower offer. A click on nothing starts again."""
    kind, _, rest = (key or "").partition(":")
    moves, number = offer.moves, rest.rpartition(":")[2]
    index = int(number) if number.isdecimal() and len(number) < 4 else -1
    if kind == "yes" and offer.confirming is not None:
        return moves[offer.confirming]
    if kind == "token" and index != offer.picked:
        own = [move for move in moves if index in move.tokens]
        if len(distinct(own)) != 1:
            return replace(offer, picked=index, confirming=None) if own else offer
        kind, index = "move", moves.index(own[0])
    if kind == "move" and 0 <= index < len(moves):
        move = moves[index]
        if needs_confirming(game, move) and offer.confirming != index:
            return Offer(moves, offer.picked if offer.picked in move.tokens else move.tokens[0], index)
        return move
    return Offer(moves)


@dataclass(frozen=True)
class AutoPlay:
    """What a person lets the table do for them."""

    roll: bool = False
    order: tuple[int, ...] = (0, 1, 2, 3)
    picked: frozenset[int] = frozenset()

    @classmethod
    def from_json(cls, kept: object) -> AutoPlay:
        match kept:
            case {"roll": bool(roll), "order": [*order], "picked": [*picked]}:
                if sorted(map(repr, order)) == list("0123") and set(map(repr, picked)) <= set("0123"):
                    return cls(roll, tuple(order), frozenset(picked))
        raise LudoError("order must list the tokens 0 to 3 once each, and picked some of them.")

    def as_json(self) -> dict[str, object]:
        return {"roll": self.roll, "order": list(self.order), "picked": sorted(self.picked)}

    def toggled(self, token: int) -> AutoPlay:
        return replace(self, picked=self.picked ^ {token}) if token in self.order else self

    def reordered(self, token: int, place: int) -> AutoPlay:
        order = [other for other in self.order if other != token]
        order.insert(max(place, 0), token)
        return replace(self, order=tuple(order)) if token in self.order else self

    def move(self, game: Game) -> Move | None:
        """The first picked token's move, or else an only move. None leaves the choice to the person."""
        moves = game.legal_moves()
        for token in (token for token in self.order if token in self.picked):
            if own := [move for move in moves if token in move.tokens and not needs_confirming(game, move)]:
                return max(own, key=lambda move: len(move.captures))
        choices = moves if game.rules.python_rules else distinct(moves)  # such a rule may tell two tokens apart
        return moves[0] if len(choices) == 1 else None


def chore_in(game: Game, auto: AutoPlay, attended: bool) -> Chore | None:
    """None means waiting for a person. A turn that none attends is a computer’s."""
    if game.phase == "roll":
        return "roll" if auto.roll or not attended else None
    if game.phase == "over":
        return None
    return "think" if not attended else "move" if auto.move(game) else None

"""Setting up a position by clicking tokens onto places."""

import json
from dataclasses import replace
from typing import Any

from ..drawing import BoardView, Look, Offer
from ..engine import Game, Token
from ..rules import Board, Rules, place_from


class Arrangement:
    """Always a position that the rules allow: a click that would break one raises, and changes nothing."""

    def __init__(self, game: Game) -> None:
        self.held: Token | None = None
        # A player who has finished cannot be in a set-up position.
        placed = {*game.ranking, *game.position.finished}
        tokens = [["yard" if p in placed else place for place in own] for p, own in enumerate(game.tokens)]
        names = [
            None if name == colour.title() else name for name, colour in zip(game.names, game.colours, strict=True)
        ]
        usual = game.colours == Game(game.rules, game.players).colours
        self._labels: dict[str, Any] = {"names": names} if any(names) else {}
        self._labels |= {} if usual else {"colours": game.colours}
        self.game = Game(
            game.rules, tokens=tokens, to_move=game.to_move, has_captured=game.has_captured, **self._labels
        )

    def picture(self, look: Look) -> BoardView:
        """Places are clicked from the point of view of the token that is held."""
        player, token = self.held or (self.game.to_move, None)
        return BoardView(replace(self.game.position, to_move=player), look, offer=Offer(picked=token), placing=True)

    def click(self, key: str | None) -> None:
        kind, _, rest = (key or "").partition(":")
        if kind == "place" and self.held:
            tokens = self.game.tokens
            tokens[self.held[0]][self.held[1]] = place_from(rest)
            self.change(tokens=tokens)
        player, _, token = rest.partition(":")
        self.held = (int(player), int(token)) if kind == "token" else None

    def change(self, **changes: Any) -> None:
        """Of `tokens`, `to_move` or `has_captured`."""
        now = {name: getattr(self.game, name) for name in ("tokens", "to_move", "has_captured")}
        self.game = Game(self.game.rules, **now | changes, **self._labels)

    def clear(self) -> None:
        self.game, self.held = Game(self.game.rules, self.game.players, **self._labels), None

    @property
    def code(self) -> str:
        """The line of Python that makes this position."""
        game = self.game
        to_move = f", to_move={game.to_move}" if game.to_move else ""
        opened = f", has_captured={game.has_captured}" if game.rules.capture_to_finish else ""
        labels = "".join(f", {what}={_as_python(values)}" for what, values in self._labels.items())
        return (
            f"game = lw.Game({_rules_as_python(game.rules)}, tokens={json.dumps(game.tokens)}{to_move}{opened}{labels})"
        )


def _rules_as_python(rules: Rules) -> str:
    """A function goes by its name, and one that has none leaves a gap to fill."""
    if not (rules.changes() or rules.python_rules):
        return json.dumps(rules.base)
    changes = "".join(f", {name}={'lw.' * isinstance(to, Board)}{to!r}" for name, to in rules.changes().items())
    added = "".join(rule.as_code.replace("=<lambda>", "=...") for rule in rules.python_rules)
    return f"lw.Rules({rules.base!r}{changes})".replace("'", '"') + added


def _as_python(texts: list[str | None]) -> str:
    return f"[{', '.join(json.dumps(text, ensure_ascii=False) if text else 'None' for text in texts)}]"

"""The few combinations of settings that are refused."""

from collections.abc import Iterator
from typing import NamedTuple

from .settings import CLASSIC, Settings

_ONLY_ON = {"pairs": "ludo", "bonus_squares": "ludo", "finish": "ludo", "centre": "pegs", "skip_points": "pegs"}


class Clash(NamedTuple):
    setting: str
    other: str
    needs: str

    def explain(self, rules: Settings) -> str:
        one, other = (f"{name}={getattr(rules, name)!r}" for name in (self.setting, self.other))
        return f"{one} needs {self.needs}." if one == other else f"{one} clashes with {other}: it needs {self.needs}."


def clashes(rules: Settings) -> Iterator[Clash]:
    for name, board in _ONLY_ON.items():
        if rules.board != board and getattr(rules, name) != CLASSIC[name]:
            yield Clash(name, "board", f"the {board.title()} board")
    if rules.pairs != "none" and rules.own_tokens != "share":
        yield Clash("pairs", "own_tokens", "a colour to share squares with itself")
    if rules.pairs != "none" and rules.back_on_four:
        yield Clash("pairs", "back_on_four", "a 4 that moves forwards")
    if rules.bank_sixes and not rules.bonus_on_six:
        yield Clash("bank_sixes", "bonus_on_six", "a 6 that earns another roll")
    if rules.bank_sixes and rules.three_sixes == "play":
        yield Clash("bank_sixes", "three_sixes", "three 6s to end the turn")
    if rules.bank_sixes and rules.max_six_bonuses is not None:
        yield Clash("bank_sixes", "max_six_bonuses", "no limit on extra rolls for 6s")
    if not set(rules.entry_rolls) & set(rules.die):
        yield Clash("entry_rolls", "die", "a number that the die shows")
    if set(rules.die) == {6}:
        yield Clash("die", "die", "another face than 6")

"""The few combinations of settings that are refused."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..support.errors import shown
from ..support.wording import a_number
from .boards import layout_of
from .settings import Settings


class Clash(NamedTuple):
    setting: str
    other: str
    needs: str

    def explain(self, rules: Settings) -> str:
        one, other = (f"{name}={shown(getattr(rules, name))}" for name in (self.setting, self.other))
        return f"{one} needs {self.needs}." if one == other else f"{one} clashes with {other}: it needs {self.needs}."


def clashes(rules: Settings) -> Iterator[Clash]:
    board, one_die = layout_of(rules.board), rules.two_dice == "no"
    move_as_pairs, barriers = rules.pairs in ("blockade", "stack"), rules.pairs == "barrier"
    lucky = a_number(rules.lucky)
    found: dict[Clash, object] = {
        Clash("pairs", "board", "a board with a home"): move_as_pairs and not board.has_home,
        Clash("bonus_squares", "board", "a board with zones"): rules.bonus_squares and not board.zones,
        Clash("finish", "board", "a board with a home"): rules.finish != "exact" and not board.has_home,
        Clash("centre", "board", "the Pegs board"): rules.centre and not board.points,
        Clash("skip_points", "board", "the Pegs board"): rules.skip_points and not board.points,
        Clash("tokens", "board", "a slot for each token"): not board.has_home and rules.tokens > board.lane,
        Clash("pairs", "own_tokens", "a colour to share squares with itself"): (
            rules.pairs != "none" and rules.own_tokens != "share"
        ),
        Clash("pairs", "back_on_four", "a 4 that moves forwards"): move_as_pairs and rules.back_on_four,
        Clash("lucky", "two_dice", "two dice"): rules.lucky == "double" and one_die,
        Clash("lucky_steps", "two_dice", "one die"): rules.lucky_steps and not one_die,
        Clash("start_out", "tokens", "at least that many tokens"): rules.start_out > rules.tokens,
        Clash("tokens_to_win", "tokens", "at least that many tokens"): (rules.tokens_to_win or 0) > rules.tokens,
        Clash("start_out", "own_tokens", "a colour to share squares with itself"): (
            rules.start_out > 1 and rules.own_tokens != "share"
        ),
        Clash("start_out", "pairs", "room for more than two on a square"): rules.start_out > 2 and barriers,
    }
    if rules.bank_sixes:
        found |= {
            Clash("bank_sixes", "bonus_on_six", f"{lucky} that earns another roll"): not rules.bonus_on_six,
            Clash("bank_sixes", "three_sixes", f"three {rules.lucky}s to end the turn"): rules.three_sixes == "play",
            Clash(
                "bank_sixes", "max_six_bonuses", f"no limit on extra rolls for {rules.lucky}s"
            ): rules.max_six_bonuses,
            Clash("bank_sixes", "two_dice", "one die"): not one_die,
            Clash("bank_sixes", "lucky_steps", f"{lucky} that counts as itself"): rules.lucky_steps,
            Clash("bank_sixes", "pairs", "a game without barriers"): barriers,
        }
    yield from (clash for clash, is_there in found.items() if is_there)
    yield from _dice_clashes(rules)


def _dice_clashes(rules: Settings) -> Iterator[Clash]:
    adds, faces = rules.two_dice == "sum", set(rules.die)
    numbers = set(map(sum, product(faces, faces))) if adds else faces
    if not rules.player_dice and not numbers & set(rules.entry_rolls):
        yield Clash("entry_rolls", "die", "a total that two dice can make" if adds else "a number that the die shows")
    name = "player_dice" if rules.player_dice else "die"
    if any(len(set(die)) == 1 and rules.lucky in ("double", die[0]) for die in rules.player_dice or [rules.die]):
        other = "two different faces" if rules.lucky == "double" else f"another face than {rules.lucky}"
        yield Clash(name, name if rules.lucky == 6 else "lucky", other + " on each die" * bool(rules.player_dice))

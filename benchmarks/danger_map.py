"""How long a whole danger map takes, over mid-game positions of every preset.

python benchmarks/danger_map.py [positions for each preset]

The targets are 300 ms for the median and 3 s at worst. Times are CPU time, with four players. "live" is the
table's map, which stops early once the rest could not show on the board; "call" is `lw.danger_map`.
"""

import statistics
import sys
import time
from itertools import pairwise

import ludo_widgets as lw
from ludo_widgets.odds.capture import question_for
from ludo_widgets.odds.danger import map_danger
from ludo_widgets.odds.search.budget import QUICK, Budget
from ludo_widgets.rules import PRESETS


def mid_game(preset: str, seed: int) -> lw.Game:
    """A position from the middle three fifths of a game among mixed computer players."""
    game, bots = lw.Game(preset, players=4, seed=seed), [lw.bot(name) for name in ("random", "sharp", "medium")]
    while game.phase != "over" and not game.ranking and game.step < 2000:
        if game.phase == "roll":
            game.roll()
        else:
            game.move(bots[(game.to_move + seed) % len(bots)](game))
    game.go_to(game.step * (20 + seed * 37 % 61) // 100)
    return lw.Game.from_position(game.position)  # without its history, which would only burden the garbage collector


def timed(game: lw.Game, token: int, live: bool) -> tuple[float, float, float]:
    """The seconds for the map, the longest stretch in which it could not be called off, and its error."""
    asked = [time.process_time()]

    def cancelled() -> bool:
        asked.append(time.process_time())
        return False

    danger = map_danger(question_for(game, game.to_move, token), Budget(QUICK, cancelled, glance=live, rough=True))
    cancelled()
    return asked[-1] - asked[0], max(later - earlier for earlier, later in pairwise(asked)), danger.error


def report(name: str, runs: list[tuple[float, float, float]]) -> None:
    seconds, deaf, errors = zip(*runs, strict=True)
    print(
        f"{name:14} {statistics.median(seconds) * 1000:7.0f} ms {max(seconds) * 1000:7.0f} ms",
        f"{max(deaf) * 1000:8.0f} ms {errors.count(0) / len(runs):7.0%} {max(errors):12.1e}",
        flush=True,
    )


def main(positions: int) -> None:
    games = {preset: [mid_game(preset, seed) for seed in range(positions)] for preset in PRESETS}
    print("                   median      worst   to cancel   exact  worst error")
    for name, live in (("live", True), ("call", False)):
        everything = []
        for preset, some in games.items():
            runs = [timed(game, seed % game.rules.tokens, live) for seed, game in enumerate(some)]
            report(f"{name} {preset}", runs)
            everything += runs
        report(f"{name} all", everything)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)

"""The expert's strength, its calibration, and its time for a move.

python -m benchmarks.coach_expert strength|calibration|curve|teams|speed [PRESET ...] [--games N] [--players N ...]
"""

import argparse
import time

import numpy as np

import ludo_widgets as lw
from benchmarks.bots import share_won
from ludo_widgets.bots.expert import mind_for_loop
from ludo_widgets.bots.expert.search import play_all
from ludo_widgets.coach.calibration import calibrated
from ludo_widgets.compiling import as_record, compiled
from ludo_widgets.engine.interface import BEST, Referee, dice_stream, draw, start_from, state_of, throw, try_roll
from ludo_widgets.lab.estimates import share
from ludo_widgets.rules import PRESETS


def strength(preset, games):
    best = "sharp"
    challengers = {name: share_won(preset, name, best, games // 5) for name in ("medium", "hard")}
    print(preset, "against three sharp:", *(f"{name} {won.spell('%')}" for name, won in challengers.items()))
    rivals = [best, *(name for name, won in challengers.items() if won.high > 25), *["random"] * (preset == "classic")]
    for rival in rivals:
        print(f"{preset}: expert against three {rival}:", share_won(preset, "expert", rival, games).spell("%"))


def forecast(start, r, mind, game, said):
    """Play one game, noting the chances before each roll. Returns the number of rolls, and the winner."""
    s = mind.trail.states[BEST]
    start_from(start, r, mind.trail)
    play_all(r, mind, 0)
    throws, rolls = dice_stream(game), 0
    while not s.finished and rolls < len(said):
        for player in range(r.players):
            said[rolls, player] = mind.best[player]
        mover = s.to_move
        try_roll(s, r, throw(r, mover, draw(throws, rolls)), mind.trail)
        play_all(r, mind, mover)
        rolls += 1
    return rolls, s.ranking[0]


def tenths(rules, players, seeds, correct):
    """For each tenth of predicted chance: the mean forecast, and the share that came true."""
    game, said, counts = lw.Game(rules, players), np.zeros((10_000, players)), np.zeros((3, 10))
    referee = Referee.of(game)
    records = as_record(state_of(game)), as_record(referee.rulebook), mind_for_loop(referee)
    for seed in seeds:
        rolls, winner = compiled(forecast)(*records, seed, said)
        chances = calibrated(said[:rolls], game.rules.base) if correct else said[:rolls]
        tenth = np.minimum(10 * chances, 9).astype(int).ravel()
        won = np.tile(np.isin(range(players), game.rules.team_of(winner)), rolls)
        counts += [np.bincount(tenth, weights, 10) for weights in (None, chances.ravel(), won)]
    return counts[1:] / counts[0]


def calibration(preset, games, tables):
    """Every position before a roll, for every player, in games of the network against itself."""
    for players in tables:
        print_gaps(f"{preset}, {players} players", *tenths(preset, players, range(games), correct=True))


def print_gaps(title, predicted, observed):
    gaps = 100 * (observed - predicted)
    print(f"{title}: observed less predicted", *(f"{gap:+.1f}" for gap in gaps), f"worst {np.abs(gaps).max():.1f}")


def teams(preset, games):
    """No network has learned to play in teams. Two experts against two sharp, and the calibration."""
    rules, won = lw.Rules(preset, teams=True), []
    for seat, seats in enumerate([["expert", "sharp"] * 2, ["sharp", "expert"] * 2]):
        run = lw.simulate(rules, seats, games=games // 2, seed=seat, progress=False)
        won += list(run.games.winner % 2 == seat)
    print(f"{preset}: a team of experts against one of sharp:", share(np.array(won)).scaled(100).spell("%"))
    print_gaps(f"{preset}, in teams", *tenths(rules, 4, range(games), correct=False))


def curve(preset, games, tables):
    """An entry for CURVES in coach/calibration.py."""
    for players in tables:
        points = tenths(preset, players, range(10**6, 10**6 + games), correct=False)[:, 6:]
        print(f"{(preset, players)}: {dict(points.round(3).T.tolist())},")


def speed(preset, games):
    player, times = lw.bot("expert"), []
    for seed in range(games):
        game = lw.Game(preset, 4, seed)
        while game.phase != "over":
            if game.phase == "roll":
                game.roll()
                continue
            began = time.thread_time()
            move = player(game)
            times.append(1000 * (time.thread_time() - began))
            game.move(move)
    mean, most, worst = np.mean(times), np.percentile(times, 99), max(times)
    print(f"{preset}: {len(times):,} moves, mean {mean:.1f} ms, 99% under {most:.1f} ms, worst {worst:.1f} ms")


if __name__ == "__main__":
    measures = {
        "strength": (strength, 20_000),
        "calibration": (calibration, 6000),
        "curve": (curve, 12_000),
        "teams": (teams, 4000),
        "speed": (speed, 4),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--games", type=int)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4], help="for calibration and curve")
    options = parser.parse_args()
    measure, usual = measures[options.measure]
    for preset in options.presets or PRESETS:
        measure(preset, options.games or usual, *[options.players] * (measure in (calibration, curve)))

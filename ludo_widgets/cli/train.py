"""`ludo-widgets train`: teach the expert's networks again."""

from __future__ import annotations

import argparse
import time
from pathlib import Path

from ..rules import PRESETS, Rules
from ..support.errors import LudoError, whole_number
from ..support.progress import Progress

GAMES, SEED = 60_000, 1  # what the shipped networks were made with
MOST_GAMES = 100_000_000


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "train",
        help="train the expert's networks by self-play",
        description="Train the expert's networks by self-play. With the usual games and seed, the files written "
        "are the very ones that come with the package.",
    )
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="all, unless you name some")
    parser.add_argument("--games", type=int, default=GAMES, help="for each network (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=SEED, help="(default: %(default)s)")
    parser.add_argument("--out", type=Path, default=Path("weights"), help="the folder to write to (default: weights)")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    presets = [Rules(name) for name in options.presets or PRESETS]
    games, seed = whole_number("--games", options.games, 1, MOST_GAMES), whole_number("--seed", options.seed, 0)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        for rules in presets:
            _train(rules, games, seed, options.out / f"{rules.base}.npy")
    except OSError as error:
        raise LudoError(f"Cannot write to {options.out}: {error.strerror}.") from None


def _train(rules: Rules, games: int, seed: int, path: Path) -> None:
    import numpy as np

    from ..bots.expert.network import weights_of
    from ..bots.expert.training import train
    from ..engine import seed_bits

    shipped, began = weights_of(rules.base), time.process_time()
    with Progress(f"Training {rules.base}", games) as bar:
        weights = train(rules, games, seed_bits(seed), lambda more: bar.show(bar.done + more))
    np.save(path, weights, allow_pickle=False)
    likeness = "the same as" if np.array_equal(weights, shipped) else "not the same as"
    seconds = time.process_time() - began
    print(f"{path}: {games:,} games in {seconds:.0f} s of CPU time, {likeness} the shipped network.", flush=True)

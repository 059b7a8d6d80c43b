"""How often one computer player beats a table of another, taking each seat in turn: python -m benchmarks.bots"""

import numpy as np

import ludo_widgets as lw
from ludo_widgets.lab.estimates import share
from ludo_widgets.rules import PRESETS

MATCHES = [(preset, "sharp", "random") for preset in PRESETS]
MATCHES += [("rundlauf", "hard", "medium"), ("rundlauf", "medium", "easy")]


def share_won(preset, player, rival, games, players=4):
    """In percent, with its 95% interval."""
    won, rules = [], lw.Rules(preset, play_for_places=False)
    for seat in range(players):
        seats = [player if each == seat else rival for each in range(players)]
        run = lw.simulate(rules, seats, games=games // players, seed=seat, progress=False)
        won.append(run.games.winner.eq(seat).fillna(False).to_numpy(bool))
    return share(np.concatenate(won)).scaled(100)


if __name__ == "__main__":
    for preset, player, rival in MATCHES:
        for players in 2, 4:
            print(
                f"{preset}: {player} against {players - 1} {rival}:",
                share_won(preset, player, rival, 20_000, players).spell("%"),
            )

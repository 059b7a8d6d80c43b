"""Solving classic with two tokens each: time, memory, a check by simulation, and what each bot gives away.

python benchmarks/coach_solve.py
"""

import resource
import time

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS


def timed(rules):
    wall, cpu = time.perf_counter(), time.process_time()
    solution = lw.solve(rules)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{rules!r}: {solution.positions:,} positions, {wall:.1f} s ({cpu:.1f} s of CPU), peak {peak:.0f} MB")
    return solution


if __name__ == "__main__":
    for preset in PRESETS:  # the first includes any compiling
        timed(lw.Rules(preset, tokens=1))
    solution = timed(lw.Rules(tokens=2))
    print(solution)
    print("In 200,000 games against itself:", solution.play_itself(200_000).scaled(100).spell("%"))
    print(solution.given_away(games=20_000))

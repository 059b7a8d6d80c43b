"""With no Numba, or with one whose private parts have changed, the same seeds give the same results."""

import subprocess
import sys

EVERYTHING = """
import ludo_widgets as lw
from ludo_widgets.bots.expert import training

short = lw.Rules("german", tokens=1, die=(1, 6, 11))
solution = lw.solve(short)
training.LONGEST, training.STAGES = 30, 2
results = repr([
    lw.simulate("aq", ["hard", "easy"], games=2, seed=1).games.to_csv(),
    lw.simulate(lw.Rules("pegs", tokens=2), ["expert", "random"], games=1, seed=1).games.to_csv(),
    list(lw.win_chances(lw.Game(short, 3, seed=1), "roll-outs", games=20)),
    solution.win_chance(),
    solution.play_itself(20),
    hash(tuple(training.train(lw.Rules(), 2, seed=1).ravel().tolist())),
])
"""

CHANGED_INSIDE = """
from ludo_widgets.compiling import as_one, compiled
from ludo_widgets.engine.interface import draw

def broken(*_):
    raise AttributeError("no such private part")

def loop(n):
    return draw(5, n)

as_one._Piece._finalize_final_module = broken
assert compiled(loop)(7) == loop(7) and not compiled(loop).tuned
"""


def run(code, **options):
    return subprocess.run([sys.executable, *code], capture_output=True, text=True, check=True, **options)


def test_with_no_numba_everything_runs_in_plain_python_with_the_same_results():
    plain = run(["-c", f"import sys; sys.modules['numba'] = None\n{EVERYTHING}\nprint(results)"])
    assert plain.stdout == run(["-c", f"{EVERYTHING}\nprint(results)"]).stdout
    assert plain.stderr == ""


def test_numbas_public_means_take_over_when_its_private_parts_fail(tmp_path):
    (tmp_path / "script.py").write_text(CHANGED_INSIDE)
    assert "has changed inside" in run([tmp_path / "script.py"]).stderr

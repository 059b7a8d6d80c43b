"""Games that were stopped at the cap on rolls. Their length is the cap's doing, and says nothing of the rules."""

from ..support.wording import percent, plural
from .experiment import Experiment
from .rows import FINISHED, Rows, ended

RARE = 0.01  # if more than this share is stopped, the rest are no fair sample of how long games last


def never_end(rows: Rows) -> bool:
    return bool((rows[:, FINISHED] == 0).sum() > RARE * len(rows))


def lasting(rows: Rows) -> Rows:
    """The games that tell how long a game lasts."""
    return rows[:0] if never_end(rows) else ended(rows)


def not_ending(subject: str, experiment: Experiment, rows: Rows) -> str:
    """The headline for rules under which that happens."""
    stopped = 1 - float(rows[:, FINISHED].mean())
    how_many = "all" if stopped == 1 else percent(stopped)
    games = "games do not end" if stopped == 1 else "games do not always end"
    return f"{subject}, {games}: {how_many} were unfinished after {plural(experiment.max_rolls, 'roll')}."


def first_stopped(rows: Rows) -> int:
    return int(rows[:, FINISHED].argmin())

"""The real command, with seeded chance in place of the operating system's: `python tests/online/seeded.py serve`."""

import random
import secrets
import sys

from ludo_widgets.cli import main


def seed_secrets(put):
    """The dice, codes, names, colours and roll-off. Keys and game ids stay secret."""
    chance = random.Random(1)
    put(secrets, "choice", chance.choice)
    put(secrets, "randbits", chance.getrandbits)
    put(secrets, "SystemRandom", lambda: chance)


if __name__ == "__main__":
    seed_secrets(setattr)
    sys.exit(main())

"""Random valid rules, and games played under them, for property-based tests."""

from contextlib import suppress

from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS, SETTINGS
from ludo_widgets.rules.kinds import Choice, Count, Switch


def values_of(name):
    kind = SETTINGS[name].kind
    if isinstance(kind, Switch):
        return st.booleans()
    if isinstance(kind, Choice):
        return st.sampled_from(list(kind.labels))
    if isinstance(kind, Count):
        return st.sampled_from([1, 2, 3, 4] + [None] * bool(kind.none))
    return st.lists(st.integers(kind.low, 7) | st.integers(kind.low, 20), min_size=kind.fewest, max_size=8)


@st.composite
def any_rules(draw):
    rules = lw.Rules.preset(draw(st.sampled_from(list(PRESETS))))
    for name in draw(st.lists(st.sampled_from(list(SETTINGS)), min_size=3, max_size=16)):
        try:
            rules = rules.replace(**{name: draw(values_of(name))})
        except lw.LudoError:
            continue
    return rules


def any_game():
    return st.builds(lw.Game, any_rules(), st.integers(1, 4), st.integers(0, 10**6))


def step(game, player="random"):
    if game.phase == "roll":
        game.roll()
    else:
        game.move(lw.bot(player)(game))


def played(game, steps=100_000, player="random"):
    while game.phase != "over" and game.step < steps:
        step(game, player)
    return game


def snapshot(game):
    return (game.position, game.legal_moves(), game.turns, game.rolls, game.captures, game.has_captured)


def some_value(rng, name):
    """One that the setting's own description allows. Dice are small, so that brute force can follow them."""
    kind = SETTINGS[name].kind
    if isinstance(kind, Switch):
        return rng.random() < 0.5
    if isinstance(kind, Choice):
        return rng.choice(list(kind.labels))
    if isinstance(kind, Count):
        return rng.choice([1, 2, 3] + [None] * bool(kind.none))
    return rng.choices([kind.low, 1, 2, 3, 4, 6, 6, 6, 13], k=kind.fewest + rng.randrange(3))


def random_rules(rng, tokens, using=None):
    """A preset with many settings changed. The setting `using` has another value than in classic."""
    while True:
        rules = lw.Rules.preset(rng.choice(list(PRESETS))).replace(tokens=tokens)
        for name in [*rng.sample(sorted(SETTINGS.keys() - {"tokens"}), 12), *filter(None, [using])]:
            with suppress(lw.LudoError):
                rules = rules.replace(**{name: some_value(rng, name)})
        if using is None or using in rules.changes("classic"):
            return rules

"""Random valid rules, and games played under them, for property-based tests."""

from contextlib import suppress
from itertools import product

from hypothesis import strategies as st

import ludo_widgets as lw
from ludo_widgets.rules import PRESETS, SETTINGS, check_players, players_needed
from ludo_widgets.rules.kinds import AnyBoard, Choice, Count, DieEach, Lucky, Switch


@st.composite
def boards(draw):
    track = 4 * draw(st.integers(3, 24))
    squares = st.integers(0, track - 1)
    jumps = draw(st.dictionaries(st.integers(1, track // 4 - 1), squares, max_size=3))
    return lw.Board(
        track,
        lane=draw(st.integers(1, 8)),
        entrance=draw(st.integers(track * 3 // 4, track - 1)),
        has_home=draw(st.booleans()),
        stars=draw(st.lists(squares, max_size=2)),
        zones=draw(st.lists(squares, max_size=2)),
        jumps={near: far for near, far in jumps.items() if near != far},
    )


def values_of(kind):
    if isinstance(kind, Switch):
        return st.booleans()
    if isinstance(kind, Choice | AnyBoard):
        return st.sampled_from(list(kind.labels)) | (boards() if isinstance(kind, AnyBoard) else st.nothing())
    if isinstance(kind, Count):
        return st.sampled_from([kind.low, 1, 2, 3, 4, kind.high or 1] + [None] * bool(kind.none))
    if isinstance(kind, Lucky):
        return st.sampled_from([1, 4, 6, "double"])
    if isinstance(kind, DieEach):
        return st.none() | st.lists(values_of(kind.die), min_size=1, max_size=4)
    return st.lists(st.integers(kind.low, 7) | st.integers(kind.low, 20), min_size=kind.fewest, max_size=8)


@st.composite
def any_rules(draw):
    """Some number of players can play by them: `players_for` says how many."""
    rules = lw.Rules.preset(draw(st.sampled_from(list(PRESETS))))
    for name in draw(st.lists(st.sampled_from(["board", *SETTINGS]), min_size=3, max_size=20)):
        with suppress(lw.LudoError):
            rules = playable(rules.replace(**{name: draw(values_of(SETTINGS[name].kind))}))
    return rules


def playable(rules):
    check_players(rules, players_for(rules, 4))
    return rules


def players_for(rules, wanted):
    return players_needed(rules) or wanted


@st.composite
def any_game(draw):
    rules = draw(any_rules())
    return lw.Game(rules, players_for(rules, draw(st.integers(1, 4))), draw(st.integers(0, 10**6)))


def every_throw(game):
    """Those of the player to move, each as often as it is likely, and of two dice the lower first."""
    die = game.rules.die_of(game.to_move)
    return sorted(die if game.rules.two_dice == "no" else (tuple(sorted(pair)) for pair in product(die, die)))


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


def some_board(rng):
    track = 4 * rng.randint(3, 18)
    marks = {name: rng.sample(range(track), rng.randrange(3)) for name in ("stars", "zones")}
    jumps = {
        near: (near + rng.randrange(1, track)) % track for near in rng.sample(range(1, track // 4), rng.randrange(3))
    }
    return lw.Board(
        track, rng.randint(1, 8), rng.randrange(track * 3 // 4, track), rng.random() < 0.7, **marks, jumps=jumps
    )


def some_value(rng, kind):
    """One that the setting's own description allows. Dice are small, so that brute force can follow them."""
    if isinstance(kind, Switch):
        return rng.random() < 0.5
    if isinstance(kind, Choice | AnyBoard):
        return some_board(rng) if isinstance(kind, AnyBoard) and rng.random() < 0.5 else rng.choice(list(kind.labels))
    if isinstance(kind, Count):
        return rng.choice([kind.low, 1, 2, 3] + [None] * bool(kind.none))
    if isinstance(kind, Lucky):
        return rng.choice([1, 2, 6, "double"])
    if isinstance(kind, DieEach):
        return rng.choice([None, [some_value(rng, kind.die) for _ in range(rng.randint(2, 4))]])
    return rng.choices([kind.low, 1, 2, 3, 4, 6, 6, 6, 13], k=kind.fewest + rng.randrange(3))


def random_rules(rng, tokens, using=None):
    """A preset with many settings changed. The setting `using` has another value than in classic."""
    while True:
        rules = lw.Rules.preset(rng.choice(list(PRESETS))).replace(tokens=tokens)
        for name in [*rng.sample(sorted(SETTINGS.keys() - {"tokens"}), 14), *filter(None, [using])]:
            with suppress(lw.LudoError):
                rules = playable(rules.replace(**{name: some_value(rng, SETTINGS[name].kind)}))
        if using is None or using in rules.changes("classic"):
            return rules

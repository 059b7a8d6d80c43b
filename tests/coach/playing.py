"""Games for the coach's tests to look at."""

import ludo_widgets as lw

#: Between them, every setting that the presets leave out or that makes the rules remember something.
HOUSE_RULES = [
    lw.Rules("classic", die=(0, 1, 6, 6, 9, 20, 3, 3, 2, 11), finish="bounce", must_capture=True),
    lw.Rules("aq", entry_rolls=(1, 6), finish="any", safe_squares=False, entry_tries=2, free_entry_after=4),
    lw.Rules("shahana", bank_sixes=False, bonus_on_capture=True, bonus_squares=True),
    lw.Rules("pegs", bank_sixes=True, three_sixes="undo", go_round=True, own_tokens="share"),
    lw.Rules("rundlauf", capture_to_finish=True, back_on_four=True, max_six_bonuses=2, three_sixes="undo"),
]


def played(rules, players, seed, bot="random", steps=100_000):
    """A game played until it ends, or has so many steps."""
    game, player = lw.Game(rules, players, seed), lw.bot(bot)
    while game.phase != "over" and game.step < steps:
        game.roll() if game.phase == "roll" else game.move(player(game))
    return game


def positions(game, every=1):
    for step in range(0, game.step + 1, every):
        then = game.copy()
        then.go_to(step)
        yield then


def capture_on_offer(rules="classic"):
    """Red may capture a token that is nearly home, or run with another."""
    game = lw.Game(rules, tokens=[[12, 40, "yard", "yard"], [41, "yard", "yard", "yard"]])
    game.roll(3)
    return game

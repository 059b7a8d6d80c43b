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

#: Between them, every setting that no preset has. The last is a game of a dozen turns, and all but pure luck.
FAMILY_RULES = [
    lw.Rules("english", teams=True, huffing=True, entry_captures="always", start_out=1),
    lw.Rules(board=lw.Board(36, lane=3, stars=(4,), jumps={2: 7, 8: 3}), two_dice="sum", lucky="double", finish="any"),
    lw.Rules("parchis", board=lw.Board(96, lane=8), player_dice=[(1, 3, 5, 5, 6), range(1, 9)], side_by_side=True),
    lw.Rules("german", board=lw.Board(16, lane=4, has_home=False), tokens_to_win=1, capture_steps=3, lucky=1),
]


def table_for(rules, *bots):
    """The two kinds of player in alternate seats."""
    return list(bots) * (2 if rules.teams else 1)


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


def after_roll(rules, tokens, throw, **more):
    """Tokens that are not listed are at home, or for a player with none listed in the yard."""
    rules = lw.Rules(rules) if isinstance(rules, str) else rules
    game = lw.Game(
        rules, tokens=[[*own, *["home" if own else "yard"] * (rules.tokens - len(own))] for own in tokens], **more
    )
    game.roll(throw)
    return game


def capture_on_offer(rules="classic"):
    """Red may capture a token that is nearly home, or run with another."""
    game = lw.Game(rules, tokens=[[12, 40, "yard", "yard"], [41, "yard", "yard", "yard"]])
    game.roll(3)
    return game

"""The few combinations of settings that are refused."""

from collections.abc import Iterator

from .settings import Settings


def clashes(rules: Settings) -> Iterator[str]:
    """A sentence for each clash, naming the settings on both sides of it."""

    def needs(name: str, other: str, holds: bool, wanted: str) -> Iterator[str]:
        if not holds:
            yield (
                f"{name}={getattr(rules, name)!r} clashes with {other}={getattr(rules, other)!r}: it needs {wanted}."
            )

    on_ludo = ("board", rules.board == "ludo", "the 'ludo' board")
    on_pegs = ("board", rules.board == "pegs", "the 'pegs' board")
    if rules.pairs != "none":
        yield from needs("pairs", *on_ludo)
        yield from needs("pairs", "own_tokens", rules.own_tokens == "share", "own tokens that may 'share'")
        yield from needs("pairs", "back_on_four", not rules.back_on_four, "a 4 that moves forwards")
    if rules.centre:
        yield from needs("centre", *on_pegs)
    if rules.skip_points:
        yield from needs("skip_points", *on_pegs)
    if rules.bonus_squares:
        yield from needs("bonus_squares", *on_ludo)
    if rules.finish != "exact":
        yield from needs("finish", *on_ludo)
    if rules.bank_sixes:
        yield from needs("bank_sixes", "bonus_on_six", rules.bonus_on_six, "a 6 that earns another roll")
        yield from needs("bank_sixes", "three_sixes", rules.three_sixes != "play", "three 6s to end the turn")
        yield from needs("bank_sixes", "max_six_bonuses", rules.max_six_bonuses is None, "no limit on extra rolls")
    yield from needs("entry_rolls", "die", bool(set(rules.entry_rolls) & set(rules.die)), "a number on the die")
    if set(rules.die) == {6}:
        yield f"die={rules.die!r} shows only 6s: it needs another face."

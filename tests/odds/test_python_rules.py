"""The odds under rules in Python, which may read anything, put tokens anywhere, and never let a turn end."""

import pickle
from fractions import Fraction

import pytest

import ludo_widgets as lw
from ludo_widgets.odds import capture
from ludo_widgets.odds.capture import answers, question_for
from ludo_widgets.odds.danger import map_danger, moved
from ludo_widgets.odds.search.budget import Budget
from ludo_widgets.odds.turn_end import where_turn_ends
from tests.odds.oracle import brute_force, seeded, skirmish

effects = lw.effects
PLAIN = lw.Rules(tokens=1, bonus_on_six=False, bonus_on_capture=False)
SMALL = lw.Rules("quick", die=(1, 2, 6))

ODD_RULES = {
    "the first token alone captures": {"allow": lambda _, move: not move.captures or move.tokens == (0,)},
    "no passing": {"allow": lambda now, move: not any(map(now.opponents_on, move.path[:-1]))},
    "one capture a game": {"allow": lambda now, move: not (move.captures and now.captures[0])},
    "a 1 takes two more": {"after": lambda _, move: effects.extra_steps(2) if move.die == 1 else None},
    "a 2 strikes anywhere": {"after": lambda _, move: effects.put(1, 0, "yard") if move.die == 2 else None},
    "a 1 pushes": {"after": lambda _, move: effects.put(1, 0, 20) if move.die == 1 else None},
    "a 2 makes the prey win": {"after": lambda _, move: effects.win(1) if move.die == 2 else None},
}


@pytest.mark.parametrize("name", ODD_RULES)
def test_a_map_matches_brute_force(name):
    rng = seeded(name)
    question = question_for(skirmish(rng, SMALL.with_rule(name, **ODD_RULES[name])), 1, 0, by=0)
    danger = map_danger(question, Budget(1_000, rough=True))
    for place in {*sorted(danger, key=danger.get)[-8::3], 4, "lane1"} - {"yard"}:
        there = moved(question, place)
        game = lw.Game(there.position.rules, tokens=there.position.tokens)
        low, high = brute_force(game, 1, 0, rolls=4)
        close = answers([question_for(game, 1, 0, by=0)], Budget(1_000))[0]
        assert close.error <= high - low
        for chance in (close, danger[place]):
            assert low - chance.error - 1e-12 <= chance <= high, place


def test_a_rule_sees_the_turn_in_which_the_attacker_would_move():
    truce = PLAIN.with_rule("A truce", allow=lambda now, move: not move.captures or now.turns >= 1)
    for bot in (None, lambda game: game.legal_moves()[0]):
        games = [lw.Game(truce, tokens=[[30], [2]], to_move=player) for player in (0, 1)]
        assert [lw.capture_probability(game, 0, 0, bot=bot) for game in games] == [Fraction(1, 6), 0]
    with pytest.raises(lw.LudoError, match=r"'Late' reads position.turns"):
        lw.turns_to_finish(PLAIN.with_rule("Late", allow=lambda now, _: now.turns > 3))


def test_a_chance_pickles_without_a_rule_that_cannot():
    game = lw.Game(PLAIN.with_rule("Anything", allow=lambda now, move: True), tokens=[[30], [2]])
    assert pickle.loads(pickle.dumps(lw.capture_probability(game, 0, 0))) == Fraction(1, 6)


def test_distributions_follow_a_rule_that_knows_the_squares():
    def ladder(now, move):
        return effects.put(now.to_move, 0, {3: 9, 5: "yard"}.get(move.target, move.target))

    rules = PLAIN.with_rule("A ladder and a pit", after=ladder)
    assert dict(lw.turn_distance(rules).items()) == dict.fromkeys([0, 1, 2, 4, 6, 9], Fraction(1, 6))
    same = PLAIN.with_rule("A ladder", after=lambda now, move: ladder(now, move) if move.target == 3 else None)
    jumping = PLAIN.with_rule("Nothing", allow=lambda now, move: True)
    assert lw.turns_to_finish(jumping).mean == pytest.approx(lw.turns_to_finish(PLAIN).mean)
    left = lw.turns_to_finish(same).turns_left
    assert left[2] == pytest.approx(1 + sum(left[place] for place in (9, 4, 5, 6, 7, 8)) / 6)


def test_a_turn_that_never_ends_is_never_called_exact(monkeypatch):
    def stay(now, move):
        return [effects.put(now.to_move, 0, 2), effects.extra_steps(1)]

    rules = PLAIN.with_rule("Stuck", after=stay)
    game = lw.Game(rules, tokens=[[2], [20]])
    monkeypatch.setattr(capture, "THOROUGH", 2_000)
    assert where_turn_ends(game, 0, 0).error == 1
    for ask in (lambda: lw.capture_probability(game, 1, 0), lambda: lw.turn_distance(rules)):
        with pytest.raises(lw.LudoError, match="'Stuck' lets a turn go on for ever"):
            ask()
    with pytest.raises(lw.LudoError, match="'Stuck' can hold it back"):
        lw.turns_to_finish(rules)


def test_a_rule_that_fails_is_named():
    game = lw.Game(PLAIN.with_rule("Broken", allow=lambda now, move: 1 / 0), tokens=[[30], [2]])
    with pytest.raises(lw.LudoError, match="'Broken' raised ZeroDivisionError"):
        lw.danger_map(game, 0, 0)

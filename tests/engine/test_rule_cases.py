import json
from pathlib import Path

import pytest

import ludo_widgets as lw

FILES = sorted(Path(__file__).parent.glob("*rule_cases.json"))
CASES = [case for path in FILES for case in json.loads(path.read_text())["cases"]]


def brief(move):
    return (move.die, move.source, move.target, len(move.tokens))


def unordered(tokens):
    return [sorted(places, key=str) for places in tokens]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule_case(case):
    rules = lw.Rules.preset(case["preset"]).replace(**case.get("settings", {}))
    game = lw.Game(rules, tokens=case["tokens"], has_captured=case.get("has_captured"))
    for step in case["steps"]:
        if "roll" in step:
            game.roll(step["roll"])
        else:
            game.move(next(move for move in game.legal_moves() if brief(move) == tuple(step["move"])))
        for name, expected in step.get("expect", {}).items():
            if name == "moves":
                assert set(map(brief, game.legal_moves())) == set(map(tuple, expected))
            elif name == "tokens":
                assert unordered(game.tokens) == unordered(expected)
            else:
                assert getattr(game, name) == expected

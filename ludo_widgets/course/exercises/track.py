"""Lessons 4 to 7: danger, distance and the last squares."""

from collections.abc import Mapping, Sequence
from fractions import Fraction as F
from itertools import product
from typing import Any

from ...engine import Game
from ...odds import Distribution, capture_by_distance, capture_probability, turn_distance, turns_to_finish
from ...odds.results.distribution import moments
from ...rules import Place, Rules
from .dice import other_faces
from .kinds import Choice, Exercise, Formula, Probability, Value
from .simulations import Blank, Rolling, Simulation, yes_or_no

NO_BONUS = Rules(tokens=2, bonus_on_six=False, bonus_on_capture=False)
PAIRS = list(product(NO_BONUS.die, repeat=2))
RED: list[Place] = [36, "home"]
TWO_COLOURS: list[list[Place]] = [RED, [20, "home"], [5, "home"]]  # green is 3 behind red, and yellow 5
IN_THE_WAY: list[list[Place]] = [RED, [18, "home"], [7, "home"]]  # green is 5 behind, and yellow 3


def reach(distance: int, **changes: Any) -> F:
    return capture_by_distance(Rules(**changes), furthest=distance)[distance]


def _after_a_six() -> tuple[F, F]:
    """The chance of a first 6, and of the capture eight squares ahead from then on."""
    (tree,) = capture_by_distance(furthest=8)[8].explain().trees
    return next((branch.chance, branch.worth) for branch in tree.branches if branch.faces == (6,))


def _from_yellow(*places: Place, rules: Rules = NO_BONUS) -> F:
    return capture_probability(Game(rules, tokens=[RED, list(places)]), player=0, token=0, by=1)


def _is_caught(tokens: Sequence[Sequence[Place]], *rolls: int) -> bool:
    """Green and yellow each take their turn, with these rolls."""
    game = Game(NO_BONUS, seed=0, tokens=tokens, to_move=1)
    for roll in rolls:
        game.roll(roll)
        for move in game.legal_moves()[:1]:
            game.move(move)
    return game.tokens[0][0] == "yard"


def _from_both(tokens: Sequence[Sequence[Place]]) -> F:
    return F(sum(_is_caught(tokens, *rolls) for rolls in PAIRS), len(PAIRS))


def _teamwork() -> str:
    rules = Rules(tokens=2)
    apart = _from_yellow(7, "home", rules=rules) + _from_yellow(2, "home", rules=rules)
    together = _from_yellow(7, 2, rules=rules)
    return "more" if together > apart else "less" if together < apart else "same"


def distance(**changes: Any) -> Distribution:
    return turn_distance(Rules(**changes))


def _tables() -> list[tuple[Mapping[int, float]]]:
    return [({0: 0.75, 8: 0.25},), ({value: float(chance) for value, chance in distance().items()},), ({-4: 1.0},)]


def _turns_from(place: Place, **changes: Any) -> float:
    return round(float(turns_to_finish(Rules(**changes), place).mean), 9)


def _fraction(solved: float | F) -> F:
    """The chain is solved in floating point, but these answers are small fractions."""
    return F(solved).limit_denominator(1000)


def _one_turn(roll: Rolling, gone: Blank) -> int:
    """`gone` is the distance, from how many 6s came before the last roll, and that roll."""
    for sixes in range(3):
        if (last := roll()) != 6:
            return int(gone(sixes, last))
    return 12


def _turns_from_five_away(roll: Rolling, may_move: Blank) -> int:
    turns, left = 0, 5
    while left > 0:
        turns, face = turns + 1, roll()
        left -= face if may_move(face, left) else 0
    return turns


_JUMPS_OVER = "Yellow must land on you exactly. A bigger roll jumps over you, so use ==."
_TOO_BIG = "A roll that is too big must not move the token."
_SMALLER_TOO = "A smaller roll moves the token too, even though it does not get it home. 'At most' is <= in Python."
_TWO_DICE = "That is a total of 8 with two dice. But Yellow only gets a second roll if the first is a 6."

EXERCISES: dict[str, Exercise] = {
    "4.1": Simulation(
        lambda: yes_or_no(reach(8)),
        lambda roll, lands: lands(roll(), roll()),
        lambda first, second: first == 6 and second == 2,
        "Yellow has gone 6 squares. What must the second roll be, to make 8?",
        {
            lambda first, second: False: "That is never True. Six squares are done, so how many of the 8 are left?",
            lambda first, second: first + second == 8: _TWO_DICE,
            lambda first, second: first == 6 and second >= 2: _JUMPS_OVER,
            lambda first, second: first == 6 and second > 2: _JUMPS_OVER,
            lambda first, second: first == 6 and second <= 2: "A smaller roll stops short of you, so use ==.",
            lambda first, second: first == 6 and second != 2: "That is the wrong way round: it is True for a miss.",
            **other_faces(2, lambda face, *rolls: rolls == (6, face), "A 6 and a {} are as likely, but do not make 8."),
        },
        is_chance=True,
    ),
    "4.2": Probability(
        lambda: _after_a_six()[1],
        "Knowing about the 6 leaves only one row of the grid, and one of its six squares captures.",
        "Look only at the row where the first roll is a 6. How many of its squares capture?",
        {F(1, 36): "That is the chance before anyone rolls. The 6 has happened, so only its row is left."},
    ),
    "4.3": Probability(
        lambda: reach(8),
        "P(6 first) × P(capture, given a 6 first).",
        "Yellow needs a 6 and then a 2. Multiply the chance of the first by the chance of the second.",
        {
            F(5, 36): _TWO_DICE,
            F(1, 6): "That is the chance once the 6 is there. Yellow has to roll the 6 first.",
            F(1, 3): "That is 1/6 + 1/6. Yellow needs both rolls, so multiply.",
            F(1, 18): "A 2 and then a 6 does not work: the 2 ends the turn.",
            0: "One roll cannot do it, but a 6 earns another.",
        },
    ),
    "4.4": Probability(
        lambda: _after_a_six()[0] * _after_a_six()[1] / reach(8),
        "There is no other way to do it. So P(A given B) and P(B given A) can be very different.",
        "Keep only the coloured squares. What share of those lie in the row of the 6?",
        {
            F(1, 6): "That is P(capture, given a 6). Here you know about the capture, and ask about the 6.",
            F(1, 36): "That is the chance of the capture. But you know that it happened.",
        },
    ),
    "4.5": Probability(
        lambda: reach(14),
        "A 6, a 6 and a 2.",
        "Which rolls, in order, make 14? Only a 6 earns another roll.",
        {F(1, 36): "Two rolls reach 12 at most. How many does Yellow need?", 0: "Two 6s in a row are allowed."},
    ),
    "4.6": Probability(
        lambda: reach(8, die=(1, 2, 3, 4, 5, 6, 6)),
        "2/7 for the 6, then 1/7 for the 2.",
        "It is still a 6 and then a 2. What is the chance of each, with seven faces?",
        {F(1, 21): "The 2 has changed as well: it is one face in seven.", F(1, 18): "This die has seven faces."},
    ),
    "5.1": Formula(
        lambda green, yellow: _is_caught(TWO_COLOURS, green, yellow),
        lambda: PAIRS,
        "Those cases are all the ways that two dice can fall.",
        "Green needs a 3 and Yellow needs a 5. Either is enough.",
        {
            lambda green, yellow: green == 3 and yellow == 5: "One capture is enough, so use or, not and.",
            lambda green, yellow: green == 5 or yellow == 3: "Look at the board again: Green is the nearer one.",
        },
    ),
    "5.2": Probability(
        lambda: _from_both(TWO_COLOURS),
        "1/6 + 1/6 − 1/36: a little less than double.",
        "Add the two chances, then take away the part that you counted twice.",
        {
            F(1, 3): "That is 1/6 + 1/6, which counts the square where both hit twice.",
            F(1, 36): "That is the chance that both hit. One is enough.",
            F(10, 36): "The square where both hit should count once, not be left out.",
        },
    ),
    "5.3": Probability(
        lambda: _from_yellow(7, 5),
        "One die cannot show a 3 and a 5 at once, so nothing is counted twice. This time the danger does double.",
        "There is only one roll. How many of its six faces capture?",
        {F(11, 36): "That is for two independent dice. Here both tokens share one roll."},
    ),
    "5.4": Probability(
        lambda: _from_yellow(7, 7),
        "Both need the very same roll, so the second token adds nothing.",
        "There is only one roll. How many of its six faces capture?",
        {F(1, 3): "Both need a 3. That is one face, not two.", F(11, 36): "That is for two dice. Here there is one."},
    ),
    "5.5": Probability(
        lambda: _from_both(IN_THE_WAY),
        "Green's roll changes what Yellow can do, so the two attacks are not independent.",
        "Go through Green's six rolls. In which rows of the grid is Yellow still there to roll a 3?",
        {
            F(11, 36): "That treats the attacks as independent. Where does Green land with a 2?",
            F(1, 3): "That is 1/6 + 1/6. There is an overlap, and something happens when Green rolls a 2.",
        },
    ),
    "5.6": Choice(
        _teamwork,
        {
            "more": "The far token can use up a 6, and that gives the near one a second try.",
            "less": "An overlap would make it less. But a 3 and a 6 never overlap. What can Yellow do after a 6?",
            "same": "Suppose that Yellow moves the far token with a 6. How many faces capture on the next roll?",
        },
    ),
    "6.1": Simulation(
        distance,
        _one_turn,
        lambda sixes, last: 6 * sixes + last,
        "In each blank, return all the squares moved so far.",
        {
            lambda sixes, last: last: "After a 6, the token has already gone 6 squares. Add them on.",
            lambda sixes, last: 6 * (sixes > 0) + last: "By the third roll there have been two 6s. Add both.",
            lambda sixes, last: 6 * (sixes == 1) + last: "By the third roll there have been two 6s. Add them on.",
            lambda sixes, last: 6 * sixes or last: "The roll after a 6 is played too. Add it on.",
        },
    ),
    "6.2": Value(
        lambda: distance(bonus_on_six=False).mean,
        "No face shows that. An expected value is an average, not a forecast of one roll.",
        "Multiply each face by 1/6, and add up the six results.",
        {
            3: "That would be right for the faces 0 to 6. Try the sum.",
            21: "That is the total. Now use the chances.",
        },
    ),
    "6.3": Formula(
        lambda chances: moments(chances)[0],
        _tables,
        "Each value pulls on the average as hard as it is likely.",
        "Each time round the loop, add the value times its chance.",
        {
            lambda chances: sum(chances): "You added the values. Weigh each one by its chance first.",
            lambda chances: sum(chances.values()): "You added the chances, which always make 1. Use the values too.",
        },
    ),
    "6.4": Value(
        lambda: distance().mean,
        "The bonus rolls add about two thirds of a square to a single roll.",
        "Let your function do the work: write expected(turn).",
        {F(7, 2): "That is a single roll. A turn can have up to three."},
    ),
    "6.5": Value(
        lambda: distance().mean - distance(three_sixes="undo").mean,
        "A big loss times a tiny chance is a small cost.",
        "How many squares are lost when it happens, and what is the chance of three 6s? Multiply.",
        {
            12: "That is the loss when it happens. How often does it?",
            F(1, 12): "The third 6 was never played anyway.",
            F(-1, 18): "The question already says 'down', so leave out the minus sign.",
            F(885, 216): "That is the new expected turn. How much less is it than the old one?",
        },
    ),
    "6.6": Value(
        lambda: distance(bonus_on_six=False, back_on_four=True).mean,
        "The 4 does not just go missing: it turns into −4, a swing of eight squares.",
        "The faces are now worth 1, 2, 3, −4, 5 and 6, each with chance 1/6.",
        {F(17, 6): "That counts the 4 as 0. It is worse than that: it is −4.", F(7, 2): "That is with the 4 forwards."},
    ),
    "7.1": Simulation(
        lambda: turns_to_finish(start="lane1"),
        _turns_from_five_away,
        lambda roll, left: roll <= left,
        "The token moves only if the roll is not more than the squares left. 'At most' is <= in Python.",
        {
            lambda roll, left: roll < left: "The exact number must move the token too, or it never gets home: use <=.",
            lambda roll, left: roll > left: f"That is the wrong way round. {_TOO_BIG}",
            lambda roll, left: roll >= left: f"That is the wrong way round. {_TOO_BIG}",
            lambda roll, left: roll == left: _SMALLER_TOO,
            lambda roll, left: roll <= 5: f"Compare with squares_left, which shrinks as the token moves. {_TOO_BIG}",
            lambda roll, left: True: _TOO_BIG,
        },
    ),
    "7.2": Probability(
        lambda: _fraction(turns_to_finish(start="lane3").after(1)["lane3"]),
        "A 4, a 5 or a 6 is too big.",
        "Which faces are too big to use, with 3 squares to go?",
        {F(5, 6): "A 1 or a 2 does not get you home, but it does move you.", F(2, 3): "A 3 is just right: it moves."},
    ),
    "7.3": Probability(
        lambda: _fraction(turns_to_finish(start="lane4").at_most(2)),
        "6/36 at once, 1/36 by way of the last square, and 4/36 after staying put.",
        "There are three routes: a 2 at once; a 1 and then a 1; a roll that is too big and then a 2. Add them.",
        {
            F(7, 36): "One route is missing: you might stay put, and then roll the 2.",
            F(10, 36): "One route is missing: a 1, and then another 1.",
            F(5, 36): "That is exactly on the second turn. Getting home on the first counts too.",
            F(1, 3): "That is 2 × 1/6. If you get home on the first turn, there is no second.",
        },
    ),
    "7.4": Value(
        lambda: _turns_from("lane1"),
        "From anywhere in the column exactly one face gets you home. It is the wait for a 6 all over again.",
        "Look down the last column of the table. What is the chance of finishing on each turn? Then recall lesson 2.",
        {30: "That is 5 × 6, as if you had to stop on every square.", F(10, 7): "That forgets the wasted rolls."},
    ),
    "7.5": Value(
        lambda: _fraction(_turns_from("lane4", finish="any")),
        "One turn for certain, and a second one time in six.",
        "Five faces finish in 1 turn. After a 1 you need 2 turns. Weigh each by its chance.",
        {F(6, 5): "After a 1 you are on the last square, where every roll finishes.", 6: "That is the old rule."},
    ),
}

"""Setting up a position, and carrying one over to other rules. Both refuse what the rules forbid."""

from collections.abc import Hashable, Sequence, Sized
from dataclasses import replace
from typing import Any

from ..rules import Rules, check_players, players_needed, seats_of
from ..rules.naming import place_name, tokens_name
from ..support.errors import LudoError, is_list, shown, whole_number
from ..support.wording import capitalised, listed, plural
from .codes import code_of, members, spelled
from .encode import encode
from .kernel import turn, undoing
from .kernel.board import count, has_enough_in, has_finished, is_open, is_safe, put, square_of, tokens_of, unstack
from .kernel.moves import holds_one
from .kernel.records import (
    BARRIER,
    BLOCKADE,
    CENTRE,
    EACH,
    LANE1,
    MOVE,
    OVER,
    PLAY,
    PLAYERS,
    SEND_BACK,
    STACK,
    START,
    Moves,
    Rulebook,
    State,
)
from .position import Position, Throw


def _as_list(name: str, value: Any, example: str) -> list[Any]:
    if isinstance(value, dict | set) or not (is_list(value) and isinstance(value, Sized)):
        raise LudoError(f"{name} must be a list such as {example}, not {shown(value)}.")
    return list(value)


def count_players(rules: Rules, players: int | None, tokens: Sequence[Any] | None) -> int:
    if players is not None:
        players = whole_number("players", players, 1, PLAYERS)
    if tokens is None:
        return players or players_needed(rules) or PLAYERS
    lists = len(_as_list("tokens", tokens, '[[2, "yard", "lane3", "home"], [...]]'))
    if players not in (None, lists):
        raise LudoError(f"players={players}, but tokens has places for {plural(lists, 'player')}.")
    return whole_number("The number of lists in tokens, one for each player,", lists, 1, PLAYERS)


def set_up(
    rules: Rules,
    players: int,
    tokens: Sequence[Sequence[Any]] | None = None,
    to_move: int = 0,
    has_captured: Sequence[bool] | None = None,
) -> State:
    check_players(rules, players)
    r = encode(rules, players)
    s = State(to_move=whole_number("to_move", to_move, 0, players - 1))
    turn.begin(s, r)
    for player in range(players if tokens is None else 0):
        put(s, r, (1 << r.start_out) - 1 << EACH * player, START)
    for player, given in enumerate([] if tokens is None else tokens):
        places = _as_list(f"Player {player}'s tokens", given, '[2, "yard", "lane3", "home"]')
        if len(places) != rules.tokens:
            raise LudoError(
                f"Player {player} has {plural(len(places), 'place')}, but the rules give each player "
                f'{plural(rules.tokens, "token")}. Fill up with "yard" or use rules.replace(tokens=...).'
            )
        for token, place in enumerate(places):
            put(s, r, 1 << (EACH * player + token), code_of(rules, place))
        if has_enough_in(s, r, player):
            raise LudoError(
                f"Player {player} has already finished. Leave a token still on its way.",
                on_board=f"<player {player}> would have finished. Leave a {rules.words.token} still on its way.",
            )
    if has_captured is not None:
        flags = _as_list("has_captured", has_captured, "[True, False]")
        if len(flags) != players or any(not isinstance(flag, Hashable) or flag not in (True, False) for flag in flags):
            raise LudoError(f"has_captured needs True or False for each of {players}, not {shown(flags)}.")
        s.has_captured = sum(1 << player for player, flag in enumerate(flags) if flag)
    _check_squares(s, r, rules)
    return s


def resume(position: Position) -> State:
    """Its state, with the counts at 0. One that was made or changed by hand is set up from its tokens."""
    if position._state:
        return replace(position._state, captures=[0] * PLAYERS, old_captures=[0] * PLAYERS, turns=0, rolls=0, moves=0)
    players = count_players(position.rules, None, position.tokens)
    opened = [position.rules.capture_to_finish and player not in position.padlocked for player in range(players)]
    s = set_up(position.rules, players, position.tokens, position.to_move, opened)
    if position.dice or position.ranking or position.stacks or position.advantage:
        raise LudoError("A position that was changed by hand cannot have dice, a ranking, stacks or an advantage.")
    return s


def checked_throw(rules: Rules, throw: Any, player: int) -> Throw:
    faces = sorted(set(rules.die_of(player)))
    if rules.two_dice == "no":
        return _checked_face(throw, faces, "A roll")
    if isinstance(throw, dict | set) or not (is_list(throw) and isinstance(throw, Sized) and len(throw) == 2):
        raise LudoError(
            f"These rules have two dice. Give both, as in game.roll(({faces[0]}, {faces[-1]})), not {shown(throw)}.",
            on_board="Give what both dice show.",
        )
    one, other = (_checked_face(number, faces, "Each die") for number in throw)
    return one, other


def _checked_face(number: Any, faces: list[int], name: str) -> int:
    number = whole_number(name, number, faces[0], faces[-1])
    if number not in faces:
        nearest = min(faces, key=lambda face: abs(face - number))
        raise LudoError(f"This die shows {listed(faces, 'or')}, not {number}. The nearest is {nearest}.")
    return int(number)


def _check_squares(s: State, r: Rulebook, rules: Rules) -> None:
    def refusal(sentence: str, *tokens: int, on_board: str = "") -> LudoError:
        places = [(token // EACH, token % EACH, spelled(s.place[token])) for token in tokens]
        in_code = [f"player {player}'s token {token} on {place!r}" for player, token, place in places]
        in_words = [f"<player {p}>’s {tokens_name(rules, [t])} on {place_name(rules, at)}" for p, t, at in places]
        return LudoError(capitalised(sentence.format(*in_code)), on_board=(on_board or sentence).format(*in_words))

    for token in members(sum(s.on)):
        player, place = token // EACH, s.place[token]
        here = s.on[square_of(r, player, place)]
        if place == CENTRE and not r.centre:
            raise refusal("{} needs centre=True.", token, on_board="{} would have nowhere to stand.")
        if holds_one(r, place) and here & tokens_of(player) != 1 << token:
            raise refusal("{} shares it with another of its colour, but there is room for only one.", token)
        if r.pairs == BARRIER and place < LANE1 and count(here) > 2:
            raise refusal("{} shares it with two others, but with barriers there is room for only two.", token)
        # A visitor stays on when a blockade breaks up.
        others = here & r.rivals[player]
        if others and is_open(place) and not is_safe(r, place) and r.pairs not in (BLOCKADE, STACK):
            sentence = "{} shares a square with {}, but the square is not safe: one would have captured the other."
            in_words = rules.words.say("{{}} and {{}} are on one spot, which is not safe: one would be {captured}.")
            raise refusal(sentence, token, next(members(others)), on_board=in_words)


def carry_over(old: State, before: Rules, rules: Rules, players: int) -> tuple[State, int]:
    """The same position under other rules, and what happened if the number in hand has lost its moves."""
    check_players(rules, players)
    kept = {"board": "its board", "tokens": f"its number of {before.words.token}s"}
    if seats_of(rules, players) != seats_of(before, players):
        kept["side_by_side"] = "its seats"
    if old.done:
        kept["teams"] = "its teams once someone has finished"
    for name, what in kept.items():
        if name in rules.changes(before):
            problem = f"A game cannot carry on with {name}={getattr(rules, name)!r}. Start a new one."
            raise LudoError(problem, on_board=f"A game under way keeps {what}.")
    if old.phase == OVER:
        raise LudoError("The game is over, so its rules cannot change. Start a new one.")
    if old.finished and not rules.play_for_places:
        problem = "With play_for_places=False this game would be over already. Start a new one."
        raise LudoError(problem, on_board="Someone has won, so it would be over already.")
    s, r = old.copy(), encode(rules, players)
    if any(has_enough_in(s, r, player) and not has_finished(s, player) for player in range(players)):
        problem = f"With tokens_to_win={rules.tokens_to_win} someone would have finished already. Start a new game."
        raise LudoError(problem, on_board="Someone would have finished already.")
    _check_squares(s, r, rules)
    s.paired = 0
    turn.begin(s, r)
    if not r.asks:
        s.skips = [0] * PLAYERS
    if r.three_sixes != SEND_BACK:
        s.last_moved = 0
    if r.pairs != STACK:
        unstack(s, s.stacked)
    if not r.skip_points:
        s.advantage = 0
    s.sixes = min(s.sixes, r.sixes_that_matter if r.three_sixes == PLAY else 2)
    undoing.remember(s, undoing.can_be_undone(s, r))  # three 6s undo nothing that was played under other rules
    return s, turn.take_up(s, r, Moves()) if s.phase == MOVE else 0

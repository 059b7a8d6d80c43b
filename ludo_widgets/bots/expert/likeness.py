"""Any board, told to a network as the one that it has learned."""

from functools import lru_cache

from ...engine.interface import code_of
from ...rules import Board, Place, Rules
from ..heuristics import OUT
from .features import CENTRE, HOME, LANE, TRACK, YARD
from .mind import UNSTRETCHED


@lru_cache(maxsize=256)
def likeness(rules: Rules, learned: Rules) -> tuple[list[int], int]:
    """`Mind.known_as` and `Mind.stretch`, for playing by `rules` with a network trained by `learned`."""
    board, known = rules.layout, _squeezed(learned.layout)
    marks = ["starts", *["stars"] * (rules.safe_squares and learned.safe_squares)]
    marks += ["zones"] * (rules.bonus_squares and learned.bonus_squares)
    places: dict[Place, int] = {place: _track_place(board, known, marks, place) for place in range(board.track)}
    places |= {f"lane{board.lane - n}": TRACK + max(0, known.lane - 1 - n) for n in range(board.lane)}
    by_code = {code_of(rules, place): row for place, row in places.items()}
    by_code |= {code: TRACK + LANE + n for n, code in enumerate((HOME, CENTRE, YARD))}
    known_as = [by_code.get(code, 0) for code in range(YARD + 1)]
    return known_as, UNSTRETCHED * _way_home(known) // _way_home(board)


def _squeezed(board: Board) -> Board:
    """The board itself, if a network has room for it."""
    if board.track <= TRACK and board.lane <= LANE:
        return board
    entrance, *stars = (round(place * TRACK / board.track) for place in (board.entrance, *board.stars))
    return Board(TRACK, min(board.lane, LANE), entrance, board.has_home, tuple(stars))


def _track_place(board: Board, known: Board, marks: list[str], place: int) -> int:
    """The known place that is as far along the way, or the nearest to it with the same marks."""
    if place > board.entrance:
        return max(known.entrance + 1, known.track + place - board.track) % known.track
    as_far = place * known.entrance / board.entrance

    def unlikeness(other: int) -> float:
        differences = sum((place in getattr(board, mark)) != (other in getattr(known, mark)) for mark in marks)
        return abs(other - as_far) + differences * known.quarter / 2

    return min(range(known.entrance + 1), key=unlikeness)


def _way_home(board: Board) -> int:
    return OUT + board.entrance + board.lane + board.has_home

"""Where rules in Python have their say. Compiled code leaves these out, and is never given such rules."""

from typing import Any

from ...compiling import compiles_as
from .records import Moves, Rulebook, State


@compiles_as(lambda s, r, m, begin: None)
def drop_forbidden(s: State, r: Rulebook, m: Moves, begin: int) -> None:
    """Of the moves from `begin` on, which are for one number."""
    r.asker.drop_forbidden(s, r, m, begin)


@compiles_as(lambda s, r, m, i: 0)
def as_players_see_it(s: State, r: Rulebook, m: Moves, i: int) -> Any:
    return r.asker.read(s, r, m, i)


@compiles_as(lambda s, r, m, move: 0)
def follow_move(s: State, r: Rulebook, m: Moves, move: Any) -> int:
    """Carry out the rules' effects, and give their event flags."""
    flags: int = r.asker.follow(s, r, m, move)
    return flags

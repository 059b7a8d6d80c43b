"""A table in a file: the saved game, with its seats beside it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..bots import ABOUT, BuiltIn, bot
from ..engine import Game, RuleError, file
from ..engine.labels import checked_name
from ..rules import Rules
from ..rules.stored import RulesNeeded
from ..support.errors import LudoError, whole_number
from ..support.files import FilePath, checked_path, read_text
from .seating import PERSON, Seat, seats_for
from .table import Table


def describe(table: Table) -> dict[str, Any]:
    """What a saved game keeps of its table. A user's own function cannot be kept, so a person takes its seat."""
    game = table.game
    latest = game.steps[-1].after if game.last_step else game.start
    over = latest.phase == "over"
    stage = "finished" if over else f"turn {latest.turns + 1}"
    return {
        "id": table.id,
        "seats": [
            {"name": s.name, "colour": s.colour, "player": s.player if isinstance(s.computer, BuiltIn) else PERSON}
            for s in table.seats
        ],
        "roll_off": table.opening,
        "taken_back": table.taken_back,
        "summary": f"{game.rules.title}, {stage}: {table.narrator.line_up(game.rules)}",
        "to_carry_on": bool(table.people) and not over,
    }


def dumps(table: Table) -> str:
    return file.dumps(table.game, describe(table))


def loads(text: str, name: str, given: Sequence[Rules] = ()) -> Table:
    """The code of rules in Python is taken from those `given`."""
    try:
        return seated(*file.loads(Game, text, name, given), name)
    except RulesNeeded:
        raise
    except RuleError as error:  # it is not the game on the table that fails
        raise LudoError(f"{name} cannot be played through. {error}") from error
    except LudoError as error:
        error.on_board = name + str(error).removeprefix(name).partition(": ")[0].rstrip(".") + "."
        raise


def load(path: FilePath, given: Sequence[Rules] = ()) -> Table:
    return loads(read_text(path, file.SIZE_LIMIT), checked_path(path).name, given)


def seated(game: Game, kept: dict[str, Any], name: str) -> Table:
    """The table that `describe` described."""
    if "seats" not in kept:
        return table_for(game, seats_for(game, game.players))
    try:
        seats = [_seat(**seat) for seat in kept["seats"]]
        if len({seat.colour for seat in seats}) != len(seats):
            raise LudoError("Two players have one colour.")
        player = range(game.players).index
        opening = [[(player(p), int(n)) for p, n in each] for each in kept.get("roll_off", []) if each]
        table = Table(game, seats, opening)
        table.id = bytes.fromhex(kept.get("id", table.id))[:16].hex()  # it becomes part of a file name
        table.taken_back |= bool(kept.get("taken_back"))
    except (TypeError, ValueError) as error:
        raise LudoError(f"{name} has been edited or damaged: its players do not fit. {error}") from None
    return table


def table_for(game: Game, seats: list[Seat]) -> Table:
    """A table for a game from elsewhere. One already under way is known by its steps, so that it counts once."""
    table = Table(game, seats)
    if game.step:
        with suppress(LudoError):  # one that no file can hold is still played
            table.id = file.checksum(file.dumps(game))
    return table


def _seat(name: str, colour: int, player: str) -> Seat:
    return Seat(checked_name(name), whole_number("A colour", colour, 0, 3), bot(player) if player in ABOUT else None)

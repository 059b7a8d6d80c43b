"""A picture in words, for those who cannot see it."""

from collections import Counter
from collections.abc import Iterator

from ..engine.position import Position
from ..rules import Place
from ..support.wording import listed
from .corners import rank_of
from .dice import Die
from .stage import Stage

_BOARDS = {"ludo": "A Ludo board.", "rundlauf": "A Rundlauf board.", "pegs": "A peg board."}
_RANKS = ("first", "second", "third", "fourth")


def describe(stage: Stage, position: Position, names: tuple[str, ...], die: Die | None) -> str:
    def who(player: int) -> str:
        colour = stage.colour_names[position.seats[player]]
        name = names[player] if player < len(names) else ""
        return f"{name} ({colour})" if name and name.lower() != colour else colour.title()

    sentences = [*_board(stage)]
    wall = stage.rules.pairs if stage.rules.pairs in ("wall", "barrier") else "blockade"
    if stage.rules.teams:
        teams = (listed(map(who, stage.rules.team_of(player))) for player in (0, 1))
        sentences.append(f"{' play against '.join(teams)}.")
    for player, places in enumerate(position.tokens):
        facts = [f"{count} {_where(stage, place)}" for place, count in Counter(places).items()]
        notes = [f"a {wall} {_where(stage, place)}" for owner, place in position.blockades if owner == player]
        notes += ["padlocked"] * (player in position.padlocked)
        sentences.append("; ".join([f"{who(player)} has {listed(facts)}", *notes]) + ".")
    for player in position.ranking or position.finished:
        rank = rank_of(position, player)
        sentences.append(f"{who(player)} {'has finished' if rank is None else f'came {_RANKS[rank]}'}.")
    if position.phase == "over":
        sentences.append("The game is over.")
    elif position.phase == "move" and position.dice:
        sentences.append(f"{who(position.to_move)} is to move with {listed(position.dice)}.")
        if die and die.is_pair and die.numbers != position.dice:
            sentences.append(f"The dice show {listed(die.numbers)}.")
    else:
        banked = f", with {listed(position.dice)} banked" if position.dice else ""
        sentences.append(f"{who(position.to_move)} is to {stage.words.roll}{banked}.")
        if die and die.number is not None:
            sentences.append(f"The {'dice show' if die.is_pair else 'die shows'} {listed(die.numbers)}.")
    return " ".join(sentences)


def _board(stage: Stage) -> Iterator[str]:
    board = stage.layout
    if board.name in _BOARDS:
        yield _BOARDS[board.name]
    else:
        form = "ring" if stage.geometry.form == "ring" else "cross"
        yield f"A {'Parchís' if board.name == 'parchis' else 'Ludo'} board: a {form} of {board.track} squares."
    if jumps := board.arguments().get("jumps"):
        each = (f"a {'ladder' if far > near else 'snake'} from {near} to {far}" for near, far in jumps.items())
        yield f"It has {listed(each)}, and the like in every quarter."


def _where(stage: Stage, place: Place) -> str:
    if isinstance(place, int):
        return f"on square {place}" if place else f"on the {stage.words.start}"
    if place in stage.lanes:
        return f"on step {place.removeprefix('lane')} of the {stage.words.lane}"
    return {"yard": f"in the {stage.words.yard}", "home": "at home", "centre": "in the Centre"}[place]

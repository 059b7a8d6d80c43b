"""The form for a new game."""

from markupsafe import Markup

from ...bots import ABOUT
from ...drawing import Look, player_colour
from ...engine import checked_seed
from ...engine.labels import NAME_LIMIT, YOU
from ...panels.parts import button, chip, entry, field, note, select, switch
from ...rules import PRESETS, Rules
from ...support.errors import LudoError
from ...support.markup import div, join, tag
from ...table.seating import PERSON, deal_colours
from ...table.table import Table

EMPTY = "empty"


class NewGame:
    """A draft, which starts as the game on the table. `players` and `names` are by colour."""

    def __init__(self, table: Table) -> None:
        self.rules = table.game.rules
        self.deal = PRESETS[self.rules.base].deals_colours
        self.seed = ""
        self.players, self.names = [EMPTY] * 4, [""] * 4
        self._own_bots = {s.player: s.computer for s in table.seats if s.computer and s.player not in ABOUT}
        for seat in table.seats:
            self.players[seat.colour] = seat.player
            if seat.name not in (YOU, self.rules.words.player(seat.colour)):
                self.names[seat.colour] = seat.name

    def edit(self, what: str, value: str) -> None:
        kind, _, colour = what.partition(":")
        if kind == "preset":
            self.rules, self.deal = Rules(value), PRESETS[value].deals_colours
        elif kind == "deal":
            self.deal = bool(value)
        elif kind == "seed":
            self.seed = value.strip()
        else:
            (self.players if kind == "player" else self.names)[int(colour)] = value

    def table(self) -> Table:
        taken = [colour for colour in range(4) if self.players[colour] != EMPTY]
        if not taken:
            raise LudoError("Every colour is empty. Choose a person or a computer for at least one.")
        if self.seed and not (self.seed.isdecimal() and len(self.seed) <= 30):
            raise LudoError("The seed must be a whole number of up to 30 digits, or left empty.")
        seed = checked_seed(int(self.seed) if self.seed else None)
        return Table.new(
            self.rules,
            [self._own_bots.get(self.players[colour], self.players[colour]) for colour in taken],
            seed,
            [self.names[colour] for colour in taken],
            [self.rules.words.colours[colour] for colour in (deal_colours(len(taken), seed) if self.deal else taken)],
        )

    def html(self, act: str, theme: str, own_corner: bool) -> Markup:
        presets = {name: self.rules.title if name == self.rules.base else each.title for name, each in PRESETS.items()}
        seed = entry("text", f"{act}:seed", self.seed, placeholder="any", inputmode="numeric")
        return join(
            field("Game", select(f"{act}:preset", presets, self.rules.base), note(PRESETS[self.rules.base].summary)),
            (self._seat(act, colour, theme) for colour in range(4)),
            field("Deal the colours at random", switch(f"{act}:deal", self.deal)),
            field("Keep my colour at the bottom left", switch("Games.own_corner", own_corner)),
            field("Seed", seed, note("The same seed gives the same dice.")),
            div("lw-row lw-start", button("Start", "Games.start", cls="lw-primary", data_begins=True)),
        )

    def _seat(self, act: str, colour: int, theme: str) -> Markup:
        name = self.rules.words.player(colour)
        players = {PERSON: "Person", **{bot: f"Computer: {bot}" for bot in [*ABOUT, *self._own_bots]}, EMPTY: "Empty"}
        player = self.players[colour]
        named = {"placeholder": "Name", "maxlength": NAME_LIMIT, "aria_label": f"Name for {name}"}
        return div(
            "lw-seat",
            chip(player_colour(self.rules, Look(theme), colour)),
            tag("span", name),
            select(f"{act}:player:{colour}", players, player, aria_label=f"Who plays {name}", title=ABOUT.get(player)),
            entry("text", f"{act}:name:{colour}", self.names[colour], **named, disabled=player == EMPTY),
        )

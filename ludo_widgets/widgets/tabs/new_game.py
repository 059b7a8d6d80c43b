"""The form for a new game."""

from markupsafe import Markup

from ...bots import ABOUT
from ...drawing import Look, player_colour
from ...engine import checked_seed
from ...engine.labels import NAME_LIMIT, YOU
from ...panels.controls import own_die, seating_switch, teams
from ...panels.parts import button, chip, entry, field, note, select, switch
from ...rules import PRESETS, SETTINGS, Rules, players_needed
from ...support.errors import LudoError
from ...support.markup import div, join, tag
from ...support.wording import listed, plural
from ...table.fitting import colours_after, for_players, left_out, misfit, staying, under_preset
from ...table.seating import PERSON, USUAL_COMPUTER, deal_colours
from ...table.table import Table

EMPTY = "empty"
_SEATING = ("teams", "side_by_side")


class NewGame:
    """A draft, which starts as the game on the table. `players` and `names` are by colour."""

    def __init__(self, table: Table) -> None:
        self.take(table.game.rules)
        self.deal = PRESETS[self.preset].deals_colours
        self.seed = ""
        self.players, self.names = [EMPTY] * 4, [""] * 4
        self._own_bots = {s.player: s.computer for s in table.seats if s.computer and s.player not in ABOUT}
        for seat in table.seats:
            self.players[seat.colour] = seat.player
            if seat.name not in (YOU, table.game.rules.words.player(seat.colour)):
                self.names[seat.colour] = seat.name

    def take(self, rules: Rules) -> None:
        self.preset, self.keeps = rules.base, True
        self._house = rules.replace(**dict.fromkeys(_SEATING, False))  # those two have switches of their own
        self._seating = {name: getattr(rules, name) for name in _SEATING}

    @property
    def _clash(self) -> str:
        try:
            under_preset(self._house, self.preset)
        except LudoError as error:
            return str(error)
        return ""

    @property
    def rules(self) -> Rules:
        kept = self.keeps and not self._clash
        seating = self._seating | ({} if len(self._taken) == 2 else {"side_by_side": False})  # its switch is not shown
        return (under_preset(self._house, self.preset) if kept else Rules(self.preset)).replace(**seating)

    @property
    def _taken(self) -> list[int]:
        return [colour for colour in range(4) if self.players[colour] != EMPTY]

    def edit(self, what: str, value: str) -> None:
        kind, _, colour = what.partition(":")
        if kind == "preset":
            self.preset, self.deal = value, PRESETS[value].deals_colours
        elif kind in ("deal", "keeps"):
            setattr(self, kind, bool(value))
        elif kind in _SEATING:
            was, self._seating[kind] = self.rules, bool(value)
            self._reseat(was, len(self._taken))
        elif kind == "fit" and value == "players":
            self._reseat(self.rules, players_needed(self.rules) or len(self._taken))
        elif kind == "fit":
            self._house = for_players(self._house, len(self._taken))
            self._seating["teams"] = for_players(self.rules, len(self._taken)).teams
        elif kind == "seed":
            self.seed = value.strip()
        else:
            (self.players if kind == "player" else self.names)[int(colour)] = value

    def _reseat(self, was: Rules, count: int) -> None:
        """Computers take empty colours, or give theirs up."""
        taken = self._taken
        kept = [taken[player] for player in staying([self.players[colour] == PERSON for colour in taken], count)]
        joining = [colour for colour in range(4) if colour not in taken][: count - len(kept)]
        rows = {colour: (self.players[colour], self.names[colour]) for colour in kept}
        if taken and count == len(taken):
            rows = dict(zip(colours_after(was, taken, self.rules, range(count), count), rows.values(), strict=True))
        for colour in range(4):
            self.players[colour], self.names[colour] = rows.get(
                colour, (USUAL_COMPUTER if colour in joining else EMPTY, "")
            )

    def table(self) -> Table:
        rules, taken = self.rules, self._taken
        if not taken:
            raise LudoError("Every colour is empty. Choose a person or a computer for at least one.")
        if self.seed and not (self.seed.isdecimal() and len(self.seed) <= 30):
            raise LudoError("The seed must be a whole number of up to 30 digits, or left empty.")
        seed = checked_seed(int(self.seed) if self.seed else None)
        return Table.new(
            rules,
            [self._own_bots.get(self.players[colour], self.players[colour]) for colour in taken],
            seed,
            [self.names[colour] for colour in taken],
            [rules.words.colours[colour] for colour in (deal_colours(len(taken), seed) if self.deal else taken)],
        )

    def html(self, act: str, theme: str, own_corner: bool) -> Markup:
        rules, taken = self.rules, self._taken
        presets = {name: each.title for name, each in PRESETS.items()}
        seed = entry("text", f"{act}:seed", self.seed, placeholder="any", inputmode="numeric")
        colours = [player_colour(rules, Look(theme), colour) for colour in range(4)]
        names = [self.names[colour] or rules.words.player(colour) for colour in taken]
        return join(
            field("Game", select(f"{act}:preset", presets, self.preset), note(PRESETS[self.preset].summary)),
            self._house_rules(act),
            (self._seat(act, rules, colour, colours[colour]) for colour in range(4)),
            self._misfit(act, rules),
            seating_switch(rules, len(taken), act),
            teams(rules, names, colours),
            field("Deal the colours at random", switch(f"{act}:deal", self.deal)),
            field("Keep my colour at the bottom left", switch("Games.own_corner", own_corner)),
            field("Seed", seed, note("The same seed gives the same dice.")),
            div("lw-row lw-start", button("Start", "Games.start", cls="lw-primary", data_begins=True)),
        )

    def _house_rules(self, act: str) -> Markup | None:
        house, clash = self._house, self._clash
        labels = [house.words.say(SETTINGS[name].label) for name in house.changes()]
        if not (labels := labels + [rule.name for rule in house.python_rules]):
            return None
        keep = switch(f"{act}:keeps", self.keeps and not clash, disabled=bool(clash))
        why = tag("p", clash, cls="lw-note lw-why") if clash else None
        return field("Keep the house rules", keep, note(listed(f"“{label}”" for label in labels)), why)

    def _misfit(self, act: str, rules: Rules) -> Markup | None:
        count = len(self._taken)
        if not (count and (problem := misfit(rules, count))):
            return None
        needed, without = players_needed(rules) or count, left_out(rules, count)
        seat = None if misfit(rules, needed) else button(f"Seat {plural(needed, 'player')}", f"{act}:fit", "players")
        return div("lw-notice", problem, div("lw-row", seat, button(f"Play without {without}", f"{act}:fit", "rules")))

    def _seat(self, act: str, rules: Rules, colour: int, paint: str) -> Markup:
        name = rules.words.player(colour)
        players = {PERSON: "Person", **{bot: f"Computer: {bot}" for bot in [*ABOUT, *self._own_bots]}, EMPTY: "Empty"}
        player, dice = self.players[colour], dict(zip(self._taken, rules.player_dice or (), strict=False))
        named = {"placeholder": "Name", "maxlength": NAME_LIMIT, "aria_label": f"Name for {name}"}
        return div(
            "lw-seat",
            chip(paint),
            tag("span", name),
            select(f"{act}:player:{colour}", players, player, aria_label=f"Who plays {name}", title=ABOUT.get(player)),
            entry("text", f"{act}:name:{colour}", self.names[colour], **named, disabled=player == EMPTY),
            own_die(dice[colour]) if colour in dice else None,
        )

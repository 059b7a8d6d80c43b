"""The Games tab: a new game, a set-up position, and saved games."""

from itertools import islice
from typing import Any

from markupsafe import Markup

from ...engine import Game, Step
from ...engine.file import SIZE_LIMIT
from ...panels.parts import button, field, note, section, select, switch
from ...support.files import check_size, decode
from ...support.markup import div, join, tag
from ...table import saving
from ...table.arranging import Arrangement
from ...table.table import Table
from ..table_front import Tab
from .new_game import NewGame

LISTED = 12


class GamesTab(Tab):
    title = "Games"
    draft: NewGame
    _drafted_from: tuple[object, ...] = ()
    _saves: list[saving.Autosave] | None = None
    _listed = LISTED

    def stepped(self, step: Step | None) -> None:
        if step is None:
            self._saves = None

    def refresh(self) -> None:
        if self._drafted_from != (now := (self.table.seats, self.table.game.rules)):
            self.draft, self._drafted_from = NewGame(self.table), now

    @property
    def saves(self) -> list[saving.Autosave]:
        if self._saves is None:
            self.front.persistence.flush()
            others = (save for save in saving.autosaves(self.front.persistence.folder) if save.id != self.table.id)
            self._saves = list(islice(others, self._listed))
        return self._saves

    # A new game

    def on_draft(self, what: str, value: str) -> None:
        self.draft.edit(what, value)

    def on_own_corner(self, on: bool) -> None:
        self.front.persistence.remember("own_corner", on)

    def on_start(self, _: str) -> None:
        self.front.swap(self.draft.table())

    def on_again(self, _: str) -> None:
        self.front.swap(self.table.anew(self.table.game.rules))

    # Setting up

    def on_arrange(self, _: str) -> None:
        self.table.arrangement = Arrangement(self.table.game)

    def on_arranged(self, what: str, value: Any) -> None:
        if not (arrangement := self.table.arrangement):
            return
        if what == "clear":
            arrangement.clear()
        elif what == "to_move":
            arrangement.change(to_move=int(value))
        else:
            flags = arrangement.game.has_captured
            flags[int(what)] = value
            arrangement.change(has_captured=flags)

    def on_cancel(self, _: str) -> None:
        self.table.arrangement = None

    def on_play_arranged(self, _: str) -> None:
        if arrangement := self.table.arrangement:
            self.front.swap(Table(arrangement.game, self.table.seats))

    # Saved games

    def on_download(self, _: str) -> None:
        game = self.table.game
        self.front.panel.download(f"{game.rules.base}-turn-{game.turns + 1}.json", saving.dumps(self.table))

    def on_upload(self, file: dict[str, Any]) -> None:
        check_size(file["name"], file["size"], SIZE_LIMIT)
        text = decode(file.get("data", b""))
        self.front.open(lambda: saving.loads(text, file["name"]))

    def on_open(self, name: str) -> None:
        for save in self.saves:
            if save.path.name == name:
                self.front.open(save.open)

    def on_more(self, _: str) -> None:
        self._saves, self._listed = None, 2 * self._listed

    def html(self) -> Markup:
        if self.table.arrangement:
            return self._arranging(self.table.arrangement.game, self.table.arrangement.code)
        draft = self.draft.html("Games.draft", self.table.preferences.theme, self.table.own_corner)
        arrange = div("lw-row", button("Start setting up", "Games.arrange"))
        return tag(
            "div",
            section("New game", draft, is_open=True),
            section("Set up a position", note("Place everything by clicking, and get the Python for it."), arrange),
            section("Saved games", self._saved()),
            data_key="games",
        )

    def _arranging(self, game: Game, code: str) -> Markup:
        players = {str(player): name for player, name in enumerate(self.table.narrator.names)}
        padlocks = (
            field(f"Padlock open for {name}", switch(f"Games.arranged:{player}", game.has_captured[int(player)]))
            for player, name in players.items()
            if game.rules.capture_to_finish
        )
        return tag(
            "div",
            field("First to roll", select("Games.arranged:to_move", players, game.to_move)),
            padlocks,
            div("lw-row", button(f"All back to the {game.rules.words.yard}", "Games.arranged:clear")),
            tag("code", code, tabindex=0),
            note("Click the line to select it, then copy it into a cell."),
        )

    def _saved(self) -> Markup:
        chooser = tag("input", type="file", accept=".json,application/json", act="Games.upload", data_limit=SIZE_LIMIT)
        saves = (
            button(f"{save.when:%d %b %H:%M} · {save.summary}", "Games.open", save.path.name, cls="lw-line")
            for save in self.saves
        )
        return join(
            note("Every step is saved on this computer. Binder keeps nothing, so download the game there."),
            div("lw-row", button("Download", "Games.download"), tag("label", "Upload", chooser, cls="lw-upload")),
            tag("h4", "Earlier games") if self.saves else None,
            saves,
            button("More", "Games.more", cls="lw-line") if len(self.saves) == self._listed else None,
        )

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
from ...table.saving import Autosave
from ...table.table import Table
from ..table_front import TableFront
from .new_game import NewGame
from .tab import Tab

LISTED = 12


class GamesTab(Tab):
    title = "Games"

    def __init__(self, front: TableFront) -> None:
        super().__init__(front)
        self._draft: NewGame | None = None
        self._drafted_from: tuple[object, ...] = ()
        self._saves: list[Autosave] | None = None
        self._listed = LISTED

    def stepped(self, step: Step | None) -> None:
        if step is None:
            self._saves = None

    @property
    def draft(self) -> NewGame:
        table = self.front.table
        if self._draft is None or self._drafted_from != (table.seats, table.game.rules):
            self._draft, self._drafted_from = NewGame(table), (table.seats, table.game.rules)
        return self._draft

    @property
    def saves(self) -> list[Autosave]:
        if self._saves is None:
            self.front.persistence.flush()
            others = (save for save in self.front.persistence.autosaver.recent() if save.id != self.front.table.id)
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
        self.front.swap(self.front.table.anew(self.front.table.game.rules))

    # Setting up

    def on_arrange(self, _: str) -> None:
        self.front.table.arrangement = Arrangement(self.front.table.game)

    def on_arranged(self, what: str, value: Any) -> None:
        if not (arrangement := self.front.table.arrangement):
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
        self.front.table.arrangement = None

    def on_play_arranged(self, _: str) -> None:
        if arrangement := self.front.table.arrangement:
            self.front.swap(Table(arrangement.game, self.front.table.seats))

    # Saved games

    def on_download(self, _: str) -> None:
        game = self.front.table.game
        self.front.panel.download(f"{game.rules.base}-turn-{game.turns + 1}.json", saving.dumps(self.front.table))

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
        front = self.front
        if front.table.arrangement:
            return self._arranging(front.table.arrangement.game, front.table.arrangement.code)
        draft = self.draft.html("Games.draft", front.persistence.preferences.theme, front.table.own_corner)
        arrange = div("lw-row", button("Start setting up", "Games.arrange"))
        return tag(
            "div",
            section("New game", draft, is_open=True),
            section("Set up a position", note("Place everything by clicking, and get the Python for it."), arrange),
            section("Saved games", self._saved()),
            data_key="games",
        )

    def _arranging(self, game: Game, code: str) -> Markup:
        names = self.front.table.narrator.names
        padlocks = (
            field(f"Padlock open for {name}", switch(f"Games.arranged:{player}", game.has_captured[player]))
            for player, name in enumerate(names)
            if game.rules.capture_to_finish
        )
        return tag(
            "div",
            field(
                "First to roll",
                select("Games.arranged:to_move", {str(p): n for p, n in enumerate(names)}, game.to_move),
            ),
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

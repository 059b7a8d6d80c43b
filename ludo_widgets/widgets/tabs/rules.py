"""The Rules tab: how to play, and the house rules."""

from typing import Any

from markupsafe import Markup

from ...panels.house_rules import edited, how_to_play_html, rules_form
from ...panels.parts import button, section
from ...rules import Rules, players_needed
from ...support.errors import LudoError
from ...support.markup import div, join, tag
from ...support.wording import plural
from ..table_front import Tab


class RulesTab(Tab):
    title = "Rules"

    def on_set(self, name: str, value: Any) -> None:
        self._change(edited(self.table.game.rules, name, value))

    def on_reset(self, _: str) -> None:
        self._change(Rules(self.table.game.rules.base))

    def _change(self, rules: Rules) -> None:
        front, table = self.front, self.table
        if self.table.arrangement:
            raise LudoError("Finish setting up, or cancel it, before you change a rule.")
        try:
            table.game.change_rules(rules)
        except LudoError as error:
            needed = players_needed(rules) or table.game.players
            how = "with it" if needed == table.game.players else f"for {plural(needed, 'player')}"
            if table.begun or needed != table.game.players:
                answers = {f"Start a new game {how}": lambda: front.swap(table.anew(rules)), "Keep playing": None}
                front.notify(f"That rule does not fit this game. {front.worded(error)}", answers, passing=True)
            else:
                again = table.anew(rules, same_deal=True)
                again.real_die = table.real_die
                front.swap(again)

    def html(self) -> Markup:
        rules = self.table.game.rules
        reset = button("Reset", "Rules.reset", enabled=bool(rules.changes()), title="Back to the preset")
        return join(
            div("lw-row", tag("span", rules.title, cls="lw-label"), reset),
            tag("div", section("How to play", how_to_play_html(rules)), rules_form(rules, "Rules.set")),
        )

"""`HouseRules`: a preset and a control for every setting, as a widget of its own."""

from typing import Any

import traitlets

from ..panels.house_rules import edited, rules_form
from ..panels.parts import field, select
from ..rules import PRESETS, Rules, as_rules
from ..support.markup import div, join
from .loop import Loop
from .panel import Panel


class HouseRules(Panel):
    """Observe `rules`, which changes on the kernel's loop."""

    rules = traitlets.Instance(Rules)

    def __init__(self, rules: Rules | str = "classic") -> None:
        self._loop = Loop(lambda error: self._show(str(error)))
        super().__init__(lambda act, value: self._loop.soon(self._edit, act, value))
        self.observe(lambda _: self._show(), "rules")
        self.rules = as_rules(rules)

    def _edit(self, act: str, value: Any) -> None:
        self.rules = Rules(value) if act == "preset" else edited(self.rules, act.partition(":")[2], value)
        self._show()

    def _show(self, problem: str = "") -> None:
        presets = {name: preset.title for name, preset in PRESETS.items()}
        self.html = join(
            field("Game", select("preset", presets, self.rules.base)),
            div("lw-notices", div("lw-notice", problem) if problem else None, role="alert"),
            rules_form(self.rules, "set"),
        )
        if problem:
            self.put_back()

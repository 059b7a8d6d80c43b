"""`rule_lab`: two sets of rules side by side, and their differences sharpening as games are played."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ipywidgets import Box, Layout, VBox
from markupsafe import Markup

from ..drawing.charts import SIDES
from ..engine import checked_seed
from ..panels.parts import button, chip, note, section
from ..rules import Rules, as_rules
from ..support.cancellation import Cancelled
from ..support.markup import div, join, tag
from ..support.wording import plural
from .house_rules import HouseRules
from .lifetime import CellWidget
from .loop import Loop
from .panel import Panel
from .table_widget import TableWidget, play

if TYPE_CHECKING:
    from ..lab import Comparison
    from ..lab.experiment import Players

GAMES = 50_000
FIRST_WAIT = "Playing the first games. The very first time, the simulator needs a short while to compile."


def rule_lab(
    a: Rules | str = "classic",
    b: Rules | str | None = None,
    players: Players = 4,
    games: int | None = None,
    seed: int | None = None,
) -> RuleLab:
    """Two panels of rules. Change one, and watch what `compare` finds come into focus.

    >>> import ludo_widgets as lw
    >>> lab = lw.rule_lab("classic", games=100, seed=1)
    >>> lab.b = lab.b.replace(tokens=2)
    >>> bool(lab.result.table.loc["game length", "detectable"])
    True

    B starts the same as A, unless you give it. It plays up to `games` games a side: 50,000 unless you say. In a
    notebook they are played in the background, so `result` is None at first. In a script they are played at once.
    """
    return RuleLab(as_rules(a), as_rules(a if b is None else b), players, games, checked_seed(seed))


class RuleLab(CellWidget, VBox):
    """What `rule_lab` returns. `a` and `b` are its rules, `result` the latest comparison, `board` the open table.

    >>> import ludo_widgets as lw
    >>> lw.rule_lab("classic", "aq", games=10).b.base
    'aq'
    """

    def __init__(self, a: Rules, b: Rules, players: Players, games: int | None, seed: int) -> None:
        from ..lab.comparison import FEWEST_GAMES, both_experiments  # imports NumPy, which a board does without
        from ..lab.experiment import as_bots, count_games

        self._bots, self._seed = as_bots(players), seed
        self._games = count_games(games, both_experiments(a, b, self._bots, seed), GAMES, FEWEST_GAMES)
        self.result: Comparison | None = None
        self.board: TableWidget | None = None
        self._loop = Loop(self._fail)
        self._picture, self._playing = Markup(), False
        self._sides = {"A": HouseRules(a), "B": HouseRules(b)}
        self._headings = {name: self._panel() for name in self._sides}
        self._results, self._way_back = self._panel(), self._panel()
        self._way_back.html = button("← Back to the lab", "back", style="margin-bottom:6px")
        columns = [self._column(name) for name in self._sides]
        self._bench = VBox([Box(columns, layout=Layout(flex_flow="row wrap", grid_gap="6px 18px")), self._results])
        self._bench.layout.max_width = "860px"
        self._table = VBox([self._way_back], layout=Layout(display="none"))
        super().__init__([self._bench, self._table], _dom_classes=("lw-lab",))
        self._start()

    def _panel(self) -> Panel:
        return Panel(lambda act, value: self._loop.soon(self._act, act, value))

    def _column(self, name: str) -> VBox:
        rules = self._sides[name]
        rules.observe(lambda _: self._loop.soon(self._start), "rules")
        box = rules.layout  # a new Layout would leave this one open for ever
        box.height, box.overflow, box.padding, box.border = "215px", "hidden auto", "0 8px", "1px solid #8885"
        return VBox([self._headings[name], rules], layout=Layout(flex="1 1 300px", min_width="0"))

    @property
    def a(self) -> Rules:
        return as_rules(self._sides["A"].rules)

    @a.setter
    def a(self, rules: Rules | str) -> None:
        self._sides["A"].rules = as_rules(rules)

    @property
    def b(self) -> Rules:
        return as_rules(self._sides["B"].rules)

    @b.setter
    def b(self, rules: Rules | str) -> None:
        self._sides["B"].rules = as_rules(rules)

    @property
    def errors(self) -> list[Exception]:
        """What went wrong in the background."""
        return list(self._loop.errors)

    def _act(self, act: str, value: Any) -> None:
        if act == "play":
            self._seat(play(self._sides[value].rules, len(self._bots)))
        elif act == "back":
            self._seat(None)
        elif act == "stop" and self._playing:
            self._loop.stop("games")
            self._playing = False
            self._show(f"Stopped after {plural(self.result._games if self.result else 0, 'game')} a side.")
        elif act == "again":
            self._seed = checked_seed(None)
            self._start()

    def _seat(self, board: TableWidget | None) -> None:
        """The board takes the lab's place on the page, and the games go on behind it."""
        closing, self.board = self.board, board
        self._table.children = [self._way_back, *([board] if board else [])]
        self._bench.layout.display, self._table.layout.display = ("none", None) if board else (None, "none")
        if closing:
            closing.close()

    def _start(self) -> None:
        from ..lab.comparison import both_experiments, sharpening
        from ..lab.runner import Runner

        experiments, seed = both_experiments(self.a, self.b, self._bots, self._seed), self._seed
        self._experiments, self.result, self._playing = experiments, None, True

        def job(cancelled: Cancelled) -> None:
            for result in sharpening(experiments, self._games, seed, Runner(progress=False, cancelled=cancelled)):
                if self._loop.running or result._games == self._games:
                    self._loop.soon(arrive, result, result.plot()._image())

        def arrive(result: Comparison, picture: Markup) -> None:
            if experiments is self._experiments and self._playing:
                self.result, self._picture, self._playing = result, picture, result._games < self._games
                games = plural(result._games, "game")
                self._show(f"{games} a side, and counting…" if self._playing else f"{games} a side (seed {seed}).")

        self._show_headings()
        self._show("Playing the first games…" if self._picture else FIRST_WAIT)
        self._loop.compute("games", job, lambda _: None)

    def _fail(self, error: Exception) -> None:
        self._playing = False
        self._show("Stopped.", problem=str(error))

    def _show_headings(self) -> None:
        for (name, heading), colour in zip(self._headings.items(), SIDES, strict=True):
            heading.html = div(
                "lw-row",
                chip(colour),
                tag("span", f"Rules {name}", cls="lw-label"),
                button(f"Play {name} on the board", "play", name, cls="lw-primary" if name == "B" else None),
                style="margin:3px 0",
            )

    def _show(self, status: str, problem: str = "") -> None:
        """Until new games arrive the old picture stays, faded, so that the page does not jump."""
        self._results.html = join(
            div(
                "lw-row",
                tag("span", status, cls="lw-label", role="status", aria_busy=self._playing),
                button("Stop", "stop") if self._playing else button("Play new games", "again"),
                style="margin:6px 0",
            ),
            div("lw-notices", div("lw-notice", problem) if problem else None, role="alert"),
            div("lw-picture", self._picture, style=None if self.result else "opacity:.3"),
            self._in_words(self.result) if self.result else None,
        )

    def _in_words(self, result: Comparison) -> Markup:
        same = tag("li", "A and B are the same. Change a rule in one of them.")
        return join(
            tag("ul", same if self.a == self.b else [tag("li", line) for line in result._findings()]),
            map(note, result._caveats()),
            section("What is measured", map(note, [*result._legend(), *result._glossary()])),
        )

    def _stop(self) -> None:
        self._loop.close()
        self._seat(None)

    def __repr__(self) -> str:
        return f"<Rule lab: {self.a!r} against {self.b!r}>"

    def _still(self) -> dict[str, str]:
        about = f"A rule lab for {self.a.title} against {self.b.title}. Run this cell to use it."
        return {"text/html": str(tag("p", about))}

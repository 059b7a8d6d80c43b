"""The Coach tab: the bar of win chances, hints and the tutor. All three start switched off."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ...drawing import to_svg
from ...drawing.win_bar import win_bar
from ...engine import Step
from ...panels.parts import button, field, note, select, switch
from ...support.cancellation import Cancelled
from ...support.markup import div, join, tag
from ...support.wording import percent
from ...table.choosing import distinct
from ...table.narration import move_label
from ..table_front import TableFront
from .tab import Tab

if TYPE_CHECKING:
    from ...coach import Hint, Mistake, WinChances

THRESHOLDS = {"0.01": "1 point", "0.02": "2 points", "0.05": "5 points", "0.1": "10 points"}


class CoachTab(Tab):
    """The coach is imported in its worker threads: it is large, and most games never ask for it."""

    title = "Coach"

    def __init__(self, front: TableFront) -> None:
        super().__init__(front)
        self.on = {"bar": False, "hints": False, "tutor": False}
        self.threshold = "0.02"
        self._asked: object = None
        self._chances: WinChances | None = None
        self._fresh = False  # the bar stays, dimmed, until the next one is ready
        self._hint: Hint | None = None

    def on_switch(self, name: str, on: Any) -> None:
        self.on[name] = bool(on)

    def on_threshold(self, value: str) -> None:
        self.threshold = value

    def refresh(self) -> None:
        front, table = self.front, self.front.table
        asked = (table.game, table.step, table.game.position, self.on["bar"], self.on["hints"])
        if asked == self._asked:
            return
        self._asked, self._hint, self._fresh = asked, None, False
        game, names = table.game.copy(), front.table.proper_names

        def chances(cancelled: Cancelled) -> "WinChances":
            from ...coach import win_chances

            return win_chances(game, names=names, cancelled=cancelled)

        def hints(cancelled: Cancelled) -> "Hint":
            from ...coach import hint

            return hint(game, names=names, cancelled=cancelled)

        front.loop.stop("chances")
        front.loop.stop("hints")
        if self.on["bar"]:
            front.loop.compute("chances", chances, self._chances_arrived)
        if self.on["hints"] and table.offer.moves:
            front.loop.compute("hints", hints, self._hint_arrived)

    def _chances_arrived(self, chances: "WinChances") -> None:
        self._chances, self._fresh = chances, True
        self.front.show_side()

    def _hint_arrived(self, hint: "Hint") -> None:
        self._hint = hint
        self.front.show_side()

    # The tutor

    def stepped(self, step: Step | None) -> None:
        front, table = self.front, self.front.table
        front.loop.stop("tutor")
        front.holding = bool(self.on["tutor"] and step and step.move and step.player in table.people)
        front.holding &= not table.looking_back
        if not front.holding:
            return
        game, names, threshold = table.game.copy(), front.table.proper_names, float(self.threshold)

        def judge(cancelled: Cancelled) -> "Mistake | None":
            from ...coach import verdict

            try:
                return verdict(game, threshold, names=names, cancelled=cancelled)
            except Exception:
                if not cancelled():  # a fault must not leave the computers waiting
                    front.loop.soon(self._judged, None)
                raise

        front.loop.compute("tutor", judge, self._judged)

    def _judged(self, mistake: "Mistake | None") -> None:
        table = self.front.table
        self.front.holding = False

        def keep() -> None:
            table.playing = True

        def take_back(step: int) -> None:
            table.go_to(step)
            table.play_on()

        if mistake:
            table.playing = False
            answers = {"Take it back": lambda: take_back(mistake.step), "Keep it": keep}
            self.front.notify(f"{mistake.headline} {mistake.advice}", answers, passing=True)
        self.front.wake()

    # What is shown

    def banner(self) -> Markup | None:
        chances, front = self._chances, self.front
        if not self.on["bar"]:
            return None
        if not chances or len(chances) != front.table.game.players:
            return div("lw-bar lw-stale", "Working out the win chances…")
        said = repr(chances)
        bar = Markup(to_svg(win_bar(list(chances), front.table.colours, "", small=True)))
        source = tag("small", chances.source)
        return div("lw-bar" + " lw-stale" * (not self._fresh), bar, source, role="img", aria_label=said, title=said)

    def html(self) -> Markup:
        def toggle(label: str, name: str, *notes: Markup | None) -> Markup:
            return field(label, switch(f"Coach.switch:{name}", self.on[name]), notes)

        chances = self._chances if self.on["bar"] else None
        return tag(
            "div",
            toggle("Win chances", "bar", note(repr(chances).removeprefix("Win chances: ")) if chances else None),
            toggle("Hints", "hints", self._hints() if self.on["hints"] else None),
            toggle("Tutor", "tutor", note("It speaks up when a move of yours loses win chance, and offers it back.")),
            field("Speak up past", select("Coach.threshold", THRESHOLDS, self.threshold)) if self.on["tutor"] else None,
            note("To go through a whole game: board = lw.play(), and later lw.review(board.game)."),
        )

    def _hints(self) -> Markup:
        game, moves = self.front.table.game, self.front.table.offer.moves
        if not self._hint:
            return note("Thinking…" if moves else "When you have a move to choose, the best is listed first.")
        worth_showing = distinct([advice.move for advice in self._hint])
        lines = (
            button(
                [tag("b", percent(advice.chance)), tag("span", move_label(game, advice.move), note(advice.reason))],
                "move",
                f"{game.step}:{moves.index(advice.move)}",
                cls="lw-line",
            )
            for advice in self._hint
            if advice.move in worth_showing
        )
        return join(lines, note(self._hint.about))

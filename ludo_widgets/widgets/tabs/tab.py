"""What every tab has."""

from abc import ABC, abstractmethod
from typing import ClassVar

from markupsafe import Markup

from ...engine import Step
from ..table_front import TableFront


class Tab(ABC):
    """A control with the act "<title>.name" calls the tab's `on_name` with its value."""

    title: ClassVar[str]

    def __init__(self, front: TableFront) -> None:
        self.front = front

    @abstractmethod
    def html(self) -> Markup:
        """Called only while the tab is open."""

    def stepped(self, step: Step | None) -> None:  # noqa: B027 (most tabs need not know)
        """The position has changed: by `step`, or else by a jump or a new game."""

    def refresh(self) -> None:  # noqa: B027
        """The table is about to be shown, whether this tab is open or not."""

    def banner(self) -> Markup | None:
        """Something to show above the tabs, whichever is open."""
        return None

    def takes_click(self, key: str | None) -> bool:
        """Use a click on the board that is meant for this tab."""
        return False

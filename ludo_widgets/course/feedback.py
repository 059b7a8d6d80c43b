"""`Feedback`: what `check` says."""

from dataclasses import dataclass
from functools import partial

from ..support.markup import tag

CORRECT, NOT_YET, UNANSWERED = "Correct", "Not yet", "Not answered yet"
_LOOKS = {CORRECT: ("✓", "#1a7f4b"), NOT_YET: ("↻", "#c2670a"), UNANSWERED: ("✎", "#6b7686")}


@dataclass(frozen=True, repr=False)
class Feedback:
    """It is true if the answer was `correct`. `message` has the reason, or a hint.

    >>> from ludo_widgets.course import check
    >>> check("3.4", 0.5).verdict
    'Not yet'
    """

    verdict: str
    message: str

    @property
    def correct(self) -> bool:
        return self.verdict == CORRECT

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{self.verdict}. {self.message}"

    def _repr_html_(self) -> str:
        sign, colour = _LOOKS[self.verdict]
        red, green, blue = bytes.fromhex(colour[1:])
        style = (
            f"max-width:680px;padding:9px 14px;border-left:5px solid {colour};border-radius:6px;"
            f"background-color:rgba({red},{green},{blue},0.11);line-height:1.5"
        )
        return str(tag("div", tag("strong", f"{sign} {self.verdict}."), " ", self.message, role="status", style=style))


correct, not_yet = partial(Feedback, CORRECT), partial(Feedback, NOT_YET)
NO_ANSWER_YET = Feedback(UNANSWERED, "Put your answer in place of the three dots, then run the cell again.")
NO_PICTURE_YET = Feedback(UNANSWERED, "This picture needs the exercise above. Finish that, and come back.")

"""Each game is spoken of in its own words."""

from dataclasses import dataclass

from ..support.wording import capitalised


@dataclass(frozen=True)
class Words:
    """From `Rules.words`. `say` fills them into a sentence that names them in braces.

    >>> import ludo_widgets as lw
    >>> lw.Rules("shields").words.say("a {token} leaves the {yard}")
    'A pawn leaves the pocket'
    """

    token: str = "token"
    yard: str = "yard"
    start: str = "start square"
    star: str = "star"
    lane: str = "column"
    roll: str = "roll"
    rolled: str = "rolled"
    capture: str = "capture"
    captures: str = "captures"
    captured: str = "captured"
    a_capture: str = "a capture"
    colours: tuple[str, str, str, str] = ("red", "green", "yellow", "blue")

    def player(self, colour: int) -> str:
        """The name of a player who goes by this colour."""
        return self.colours[colour].title()

    def say(self, sentence: str, **values: object) -> str:
        return capitalised(sentence.format(**vars(self), **values))


LUDO = Words()
SHIELDS = Words(
    token="pawn",
    yard="pocket",
    star="shield",
    roll="throw",
    rolled="threw",
    capture="hit",
    captures="hits",
    captured="hit",
    a_capture="a hit",
)
RUNDLAUF = Words(
    token="piece",
    lane="home lane",
    roll="throw",
    rolled="threw",
    capture="knock out",
    captures="knocks out",
    captured="knocked out",
    a_capture="a knock-out",
    colours=("copper", "petrol", "ochre", "moss"),
)
PEGS = Words(
    token="peg",
    start="Start Diamond",
    lane="Finish",
    capture="peg out",
    captures="pegs out",
    captured="pegged-out",
    a_capture="a peg-out",
)

BOARD_WORDS = {"ludo": LUDO, "rundlauf": RUNDLAUF, "pegs": PEGS}

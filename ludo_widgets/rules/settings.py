"""The one description of the settings. Checks, panels, files and "How to play" are all made from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from ..support.errors import unknown
from .kinds import Choice, Count, Kind, Numbers, Switch
from .words import LUDO

T = TypeVar("T")

GROUPS = KIT, OUT, SIXES, BONUS, MOVING, SHORTCUTS, END = (
    "Board and die",
    "Getting out",
    "Sixes",
    "Bonus rolls",
    "Moving and capturing",
    "Shortcuts",
    "Finishing",
)


@dataclass(frozen=True)
class Setting:
    """`says` gives the rule as a sentence for each value; `...` stands for any other, and "" for silence."""

    group: str
    label: str
    kind: Kind
    says: Mapping[object, str]

    def sentence(self, value: object) -> str:
        return self.says[value] if value in self.says else self.says.get(..., "")

    @property
    def help(self) -> str:
        """What the setting does when it is in use."""
        return next(iter(self.says.values()))


def _setting(default: T, group: str, label: str, kind: Kind, says: Mapping[object, str]) -> T:
    return field(default=default, metadata={"setting": Setting(group, label, kind, says)})


def _switch(default: bool, group: str, label: str, on: str, off: str = "") -> bool:
    return _setting(default, group, label, Switch(), {True: on, False: off})


def _choice(group: str, label: str, **options: tuple[str, str]) -> str:
    """The first option is classic's. Each is its label and its sentence."""
    labels = {value: text for value, (text, _) in options.items()}
    says: dict[object, str] = {value: sentence for value, (_, sentence) in options.items() if sentence}
    return _setting(next(iter(options)), group, label, Choice(labels), says)


@dataclass(frozen=True, repr=False)
class Settings:
    """Every setting, with classic's value."""

    board: str = _choice(
        KIT,
        "Board",
        ludo=("Ludo", "Race clockwise round the 52 squares, then up your {lane} to home."),
        rundlauf=("Rundlauf", "Race clockwise round the 40 squares into your {lane}, one {token} a slot."),
        pegs=("Pegs", "Race clockwise round the 56 holes into your {lane}, one {token} a hole."),
    )
    tokens: int = _setting(
        4,
        KIT,
        "{token}s each",
        Count(high=4),
        {...: "Each player has {value} {token}s to bring in.", 1: "Each player has one {token} to bring in."},
    )
    die: tuple[int, ...] = _setting(
        (1, 2, 3, 4, 5, 6),
        KIT,
        "Faces of the die",
        Numbers(low=0, fewest=2, repeats=True),
        {...: "The die shows {value}, each face as likely as the next. If you can move, you must."},
    )

    entry_rolls: tuple[int, ...] = _setting(
        (6,),
        OUT,
        "Get out on",
        Numbers(low=1, fewest=1, repeats=False),
        {...: "A {roll} of {value} may bring a {token} from the {yard} to your {start}."},
    )
    must_enter: bool = _switch(
        False, OUT, "Must come out", "If a {roll} can bring a {token} out, it must be used for that."
    )
    clear_start: str = _choice(
        OUT,
        "Clear the {start}",
        never=("never", ""),
        on_entry_roll=(
            "on an entry roll",
            "While others wait in the {yard}, an entry {roll} must move the {token} on your {start}, if it can.",
        ),
        always=(
            "always",
            "While others wait in the {yard}, the {token} on your {start} moves first, if it can.",
        ),
    )
    entry_tries: int = _setting(
        1,
        OUT,
        "Tries to get out",
        Count(),
        {...: "With no {token} on the track, you have {value} tries a turn to get one out.", 1: ""},
    )
    free_entry_after: int | None = _setting(
        None,
        OUT,
        "Free {token} after",
        Count(none="never"),
        {...: "After {value} misses with nothing on the track, a {token} comes out by itself.", None: ""},
    )

    bonus_on_six: bool = _switch(
        True, SIXES, "A 6 {roll}s again", "A 6 earns another {roll}.", "A 6 earns no extra {roll}."
    )
    bonus_on_unused_six: bool = _switch(
        False, SIXES, "Even an unusable 6", "A 6 that you cannot use counts for that extra {roll} too."
    )
    max_six_bonuses: int | None = _setting(
        None,
        SIXES,
        "Most extra {roll}s for 6s",
        Count(none="no limit"),
        {...: "A run of 6s earns no more extra {roll}s than {value}; later 6s are still played.", None: ""},
    )
    three_sixes: str = _choice(
        SIXES,
        "Three 6s in a row",
        end_turn=("end the turn", "The third 6 in a row is not played, and ends your turn."),
        undo=("undo all three", "The third 6 in a row ends your turn and takes back what the first two did."),
        play=("just play on", "A third 6 in a row is played like any other."),
    )
    bank_sixes: bool = _switch(
        False,
        SIXES,
        "Bank 6s",
        "After a 6 you {roll} again before moving, then play the banked numbers in any order.",
    )

    bonus_on_capture: bool = _switch(True, BONUS, "Bonus for {a_capture}", "{a_capture} earns another {roll}.")
    bonus_on_home: bool = _switch(True, BONUS, "Bonus for getting home", "A {token} getting home earns another {roll}.")
    bonus_squares: bool = _switch(
        False,
        BONUS,
        "Special zones",
        "Landing on a special zone earns another {roll}. The zones are not safe.",
    )

    safe_squares: bool = _switch(
        True,
        MOVING,
        "Safe squares",
        "Land on opponents to send them back to their {yard}, except on a {start} or a {star}: those are safe.",
        "Land on opponents to send them back to their {yard}. No square of the track is safe.",
    )
    must_capture: bool = _switch(False, MOVING, "Must {capture}", "If you can make {a_capture}, you must.")
    own_tokens: str = _choice(
        MOVING,
        "Your own {token}s",
        share=("may share a square", "Your own {token}s may share a square of the track."),
        no_landing=("may not share", "You may not land on your own {token}."),
        no_passing=("may not even pass", "You may not land on your own {token}, nor pass it on the track."),
    )
    pairs: str = _choice(
        MOVING,
        "Two on a square",
        none=("nothing special", ""),
        blockade=(
            "make a blockade",
            "Two of your {token}s on a square are a blockade: no other colour may pass it, and only a pair "
            "{captures} it. On an even {roll} two may move together by half the number.",
        ),
        stack=(
            "make a stack",
            "Land on your own {token} off a safe square to make a stack: no other colour may pass it, and only "
            "a stack {captures} it. It moves by half an even {roll}, and breaks up after your next turn, or on "
            "reaching a safe square or the {lane}.",
        ),
    )
    go_round: bool = _switch(
        False, MOVING, "Going round again", "At your {lane} you may stay on the track and go round again."
    )

    back_on_four: bool = _switch(
        False, SHORTCUTS, "Backup 4", "A 4 moves a {token} on the track four back, even past its own {start}."
    )
    centre: bool = _switch(
        False,
        SHORTCUTS,
        "The Centre",
        "The Centre is one step from each inner point. Enter it by exact count; leave with a 1 or a 6, to any point.",
    )
    skip_points: bool = _switch(
        False,
        SHORTCUTS,
        "Skip Points",
        "Land on a Skip Point, and with your next move that {token} may hop from point to point, a step a hop.",
    )

    lane_jumping: bool = _switch(
        True,
        END,
        "Jumping in the {lane}",
        "In the {lane} you may jump over your own {token}s.",
        "In the {lane} you may not jump over your own {token}s.",
    )
    capture_to_finish: bool = _switch(
        False,
        END,
        "Padlock",
        "Your {lane} is padlocked until you make {a_capture}; till then you go round again.",
    )
    finish: str = _choice(
        END,
        "The last step",
        exact=("needs the exact number", "A {token} may not overshoot the end of the {lane}."),
        any=("takes any number", "Any number that is large enough gets a {token} home."),
        bounce=("bounces back", "A {token} that overshoots home counts the rest back down the {lane}."),
    )
    play_for_places: bool = _switch(
        True,
        END,
        "Play for places",
        "The first to bring every {token} in wins, and the others play on for places.",
        "The first to bring every {token} in wins, and the game ends.",
    )


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}
CLASSIC: dict[str, Any] = {each.name: each.default for each in fields(Settings)}


def known_setting(name: object, *others: str) -> str:
    """The name, or else an error. People also go by the panel's label, or by an option such as "blockade"."""
    if isinstance(name, str) and name in SETTINGS:
        return name
    also = {LUDO.say(setting.label).lower().replace(" ", "_"): key for key, setting in SETTINGS.items()}
    for key, setting in SETTINGS.items():
        also |= dict.fromkeys(setting.kind.labels if isinstance(setting.kind, Choice) else (), key)
    raise unknown("setting", name, [*others, *SETTINGS], also=also)

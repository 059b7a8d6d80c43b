"""The eleven games. Each is a choice of settings, and a few customs of the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import words
from .words import Words


@dataclass(frozen=True)
class Preset:
    title: str
    summary: str
    changes: Mapping[str, Any] = field(default_factory=dict)  # from classic
    words: Words = words.LUDO
    deals_colours: bool = False
    rolls_off: bool = False


_AQ = {"three_sixes": "undo", "pairs": "blockade", "go_round": True}
_PLAIN_RACE = {
    "bonus_on_unused_six": True,
    "three_sixes": "play",
    "bonus_on_capture": False,
    "bonus_on_home": False,
    "safe_squares": False,
    "own_tokens": "no_landing",
}
_ENGLISH = {
    "pairs": "wall",
    "three_sixes": "play",
    "bonus_on_unused_six": True,
    "safe_squares": False,
    "bonus_on_capture": False,
    "bonus_on_home": False,
}

PRESETS = {
    "classic": Preset("Classic Ludo", "Ludo with safe stars and bonus rolls."),
    "aq": Preset("Aq mode", "Blockades, pair moves, three 6s undone, and going round again.", _AQ),
    "shahana": Preset(
        "Shahana's mode",
        "Banked 6s, stacks, and a padlock until you capture.",
        _AQ
        | {
            "must_enter": True,
            "bank_sixes": True,
            "bonus_on_capture": False,
            "pairs": "stack",
            "capture_to_finish": True,
        },
    ),
    "shields": Preset(
        "Shields",
        "Ludo with pockets, shields and four special zones.",
        {
            "bonus_on_unused_six": True,
            "max_six_bonuses": 3,
            "three_sixes": "play",
            "bonus_on_capture": False,
            "bonus_squares": True,
            "play_for_places": False,
        },
        words.SHIELDS,
        deals_colours=True,
    ),
    "rundlauf": Preset(
        "Rundlauf",
        "The 40-square race with three throws and the free piece.",
        _PLAIN_RACE
        | {
            "board": "rundlauf",
            "clear_start": "on_entry_roll",
            "entry_tries": 3,
            "free_entry_after": 20,
            "lane_jumping": False,
        },
        words.RUNDLAUF,
    ),
    "german": Preset(
        "German rules",
        "The 40-square race under the common German boxed rules.",
        _PLAIN_RACE | {"board": "rundlauf", "must_enter": True, "clear_start": "always", "play_for_places": False},
        words.RUNDLAUF,
    ),
    "pegs": Preset(
        "Pegs",
        "The peg game with Backup 4, the Centre and Skip Points.",
        _PLAIN_RACE
        | {
            "board": "pegs",
            "entry_rolls": (1, 6),
            "clear_start": "always",
            "own_tokens": "no_passing",
            "lane_jumping": False,
            "back_on_four": True,
            "centre": True,
            "skip_points": True,
            "play_for_places": False,
        },
        words.PEGS,
        rolls_off=True,
    ),
    "english": Preset("English Ludo", "No safe squares, and two on a square are a wall.", _ENGLISH),
    "jamaican": Preset(
        "Jamaican Ludo", "Walls, and two dice that are played one at a time.", _ENGLISH | {"two_dice": "split"}
    ),
    "parchis": Preset(
        "Parchís",
        "68 squares, barriers, 20 steps for a capture and 10 for getting home.",
        {
            "board": "parchis",
            "entry_rolls": (5,),
            "must_enter": True,
            "entry_captures": "when_full",
            "lucky_steps": 7,
            "bonus_on_unused_six": True,
            "three_sixes": "send_back",
            "bonus_on_capture": False,
            "bonus_on_home": False,
            "capture_steps": 20,
            "home_steps": 10,
            "pairs": "barrier",
        },
    ),
    "quick": Preset(
        "Quick Ludo",
        "A small board and two tokens: a whole game within a lesson.",
        {"board": "small", "tokens": 2, "start_out": 1, "entry_rolls": (1, 6), "finish": "any"},
    ),
}

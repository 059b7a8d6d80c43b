"""Exact probabilities, found by running the kernel over the faces of the die."""

from .board_map import BoardMap
from .capture import capture_probability
from .chance import Chance
from .danger import MoveRisk, danger_map, move_risks
from .distribution import Distribution
from .race import Race, turns_to_finish
from .showing import OVERLAYS, show
from .tree import Explanation
from .turns import capture_by_distance, turn_distance, turns_to_enter

__all__ = [
    "OVERLAYS",
    "BoardMap",
    "Chance",
    "Distribution",
    "Explanation",
    "MoveRisk",
    "Race",
    "capture_by_distance",
    "capture_probability",
    "danger_map",
    "move_risks",
    "show",
    "turn_distance",
    "turns_to_enter",
    "turns_to_finish",
]

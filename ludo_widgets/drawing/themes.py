"""The five looks. A theme is only colours and materials; it never moves anything."""

from dataclasses import dataclass

from ..support.errors import unknown


@dataclass(frozen=True)
class Palette:
    """The materials of one board."""

    players: tuple[str, str, str, str]  # in the order of the game's colour names
    ground: str  # the slab that everything lies on
    field: str  # the cross that carries the track
    square: str  # a plain square, or the floor of a hole
    line: str  # outlines and engraving on the field
    grain: float = 0.0  # how strongly wood and stone are figured, from 0 to 1
    dusk: float = 0.0  # how far big areas of a player's colour are dimmed, so that the tokens shine
    stark: bool = False  # heavy outlines, and no washed-out marks


@dataclass(frozen=True, eq=False)
class Theme:
    title: str
    ludo: Palette
    rundlauf: Palette
    pegs: Palette


_BRIGHT = ("#d62f39", "#1f9d5b", "#f8c22b", "#1f5fc9")
_EARTH = ("#c25a2b", "#12677a", "#e6b23a", "#6b8a35")
_NEON = ("#ee4662", "#2fcb8b", "#ffdc5e", "#4478f5")
_EMBERS = ("#e8773f", "#1a86a0", "#f5cb5c", "#86ab48")
_CHALK = ("#f0808e", "#7ccb9f", "#f9d56e", "#7fa6ee")
_CLAY = ("#e79a72", "#5fa9b8", "#f3d688", "#a7c47f")
_STAIN = ("#b5352c", "#4a8a48", "#e8b53a", "#28558f")
_OIL = ("#b4532a", "#175a69", "#e0ac3c", "#6c8738")
_SIGNAL = ("#d40000", "#00b85c", "#ffe600", "#0030c0")
_SIGNAL_EARTH = ("#c84400", "#004658", "#ffd23c", "#78b028")

THEMES = {
    "classic": Theme(
        "Classic",
        ludo=Palette(_BRIGHT, "#232c47", "#cfc6b2", "#fffcf4", "#7b7462"),
        rundlauf=Palette(_EARTH, "#64422b", "#e6dfd0", "#d8cfbc", "#7d725f", grain=1.0),
        pegs=Palette(_BRIGHT, "#c8955a", "#f0d5a4", "#4a2c14", "#6b4420", grain=0.6),
    ),
    "night": Theme(
        "Night",
        ludo=Palette(_NEON, "#0d1124", "#10152b", "#2b3459", "#a3b0e6", dusk=0.58),
        rundlauf=Palette(_EMBERS, "#141927", "#39425a", "#2a3146", "#a9b5d6", grain=0.6),
        pegs=Palette(_NEON, "#161c36", "#2d365c", "#080a16", "#a9b5e6", grain=0.5),
    ),
    "pastel": Theme(
        "Pastel",
        ludo=Palette(_CHALK, "#ddd2ee", "#e8dff0", "#fffdfb", "#8f80a8"),
        rundlauf=Palette(_CLAY, "#e6d3d3", "#fffbf5", "#f2e9e1", "#9a8585"),
        pegs=Palette(_CHALK, "#e3daf1", "#fffaf4", "#9d8fb5", "#75668f"),
    ),
    "wood": Theme(
        "Wood",
        ludo=Palette(_STAIN, "#6a4224", "#7a5230", "#f5e2ba", "#7a5128", grain=0.7),
        rundlauf=Palette(_OIL, "#b9854c", "#f0dab0", "#dfc28f", "#7a5128", grain=0.9),
        pegs=Palette(_STAIN, "#7a3f24", "#dcb47c", "#3a200e", "#5c3516", grain=1.0),
    ),
    "high_contrast": Theme(
        "High contrast",
        ludo=Palette(_SIGNAL, "#000000", "#000000", "#ffffff", "#000000", stark=True),
        rundlauf=Palette(_SIGNAL_EARTH, "#000000", "#ffffff", "#ffffff", "#000000", stark=True),
        pegs=Palette(_SIGNAL, "#000000", "#ffffff", "#000000", "#000000", stark=True),
    ),
}


def checked_theme(theme: str) -> str:
    """The key in THEMES, from a name in any letter case."""
    name = str(theme).lower().replace(" ", "_")
    if name not in THEMES:
        raise unknown("theme", theme, THEMES)
    return name

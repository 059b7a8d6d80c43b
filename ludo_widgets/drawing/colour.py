"""Arithmetic on "#rrggbb" colours."""

from functools import lru_cache

WHITE = "#ffffff"
BLACK = "#000000"
SOOT = "#1c1a22"
GOLD = "#ffc93c"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:7])


@lru_cache(maxsize=2048)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a `share` (0 to 1) of `other` stirred in."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lighter(colour: str, share: float) -> str:
    return mix(colour, WHITE, share)


@lru_cache(maxsize=1024)
def darker(colour: str, share: float) -> str:
    """Weak channels fade fastest, so that yellow deepens to amber instead of olive."""
    depth = 1 + 1.3 * share
    return "#" + bytes(round(255 * (c / 255) ** depth * (1 - 0.85 * share)) for c in _channels(colour)).hex()


def faint(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(255 * opacity):02x}"


@lru_cache(maxsize=256)
def luminance(colour: str) -> float:
    """How bright it looks in greyscale, from 0 to 1, as WCAG measures it."""
    shares = [channel / 255 for channel in _channels(colour)]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def writing_on(colour: str) -> str:
    """White or near black, whichever suits bold lettering on `colour`."""
    return SOOT if luminance(colour) > 0.28 else WHITE

"""Seeds as users give them, and as the kernel takes them."""

import hashlib
import secrets

from ..compiling.primitives import BITS
from ..support.errors import whole_number


def checked_seed(seed: int | None) -> int:
    """The seed as given, or a fresh one."""
    return secrets.randbits(48) if seed is None else whole_number("seed", seed, 0)


def seed_bits(seed: int) -> int:
    """Any seed as one that fits the kernel."""
    return seed if seed <= BITS else seed_from(hex(seed))


def seed_from(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]) & BITS

"""Calling work off, in the same way as for the exact odds."""

from ..odds.work import CalledOff, Cancelled, never

__all__ = ["Cancelled", "check", "never"]


def check(cancelled: Cancelled) -> None:
    if cancelled():
        raise CalledOff

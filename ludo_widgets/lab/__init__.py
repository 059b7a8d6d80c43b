"""The rule lab: simulation, and statistics with honest error bars."""

from .simulation import Run, simulate

__all__ = ["Run", "simulate"]

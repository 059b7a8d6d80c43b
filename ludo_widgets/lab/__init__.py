"""The rule lab: simulation, and statistics with honest error bars."""

from .comparison import Comparison, compare
from .simulation import Run, simulate
from .sweeps import Sweep, sweep
from .tournaments import Tournament, tournament

__all__ = ["Comparison", "Run", "Sweep", "Tournament", "compare", "simulate", "sweep", "tournament"]

"""pandas and Matplotlib take longer to import than a comparison takes to play, so each waits for its first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any


class _Deferred:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self._module, __package__), name)


if TYPE_CHECKING:
    import pandas as pd

    from . import plots
else:
    pd, plots = _Deferred("pandas"), _Deferred(".plots")

__all__ = ["pd", "plots"]

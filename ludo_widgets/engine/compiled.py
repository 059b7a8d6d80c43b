"""The kernel under Numba. Importing this module imports Numba, so only code that simulates does."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.compiler_lock import global_compiler_lock
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from .code_cache import CodeCache
from .kernel import board, dice
from .kernel.mark import MARKED
from .kernel.records import Moves, Rulebook, State
from .pieces import WholeCompiler, add_piece

_SOURCES = ("engine/kernel/*.py", "engine/compiled.py", "engine/pieces.py", "bots/**/*.py")


@overload(board.first, strict=False)  # type: ignore[untyped-decorator]
def _first(tokens: Any) -> Any:
    return lambda tokens: trailing_zeros(np.int64(tokens))


@overload(dice.times, strict=False)  # type: ignore[untyped-decorator]
def _times(a: Any, b: Any) -> Any:
    return lambda a, b: np.int64(np.uint64(a) * np.uint64(b)) & dice.BITS


def register() -> None:
    """Let compiled code call every function that has been marked so far."""
    with global_compiler_lock:
        while MARKED:
            add_piece(MARKED.pop())


def compile_cached(function: Callable[..., Any], **options: Any) -> Any:
    """`function` compiled on its first call, free of the interpreter lock, and cached on disk.

    The cache notices edits to the kernel, the bots, and the function's own folder. Pass `_nrt=False` if the function
    makes no arrays: it then loads faster.
    """
    register()
    package = Path(__file__).parents[1]
    sources = {path for pattern in _SOURCES for path in package.glob(pattern)}
    sources.update(Path(inspect.getfile(function)).parent.glob("*.py"))
    dispatcher: Any = numba.njit(function, nogil=True, no_cfunc_wrapper=True, pipeline_class=WholeCompiler, **options)
    dispatcher._cache = CodeCache(function.__name__, sources, options)
    return dispatcher


def as_array(record: Rulebook | State | Moves) -> np.ndarray[Any, Any]:
    """An array of one NumPy record with the same fields and values. Compiled code takes `array[0]`."""
    values = {each.name: getattr(record, each.name) for each in fields(record)}
    dtype = np.dtype([(name, np.int64, np.shape(value)) for name, value in values.items()], align=True)
    return np.array([tuple(values.values())], dtype)

"""The kernel under Numba. Importing this module imports Numba, so only code that simulates does."""

import hashlib
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload, register_jitable

from ..folders import cache_folder
from .kernel import board
from .kernel.mark import MARKED
from .kernel.records import Law, Moves, State


@overload(board.first, strict=False)  # type: ignore[untyped-decorator]
def _first(tokens: Any) -> Any:
    return lambda tokens: trailing_zeros(np.int64(tokens))


def register() -> None:
    """Let compiled code call every function that has been marked so far."""
    while MARKED:
        register_jitable(MARKED.pop())


def compile_cached(function: Callable[..., Any], **options: Any) -> Any:
    """`function` compiled on its first call, free of the interpreter lock, and cached on disk.

    Numba's own cache misses edits to callees in other files, so the folder is named after their source.
    """
    register()
    package = Path(__file__).parents[1]
    sources = [*package.glob("engine/kernel/*.py"), *package.glob("bots/*.py"), Path(__file__)]
    sources += Path(str(sys.modules[function.__module__].__file__)).parent.glob("*.py")
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:16]
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder() / digest)
    try:
        return numba.njit(function, nogil=True, cache=True, **options)
    except RuntimeError:  # no folder can be written to
        return numba.njit(function, nogil=True, **options)
    finally:
        numba.config.CACHE_DIR = usual


def as_array(record: Law | State | Moves) -> np.ndarray[Any, Any]:
    """An array of one NumPy record with the same fields and values. Compiled code takes `array[0]`."""
    values = {each.name: getattr(record, each.name) for each in fields(record)}
    dtype = np.dtype([(name, np.int64, np.shape(value)) for name, value in values.items()], align=True)
    return np.array([tuple(values.values())], dtype)

"""The marks for functions that run as plain Python and also compile under Numba."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

MARKED: list[Callable[..., Any]] = []
RARE: set[Callable[..., Any]] = set()
IMPORTED_AT = time.time()


def kernel(function: Function) -> Function:
    """Note the function for `engine.compiled`, and leave it as it is: importing Numba costs 100 MB.

    A marked function uses only numbers, other marked functions, and the records and arrays that it is given.
    It makes no arrays and does not recurse. Compiled, its signed arithmetic must not overflow.
    """
    MARKED.append(function)
    return function


def rare(function: Function) -> Function:
    """`kernel`, for a function that most rolls never reach. It is called, where the others are copied in."""
    RARE.add(function)
    return kernel(function)

"""The marks for functions that run as plain Python and also compile under Numba."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

MARKED: list[Callable[..., Any]] = []
RARE: set[Callable[..., Any]] = set()
STAND_INS: list[tuple[Callable[..., Any], Callable[..., Any]]] = []
USUAL: dict[str, Any] = {}  # the fields of a record that seldom differ from these values; their branches are favoured
IMPORTED_AT = time.time()

#: Set while something is being compiled, for whoever wants to explain the wait.
COMPILING = threading.Event()


def kernel(function: Function) -> Function:
    """Note the function for the compiler, and leave it as it is: importing Numba costs 100 MB.

    A marked function uses only numbers, `primitives`, marked functions, and the records and arrays that it is given.
    It makes no arrays and does not recurse. Compiled, its signed arithmetic must not overflow.
    """
    MARKED.append(function)
    return function


def rare(function: Function) -> Function:
    """`kernel`, for a function that most rolls never reach. It is called, where the others are copied in."""
    RARE.add(function)
    return kernel(function)


def compiles_as(stand_in: Callable[..., Any]) -> Callable[[Function], Function]:
    """For a function that only plain Python runs: compiled code runs `stand_in` instead."""

    def mark(function: Function) -> Function:
        STAND_INS.append((function, stand_in))
        return function

    return mark

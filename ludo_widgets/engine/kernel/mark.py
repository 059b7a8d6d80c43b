"""The mark for functions that run as plain Python and also compile under Numba."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

MARKED: list[Callable[..., Any]] = []


def kernel(function: Function) -> Function:
    """Note the function for `engine.compiled`, and leave it as it is: importing Numba costs 100 MB.

    A marked function uses only whole numbers, other marked functions, and the fields of its records.
    """
    MARKED.append(function)
    return function

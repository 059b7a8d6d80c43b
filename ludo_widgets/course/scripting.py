"""Running a student's function on rolls that we choose, however it asks for them.

A copy of the function runs, in which Python's and NumPy's generators are stand-ins. Nothing outside the copy changes.
What is not the roll of a die, such as randint(1, 36), is left to chance.
"""

import builtins
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from inspect import currentframe
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from .rolling import FACES

_GENERATORS = random.Random | np.random.Generator | np.random.RandomState
_MODULES = (random, np, np.random)
_MAKERS = (random.Random, random.SystemRandom, np.random.RandomState, np.random.default_rng)


class Roll(NamedTuple):
    face: int
    site: frozenset[object]  # where in the student's code it was asked for


class OutOfRolls(BaseException):
    """Not an `Exception`, so that the student's own `try` cannot swallow it."""


class _Unnumbered:
    """Arithmetic can make a face of it. Compared as it is, as in random() < 1/6, it stands for no face."""

    def __eq__(self, other: object) -> bool:
        raise TypeError("this is a chance, not a roll")

    __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __eq__


class _Index(_Unnumbered, int):
    """From 0 to 5."""


class _Share(_Unnumbered, float):
    """From 0 to 1, or a multiple of that."""

    def __mul__(self, factor: float) -> float:
        return _Share(float(self) * factor)

    __rmul__ = __mul__


class Scripted:
    """`function` is the copy. `load` gives it its next rolls, and `rolls` are those that it has taken since."""

    def __init__(self, original: Callable[..., Any]) -> None:
        self._home, self._luck = getattr(original, "__globals__", {}), random.Random()
        self._names = {"__builtins__": vars(builtins) | {"__import__": partial(self._made, __import__)}}
        self._copies: dict[FunctionType, FunctionType] = {}
        self._names |= {name: self._stand_in(each) for name, each in self._home.items() if name != "__builtins__"}
        self.function = self._stand_in(original)
        self.load(iter(()))

    def load(self, faces: Iterator[int]) -> None:
        self._faces, self.rolls = faces, list[Roll]()

    def _stand_in(self, real: Any) -> Any:
        if isinstance(real, MethodType | BuiltinMethodType) and isinstance(real.__self__, _GENERATORS):
            ways = self._pythons() if isinstance(real.__self__, random.Random) else self._numpys()
            return ways.get(real.__name__, real)
        if isinstance(real, _GENERATORS) or (isinstance(real, ModuleType) and real in _MODULES):
            return _Through(real, self._stand_in)
        if any(real is maker for maker in _MAKERS):
            return partial(self._made, real)
        if isinstance(real, FunctionType) and real.__globals__ is self._home:
            return self._copies.get(real) or self._copy(real)
        return real

    def _made(self, maker: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        return self._stand_in(maker(*arguments, **keywords))

    def _copy(self, real: FunctionType) -> FunctionType:
        cells = [(CellType(), cell) for cell in real.__closure__ or ()]
        copy = FunctionType(real.__code__, self._names, real.__name__, None, tuple(new for new, _ in cells))
        self._copies[real] = copy  # first, since it may call itself
        copy.__defaults__ = tuple(map(self._stand_in, real.__defaults__ or ()))
        copy.__kwdefaults__ = real.__kwdefaults__
        for new, old in cells:
            with suppress(ValueError):  # it has no value yet
                new.cell_contents = self._stand_in(old.cell_contents)
        return copy

    def _pythons(self) -> dict[str, Callable[..., Any]]:
        return {
            "randint": lambda a, b: self._pick(range(a, b + 1)),
            "randrange": lambda *span: self._pick(range(*span)),
            "choice": self._pick,
            "choices": lambda population, k=1: [self._pick(population) for _ in range(k)],
            "random": self._share,
            "uniform": lambda a, b: _Share(a + (b - a) * self._share()),
        }

    def _numpys(self) -> dict[str, Callable[..., Any]]:
        def choice(a: Any, size: Any = None) -> Any:
            options = range(a) if isinstance(a, int) else a
            if size is None:
                return self._pick(options)
            return np.reshape([self._pick(options) for _ in np.ndindex(size)], size)

        def integers(low: int, high: int | None = None, size: Any = None, endpoint: bool = False) -> Any:
            return choice(range(low + endpoint) if high is None else range(low, high + endpoint), size)

        return {"randint": integers, "integers": integers, "choice": choice, "random": self._share, "rand": self._share}

    def _pick(self, options: Sequence[Any]) -> Any:
        written = list(map(str, options)) if len(options) == len(FACES) else []
        if sorted(written) == list("123456"):
            return options[written.index(str(self._roll()))]
        return _Index(self._roll() - 1) if written == list("012345") else self._luck.choice(options)

    def _share(self) -> float:
        return _Share((self._roll() - 1 + self._luck.random()) / len(FACES))

    def _roll(self) -> int:
        face = next(self._faces, None)
        if face is None:
            raise OutOfRolls
        frame, site = currentframe(), set[object]()
        while frame and (frame.f_globals is self._names or not site):
            if frame.f_globals is self._names:
                site.add((frame.f_code, frame.f_lasti))
            frame = frame.f_back
        self.rolls.append(Roll(face, frozenset(site)))
        return face


class _Through:
    """A module or a generator, whose attributes are stand-ins."""

    def __init__(self, real: object, stand_in: Callable[[Any], Any]) -> None:
        self._real, self._stand_in = real, stand_in

    def __getattr__(self, name: str) -> Any:
        return self._stand_in(getattr(self._real, name))

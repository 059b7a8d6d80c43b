"""A loop under Numba. Importing this module imports Numba."""

import inspect
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.extending import register_jitable

from .code_cache import CodeCache
from .marks import COMPILING, MARKED, STAND_INS
from .twins import twin

_SOURCES = ("compiling/*.py", "engine/**/*.py", "bots/**/*.py")
_OPTIONS = {"nogil": True, "error_model": "numpy"}
_LOCK = threading.Lock()

log = logging.getLogger(__name__)


class Compiled:
    """Compiled `as_one` and kept on disk. Both lean on Numba's private parts, so if either fails, this loop and all
    later ones are compiled by its public means: more slowly, and again in each process."""

    tuned = True

    def __init__(self, loop: Callable[..., Any]) -> None:
        self._loop = loop
        self._ready: dict[tuple[Any, ...], Any] = {}

    def __call__(self, *given: Any) -> Any:
        kinds = tuple(map(numba.typeof, given))
        with _LOCK:
            if kinds not in self._ready:
                try:
                    self._ready[kinds] = self._compile(kinds)
                finally:
                    COMPILING.clear()
        return self._ready[kinds](*given)

    @property
    def was_cached(self) -> bool:
        return all(each.stats.cache_hits for each in self._ready.values())

    def _compile(self, kinds: tuple[Any, ...]) -> Any:
        while STAND_INS:
            twin(*STAND_INS.pop())
        if Compiled.tuned:
            try:
                return _tuned(self._loop, kinds)
            except Exception:
                log.warning("Numba %s has changed inside, so simulations will be slower.", numba.__version__)
                log.debug("The cause:", exc_info=True)
                Compiled.tuned = False
        return _public(self._loop, kinds)


def _tuned(loop: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
    """The cache notices edits to the engine, the bots, and the loop's own folder."""
    from .as_one import WholeCompiler, add_piece

    for function in MARKED:
        add_piece(function)
    sources = {path for pattern in _SOURCES for path in Path(__file__).parents[1].glob(pattern)}
    sources.update(Path(inspect.getfile(loop)).parent.glob("*.py"))
    dispatcher: Any = numba.njit(loop, _nrt=False, no_cfunc_wrapper=True, pipeline_class=WholeCompiler, **_OPTIONS)
    dispatcher._cache = CodeCache(loop.__name__, sources)
    dispatcher.compile(kinds)
    return dispatcher


def _public(loop: Callable[..., Any], kinds: tuple[Any, ...]) -> Any:
    COMPILING.set()
    while MARKED:
        register_jitable(error_model="numpy", _nrt=False, forceinline=True)(MARKED.pop())
    return numba.njit(kinds, **_OPTIONS)(loop)

"""The expert under Numba: its records, and twins of the two functions that plain Python does in its own way."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from ...engine.compiled import as_array, register
from ...engine.kernel.records import MOST_MOVES, PLAYERS, Moves, State
from . import search, trail
from .features import ROWS, describe
from .records import ASIDE, DEPTH, MOST_INPUTS, UNITS, Array
from .search import expert_choice

__all__ = ["MIND", "TRAIL", "add_row", "expert_choice", "mind_with"]

_LINE = 64  # bytes in a line of the processor's cache: rows that straddle two are added far more slowly
_TRAIL: list[Any] = [
    ("states", as_array(State()).dtype, DEPTH),
    ("moves", as_array(Moves()).dtype, ASIDE),
    ("tried", np.int64, DEPTH),
]
TRAIL = np.dtype(_TRAIL, align=True)
MIND = np.dtype(
    [
        ("weights", np.float32, (ROWS + 1, UNITS)),  # in place of `network`
        ("hidden", np.float32, (PLAYERS, UNITS)),
        *_TRAIL,
        *((name, np.int64) for name in ("placed", "playing", "inputs")),
        *((name, np.int16, MOST_INPUTS) for name in ("whose", "rows", "amounts")),
        *((name, np.int64, PLAYERS) for name in ("wait", "way")),
        *((name, np.float64, PLAYERS) for name in ("scores", "chances", "best", "mean", "change")),
        ("after", np.float64, PLAYERS * MOST_MOVES),
    ],
    align=True,
)


def mind_with(weights: Array) -> Array:
    room = np.zeros(MIND.itemsize + _LINE, np.uint8)
    mind = room[-room.ctypes.data % _LINE :][: MIND.itemsize].view(MIND)
    mind["weights"] = weights
    return mind


@intrinsic  # type: ignore[untyped-decorator]
def add_row(typing: Any, totals: Any, at: Any, table: Any, row: Any, amount: Any) -> Any:
    """`totals[at] += amount * table[row]`, for float32 rows of UNITS. Numba would add them a number at a time."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), UNITS)

        def address(n: int) -> Any:
            data = context.make_array(signature.args[n])(context, builder, arguments[n]).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [arguments[n + 1]])

        lanes = ir.Constant(ir.VectorType(ir.IntType(32), UNITS), None)
        single = builder.insert_element(ir.Constant(vector, None), arguments[4], ir.IntType(32)(0))
        product = builder.fmul(builder.load(address(2), align=4), builder.shuffle_vector(single, single, lanes))
        builder.store(builder.fadd(builder.load(address(0), align=4), product), address(0), align=4)

    return types.void(totals, types.intp, table, types.intp, types.float32), build


@overload(search.score, strict=False)  # type: ignore[untyped-decorator]
def _score(s: Any, r: Any, mind: Any, tokens: Any) -> Any:
    def score(s: Any, r: Any, mind: Any, tokens: int) -> None:
        describe(s, r, mind, tokens)
        for player in range(PLAYERS):
            for unit in range(UNITS):
                mind.hidden[player, unit] = 0
        for i in range(mind.inputs):
            add_row(mind.hidden, mind.whose[i], mind.weights, mind.rows[i], np.float32(mind.amounts[i]))
        a = b = c = d = 0.0  # four sums side by side, so that none waits for its own last addition
        for unit in range(UNITS):
            weight, units = np.float64(mind.weights[ROWS, unit]) / 2, mind.hidden[:, unit]
            a += (units[0] + abs(units[0])) * weight
            b += (units[1] + abs(units[1])) * weight
            c += (units[2] + abs(units[2])) * weight
            d += (units[3] + abs(units[3])) * weight
        mind.scores[0], mind.scores[1], mind.scores[2], mind.scores[3] = a, b, c, d

    return score


@overload(trail.set_down, strict=False)  # type: ignore[untyped-decorator]
def _set_down(trail: Any, depth: Any, s: Any) -> Any:
    def set_down(trail: Any, depth: int, s: Any) -> None:
        trail.states[depth] = s

    return set_down


register()

"""The `primitives` under Numba."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from . import primitives


def twin(function: Callable[..., Any], compilable: Callable[..., Any]) -> None:
    """A lambda is copied into its caller. Left as calls, these cost `hard` players a fifteenth of their pace."""
    inline = "always" if compilable.__name__ == "<lambda>" else "never"
    overload(function, strict=False, inline=inline)(lambda *_: compilable)


def _by_hand(result: Any, build: Callable[..., Any], *kinds: Any) -> Any:
    return result(*kinds), lambda context, builder, signature, values: build(builder, *values)


def _cell(builder: Any, record: Any, cell: Any) -> Any:
    return builder.gep(builder.bitcast(record, ir.IntType(64).as_pointer()), [cell])


@intrinsic  # type: ignore[untyped-decorator]
def _first(typing: Any, bits: Any) -> Any:
    return _by_hand(types.int64, lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)), types.int64)


@intrinsic  # type: ignore[untyped-decorator]
def _read(typing: Any, record: Any, cell: Any) -> Any:
    return _by_hand(types.int64, lambda builder, *at: builder.load(_cell(builder, *at)), record, types.int64)


@intrinsic  # type: ignore[untyped-decorator]
def _write(typing: Any, record: Any, cell: Any, number: Any) -> Any:
    def build(builder: Any, record: Any, cell: Any, number: Any) -> None:
        builder.store(number, _cell(builder, record, cell))

    return _by_hand(types.void, build, record, types.int64, types.int64)


def _copy_into(records: Any, i: int, record: Any) -> None:
    records[i] = record


@intrinsic  # type: ignore[untyped-decorator]
def _add_row(typing: Any, totals: Any, at: Any, table: Any, row: Any, amount: Any) -> Any:
    """As one vector, whose width is that of whichever table lies in a record. Numba would add a number at a time."""
    width = next(each.shape[1] for each in (totals, table) if isinstance(each, types.NestedArray))

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), width)

        def address(n: int) -> Any:
            data = context.make_array(signature.args[n])(context, builder, arguments[n]).data
            return builder.gep(builder.bitcast(data, vector.as_pointer()), [arguments[n + 1]])

        lanes = ir.Constant(ir.VectorType(ir.IntType(32), width), None)
        single = builder.insert_element(ir.Constant(vector, None), arguments[4], ir.IntType(32)(0))
        product = builder.fmul(builder.load(address(2), align=4), builder.shuffle_vector(single, single, lanes))
        builder.store(builder.fadd(builder.load(address(0), align=4), product), address(0), align=4)

    return types.void(totals, types.intp, table, types.intp, types.float32), build


twin(primitives.first, lambda bits: _first(bits))
twin(primitives.times, lambda a, b: np.int64(np.uint64(a) * np.uint64(b)) & primitives.BITS)  # signed must not overflow
twin(primitives.copy_into, _copy_into)
twin(primitives.read_cell, lambda record, cell: _read(record, cell))
twin(primitives.write_cell, lambda record, cell, number: _write(record, cell, number))
twin(primitives.add_row, lambda totals, at, table, row, amount: _add_row(totals, at, table, row, amount))

"""The few operations that Python and the processor each do in their own way. `twins` has the processor's."""

from dataclasses import fields
from functools import cache
from typing import Any

BITS = (1 << 62) - 1


def first(bits: int) -> int:
    """The lowest member of a set that is not empty."""
    return (bits & -bits).bit_length() - 1


def times(a: int, b: int) -> int:
    """The low 62 bits of a product."""
    return (a * b) & BITS


def copy_into(records: Any, i: int, record: Any) -> None:
    """Give `records[i]` the values of `record`, whose fields are numbers and lists of numbers."""
    target = records[i]
    for name in record.__slots__:
        value = getattr(record, name)
        setattr(target, name, value[:] if type(value) is list else value)


@cache
def cells_of(kind: type) -> list[tuple[str, int | None]]:
    """Such a record's numbers in their order: each one's field, and its index if that is a list."""
    values = {each.name: getattr(kind(), each.name) for each in fields(kind)}
    return [(name, i) for name, value in values.items() for i in (range(len(value)) if type(value) is list else [None])]


def read_cell(record: Any, cell: int) -> int:
    name, i = cells_of(record.__class__)[cell]
    number: int = getattr(record, name) if i is None else getattr(record, name)[i]
    return number


def write_cell(record: Any, cell: int, number: int) -> None:
    name, i = cells_of(record.__class__)[cell]
    if i is None:
        setattr(record, name, number)
    else:
        getattr(record, name)[i] = number


def add_row(totals: Any, at: int, table: Any, row: int, amount: Any) -> None:
    """For tables of float32."""
    totals[at] += amount * table[row]

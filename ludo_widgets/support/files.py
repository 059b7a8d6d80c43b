"""Reading text as people's programs save it, and writing it so that a crash loses nothing."""

import os
import secrets
from math import inf
from pathlib import Path

from .errors import LudoError

FilePath = str | os.PathLike[str]

# The first that fits is right: guessing by language misreads short files. Any bytes at all fit the last.
ENCODINGS = ["utf_16", "utf_8", "cp1252", "latin_1"]


def decode(data: bytes) -> str:
    """Text from UTF-16 with a byte-order mark, UTF-8 with or without one, or Windows' Western code page."""
    from charset_normalizer import from_bytes  # only now, so that a board with no file to read does not wait for it

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding)))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise LudoError(f"{name} is too large: the limit is {limit:,} bytes.")


def read_text(path: FilePath, limit: int) -> str:
    """The text of a file of at most `limit` bytes."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise LudoError(f"Cannot read {path}: {error.strerror}.") from None
    check_size(str(path), len(data), limit)
    return decode(data)


def write_text(path: FilePath, text: str, make_folder: bool = False) -> None:
    """Replace the file in one step: a reader finds the old text or the new, never half of one."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise LudoError(f"Cannot write {path}: {error.strerror}.") from None

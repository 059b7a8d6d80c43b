"""Reading text as people's programs save it, and writing it so that a crash loses nothing."""

import codecs
import os
import secrets
from pathlib import Path

from .errors import LudoError

FilePath = str | os.PathLike[str]


def decode(data: bytes) -> str:
    """Text from UTF-8 or UTF-16, with or without a byte-order mark, or else from Windows' own code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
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

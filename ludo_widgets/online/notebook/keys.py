"""The secret keys of this device: one for each server and nickname, so no server learns another's."""

import hashlib
import os
import secrets
from contextlib import suppress

from ...support.folders import data_folder
from ..messages import KEY

_FRESH: dict[str, str] = {}  # where the data folder cannot be written, a key lasts as long as the kernel


def key_for(site: str, name: str) -> str:
    path = data_folder() / "keys" / hashlib.sha256(f"{site} {name}".encode(errors="replace")).hexdigest()[:32]
    with suppress(OSError, UnicodeError):
        if KEY.fullmatch(kept := path.read_text("ascii")):
            return kept
    key = _FRESH.setdefault(str(path), secrets.token_hex(24))
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(key)
    return key

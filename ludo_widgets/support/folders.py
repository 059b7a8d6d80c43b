"""Where things are kept on this device. An environment variable moves each folder."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Autosaved games, preferences and records."""
    return Path(os.environ.get("LUDO_WIDGETS_DATA") or platformdirs.user_data_dir("ludo-widgets", appauthor=False))


def cache_folder() -> Path:
    """Compiled code, which can be made again."""
    return Path(os.environ.get("LUDO_WIDGETS_CACHE") or platformdirs.user_cache_dir("ludo-widgets", appauthor=False))

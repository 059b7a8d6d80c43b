"""What one person sees of a room, and what their clicks mean. The web page and the notebook share it."""

from pathlib import Path

from .viewer import Viewer

STYLE = Path(__file__).with_name("room.css")

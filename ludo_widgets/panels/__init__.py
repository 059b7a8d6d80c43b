"""The controls beside the board, as HTML. Nothing here knows of Jupyter, so a web page can show them too."""

from pathlib import Path

SCRIPT = Path(__file__).with_name("dom.js")
STYLE = Path(__file__).with_name("panel.css")

"""Closing widgets, so that running a cell again and again leaves nothing behind."""

import sys
from typing import Any

from ipywidgets import Widget


def close_parts(widget: Widget) -> None:
    """Close what a widget holds, which ipywidgets would keep for ever."""
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if isinstance(part, Widget) and part.comm is not None:
            close_parts(part)
            part.close()


def close_with_cell(widget: Widget) -> None:
    """Close the widget when the cell that is making it is run again."""
    shell = sys.modules["IPython"].get_ipython()
    message = shell.get_parent() if hasattr(shell, "get_parent") else {}
    cell = message.get("metadata", {}).get("cellId")

    def before_a_cell(info: Any) -> None:
        if info.cell_id == cell or widget.comm is None:
            shell.events.unregister("pre_run_cell", before_a_cell)
            close_parts(widget)
            widget.close()

    if cell:
        shell.events.register("pre_run_cell", before_a_cell)

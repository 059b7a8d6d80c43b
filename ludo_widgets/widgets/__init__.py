"""The notebook's front: the ipycanvas painter, the panels, and the table that joins them."""

from .table_widget import TableWidget, play

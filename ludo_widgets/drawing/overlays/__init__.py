"""The odds as pictures: shaded squares, badges, dice trees and charts."""

from .table import Overlay, moves_html, overlay

__all__ = ["Overlay", "moves_html", "overlay"]

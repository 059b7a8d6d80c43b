"""The odds as pictures: shaded squares, badges, dice trees and charts."""

from .overlays import Overlay, moves_html, overlay

__all__ = ["Overlay", "moves_html", "overlay"]

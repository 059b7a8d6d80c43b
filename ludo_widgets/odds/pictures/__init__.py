"""The odds as pictures: shaded squares, badges, dice trees and charts."""

from .overlays import Overlay, Why, moves_html, overlay

__all__ = ["Overlay", "Why", "moves_html", "overlay"]

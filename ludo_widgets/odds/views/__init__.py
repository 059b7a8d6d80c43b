"""The odds as pictures, from plain numbers: shaded squares, badges, dice trees and tables."""

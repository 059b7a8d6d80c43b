"""The tabs beside the board."""

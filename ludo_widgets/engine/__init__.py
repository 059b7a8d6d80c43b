"""Legal moves, the turn, `Game` and its file."""

"""Every rule of the game, written once, as small functions over whole numbers.

They take up to three records: `r`, the rules; `s`, the state; and `m`, the list of legal moves. Handed the
dataclasses of `records` they run as plain Python. Handed NumPy records with the same fields they compile.
"""

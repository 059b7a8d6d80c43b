"""The expert: a small value network for each preset, and a short search. See docs/coach.md."""

from .network import choose, mind_for, mind_for_loop, nearest

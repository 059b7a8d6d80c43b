"""Perfect play for two players, by value iteration over every position."""

from .solution import Solution, known_solution, solve

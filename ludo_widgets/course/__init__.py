"""What the lessons use: exercise checks, dice to experiment with, and things for a teacher to print."""

"""Mazes: the 16x15 first-person view, and the plan of their edges from above."""

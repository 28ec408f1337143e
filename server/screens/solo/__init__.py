"""A solo game: its screen, its clock, its ghost and its result."""

"""A solo game's screen, its panels and its result."""

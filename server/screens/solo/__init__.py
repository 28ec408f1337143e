"""A solo game's screen, its compass and its result."""

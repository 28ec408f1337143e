"""Bots: they press a player's keys, at a player's pace, and read only a `Sight`."""

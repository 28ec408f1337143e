"""Dungeons: lines of text, seen from above."""

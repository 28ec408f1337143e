"""Sprites for the 16x15 view, and shapes for the wide one."""

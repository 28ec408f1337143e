"""The 16x15 first-person view."""

"""The names of the looks that a map's walls and floors may have."""

DEFAULT_THEME = "stone"
THEMES = (DEFAULT_THEME, "hedge", "library", "cave", "ice", "crypt", "sandstone", "foundry")


def known_theme(name: str) -> str:
    """The theme in which to draw a map that asks for this one."""
    return name if name in THEMES else DEFAULT_THEME

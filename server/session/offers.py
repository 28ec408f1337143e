"""Finds what a frame offers: its hints as buttons, and its menu as rows to tap."""

import re
from functools import lru_cache

from mazehall.games.frame import Frame
from mazehall.server.screens.menu import MenuRows
from mazehall.server.screens.widgets import Footer, Hints
from mazehall.server.terminal.offer import Button, MenuArea

NAMED_KEYS = {"Enter": "enter", "Space": " ", "Any key": "enter", "Tab": "tab", "Esc": "escape"}
OPEN_A_LINE = ("talk", "command", "search")


def buttons_in(frame: Frame) -> tuple[Button, ...]:
    return next((_buttons(art.hints) for _, _, art in frame if type(art) is Footer), ())


def menu_in(frame: Frame) -> MenuArea | None:
    for x, y, art in frame:
        if type(art) is MenuRows:
            return MenuArea(x, y, art.columns, art.height, art.cursor)
    return None


@lru_cache(maxsize=256)
def _buttons(hints: Hints) -> tuple[Button, ...]:
    return tuple(
        Button(key, does, does in OPEN_A_LINE) for name, does in hints for key in _keys(name)
    )


def _keys(name: str) -> list[str]:
    """None for the arrows and the letters that move, since there is a pad."""
    if name in NAMED_KEYS:
        return [NAMED_KEYS[name]]
    if span := re.fullmatch("([0-9])-([0-9])", name):
        return [str(digit) for digit in range(int(span[1]), int(span[2]) + 1)]
    return list(name) if len(name) <= 2 and name.isascii() else []

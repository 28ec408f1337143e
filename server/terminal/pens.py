"""Styles as a terminal's attributes, and the SGR sequences that lead from one to another.

In colour we name every foreground and background, so light and dark terminals look the same.
"""

from functools import lru_cache
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Ink, Style
from mazehall.server.terminal.cells import has_bright_codes
from mazehall.server.terminal.colours import nearest_extended
from mazehall.server.terminal.profile import Colours, Profile

_BLACK, _WHITE = Ink(0x000000, 0), Ink(0xFFFFFF, 15)
_DARK_BACKGROUNDS = (1, 4, 5)  # red, blue and magenta, on which black is hard to read


class Pen(NamedTuple):
    bold: bool = False
    reverse: bool = False
    fg: str = ""  # an SGR code, or nothing where any foreground will do
    bg: str = ""  # an SGR code, or nothing for the terminal's own
    modern: bool = False  # whether bold and reverse can be turned off with no reset


DEFAULT = Pen()


def blank(profile: Profile) -> Pen:
    """The pen for empty space."""
    return of(PLAIN, profile, spaces=True)


@lru_cache(maxsize=4096)
def of(style: Style, profile: Profile, *, spaces: bool = False) -> Pen:
    """The pen for a style. Spaces show no foreground, so they need not set one."""
    fg, bg, bold, reverse = style
    if profile.colours is Colours.NONE:
        return Pen(bold, reverse)
    fg, bg = fg or theme.TEXT, bg or theme.NIGHT
    if profile.colours is Colours.BASIC and not has_bright_codes(profile):
        # These terminals brighten only text, with bold. Reversed, that is dark grey on a colour.
        if reverse:
            fg, bg = _WHITE if fg.basic % 8 in _DARK_BACKGROUNDS else _BLACK, fg
            bold = reverse = False
        bold |= fg.basic >= 8
    foreground = _colour(fg, 30, profile) if reverse or not spaces else ""
    modern = profile.colours is not Colours.BASIC
    return Pen(bold, reverse, foreground, _colour(bg, 40, profile), modern)


@lru_cache(maxsize=4096)
def change(old: Pen, new: Pen) -> str:
    codes = []
    turned_off = old.bold > new.bold or old.reverse > new.reverse or (old.bg and not new.bg)
    if turned_off and not new.modern:
        codes, old = ["0"], DEFAULT
    if new.bold != old.bold:
        codes.append("1" if new.bold else "22")
    if new.reverse != old.reverse:
        codes.append("7" if new.reverse else "27")
    codes += [code for code, was in ((new.fg, old.fg), (new.bg, old.bg)) if code and code != was]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _colour(ink: Ink, plane: int, profile: Profile) -> str:
    if profile.colours is Colours.TRUE:
        return "{};2;{};{};{}".format(plane + 8, *ink.rgb.to_bytes(3))
    if profile.colours is Colours.EXTENDED:
        return f"{plane + 8};5;{nearest_extended(ink.rgb)}"
    bright, base = divmod(ink.basic, 8)
    return str(plane + base + (60 if bright and has_bright_codes(profile) else 0))

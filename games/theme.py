"""The colours of the hall. Screens are painted on NIGHT, and text has 3:1 contrast with it."""

from mazehall.games.frame import Ink, Style

NIGHT = Ink(0x0D0E1A, 0)
TEXT = Ink(0xD8DAE8, 7)
SLATE = Ink(0x666CA6, 12)
STONE = Ink(0x8A90D6, 12)
ASH = Ink(0x85889C, 7)
AMBER = Ink(0xE8A33D, 11)
GOLD = Ink(0xF2C94C, 11)
MOSS = Ink(0x4FC47F, 10)
BLOOD = Ink(0xEF5350, 9)
TEAL = Ink(0x35B8C8, 14)
VIOLET = Ink(0xC47FE8, 13)
MIST = Ink(0xB9C4D6, 7)
WATER = Ink(0x5FD7FF, 14)
LEAF = Ink(0x5FAF5F, 2)
CLAY = Ink(0xC88A5C, 3)

PLAYER_INKS = (
    TEAL,
    Ink(0xF078B4, 13),
    Ink(0x9CCC4E, 10),
    Ink(0xFF9350, 3),
    Ink(0x5AA2FF, 6),
    Ink(0xE0CE55, 11),
    Ink(0xB388FF, 12),
    Ink(0x3FCFA5, 2),
)

BORDER = Style(SLATE)
WALL = Style(STONE)
FAINT = Style(ASH)
STRONG = Style(bold=True)
ACCENT = Style(AMBER, bold=True)
GOOD = Style(MOSS, bold=True)
BAD = Style(BLOOD, bold=True)
CHOSEN = Style(AMBER, bold=True, reverse=True)


def ink_of(seat: int) -> Ink:
    return PLAYER_INKS[seat % len(PLAYER_INKS)]

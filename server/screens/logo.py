"""The hall's name in large letters."""

from functools import cache

from mazehall.games.frame import Block, Ink, Style, width
from mazehall.server.runtime.branding import Branding

LOGO = (
    "█▄ ▄█ ▄▀▀▄ ▀▀▀█ █▀▀▀ █  █ ▄▀▀▄ █    █   ",
    "█ ▀ █ █▄▄█  ▄▀  █▀▀  █▀▀█ █▄▄█ █    █   ",
    "█   █ █  █ █▄▄▄ █▄▄▄ █  █ █  █ █▄▄▄ █▄▄▄",
)
PLAIN_LOGO = ("", "M  A  Z  E  H  A  L  L", "======================")
GLOW = (Ink(0xF6CE5B, 11), Ink(0xE8A33D, 11), Ink(0xCF7432, 3))


@cache
def logo_of(hall: Branding, plain: bool) -> Block:
    lines = PLAIN_LOGO if plain else LOGO
    if hall.is_named:
        rule = "═" * (width(hall.name) + 6)
        lines, plain = (rule, f"   {hall.name}", rule), True
    return Block(((line, Style(ink, bold=plain)),) for line, ink in zip(lines, GLOW, strict=True))

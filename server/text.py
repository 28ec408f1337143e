"""Users' text, made safe where it enters, and the few ways in which we word numbers."""

import re
from itertools import groupby, islice

from wcwidth import wcwidth

JOINERS = "\u200c\u200d"  # not printable, but some scripts can't be spelled without them
MOST_MARKS = 4  # accents on one letter; a tall stack spills over other lines

_DURATION = re.compile(r"([0-9]{1,5})([smhdw])")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def clean(text: str) -> str:
    """Text with no control, escape or direction characters, which is safe on any screen."""
    if text.isascii() and text.isprintable():
        return text
    spaced = (" " if character.isspace() else character for character in text)
    kept = (c for c in spaced if c.isprintable() or c in JOINERS)
    stretches = groupby(kept, key=lambda character: wcwidth(character) < 1)
    return "".join("".join(islice(run, MOST_MARKS if marks else None)) for marks, run in stretches)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def ordinal(number: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{'th' if number % 100 in (11, 12, 13) else suffix}"


def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def stopwatch(ms: int) -> str:
    return f"{clock(ms // 1000)}.{ms % 1000 // 10:02}"


def against_par(steps: int, par: int | None) -> str:
    if par is None:
        return ""
    return "par" if steps == par else f"{steps - par:+}"


def duration(text: str) -> int:
    """The seconds in "90s", "15m", "12h", "7d" or "2w"."""
    if not (match := _DURATION.fullmatch(text.lower())):
        raise ValueError("expected a duration such as 15m, 12h or 7d")
    return int(match[1]) * _UNITS[match[2]]

"""Users' text, made safe where it enters, and the durations that they type."""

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


def duration(text: str) -> int:
    """The seconds in "90s", "15m", "12h", "7d" or "2w"."""
    if not (match := _DURATION.fullmatch(text.lower())):
        raise ValueError("expected a duration such as 15m, 12h or 7d")
    return int(match[1]) * _UNITS[match[2]]

"""Users' text, made safe where it enters, and the durations that they type."""

import re
import unicodedata
from itertools import groupby, islice

from wcwidth import wcwidth

JOINERS = "\u200c\u200d"  # not printable, but some scripts can't be spelled without them
MAX_MARKS = 4  # accents on one letter; a tall stack spills over other lines

# Tags are invisible. They are kept only where they spell a flag, such as Scotland's.
_TAG = re.compile("[\U000e0020-\U000e007f]")
_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)")
# Unassigned, but set aside for invisible controls or as non-characters.
_RESERVED = re.compile("[\u2065\ufdd0-\ufdef\ufff0-\ufff8\U000e0000-\U000e0fff]")
_DURATION = re.compile(r"([0-9]{1,5})([smhdw])")
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}


def is_text(character: str) -> bool:
    """Whether a character may be typed into a line. One newer than Python's tables may."""
    if character.isprintable() or character in JOINERS or _TAG.match(character):
        return True
    category = unicodedata.category(character)
    if category == "Cn":
        ends_a_plane = ord(character) & 0xFFFF >= 0xFFFE
        return not (ends_a_plane or _RESERVED.match(character))
    return category.startswith("Z")


def clean(text: str) -> str:
    """Text with no control, escape or direction characters, which is safe on any screen."""
    if text.isascii() and text.isprintable():
        return text
    parts = _FLAG.split(text)
    parts[::2] = map(_cleaned, parts[::2])
    return "".join(parts)


def _cleaned(text: str) -> str:
    spaced = (" " if character.isspace() else character for character in _TAG.sub("", text))
    stretches = groupby(filter(is_text, spaced), key=lambda character: wcwidth(character) < 1)
    return "".join("".join(islice(run, MAX_MARKS if marks else None)) for marks, run in stretches)


def duration(text: str) -> int:
    """The seconds in "90s", "15m", "12h", "7d" or "2w"."""
    if not (match := _DURATION.fullmatch(text.lower())):
        raise ValueError("expected a duration such as 15m, 12h or 7d")
    return int(match[1]) * _UNITS[match[2]]

"""Bytes from a Commodore 64 to keys, named as in `keys.py`."""

import string
from collections.abc import Mapping

from mazehall.server.terminal.petscii import CLEAR, DELETE, DOWN, HOME, LEFT, RIGHT, UP

_KEYS = {
    **{code: chr(code) for code in range(0x20, 0x5F)},
    **dict(enumerate(string.ascii_lowercase, 0x41)),
    **dict(enumerate(string.ascii_uppercase, 0xC1)),
    **dict(enumerate(string.ascii_uppercase, 0x61)),  # the same characters, by their other codes
    **dict(zip(UP + DOWN + LEFT + RIGHT, ("up", "down", "left", "right"), strict=True)),
    **dict.fromkeys(b"\r\n\x8d", "enter"),
    **dict.fromkeys(DELETE + b"\b", "backspace"),
    **dict.fromkeys(b"\x5f\x03", "escape"),  # the left-arrow key and RUN/STOP
    **dict.fromkeys(CLEAR + b"\x0c", "ctrl-l"),
    HOME[0]: "home",
    0x04: "ctrl-d",
    0x5C: "£",
    0xA0: " ",  # with Shift, or Shift Lock
    0xA4: "_",
}
_IAC, _NEGOTIATIONS = 0xFF, range(0xFB, 0xFF)


class PetsciiKeys:
    def __init__(self) -> None:
        self._last = self._before_last = 0
        self.at_once: Mapping[bytes, str] = {}

    def feed(self, data: bytes) -> list[str]:
        keys = []
        for byte in data:
            # Some modems offer telnet options unasked, and option 3 would read as RUN/STOP.
            option = self._before_last == _IAC and self._last in _NEGOTIATIONS
            if byte in _KEYS and not option and (self._last, byte) != (0x0D, 0x0A):
                keys.append(_KEYS[byte])
            self._before_last, self._last = self._last, byte
        return keys

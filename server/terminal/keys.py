"""Bytes to keys.

A key is one printable character, or a name such as "up", "enter" or "ctrl-l". However its bytes
are split between packets, one key press gives one key, and unknown sequences give none.
"""

import codecs
import re
from collections.abc import Mapping
from typing import Protocol

from mazehall.server.text import JOINERS

MOST_PENDING = 64  # characters of an unfinished escape sequence

NAMES = {
    **dict.fromkeys(("\r", "\n", "\r\n", "\r\0", "\x1bOM"), "enter"),
    **dict.fromkeys(("\x7f", "\b"), "backspace"),
    **{chr(ord(letter) - 96): f"ctrl-{letter}" for letter in "acdekluw"},
    **{
        f"\x1b{introducer}{final}": name
        for introducer in "[O"
        for final, name in zip(
            "ABCDHF", ["up", "down", "right", "left", "home", "end"], strict=True
        )
    },
    **{
        f"\x1b[{number}~": name
        for number, name in zip(
            "1345678", ["home", "delete", "end", "page-up", "page-down", "home", "end"], strict=True
        )
    },
    "\t": "tab",
    "\x1b": "escape",
}

_STRING = r"\x1b[]P_^X][^\x00-\x1f]*"
_TOKEN = re.compile(
    rf"""
      (?P<unfinished> (?: \x1b (?: \[\[ | [\[O][0-?]*[ -/]* )? | {_STRING}\x1b? ) \Z )
    | \x1b\[\[[A-E]? | \x1b[\[O][0-?]*[ -/]*[@-~]? | {_STRING}(?:\x07|\x1b\\)? | \x1b[ -~]
    | \r[\n\0] | .
    """,
    re.VERBOSE | re.DOTALL,
)


# Nearly every packet is one whole key, which leaves the decoder as it was.
_WHOLE = {
    **{bytes([code]): chr(code) for code in range(32, 127)},
    **{
        token.encode(): name
        for token, name in NAMES.items()
        if token.startswith(("\x1b[", "\x1bO"))
    },
}


class Keys(Protocol):
    at_once: Mapping[bytes, str]  # packets that, as things stand, are one key and need no feeding

    def feed(self, data: bytes) -> list[str]: ...


class AnsiKeys:
    def __init__(self) -> None:
        self.use("utf-8")
        self._pending = ""
        self._after_return = False
        self._reported = False
        self.at_once: Mapping[bytes, str] = _WHOLE

    def use(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")

    @property
    def undecided(self) -> bool:
        """Whether the last byte was either the Escape key or the start of a sequence."""
        return self._pending == "\x1b" and not self._reported

    def feed(self, data: bytes) -> list[str]:
        keys = self._keys(text) if (text := self._decoder.decode(data)) else []
        midway = self._pending or self._after_return or self._decoder.getstate()[0]
        self.at_once = {} if midway else _WHOLE
        return keys

    def _keys(self, text: str) -> list[str]:
        if self._reported and text[0] not in "[O":
            self._pending = ""
        if self._after_return and text[0] in "\n\0":
            text = text[1:]
        text, self._pending = self._pending + text, ""
        self._after_return, self._reported = text.endswith("\r"), False
        if text.isprintable():
            return list(text)
        keys = []
        for match in _TOKEN.finditer(text):
            token = match[0]
            if match["unfinished"]:
                self._pending = token if len(token) < MOST_PENDING else token[:8] + token[-1]
            elif token in NAMES:
                keys.append(NAMES[token])
            elif token.isprintable() or token in JOINERS:
                keys.append(token)
        return keys

    def timeout(self) -> list[str]:
        """Nothing followed in time, so call it Escape. A late `[A` is still one arrow key."""
        if not self.undecided:
            return []
        self._reported = True
        return ["escape"]

"""Bytes to keys.

A key is one character of text, or a name such as "up", "enter" or "ctrl-l". However its bytes are
split between packets, one key press gives one key. Alt chords and unknown sequences give none.
"""

import codecs
import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from mazehall.server.runtime.text import is_text

ESC = "\x1b"
MAX_PENDING = 64  # characters of an unfinished escape sequence

PASTE_START, PASTE_END = "paste-start", "paste-end"
UNDO_ESCAPE = "undo-escape"  # the last "escape" was really the start of a delayed sequence

_ARROWS = ("up", "down", "right", "left")
NAMES = {
    **dict.fromkeys(("\r", "\n", "\r\n", "\r\0", "\x1bOM"), "enter"),
    **dict.fromkeys(("\x7f", "\b"), "backspace"),
    **{chr(ord(letter) - 96): f"ctrl-{letter}" for letter in "acdekluw"},
    **{
        f"\x1b{introducer}{final}": name
        for introducer in "[O"
        for final, name in zip("ABCDHF", [*_ARROWS, "home", "end"], strict=True)
    },
    **{
        f"\x1b[{number}~": name
        for number, name in zip(
            "1345678", ["home", "delete", "end", "page-up", "page-down", "home", "end"], strict=True
        )
    },
    # rxvt's arrows with Shift, and the keypad in application mode.
    **{f"\x1b[{final}": name for final, name in zip("abcd", _ARROWS, strict=True)},
    **{f"\x1bO{final}": chr(ord(final) - 64) for final in "jklmnopqrstuvwxy"},
    # A paste's brackets count even straight after an ESC, which the paste may hold.
    **dict.fromkeys(("\x1b[200~", "\x1b\x1b[200~"), PASTE_START),
    **dict.fromkeys(("\x1b[201~", "\x1b\x1b[201~"), PASTE_END),
    "\t": "tab",
    ESC: "escape",
}

# What follows ESC in a sequence: the Linux console's function keys, rxvt's shifted keys, and all
# other CSI and SS3 sequences.
_TAIL = r"(?:\[\[[A-E]|\[[0-9]+\$|[\[O][0-?]*[ -/]*[@-~])"
_PART_OF_TAIL = r"(?:\[\[|(?!\[[0-9]+\$)[\[O][0-?]*[ -/]*)"
_STRING = r"\x1b[]P_^X][^\x00-\x1f]*"  # a terminal's reply
# One more ESC in front of any key stands for Alt.
_TOKEN = re.compile(
    rf"""
      (?P<unfinished> (?: \x1b?\x1b {_PART_OF_TAIL}? | {_STRING}\x1b? ) \Z )
    | \x1b?\x1b (?: {_TAIL} | {_PART_OF_TAIL} )
    | {_STRING} (?: \x07 | \x1b\\ )?
    | \x1b? (?: \r[\n\0] | . )
    """,
    re.VERBOSE | re.DOTALL,
)
# A terminal that lacks SGR mouse reports sends three bare characters, which are no key presses.
_TOKEN_OR_OLD_MOUSE = re.compile(
    _TOKEN.pattern.replace("(?P<unfinished>", r"\x1b\[M... | (?P<unfinished> \x1b\[M.{0,2}\Z |"),
    _TOKEN.flags,
)
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,3});([0-9]{1,4});([0-9]{1,4})M")
_MOUSE_ACTIONS = {0: "click", 2: "right-click", 32: "drag", 64: "wheel-up", 65: "wheel-down"}
_WHOLE_TAIL = re.compile(_TAIL)
_CHORD_AND_TYPING = re.compile(rf"{_STRING}.|\x1b[\[O][2468]+", re.DOTALL)
_UNDECODED = re.compile("[\udc80-\udcff]")

_MODIFIED_ARROW = re.compile(r"\x1b[\[O](?:1;)?(?P<modifiers>[0-9]{1,3})(?P<final>[A-D])")
_CSI_U = re.compile(r"\x1b\[(?P<code>[0-9]{1,3})(?:;(?P<modifiers>[0-9]{1,3}))?u")
_MODIFY_OTHER_KEYS = re.compile(r"\x1b\[27;(?P<modifiers>[0-9]{1,3});(?P<code>[0-9]{1,3})~")
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128

# Nearly every packet is one whole key, which leaves the decoder as it was.
_WHOLE = {
    **{bytes([code]): chr(code) for code in range(32, 127)},
    **{
        token.encode(): name
        for token, name in NAMES.items()
        if token.startswith(("\x1b[", "\x1bO"))
    },
}


class Mouse(NamedTuple):
    """A report from the mouse. It travels as a key, such as "mouse click 0 0"."""

    action: str
    column: int  # from 0
    row: int

    @staticmethod
    def of(key: str) -> "Mouse | None":
        if not key.startswith("mouse "):
            return None
        _, action, column, row = key.split()
        return Mouse(action, int(column), int(row))


class Keys(Protocol):
    at_once: Mapping[bytes, str]  # packets that, as things stand, are one key and need no feeding

    def feed(self, data: bytes) -> list[str]: ...


class AnsiKeys:
    def __init__(self) -> None:
        self._encoding = ""
        self.use("utf-8")
        self.pending = ""  # an unfinished sequence
        self.saw_utf8 = False
        self.mouse = False  # whether its reports are wanted
        self.at_once: Mapping[bytes, str] = _WHOLE
        self._after_return = False
        self._timeouts = 0  # since the last input
        self._tapped_twice = False

    def use(self, encoding: str) -> None:
        if encoding != self._encoding:
            self._encoding = encoding
            # A bad byte stays as a surrogate, so that an ESC before it is still a chord.
            self._decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")

    @property
    def undecided(self) -> bool:
        """Whether the input ends in what may be either the Escape key or a sequence's start."""
        return self._only_escapes and not self._timeouts

    @property
    def swallowing(self) -> bool:
        """Whether the unfinished sequence may be a chord, such as Alt+], and keys typed since."""
        return bool(_CHORD_AND_TYPING.fullmatch(self.pending))

    def feed(self, data: bytes) -> list[str]:
        keys = self._keys(text) if (text := self._decoder.decode(data)) else []
        midway = self.pending or self._after_return or self._decoder.getstate()[0]
        self.at_once = {} if midway else _WHOLE
        return keys

    def tap_again(self) -> None:
        """The ESC that comes next is a key press of its own, so the pair is not Alt+Escape."""
        self._tapped_twice = self.undecided

    def timeout(self) -> list[str]:
        """Nothing followed in time. A lone ESC becomes Escape, and anything else is dropped."""
        if not self._only_escapes:
            self.pending = ""
            self._decoder.reset()
            return []
        self._timeouts += 1
        if self._timeouts == 1 and (self.pending == ESC or self._tapped_twice):
            self.pending = ESC
            return ["escape"]
        return []

    @property
    def _only_escapes(self) -> bool:
        return self.pending in (ESC, ESC + ESC) and not self._decoder.getstate()[0]

    def _keys(self, text: str) -> list[str]:
        keys = []
        if self._timeouts:
            # After a second timeout, a `[` or `O` on its own was typed.
            late = text[0] in "[O" if self._timeouts == 1 else _WHOLE_TAIL.match(text)
            if not late:
                self.pending = ""
            elif self.pending == ESC:
                keys.append(UNDO_ESCAPE)
        if self._after_return and text[0] in "\n\0":
            text = text[1:]
        if self._encoding == "utf-8" and not text.isascii() and not _UNDECODED.search(text):
            self.saw_utf8 = True
        self._tapped_twice &= text == ESC
        text, self.pending = self.pending + text, ""
        self._after_return, self._timeouts = text.endswith("\r"), 0
        if text.isprintable():
            return list(text)
        for match in (_TOKEN_OR_OLD_MOUSE if self.mouse else _TOKEN).finditer(text):
            token = match[0]
            if match["unfinished"]:
                self.pending = token if len(token) < MAX_PENDING else token[:16] + token[-1]
            elif key := _key(token) or (self.mouse and _mouse(token)):
                keys.append(key)
        return keys


def _key(token: str) -> str | None:
    if token in NAMES:
        return NAMES[token]
    if len(token) == 1:
        return token if is_text(token) else None
    if match := _MODIFIED_ARROW.fullmatch(token):
        return NAMES["\x1b[" + match["final"]] if _modifiers(match) in (0, _SHIFT) else None
    if match := _CSI_U.fullmatch(token) or _MODIFY_OTHER_KEYS.fullmatch(token):
        character, modifiers = chr(int(match["code"])), _modifiers(match)
        if modifiers == _CTRL and "a" <= character <= "z":
            return _key(chr(ord(character) - 96))
        if modifiers in (0, _SHIFT) and character.isascii():
            return _key(character.upper() if modifiers else character)
    return None


def _mouse(token: str) -> str | None:
    if not (match := _MOUSE.fullmatch(token)) or int(match[1]) not in _MOUSE_ACTIONS:
        return None
    return f"mouse {_MOUSE_ACTIONS[int(match[1])]} {int(match[2]) - 1} {int(match[3]) - 1}"


def _modifiers(match: re.Match[str]) -> int:
    """The bits of the modifier keys that were held."""
    return (int(match["modifiers"] or 1) - 1) & ~_LOCKS

"""Stand-ins for the Unicode that views draw with, on terminals that lack it."""

import unicodedata
from collections.abc import Mapping

from mazehall.games.frame import width
from mazehall.games.views.things.table import STAND_INS
from mazehall.server.terminal.profile import Glyphs

_ASCII = dict(
    zip(
        "▓░◣◤◢◥█▀▄▌▐▒─│┌┐└┘├┤┬┴┼╭╮╰╯╴╵╶╷═║┄┆▲▶▼◀↑↓←→·•●○◆★✓…›",
        'X+\\//\\#"_||:-|+++++++++++++++++DD::^>v<^v<>.*oo$*x.>',
        strict=True,
    )
)
_ASCII |= {"≈": "~", "♣": "&", "♠": "&", "♥": "+", "†": ";", "∩": "_"} | STAND_INS
_CP437 = dict(zip("◣◤◢◥╭╮╰╯╴╵╶╷●✓•›", "▄▀▄▀┌┐└┘─│─│■√∙»", strict=True))
# The kernel's font and the usual ones of console-setup all have these, but no half blocks.
_ON_CONSOLE = "█░▒─│┌┐└┘├┤┬┴┼═║▲▶▼◀↑↓←→·•"
_CONSOLE = {
    **{glyph: plain for glyph, plain in _ASCII.items() if glyph not in _ON_CONSOLE},
    **dict(zip("▓╭╮╰╯╴╵╶╷●◆›", "█┌┐└┘─│─│•♦»", strict=True)),
}


class _StandIns(dict[int, str]):
    """A table for `str.translate` in which every stand-in is as wide as its character."""

    def __init__(self, encoding: str, preferred: dict[str, str]) -> None:
        self._encoding = encoding
        self._preferred = preferred
        self.update({code: self[code] for code in (*range(128), *map(ord, _ASCII))})

    def __missing__(self, code: int) -> str:
        character = chr(code)
        unaccented = unicodedata.normalize("NFD", character)[0]
        for choice in (
            self._preferred.get(character),
            character,
            _ASCII.get(character),
            unaccented,
        ):
            if choice and choice.encode(self._encoding, "ignore"):
                return choice
        return "?" * width(character)


_TABLES: dict[Glyphs, tuple[Mapping[int, str], str]] = {
    Glyphs.ASCII: (_StandIns("ascii", {}), "ascii"),
    Glyphs.CP437: (_StandIns("cp437", _CP437), "cp437"),
    Glyphs.CONSOLE: (str.maketrans(_CONSOLE), "utf-8"),
    Glyphs.ASCII_ART: (str.maketrans(_ASCII), "utf-8"),
}


def encoded(text: str, glyphs: Glyphs) -> bytes:
    if glyphs not in _TABLES:
        return text.encode()
    table, encoding = _TABLES[glyphs]
    return text.translate(table).encode(encoding)


def in_ascii(text: str) -> str:
    return text.translate(_TABLES[Glyphs.ASCII][0])

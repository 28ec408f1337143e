"""Frames to ANSI bytes: the one place that emits cursor moves and colours for text.

Everything is clipped to the window. A painter remembers only the last frame, whose blocks are
mostly shared, so it costs a connection almost no memory.
"""

from functools import lru_cache
from typing import Protocol

from wcwidth import wcwidth

from mazehall.games.frame import (
    PLAIN,
    Block,
    Frame,
    Ink,
    Layer,
    Picture,
    Row,
    Run,
    Size,
    Style,
    clipped,
    is_narrow,
    merged,
)
from mazehall.server.terminal import pixels
from mazehall.server.terminal.colours import nearest_extended
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import Colours, Glyphs, Profile

BEGIN, END = b"\x1b[?2026h", b"\x1b[?2026l"  # synchronized output
CLEAR = b"\x1b[H\x1b[2J"
RESET = b"\x1b[0m"
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l"  # the alternate screen, no cursor, no wrapping
LEAVE = RESET + CLEAR + b"\x1b[?7h\x1b[?25h\x1b[?1049l"

_BLANK: Run = (" ", PLAIN)
_GAP = 4  # unchanged cells that are cheaper to write again than to jump over


class Painter(Protocol):
    def enter(self) -> bytes: ...
    def paint(self, frame: Frame, *, whole: bool = False) -> bytes: ...
    def leave(self) -> bytes: ...
    def line(self, text: str) -> bytes: ...


class AnsiPainter:
    def __init__(self, profile: Profile, size: Size) -> None:
        self._profile = profile
        self._size = size
        self._target = f"{size} {profile}"  # a string, because it remembers its hash
        self._shown: Frame | None = None

    def enter(self) -> bytes:
        return ENTER

    def leave(self) -> bytes:
        return LEAVE

    def line(self, text: str) -> bytes:
        return encoded(text, self._profile.glyphs) + b"\r\n"

    def paint(self, frame: Frame, *, whole: bool = False) -> bytes:
        """Bytes that put the frame on the screen, after clearing it if `whole`."""
        before, self._shown = self._shown, frame
        if whole or before is None:
            return self._whole(frame)
        if frame == before:
            return b""
        changes = self._changes(before, frame)
        return changes and BEGIN + changes + END

    def _whole(self, frame: Frame) -> bytes:
        parts = [BEGIN, CLEAR]
        for x, y, art in frame:
            if isinstance(art, Picture):
                parts.append(_picture(None, art, x, y, self._profile))
            else:
                parts.append(art.painted.get((x, y, self._target)) or self._block(x, y, art))
        parts.append(END)
        return b"".join(parts)

    def _block(self, x: int, y: int, block: Block) -> bytes:
        columns, rows = self._size
        if len(block.painted) >= 8:
            block.painted.clear()
        block.painted[x, y, self._target] = painted = b"".join(
            [
                b"\x1b[%d;%dH%b" % (line + 1, x + 1, _cached_row(row, columns - x, self._profile))
                for line, row in zip(range(y, rows), block.rows, strict=False)
                if row and x < columns
            ]
        )
        return painted

    def _changes(self, before: Frame, after: Frame) -> bytes:
        gone = {_area(layer): layer[2] for layer in before if isinstance(layer[2], Picture)}
        pictures = []
        for x, y, art in after:
            if isinstance(art, Picture) and (old := gone.pop(_area((x, y, art)), None)) is not art:
                pictures.append(_picture(old, art, x, y, self._profile))
        erased = [b"\x1b[%d;%dH%b" % (y + 1, x + 1, b" " * n) for x, ys, n in gone for y in ys]
        # The columns of each line that a block has entered or left.
        spans: dict[int, tuple[int, int]] = {}
        for x, y, art in set(before).symmetric_difference(after):
            if isinstance(art, Block):
                end = min(x + art.width, self._size.columns)
                for line in range(y, min(y + art.height, self._size.rows)):
                    left, right = spans.get(line, (x, end))
                    spans[line] = (min(left, x), max(right, end))
        text = [
            _line(_pieces(before, y, *span), _pieces(after, y, *span), y, *span, self._profile)
            for y, span in spans.items()
        ]
        return b"".join(erased + text + pictures)


def _area(layer: Layer) -> tuple[int, range, int]:
    x, y, art = layer
    return x, range(y, y + art.height), art.width


_picture = lru_cache(maxsize=256)(pixels.changes)  # viewers of one picture share its bytes

Pieces = tuple[tuple[int, Row], ...]


def _pieces(frame: Frame, line: int, left: int, right: int) -> Pieces:
    return tuple(
        [
            (x, art.rows[line - y])
            for x, y, art in frame
            if y <= line < y + art.height and x < right and x + art.width > left
            if isinstance(art, Block)
        ]
    )


@lru_cache(maxsize=8192)
def _line(before: Pieces, after: Pieces, y: int, left: int, right: int, profile: Profile) -> bytes:
    """Bytes that turn part of one line from some rows into others."""
    old, new = cells(before, right), cells(after, right)
    changed = [x for x in range(left, right) if old[x] != new[x]]
    starts = [x for n, x in enumerate(changed) if n == 0 or x - changed[n - 1] > _GAP]
    ends = [x for n, x in enumerate(changed, 1) if n == len(changed) or changed[n] - x > _GAP]
    parts = []
    for start, end in zip(starts, ends, strict=True):
        start -= new[start][0] == ""  # begin with the whole of a wide character
        parts += [b"\x1b[%d;%dH" % (y + 1, start + 1), _row(merged(new[start : end + 1]), profile)]
    return b"".join(parts)


def cells(pieces: Pieces, columns: int) -> list[Run]:
    """One entry a column. A wide character's second column is empty; accents join their letter."""
    line = [_BLANK] * columns
    for x, row in pieces:
        for text, style in clipped(row, columns - x):
            if is_narrow(text):
                line[x : x + len(text)] = [(character, style) for character in text]
                x += len(text)
                continue
            for character in text:
                if needed := wcwidth(character):
                    line[x : x + needed] = [(character, style), ("", style)][:needed]
                    x += needed
                elif x:
                    base = x - 1 - (line[x - 1][0] == "")
                    line[base] = (line[base][0] + character, line[base][1])
    return line


@lru_cache(maxsize=8192)
def _cached_row(row: Row, columns: int, profile: Profile) -> bytes:
    return _row(clipped(row, columns), profile)


def _row(row: Row, profile: Profile) -> bytes:
    """A row's bytes, which start and end in the plain style."""
    parts, current = [], RESET
    for text, style in row:
        if (wanted := _rendition(style, profile)) != current:
            parts.append(current := wanted)
        parts.append(encoded(text, profile.glyphs))
    return b"".join(parts) + (b"" if current == RESET else RESET)


@lru_cache(maxsize=4096)
def _rendition(style: Style, profile: Profile) -> bytes:
    codes = ["0", *["1"] * style.bold, *["7"] * style.reverse]
    if profile.colours is not Colours.NONE:
        inks = ((30, style.fg), (40, style.bg))
        codes += [_colour(ink, plane, profile) for plane, ink in inks if ink]
    return f"\x1b[{';'.join(codes)}m".encode()


def _colour(ink: Ink, plane: int, profile: Profile) -> str:
    if profile.colours is Colours.TRUE:
        return "{};2;{};{};{}".format(plane + 8, *ink.rgb.to_bytes(3))
    if profile.colours is Colours.EXTENDED:
        return f"{plane + 8};5;{nearest_extended(ink.rgb)}"
    bright, base = divmod(ink.basic, 8)
    if bright and profile.glyphs is Glyphs.CP437:
        # BBS terminals brighten text with bold, and have no bright backgrounds.
        return f"{'1;' * (plane == 30)}{plane + base}"
    return str(plane + base + 60 * bright)

"""Frames to ANSI bytes: the one place that emits cursor moves and colours for text.

Everything is clipped to the window. A painter remembers only the last frame, whose blocks and
bytes are mostly shared, so it costs a connection little memory.

A layer's bytes start and end with the blank pen. A frame ends with the terminal's own colours, so
a dropped connection leaves none of ours behind.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Any, Protocol

from cachetools import LRUCache, cached

from mazehall.games.frame import Block, Frame, Layer, Row, Shading, Sheet, Size, sliced
from mazehall.games.picture import FlatPicture, Picture, StripPicture
from mazehall.server.terminal import cursor, pens, pixels, runs, strips
from mazehall.server.terminal.damage import damage, is_swap, repair
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.pens import Pen
from mazehall.server.terminal.profile import Colours, Profile

BEGIN, END = b"\x1b[?2026h", b"\x1b[?2026l"  # synchronized output
CLEAR = b"\x1b[H\x1b[2J"
RESET = b"\x1b[0m"
# The alternate screen, no cursor, no wrapping, and bracketed paste.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
LEAVE = RESET + CLEAR + b"\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
# Reports of presses and drags, in the SGR form.
MOUSE_ON, MOUSE_OFF = b"\x1b[?1002h\x1b[?1006h", b"\x1b[?1002l\x1b[?1006l"

MAX_CACHED_CELLS = 2048  # of a block
MAX_KEPT_BYTES = 32 << 10  # of a frame

_CLOSING = RESET + END


class Painter(Protocol):
    def enter(self) -> bytes: ...
    def paint(self, frame: Frame, whole: bool = False) -> bytes: ...
    def leave(self) -> bytes: ...
    def line(self, text: str) -> bytes: ...


@dataclass(frozen=True, eq=False)
class Target:
    """What a block's bytes depend on. Like windows share one, which is quick to hash."""

    columns: int
    rows: int
    profile: Profile
    opening: bytes  # starts a frame on an empty screen


@lru_cache(maxsize=256)
def _target(size: Size, profile: Profile) -> Target:
    opening = _blank(profile) + BEGIN + CLEAR
    if profile.gnu_screen and profile.colours is not Colours.NONE:
        opening += b"".join(b"\x1b[%dH" % (y + 1) + b" " * size.columns for y in range(size.rows))
    return Target(*size, profile, opening)


class AnsiPainter:
    def __init__(self, profile: Profile, size: Size) -> None:
        self._target = _target(size, profile)
        self._shown: Frame | None = None
        self._parts: list[bytes] = []  # of each layer, if that frame was whole and small

    def enter(self) -> bytes:
        return ENTER

    def leave(self) -> bytes:
        return LEAVE

    def line(self, text: str) -> bytes:
        return encoded(text, self._target.profile.glyphs) + b"\r\n"

    def paint(self, frame: Frame, whole: bool = False) -> bytes:
        """Bytes that put the frame on the screen, after clearing it if `whole`."""
        before, self._shown = self._shown, frame
        if whole or before is None:
            return self._whole(before or (), frame)
        if frame == before:
            return b""
        self._parts = []
        changes = self._changes(before, frame)
        return changes and BEGIN + changes + END

    def _whole(self, before: Frame, frame: Frame) -> bytes:
        target, parts = self._target, self._parts
        if len(parts) != len(frame):
            parts = [_layer(*layer, target) for layer in frame]
        else:
            for number, layer in enumerate(frame):  # most are as they were
                if layer != before[number]:
                    parts[number] = _layer(*layer, target)
        data = b"".join([target.opening, *parts, _CLOSING])
        self._parts = parts if len(data) <= MAX_KEPT_BYTES else []
        return data

    def _changes(self, before: Frame, after: Frame) -> bytes:
        target, swaps = self._target, []
        old: list[Layer] = []
        new: list[Layer] = []
        for depth, (was, now) in enumerate(zip_longest(before, after), 1):
            if was == now:
                continue  # as most layers are
            if was and now and is_swap(was, now, after[depth:]):
                x, y, art = now
                swapped: Any = _picture if isinstance(art, Picture) else _rows_swapped
                swaps.append(swapped(was[2], art, x, y, target))
            else:
                old += [was] if was else []
                new += [now] if now else []
        return b"".join([_repaired(old, new, after, target), *swaps] if old or new else swaps)


@lru_cache(maxsize=2048)
def _rows_swapped(old: Block, new: Block, x: int, y: int, target: Target) -> bytes:
    lines = zip(range(y, target.rows), old.rows, new.rows, strict=False)
    rows = [(n, sliced(row, 0, target.columns - x)) for n, was, row in lines if row != was]
    return _written(
        [(cursor.move(x, n), row) for n, row in rows if row], pens.DEFAULT, target.profile
    )


def _repaired(old: list[Layer], new: list[Layer], frame: Frame, target: Target) -> bytes:
    """Puts right whatever these layers have left or come to."""
    gone = {_area(layer): layer[2] for layer in old if isinstance(layer[2], Picture)}
    pictures = []
    for x, y, art in new:
        if isinstance(art, Picture) and (last := gone.pop(_area((x, y, art)), None)) is not art:
            pictures.append(_picture(last, art, x, y, target))
    spans = [(y, x, x + columns) for x, lines, columns in gone for y in lines]
    pieces = [
        (cursor.move(x, y), row)
        for y, left, right in (*spans, *damage(old, new))
        for x, row in repair(frame, y, left, right, target.columns)
        if row and y < target.rows
    ]
    return b"".join([_written(pieces, pens.DEFAULT, target.profile), *pictures])


def _area(layer: Layer) -> tuple[int, range, int]:
    x, y, art = layer
    return x, range(y, y + art.height), art.width


# Viewers of one chain share its bytes. An entry also keeps two pictures alive.
_shared = cached(LRUCache(32 << 20, lambda painted: len(painted) + (256 << 10)))(pixels.changes)


def _picture(old: Block | Picture | None, new: Picture, x: int, y: int, target: Target) -> bytes:
    before: Any = old if isinstance(old, type(new)) else None
    if not isinstance(new, FlatPicture):
        return _shared(before, new, x, y, target.profile)
    if not runs.can_paint(target.profile):
        return pixels.changes(before, new, x, y, target.profile)
    if isinstance(new, StripPicture):
        return strips.changes(before, new, x, y, target.profile, target.columns)
    return runs.changes(before, new, x, y, target.profile)


def _layer(x: int, y: int, art: Block | Picture, target: Target) -> bytes:
    if isinstance(art, Picture):
        return _picture(None, art, x, y, target) + _blank(target.profile)
    if isinstance(art, Sheet) or art.width * art.height > MAX_CACHED_CELLS:
        return _placed(x, y, art, target)
    return _placed_cached(x, y, art, target)


def _placed(x: int, y: int, block: Block, target: Target) -> bytes:
    profile = target.profile
    spare = target.columns - x - block.width if y + block.height <= target.rows else -1
    if isinstance(block, Sheet) and spare >= 0:
        return _indented(x, y, _sheet(block, profile))
    if spare > 0:  # after the last column, some terminals wrap whatever they are told
        small = block.width * block.height <= MAX_CACHED_CELLS
        return _indented(x, y, (_lines_cached if small else _lines)(block, profile))
    return _clipped(x, y, block, target)


# Views hand back the same block for the same sight, so players share its bytes.
_placed_cached = lru_cache(maxsize=4096)(_placed)


def _indented(x: int, y: int, lines: bytes) -> bytes:
    return cursor.move(x, y) + lines.replace(b"\n", cursor.next_line(x))


def _clipped(x: int, y: int, block: Block, target: Target) -> bytes:
    columns, lines = target.columns - x, zip(range(y, target.rows), block.rows, strict=False)
    rows = [(n, sliced(row, 0, columns)) for n, row in lines]
    pieces = [(cursor.move(x, n), row) for n, row in rows if row]
    return _written(pieces, pens.blank(target.profile), target.profile)


def _lines(block: Block, profile: Profile) -> bytes:
    pieces = [(b"\n" if n else b"", row) for n, row in enumerate(block.rows)]
    return _written(pieces, pens.blank(profile), profile)


_lines_cached = lru_cache(maxsize=2048)(_lines)  # shared by windows of all sizes


def _sheet(sheet: Sheet, profile: Profile) -> bytes:
    text, shading = sheet.text, sheet.shading
    if shading.pattern:
        parts = shading.pattern.split(text)
        for n in range(1, len(parts), 2):
            opening, closing = _around(shading, parts[n][0], profile)
            parts[n] = opening + parts[n] + closing
        text = "".join(parts)
    opening, closing = _around(shading, "", profile)
    return encoded(f"{opening}{text}{closing}", profile.glyphs)


@lru_cache(maxsize=1024)
def _around(shading: Shading, first: str, profile: Profile) -> tuple[str, str]:
    """The codes before and after a stretch that starts so or, with no start, the whole sheet."""
    usual = pens.of(shading.usual, profile)
    outer = usual if first else pens.blank(profile)
    inner = pens.of(shading.styles(first), profile) if first else usual
    return pens.change(outer, inner), pens.change(inner, outer)


def _written(pieces: Iterable[tuple[bytes, Row]], resting: Pen, profile: Profile) -> bytes:
    """Rows, each after its cursor move, starting and ending with the resting pen."""
    parts, pen = [], resting
    for move, row in pieces:
        parts.append(move)
        if row:
            first, text, last = _row(row, profile)
            parts += (pens.change(pen, first).encode(), text)
            pen = last
    parts.append(pens.change(pen, resting).encode())
    return b"".join(parts)


@lru_cache(maxsize=2048)
def _row(row: Row, profile: Profile) -> tuple[Pen, bytes, Pen]:
    """The pen that a row starts with, its bytes, and the pen that it ends with."""
    used = [pens.of(style, profile, spaces=not text.strip(" ")) for text, style in row]
    parts = [row[0][0]]
    for (text, _), (before, pen) in zip(row[1:], pairwise(used), strict=True):
        parts += (pens.change(before, pen), text)
    return used[0], encoded("".join(parts), profile.glyphs), used[-1]


def _blank(profile: Profile) -> bytes:
    """From the terminal's own colours to the blank pen."""
    return pens.change(pens.DEFAULT, pens.blank(profile)).encode()

"""Frames to ANSI bytes: the one place that emits cursor moves and colours for text.

Everything is clipped to the window. A painter remembers only the last frame, whose blocks are
mostly shared, so it costs a connection almost no memory.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import Protocol

from cachetools import LRUCache, cached

from mazehall.games.frame import (
    PLAIN,
    UNPAINTED,
    Block,
    Frame,
    Ink,
    Layer,
    Picture,
    Row,
    Shading,
    Sheet,
    Size,
    Style,
    sliced,
)
from mazehall.server.terminal import pixels
from mazehall.server.terminal.cells import has_bright_codes
from mazehall.server.terminal.colours import nearest_extended
from mazehall.server.terminal.damage import damage, repair, swaps
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import Colours, Profile

BEGIN, END = b"\x1b[?2026h", b"\x1b[?2026l"  # synchronized output
CLEAR = b"\x1b[H\x1b[2J"
RESET = b"\x1b[0m"
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l"  # the alternate screen, no cursor, no wrapping
LEAVE = RESET + CLEAR + b"\x1b[?7h\x1b[?25h\x1b[?1049l"

_OPENING = BEGIN + CLEAR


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


@lru_cache(maxsize=256)
def _target(size: Size, profile: Profile) -> Target:
    return Target(*size, profile)


class AnsiPainter:
    def __init__(self, profile: Profile, size: Size) -> None:
        self._target = _target(size, profile)
        self._shown: Frame | None = None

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
            target, parts = self._target, [_OPENING]
            for x, y, art in frame:
                column, row, made_for, painted = art.painted
                if column != x or row != y or made_for is not target:
                    painted = _placed(x, y, art, target)
                parts.append(painted)
            parts.append(END)
            return b"".join(parts)
        if frame == before:
            return b""
        changes = self._changes(before, frame)
        return changes and BEGIN + changes + END

    def _changes(self, before: Frame, after: Frame) -> bytes:
        gone = {_area(layer): layer[2] for layer in before if isinstance(layer[2], Picture)}
        pictures = []
        for x, y, art in after:
            if isinstance(art, Picture) and (old := gone.pop(_area((x, y, art)), None)) is not art:
                pictures.append(_picture(old, art, x, y, self._target.profile))
        spans = [(y, x, x + columns) for x, lines, columns in gone for y in lines]
        target, blocks = self._target, [layer for layer in after if isinstance(layer[2], Block)]
        before, rows = swaps(before, after, target.columns)
        rows += [
            (x, y, row)
            for y, left, right in (*spans, *damage(before, after))
            for x, row in repair(blocks, y, left, min(right, target.columns))
        ]
        text = [_at(x, y, row, target.profile) for x, y, row in rows if y < target.rows]
        return b"".join(text + pictures)


def _area(layer: Layer) -> tuple[int, range, int]:
    x, y, art = layer
    return x, range(y, y + art.height), art.width


# Viewers of one picture share its bytes. An entry also keeps two pictures alive.
_picture = cached(LRUCache(48 << 20, lambda painted: len(painted) + (256 << 10)))(pixels.changes)


def _placed(x: int, y: int, art: Block | Picture, target: Target) -> bytes:
    """A layer's bytes. Windows of all sizes share the costly part, which depends on no place."""
    profile = target.profile
    if isinstance(art, Picture):
        return _picture(None, art, x, y, profile)
    spare = target.columns - x - art.width if y + art.height <= target.rows else -1
    if isinstance(art, Sheet) and spare >= 0:
        painted = _indented(x, y, _sheet(art, profile))
    elif spare > 0:  # after the last column, some terminals wrap whatever they are told
        painted = _indented(x, y, _lines(art, profile))
    else:
        painted = _clipped(x, y, art, target)
    art.painted = x, y, target, painted
    return painted


def _indented(x: int, y: int, lines: bytes) -> bytes:
    next_line = b"\r\n\x1b[%dC" % x if x else b"\r\n"
    return b"\x1b[%d;%dH%b" % (y + 1, x + 1, lines.replace(b"\n", next_line))


def _clipped(x: int, y: int, block: Block, target: Target) -> bytes:
    columns, lines = target.columns - x, zip(range(y, target.rows), block.rows, strict=False)
    return b"".join([_at(x, n, sliced(row, 0, columns), target.profile) for n, row in lines])


def _at(x: int, y: int, row: Row, profile: Profile) -> bytes:
    return b"\x1b[%d;%dH%b" % (y + 1, x + 1, _row(row, profile)) if row else b""


def _lines(block: Block, profile: Profile) -> bytes:
    if (lines := block.encoded.get(profile)) is None:
        lines = b"\n".join(map(_row, block.rows, repeat(profile)))
        if block.painted is not UNPAINTED:  # most blocks only ever stand in one place
            block.encoded[profile] = lines
    return lines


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
    outer, inner = (shading.usual, shading.styles(first)) if first else (PLAIN, shading.usual)
    return _restyling(outer, inner, profile), _restyling(inner, outer, profile)


@lru_cache(maxsize=2048)
def _row(row: Row, profile: Profile) -> bytes:
    """A row's bytes, which start and end in the plain style."""
    parts: list[str] = []
    current = PLAIN
    for text, style in row:
        parts += (_restyling(current, style, profile), text)
        current = style
    parts.append(_restyling(current, PLAIN, profile))
    return encoded("".join(parts), profile.glyphs)


@lru_cache(maxsize=4096)
def _restyling(before: Style, after: Style, profile: Profile) -> str:
    """The shortest sequence that leads from one style to another."""
    old, new = _codes(before, profile), _codes(after, profile)
    if old == new:
        return ""
    if any(had and not has for had, has in zip(old, new, strict=True)):
        return f"\x1b[{';'.join(['0', *filter(None, new)])}m"
    return f"\x1b[{';'.join(has for had, has in zip(old, new, strict=True) if has != had)}m"


def _codes(style: Style, profile: Profile) -> tuple[str, ...]:
    fg, bg, bold, reverse = style
    if profile.colours is Colours.NONE:
        fg = bg = None
    elif fg and profile.colours is Colours.BASIC and not has_bright_codes(profile):
        bold |= fg.basic >= 8  # older terminals brighten text with bold, and nothing else
    inks = (_colour(ink, plane, profile) if ink else "" for plane, ink in ((30, fg), (40, bg)))
    return "1" * bold, "7" * reverse, *inks


def _colour(ink: Ink, plane: int, profile: Profile) -> str:
    if profile.colours is Colours.TRUE:
        return "{};2;{};{};{}".format(plane + 8, *ink.rgb.to_bytes(3))
    if profile.colours is Colours.EXTENDED:
        return f"{plane + 8};5;{nearest_extended(ink.rgb)}"
    bright, base = divmod(ink.basic, 8)
    return str(plane + base + 60 * (bright and has_bright_codes(profile)))

"""Frames to ANSI bytes: the one place that emits cursor moves and colours for text.

Everything is clipped to the window. A painter remembers only the last frame, whose blocks are
mostly shared, so it costs a connection almost no memory.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from mazehall.games.frame import (
    PLAIN,
    Block,
    Frame,
    Ink,
    Layer,
    Picture,
    Row,
    Sheet,
    Size,
    Style,
    sliced,
)
from mazehall.server.terminal import pixels
from mazehall.server.terminal.cells import has_bright_codes
from mazehall.server.terminal.colours import nearest_extended
from mazehall.server.terminal.damage import damage, repair
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import Colours, Profile

BEGIN, END = b"\x1b[?2026h", b"\x1b[?2026l"  # synchronized output
CLEAR = b"\x1b[H\x1b[2J"
RESET = b"\x1b[0m"
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l"  # the alternate screen, no cursor, no wrapping
LEAVE = RESET + CLEAR + b"\x1b[?7h\x1b[?25h\x1b[?1049l"

MOST_PLACES = 8  # for which one block keeps its bytes


class Painter(Protocol):
    def enter(self) -> bytes: ...
    def paint(self, frame: Frame, *, whole: bool = False) -> bytes: ...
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
        target = self._target
        parts = [
            art.painted.get((x, y, target)) or self._block(x, y, art)
            if isinstance(art, Block)
            else _picture(None, art, x, y, self._target.profile)
            for x, y, art in frame
        ]
        return b"".join([BEGIN, CLEAR, *parts, END])

    def _block(self, x: int, y: int, block: Block) -> bytes:
        target = self._target
        columns, rows = target.columns - x, target.rows - y
        if isinstance(block, Sheet) and block.width <= columns and block.height <= rows:
            painted = _sheet(block, x, y, target.profile)
        else:
            lines = zip(range(y, target.rows), block.rows, strict=False)
            painted = b"".join([_at(x, n, sliced(row, 0, columns), target) for n, row in lines])
        if len(block.painted) >= MOST_PLACES:
            block.painted.clear()
        block.painted[x, y, target] = painted
        return painted

    def _changes(self, before: Frame, after: Frame) -> bytes:
        gone = {_area(layer): layer[2] for layer in before if isinstance(layer[2], Picture)}
        pictures = []
        for x, y, art in after:
            if isinstance(art, Picture) and (old := gone.pop(_area((x, y, art)), None)) is not art:
                pictures.append(_picture(old, art, x, y, self._target.profile))
        spans = [(y, x, x + columns) for x, rows, columns in gone for y in rows]
        spans += damage(before, after)
        target, blocks = self._target, [layer for layer in after if isinstance(layer[2], Block)]
        text = [
            _at(x, y, row, target)
            for y, left, right in spans
            if y < target.rows
            for x, row in repair(blocks, y, left, min(right, target.columns))
        ]
        return b"".join(text + pictures)


def _area(layer: Layer) -> tuple[int, range, int]:
    x, y, art = layer
    return x, range(y, y + art.height), art.width


_picture = lru_cache(maxsize=256)(pixels.changes)  # viewers of one picture share its bytes


def _at(x: int, y: int, row: Row, target: Target) -> bytes:
    return b"\x1b[%d;%dH%b" % (y + 1, x + 1, _row(row, target)) if row else b""


def _sheet(sheet: Sheet, x: int, y: int, profile: Profile) -> bytes:
    usual, pattern, styles = sheet.shading
    parts = pattern.split(sheet.text)
    for n in range(1, len(parts), 2):
        style = styles(parts[n][0])
        parts[n] = _restyling(usual, style, profile) + parts[n] + _restyling(style, usual, profile)
    text = "".join(parts).replace("\n", f"\r\n\x1b[{x}C" if x else "\r\n")
    opening, closing = _restyling(PLAIN, usual, profile), _restyling(usual, PLAIN, profile)
    return encoded(f"\x1b[{y + 1};{x + 1}H{opening}{text}{closing}", profile.glyphs)


@lru_cache(maxsize=2048)
def _row(row: Row, target: Target) -> bytes:
    """A row's bytes, which start and end in the plain style."""
    parts: list[str] = []
    current, profile = PLAIN, target.profile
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

"""Frames to ANSI bytes: the one place that emits cursor moves and colours for text.

Everything is clipped to the window. A painter remembers only the last frame, whose blocks are
mostly shared, so it costs a connection almost no memory.
"""

from dataclasses import dataclass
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

TALL = 5  # rows
MOST_PLACES = 8  # for which one block keeps its bytes

_BLANK: Run = (" ", PLAIN)
_GAP = 4  # unchanged cells that are cheaper to write again than to jump over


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
        self._profile = profile
        self._size = size
        self._target = _target(size, profile)
        self._shown: Frame | None = None
        self._tall: tuple[tuple[int, ...], tuple[Row, ...], list[bytes]] = ((), (), [])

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
        target = self._target
        parts = [
            art.painted.get((x, y, target)) or self._block(x, y, art)
            if isinstance(art, Block)
            else _picture(None, art, x, y, self._profile)
            for x, y, art in frame
        ]
        return b"".join([BEGIN, CLEAR, *parts, END])

    def _block(self, x: int, y: int, block: Block) -> bytes:
        target = self._target
        rows = block.rows[: max(0, target.rows - y) if x < target.columns else 0]
        if len(rows) < TALL:
            parts = [_row_at(row, x, line, target) for line, row in enumerate(rows, y)]
        else:
            # The tall block that keeps changing is a chart, and it changes a few rows at a time.
            place, before, parts = self._tall
            if place != (x, y, len(rows)):
                before, parts = ((),) * len(rows), [b""] * len(rows)
            for n in [n for n, row in enumerate(rows) if row is not before[n]]:
                parts[n] = _row_at(rows[n], x, y + n, target)
            self._tall = (x, y, len(rows)), rows, parts
        if len(block.painted) >= MOST_PLACES:
            block.painted.clear()
        block.painted[x, y, target] = painted = b"".join(parts)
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


def _row_at(row: Row, x: int, y: int, target: Target) -> bytes:
    if not row:
        return b""
    return b"\x1b[%d;%dH%b" % (y + 1, x + 1, _row(clipped(row, target.columns - x), target.profile))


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
    elif fg and profile.colours is Colours.BASIC and profile.glyphs is Glyphs.CP437:
        bold |= fg.basic >= 8  # BBS terminals brighten text with bold, and nothing else
    inks = (_colour(ink, plane, profile) if ink else "" for plane, ink in ((30, fg), (40, bg)))
    return "1" * bold, "7" * reverse, *inks


def _colour(ink: Ink, plane: int, profile: Profile) -> str:
    if profile.colours is Colours.TRUE:
        return "{};2;{};{};{}".format(plane + 8, *ink.rgb.to_bytes(3))
    if profile.colours is Colours.EXTENDED:
        return f"{plane + 8};5;{nearest_extended(ink.rgb)}"
    bright, base = divmod(ink.basic, 8)
    return str(plane + base + 60 * (bright and profile.glyphs is not Glyphs.CP437))

"""Paints a picture of strips from the ready bytes of each, with no look at its cells.

A move changes nearly every cell, so finding the few that stay would save hardly any bytes.
"""

from functools import lru_cache
from itertools import chain
from sys import getsizeof

from mazehall.games.memo import Memo
from mazehall.games.picture import STRIP_BYTES, Strip, StripPicture
from mazehall.server.terminal import cursor, runs
from mazehall.server.terminal.profile import Profile


def changes(
    before: StripPicture | None, after: StripPicture, x: int, y: int, profile: Profile, columns: int
) -> bytes:
    """All from the first strip that is new to the last, in a window of so many columns."""
    old = before.strips if before else ()
    fresh = [number for number, strip in enumerate(after.strips) if strip not in old]
    if not fresh:
        return b""
    strips = after.strips[fresh[0] : fresh[-1] + 1]
    column = x + strips[0].left - after.strips[0].left
    starts = _line_starts(column, y, after.height, x + after.width >= columns)
    rows = zip(starts, *[_lines[strip, profile][after.top :] for strip in strips], strict=True)
    return b"".join([*chain.from_iterable(rows), b"\x1b[0m"])


_lines: Memo[tuple[Strip, Profile], tuple[bytes, ...]] = Memo(
    lambda key: runs.lines(key[0].draw(), key[1]),
    lambda _, lines: STRIP_BYTES + sum(map(getsizeof, lines)),
    48 << 20,
)


@lru_cache(maxsize=1024)
def _line_starts(x: int, y: int, height: int, reaches_edge: bool) -> list[bytes]:
    """Line feeds compress better, where they are safe."""
    if reaches_edge:
        return [cursor.move(x, y + row) for row in range(height)]
    return [cursor.move(x, y), *[cursor.next_line(x)] * (height - 1)]

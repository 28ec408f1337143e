"""Where a game's view, automap and side panel go, in a window of any size."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mazehall.games.frame import Layer, Size
from mazehall.games.views.classic.canvas import HEIGHT, WIDTH
from mazehall.games.views.wide.draw import MAX_SIZE as MAX_WIDE
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect

MAX_OVERHEAD = Size(200, 70)
MAX_AUTOMAP = Size(101, 41)
UPRIGHT = Size(60, 25)  # a room that is narrower and no shorter has its automap under the wide view


class Arrangement(Enum):
    """Which view the window is laid out around."""

    CLASSIC = auto()
    WIDE = auto()
    ABOVE = auto()


class Panel(NamedTuple):
    title: str
    columns: int
    rows: int = 0  # that it needs, when it stands under the wide view's automap


@dataclass(frozen=True, slots=True)
class Layout:
    outlines: tuple[Layer, ...]
    view: Rect | None
    overhead: Rect | None
    side: Rect | None
    text: Rect  # what is left underneath


@lru_cache(maxsize=512)
def arrange(
    size: Size,
    below: int,
    arrangement: Arrangement,
    automap: bool,
    extent: tuple[int, int],
    side: Panel | None,
) -> Layout:
    """Lay out the rows between the header and the last `below`. `extent` is the whole map's."""
    room, map = Rect(0, 1, size.columns, size.rows - 1 - below), Size(*extent)
    if side and size.columns < 72:
        side = None
    if arrangement is Arrangement.CLASSIC:
        return _classic(room, below, automap, map, side)
    if arrangement is Arrangement.WIDE:
        return _wide(room, below, automap, map, side)
    return _above(room, below, map, side)


def _classic(room: Rect, below: int, automap: bool, map: Size, side: Panel | None) -> Layout:
    spare = room.columns - WIDTH - 7 - (side.columns + 3 if side else 0)
    # Outlines need room, and on a Commodore's 40 columns each costs a cursor move in every row.
    if room.rows < HEIGHT + 2 or room.columns < 44:
        overhead = Rect(WIDTH + 1, 1, room.columns - WIDTH - 2, HEIGHT) if automap else None
        text = Rect(1, 1 + HEIGHT, room.columns - 2, below + room.rows - HEIGHT - 1)
        return Layout((), Rect(0, 1, WIDTH, HEIGHT), overhead, None, text)
    inside = min(spare, max(min(map.columns + 2, MAX_AUTOMAP.columns), 34))
    rows = max(HEIGHT, min(room.rows - 2, map.rows if automap else 0, MAX_AUTOMAP.rows))
    wanted = Panel("", WIDTH), Panel("map", inside) if automap else None, side
    panels = [panel for panel in wanted if panel]
    whole = sum(panel.columns + 3 for panel in panels) - 1
    x = max(1, (room.columns - max(whole, 62)) // 2)
    y = 1 + max(0, room.rows - rows - 6) // 3
    outlines, (view, *rest) = _boxed(x, y, rows, panels)
    text = Rect(x, y + rows + 2, room.columns - x - 1, room.rows + below - y - rows - 2)
    view = Rect(view.x, view.y + (rows - HEIGHT) // 2, WIDTH, HEIGHT)
    return Layout(outlines, view, rest[0] if automap else None, rest[-1] if side else None, text)


def _wide(room: Rect, below: int, automap: bool, map: Size, side: Panel | None) -> Layout:
    columns, rows = min(room.columns, MAX_WIDE.columns), min(room.rows, MAX_WIDE.rows)
    x, y = (room.columns - columns) // 2, 1 + (room.rows - rows) // 2
    text = Rect(x + 1, y + rows, columns - 2, below - 1)
    if not automap:
        return Layout((), Rect(x, y, columns, rows), None, None, text)
    if columns < UPRIGHT.columns and rows >= UPRIGHT.rows:
        tall = min(columns * 2 // 5, rows - 9)
        outlines, (overhead,) = _boxed(x, y + tall, rows - tall - 2, [Panel("map", columns - 2)])
        return Layout(outlines, Rect(x, y, columns, tall), overhead, None, text)
    inside = max(side.columns if side else 0, min(columns // 4, columns // 6 + 6))
    columns -= inside + 2
    side_rows = min(side.rows, rows // 2 - 2) + 2 if side else 0
    outlines, (overhead,) = _boxed(x + columns, y, rows - side_rows - 2, [Panel("map", inside)])
    panel = None
    if side:
        panels = [Panel(side.title, inside)]
        outline, (panel,) = _boxed(x + columns, y + rows - side_rows, side_rows - 2, panels)
        outlines += outline
    return Layout(outlines, Rect(x, y, columns, rows), overhead, panel, text)


def _above(room: Rect, below: int, map: Size, side: Panel | None) -> Layout:
    beside = side.columns + 3 if side else 0
    columns = min(room.columns - beside - bool(side), map.columns, MAX_OVERHEAD.columns)
    rows = min(room.rows, max(map.rows, 12 if side else 0), MAX_OVERHEAD.rows)
    x = max(0, (room.columns - max(columns + beside, 62 if side else 26)) // 2)
    y = 1 + (room.rows - rows + 1) // 3
    overhead = Rect(x, y, columns, rows)
    left = max(x, 1) if room.columns - x > 50 else 1
    text = Rect(left, y + rows, room.columns - left - 1, room.rows + below - y - rows)
    if not side:
        return Layout((), None, overhead, None, text)
    outlines, (panel,) = _boxed(x + columns + 1, y, rows - 2, [side])
    return Layout(outlines, None, overhead, panel, text)


def _boxed(x: int, y: int, rows: int, panels: list[Panel]) -> tuple[tuple[Layer, ...], list[Rect]]:
    outlines = ((x, y, widgets.boxes(rows + 2, tuple([panel[:2] for panel in panels]))),)
    insides = []
    for panel in panels:
        insides.append(Rect(x + 1, y + 1, panel.columns, rows))
        x += panel.columns + 3
    return outlines, insides

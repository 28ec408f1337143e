"""The editor's frame: the map, the preview, the keys and three lines of text."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.building.drawing import Pointed, SketchWindow
from mazehall.games.building.preview import sight_from
from mazehall.games.frame import Block, Frame, Layer, Row, Run, Size
from mazehall.games.perception.sight import Sight
from mazehall.games.views.classic.canvas import HEIGHT, WIDTH
from mazehall.games.views.overhead.window import size_of
from mazehall.server.runtime.text import clean
from mazehall.server.screens import widgets
from mazehall.server.screens.editor import wording
from mazehall.server.screens.viewport import LiveViewport
from mazehall.server.screens.widgets import Rect
from mazehall.server.services.building.desk import Desk

PANEL_FROM = 72  # columns, from which there is a panel beside the map
KEY_COLUMNS = 13  # for each key in the list
MAX_PANEL = 104
TEXT_ROWS = 3


class EditorHud:
    def __init__(self, desk: Desk, viewport: LiveViewport) -> None:
        self._overlay = self._preview = True
        self.follows = True  # the window stays still under the mouse
        self._desk = desk
        self._viewport = viewport
        self._window = SketchWindow()
        self._origin = 0, 0
        self._keys = Rect(0, 0, 0, 0)
        self._seen: tuple[object, Sight] | None = None

    def frame(self, size: Size, remark: Run | None) -> Frame:
        desk, bench = self._desk, self._desk.bench
        narrow = size.columns < PANEL_FROM
        room = Size(size.columns, size.rows - 2 - TEXT_ROWS * (1 + narrow))
        layers = [
            self._header(size),
            widgets.footer(size, wording.FOOTER if narrow else wording.WIDE_FOOTER, wording.KEYS),
        ]
        if narrow:
            room = room._replace(rows=room.rows - 2)
            self._keys = Rect(0, 1 + room.rows, size.columns, 2)
        else:
            spare = min(
                size.columns
                - size_of(bench.sketch.extent, is_dungeon=bench.sketch.is_dungeon).columns
                - 3,
                size.columns // 2,
                MAX_PANEL,
            )
            panel = max(spare, 2 * KEY_COLUMNS, size.columns // 4)
            room = room._replace(columns=size.columns - panel - 1)
            layers += self._panel(Rect(room.columns + 1, 1, panel, room.rows))
        layers.append((*self._keys[:2], _key_list(*self._keys[2:])))
        taken = self._window.fit(bench.sketch, room)
        self._origin = (room.columns - taken.columns) // 2, 1 + (room.rows - taken.rows) // 2
        review = desk.review if self._overlay else None
        layers += self._window.layers(*self._origin, bench, review, follow=self.follows)
        rows = TEXT_ROWS * (1 + narrow)
        layers.append((1, size.rows - 1 - rows, self._text(size.columns - 2, rows, remark)))
        return tuple(layers)

    def switch_overlay(self) -> None:
        self._overlay = not self._overlay

    def switch_preview(self) -> None:
        self._preview = not self._preview

    def spot(self, column: int, row: int) -> Pointed | None:
        if not self._origin[1]:
            return None  # nothing has been drawn yet
        return self._window.spot(column - self._origin[0], row - self._origin[1])

    def key_at(self, column: int, row: int) -> str:
        """The key that is listed there, if one is."""
        x, y, columns, rows = self._keys
        pitch = _key_pitch(rows)
        across, (left, down) = columns // pitch, ((column - x) // pitch, row - y)
        if 0 <= left < across and 0 <= down < rows and down * across + left < len(wording.KEYS):
            return wording.KEYS[down * across + left][0]
        return ""

    def _panel(self, area: Rect) -> list[Layer]:
        x, y, columns, rows = area
        wide = self._viewport.wide
        listed = -(-len(wording.KEYS) // (columns // KEY_COLUMNS))
        tall = min(max(columns // 3, 8), max(rows - listed - 1, rows // 2)) if wide else HEIGHT
        if not self._preview or tall > rows - 3:
            self._keys = area
            return []
        gap = rows - tall > listed or wide
        self._keys = Rect(x, y + tall + gap, columns, rows - tall - gap)
        bench = self._desk.bench
        if bench.sketch.is_block(bench.cursor):
            return [(x + 1, y + tall // 2, widgets.label("The cursor is in a block.", theme.FAINT))]
        wanted = bench.sketch, bench.cursor, bench.facing
        if not self._seen or self._seen[0] != wanted:
            self._seen = wanted, sight_from(*wanted)
        place = (
            Rect(x, y, columns, tall) if wide else Rect(x + (columns - WIDTH) // 2, y, WIDTH, tall)
        )
        return self._viewport.first_person(place, self._seen[1])

    def _header(self, size: Size) -> Layer:
        desk, sketch = self._desk, self._desk.bench.sketch
        title = clean(" · ".join(filter(None, (desk.place.name, sketch.title))))
        state = "saving…" if desk.unsaved else "saved"
        if desk.autosave.trouble or desk.autosave.conflict:
            state = "NOT SAVED"
        floors = len(sketch.floors)
        floor = f"< floor {desk.bench.cursor.floor}/{floors} >  " if floors > 1 else ""
        return widgets.header(size.columns, title, f"{floor}{state}")

    def _text(self, columns: int, rows: int, remark: Run | None) -> Block:
        """If all won't fit, the last passage has what it needs, and then the first."""
        desk = self._desk
        passages = [
            wording.verdict(desk.review),
            wording.under_cursor(desk.bench, desk.review),
            remark or wording.advice(desk.bench, desk.review),
        ]
        last = _lines(passages[2], columns, rows)
        first = _lines(passages[0], columns, min(rows // TEXT_ROWS, rows - len(last)))
        middle = _lines(passages[1], columns, rows - len(last) - len(first))
        return widgets.block(*first, *middle, *last)


def _lines(passage: Run, columns: int, most: int) -> list[Row]:
    text, style = passage
    lines = list(widgets.wrapped(text, columns))
    if len(lines) > most > 0:
        lines[most - 1] = widgets.fitted(" ".join(lines[most - 1 :]), columns)
    return [((line, style),) for line in lines[:most]]


def _key_pitch(rows: int) -> int:
    """The few keys that fit under the map have short words."""
    return KEY_COLUMNS if rows > 2 else 10


@lru_cache(maxsize=64)
def _key_list(columns: int, rows: int) -> Block:
    pitch = _key_pitch(rows)
    across = columns // pitch
    runs = [
        ((f" {key}", theme.ACCENT), (f" {does}".ljust(pitch - 2), theme.FAINT))
        for key, does in wording.KEYS[: across * rows]
    ]
    return Block(sum(runs[first : first + across], ()) for first in range(0, len(runs), across))

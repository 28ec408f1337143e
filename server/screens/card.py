"""A menu or page in a large window stands in the middle, in an outline, and not in a corner."""

from collections.abc import Iterable

from mazehall.games.frame import Frame, Layer, Size
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Hints

LARGE = Size(100, 30)  # the least window that has a card
MARGIN = Size(8, 4)  # around a card's inside, on both sides together
COLUMNS = 78
LEAST_ROWS = 14


def room(window: Size, wanted: Size) -> Size:
    """The size to draw for: that of the window, or of the card in it."""
    if window.columns < LARGE.columns or window.rows < LARGE.rows:
        return window
    return Size(
        min(max(wanted.columns, COLUMNS), window.columns - MARGIN.columns),
        min(max(wanted.rows, LEAST_ROWS), window.rows - MARGIN.rows),
    )


def frame(window: Size, size: Size, layers: Iterable[Layer], hints: Hints) -> Frame:
    """Layers that were drawn for `room`, with their last row left free. The hints go under it."""
    _, _, footer = last_row = widgets.footer(size, hints)
    if size == window:
        return *layers, last_row
    left = (window.columns - size.columns) // 2
    top = 1 + (window.rows - size.rows - 2) * 2 // 5
    outline = widgets.boxes(size.rows + 1, (("", size.columns + 2),))
    moved = ((left + x, top + y, art) for x, y, art in layers)
    return (left - 2, top - 1, outline), *moved, (left, top + size.rows, footer)

"""A Pacman layout: `%` walls and no `#`. Pacman starts at `P`, and every dot is a goal."""

from mazehall.maps.formats import defaults, grid
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.page import Page

_LEGEND = grid.Legend(
    format="pacman", walls="%", starts="P", goals=".", choose=defaults.by_largest_area
)


def read(page: Page) -> Draft | None:
    body = page.body(lambda line: _LEGEND.is_row(line) or line.count("#") > 1)
    if body is None or "#" in body.text or not _LEGEND.is_drawn_in(body):
        return None
    return grid.read(body, _LEGEND)

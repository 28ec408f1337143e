"""One character a cell. The wall is `#` if there is any, else `X` and `x`, else `*`."""

from functools import partial

from mazehall.maps.formats import defaults, grid
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.page import Page

STARTS = "SAsa"
GOALS = "EBFGTebfgt"

_LEGENDS = tuple(
    grid.Legend(
        format="character-grid", walls=walls, starts=STARTS, goals=GOALS, choose=defaults.for_grid
    )
    for walls in ("#", "Xx", "*")
)


def read(page: Page) -> Draft | None:
    for legend in _LEGENDS:
        body = page.body(partial(_is_row, legend, page.lines[-3:]))
        if body and legend.is_drawn_in(body):
            return grid.read(body, legend)
    return None


def _is_row(legend: grid.Legend, last_rows: list[str], line: str) -> bool:
    """Where the floor is a letter, as in `SOOOX`, a row can pass for a word."""
    if legend.is_row(line):
        return True
    floor = set(line.rstrip()).difference(STARTS, GOALS, legend.walls)
    if len(floor) != 1 or not (letter := floor.pop()).isalpha():
        return False
    return any(letter in row and len(row.rstrip()) == len(line.rstrip()) for row in last_rows)

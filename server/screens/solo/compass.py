"""The panel beside a solo maze: the compass, the player's place, and their steps."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.chart import ARROWS
from mazehall.games.frame import PLAIN, Block, Layer, Row
from mazehall.games.solo import Run
from mazehall.maps.geometry import Cell, Direction
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

PANEL = Panel("compass", 15)


def layers(area: Rect, run: Run) -> tuple[Layer, ...]:
    (x, y, _, _), (cell, facing) = area, run.pose
    return (
        (x, y + 1, _compass(facing)),
        (x + 2, y + 7, _place(cell)),
        (x + 2, y + 10, _tally(run.steps, run.map.par)),
    )


@lru_cache(maxsize=4)
def _compass(facing: Direction) -> Block:
    north, east, south, west = (
        (letter, theme.ACCENT if side == facing else theme.FAINT)
        for side, letter in enumerate("NESW")
    )
    indent, needle = (" " * 7, PLAIN), (ARROWS[facing], theme.ACCENT)
    spoke: Row = (indent, ("│", theme.BORDER))
    arm = (" ─ ", theme.BORDER)
    middle = (("   ", PLAIN), west, arm, needle, arm, east)
    words = ((f"  facing {facing.name.lower()}", PLAIN),)
    return Block([(indent, north), spoke, middle, spoke, (indent, south), (), (), words])


@lru_cache(maxsize=1024)
def _place(cell: Cell) -> Block:
    return Block([((f"({cell[0]},{cell[1]})", PLAIN),)])


@lru_cache(maxsize=2048)
def _tally(steps: int, par: int | None) -> Block:
    target = "free walk" if par is None else f"par   {par}"
    return Block([((f"steps {steps}", theme.STRONG),), ((target, theme.FAINT),)])

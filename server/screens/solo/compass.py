"""The panel beside a solo maze: the compass, the player's place, and their steps."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.chart import ARROWS
from mazehall.games.frame import PLAIN, Block, Layer, Row, Shading, Sheet
from mazehall.games.solo import Run
from mazehall.maps.geometry import Cell, Direction
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

PANEL = Panel("compass", 15)
_PLAIN, _STRONG = Shading(PLAIN), Shading(theme.STRONG)


def layers(area: Rect, run: Run) -> tuple[Layer, ...]:
    x, y, pose = area.x, area.y, run.pose
    return (
        (x, y + 1, _compass(pose.facing, run.map.par)),
        (x + 2, y + 7, _place(pose.cell)),
        (x + 2, y + 10, _steps(run.steps)),
    )


@lru_cache(maxsize=512)
def _compass(facing: Direction, par: int | None) -> Block:
    north, east, south, west = (
        (letter, theme.ACCENT if side == facing else theme.FAINT)
        for side, letter in enumerate("NESW")
    )
    indent, needle = (" " * 7, PLAIN), (ARROWS[facing], theme.ACCENT)
    spoke: Row = (indent, ("│", theme.BORDER))
    arm = (" ─ ", theme.BORDER)
    middle = (("   ", PLAIN), west, arm, needle, arm, east)
    words = ((f"  facing {facing.name.lower()}", PLAIN),)
    target = (("  free walk" if par is None else f"  par   {par}", theme.FAINT),)
    rose = [(indent, north), spoke, middle, spoke, (indent, south)]
    return Block([*rose, (), (), words, (), (), target])


@lru_cache(maxsize=1024)
def _place(cell: Cell) -> Block:
    return Sheet(text := f"({cell[0]},{cell[1]})", len(text), 1, _PLAIN)


@lru_cache(maxsize=1024)
def _steps(steps: int) -> Block:
    return Sheet(text := f"steps {steps}", len(text), 1, _STRONG)

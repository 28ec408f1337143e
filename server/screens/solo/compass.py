"""The panel beside a solo maze: the compass, the player's place, and their steps."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import PLAIN, Block, Layer, Row
from mazehall.games.views.overhead.window import ARROWS
from mazehall.maps.geometry import Cell, Direction
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

PANEL = Panel("compass", 15)


def layers(area: Rect, actor: Actor, par: int | None) -> tuple[Layer, ...]:
    cell, facing = actor.pose
    return (
        (area.x, area.y + 1, _rose(facing, par)),
        (area.x + 2, area.y + 7, _place(cell)),
        (area.x + 2, area.y + 10, _steps(actor.steps)),
    )


@lru_cache(maxsize=512)
def _rose(facing: Direction, par: int | None) -> Block:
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


@lru_cache(maxsize=2048)
def _place(cell: Cell) -> Block:
    return Block([((f"({cell[0]},{cell[1]})", PLAIN),)])


@lru_cache(maxsize=2048)
def _steps(count: int) -> Block:
    return Block([((f"steps {count}", theme.STRONG),)])

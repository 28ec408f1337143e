"""The panel beside a solo maze: the compass, the player's place, and their steps."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import PLAIN, Block, Layer, Row
from mazehall.games.views.overhead.window import ARROWS
from mazehall.maps.geometry import Direction
from mazehall.server.screens import widgets
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

PANEL = Panel("compass", 15)


def layers(area: Rect, actor: Actor, par: int | None) -> tuple[Layer, ...]:
    (column, row), facing = actor.pose
    return (
        (area.x, area.y + 1, _rose(facing, par)),
        (area.x + 2, area.y + 7, widgets.label(f"({column},{row})")),
        (area.x + 2, area.y + 10, widgets.label(f"steps {actor.steps}", theme.STRONG)),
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

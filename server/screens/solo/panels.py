"""The panel beside a solo game in first person: the player's place, steps, and gap to a ghost."""

from functools import lru_cache

from mazehall.games import theme
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import PLAIN, Block, Layer, Row
from mazehall.games.views.overhead.window import ARROWS
from mazehall.games.words import gap
from mazehall.maps.geometry import Direction
from mazehall.server.screens import widgets
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

COMPASS = Panel("compass", 15)  # beside the 16x15 view
RUN = Panel("run", 19, rows=3)  # under the wide view's automap
_FACING = [widgets.label(f"facing {side.name.lower():5}") for side in Direction]


def compass(area: Rect, actor: Actor, par: int | None, gap_ms: int | None) -> list[Layer]:
    (column, row), facing = actor.pose
    return [
        (area.x, area.y + 1, _rose(facing, par)),
        (area.x + 2, area.y + 7, widgets.label(f"({column},{row})")),
        (area.x + 2, area.y + 10, widgets.label(f"steps {actor.steps}", theme.STRONG)),
        *_gap(area.x + 2, area.y + 13, gap_ms),
    ]


def run(area: Rect, actor: Actor, par: int | None, gap_ms: int | None) -> list[Layer]:
    x, steps = area.x + 1, widgets.label(f"steps {actor.steps}", theme.STRONG)
    return [
        (x, area.y, _FACING[actor.pose.facing]),
        (x, area.y + 1, steps),
        (x + steps.width, area.y + 1, widgets.label(f", par {par}" if par else "", theme.FAINT)),
        *_gap(x, area.y + 2, gap_ms),
    ]


def _gap(x: int, y: int, ms: int | None) -> list[Layer]:
    if ms is None:
        return []
    return [(x, y, widgets.label(gap(ms), theme.BAD if ms > 0 else theme.GOOD))]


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

"""The panel beside a solo maze: the compass, the player's place, and their steps."""

from mazehall.games import theme
from mazehall.games.chart import ARROWS
from mazehall.games.frame import PLAIN, Block, Layer, Row, Shading, Sheet
from mazehall.games.memo import Memo
from mazehall.games.solo import Run
from mazehall.maps.geometry import Cell, Direction
from mazehall.server.screens.layout import Panel
from mazehall.server.screens.widgets import Rect

PANEL = Panel("compass", 15)


def layers(area: Rect, run: Run) -> tuple[Layer, ...]:
    x, y, pose = area.x, area.y, run.pose
    return (
        (x, y + 1, _ROSES[pose.facing, run.map.par]),
        (x + 2, y + 7, _PLACES[pose.cell]),
        (x + 2, y + 10, _STEPS[run.steps]),
    )


def _rose(showing: tuple[Direction, int | None]) -> Block:
    facing, par = showing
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


def _line(text: str, shading: Shading) -> Block:
    return Sheet(text, len(text), 1, shading)


_PLAIN, _STRONG = Shading(PLAIN), Shading(theme.STRONG)
_ROSES = Memo(_rose, 512)
_PLACES: Memo[Cell, Block] = Memo(lambda cell: _line(f"({cell[0]},{cell[1]})", _PLAIN), 2048)
_STEPS: Memo[int, Block] = Memo(lambda steps: _line(f"steps {steps}", _STRONG), 2048)

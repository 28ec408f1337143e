"""What a watcher or a replay shows of one runner: their view, holdings, and what they were told."""

from mazehall.games import theme
from mazehall.games.frame import Layer, Size, width
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.perception.sight import Sight
from mazehall.games.views.things import telling
from mazehall.server.runtime.text import clean
from mazehall.server.screens import holdings, widgets
from mazehall.server.screens.caption import captioned
from mazehall.server.screens.descent import hud, words
from mazehall.server.screens.layout import Layout, Panel
from mazehall.server.screens.viewport import LiveViewport, Viewport


def show(
    size: Size, viewport: Viewport, sight: Sight, status: str, side: Panel | None = None
) -> tuple[Layout, list[Layer]]:
    if isinstance(sight, DescentSight):
        return hud.show(size, viewport, sight, words.witnessed(sight))
    rows = 2 if holdings.has_row(sight) else 1
    layout, layers = viewport.show(size, rows + 1, sight, side)
    x, y, columns, _ = layout.text
    told = clean(telling.with_sign(telling.latest(sight, onlooking=True), sight))
    if rows > 1:
        layers.append((x, y, holdings.row(sight, columns)))
    if told and width(told) <= columns:
        both = f"{status} {told}"
        status, told = both if width(both) <= columns else told, ""
    layers.append((x, y + rows - 1, widgets.label(status, theme.STRONG)))
    if told:
        focus = 0 if layout.view else viewport.player_row
        layers = captioned(layers, size, told, layout.text, rows, focus)
    return layout, layers


def text(viewport: LiveViewport, sight: Sight, status: str) -> str:
    if isinstance(sight, DescentSight):
        return "\n".join(words.passages(viewport.text(sight), sight, words.witnessed(sight)))
    told = clean(telling.latest(sight, onlooking=True))
    return "\n".join(filter(None, (viewport.text(sight), told, telling.holdings(sight), status)))

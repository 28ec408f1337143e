"""A remark that is too long for a game's status line, such as a sign, shown whole."""

from mazehall.games import theme
from mazehall.games.frame import Block, Layer, Size, Style
from mazehall.games.picture import FlatPicture
from mazehall.server.screens import widgets
from mazehall.server.screens.widgets import Rect

STYLE = Style(theme.MIST, reverse=True)
MAX_COLUMNS = 80


def captioned(
    layers: list[Layer], size: Size, text: str, under: Rect, taken: int, focus: int = 0
) -> list[Layer]:
    """Below the `taken` rows of the text area if there is room, and else over the view's foot.

    It goes over the view's head if the row `focus`, where the player is, would be covered.
    """
    left, banner = _banner(size, text, under)
    if under.y + taken + banner.height < size.rows:
        return [*layers, (left, under.y + taken, banner)]
    top = max(under.y - banner.height, 0)
    if focus >= top and focus > banner.height:
        return [*layers, (left, 1, banner)]
    return [*(_ending_by(layer, top) for layer in layers), (left, top, banner)]


def in_place_of_status(
    layers: list[Layer], size: Size, text: str, under: Rect, holdings: Block | None
) -> list[Layer]:
    """For the wide view, whose panel has all that the status would say. It hides the least."""
    (left, banner), held = _banner(size, text, under), holdings.height if holdings else 0
    top = min(under.y, size.rows - 1 - banner.height - held)
    layers = [_ending_by(layer, top) for layer in layers] if top < under.y else layers
    return [*layers, *([(under.x, top, holdings)] if holdings else []), (left, top + held, banner)]


def _banner(size: Size, text: str, under: Rect) -> tuple[int, Block]:
    left = max(under.x - 1, 0) if size.columns > MAX_COLUMNS else 0
    return left, widgets.banner(text, min(size.columns - left, MAX_COLUMNS), STYLE)


def _ending_by(layer: Layer, row: int) -> Layer:
    """Nothing may lie over a picture."""
    x, y, art = layer
    if isinstance(art, FlatPicture):
        return x, y, FlatPicture(art.colours[: 2 * max(row - y, 1)])
    return layer

"""Everything that decides a picture of the chain but its size.

A scene that exists is within the limits, and equal scenes give equal pictures, so a scene can be
a cache key. The explorer's steps stop at the limits where the constructor refuses.
"""

from dataclasses import dataclass, replace

from mazehall.games.steiner.chain import MAX_ORDER, MAX_ORDERS
from mazehall.games.steiner.palettes import DEFAULT_PALETTE, PALETTES

MAX_OFFSET = 0.9
MAX_ZOOM = 1e10  # a pixel of the largest picture is still some 200 float64 steps wide


@dataclass(frozen=True, slots=True)
class Scene:
    orders: tuple[int, ...]
    palette: str = DEFAULT_PALETTE
    outlines: bool = False
    offset: float = 0  # how far the chain's middle is slid up, in top radii
    zoom: float = 1
    centre: complex = 0  # the point in the middle of the picture, in top radii, y up
    turn: float = 0  # the picture at 1 is the picture at 0
    levels: int | None = None  # the greatest depth drawn: 0 is the top circle alone

    def __post_init__(self) -> None:
        # Each is written so that NaN fails it.
        checks = {
            f"Give from 1 to {MAX_ORDERS} orders.": 1 <= len(self.orders) <= MAX_ORDERS,
            f"Each order must be a whole number from 1 to {MAX_ORDER}.": all(
                isinstance(order, int) and 1 <= order <= MAX_ORDER for order in self.orders
            ),
            f"The palette must be one of: {', '.join(PALETTES)}.": self.palette in PALETTES,
            f"The offset must be from -{MAX_OFFSET} to {MAX_OFFSET}.": (
                abs(self.offset) <= MAX_OFFSET
            ),
            f"The zoom must be from 1 to {MAX_ZOOM:,.0f}.": 1 <= self.zoom <= MAX_ZOOM,
            "The centre's x and y must each be from -1 to 1.": (
                abs(self.centre.real) <= 1 and abs(self.centre.imag) <= 1
            ),
            "The turn must be from 0 to 1.": 0 <= self.turn <= 1,
            f"The levels must be a whole number from 0 to {MAX_ORDERS}.": (
                self.levels is None
                or (isinstance(self.levels, int) and 0 <= self.levels <= MAX_ORDERS)
            ),
        }
        for complaint, sound in checks.items():
            if not sound:
                raise ValueError(complaint)

    def zoomed(self, factor: float) -> "Scene":
        """Closer by a factor. The last of the way out also leads back to the middle."""
        zoom = min(self.zoom * factor, MAX_ZOOM)
        if zoom < 1 + 1e-9:  # whatever the rounding, in and out again is the same scene
            zoom = 1
        reach = min(zoom - 1, 1) if factor < 1 else 1
        return replace(self, zoom=zoom, centre=_within(self.centre, reach))

    def panned(self, dx: float, dy: float) -> "Scene":
        """Looking further right and up, by fractions of the picture's shorter side."""
        return replace(self, centre=_within(self.centre + complex(dx, dy) * 2 / self.zoom, 1))

    def slid(self, amount: float) -> "Scene":
        return replace(self, offset=_clamped(round(self.offset + amount, 9), MAX_OFFSET))

    def next_palette(self) -> "Scene":
        names = list(PALETTES)
        return replace(self, palette=names[(names.index(self.palette) + 1) % len(names)])


def _clamped(value: float, reach: float) -> float:
    return min(max(value, -reach), reach)


def _within(point: complex, reach: float) -> complex:
    return complex(_clamped(point.real, reach), _clamped(point.imag, reach))

"""The colours of the chain. A palette gives one colour to each depth.

The default gives a depth the same colour in every chain, and its neighbouring depths stay apart
in 256 colours, in 16 and in none. The others spread a ramp over the depths that a chain has.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

Colours = NDArray[np.float64]  # depth by RGB, from 0 to 255
Palette = Callable[[int], Colours]  # from the number of depths

BACKGROUND = (0, 0, 0)
DEFAULT_PALETTE = "dusk"

# A ramp is cut into no more steps than this, so that depths stay apart. Then it turns back.
_RAMP_STEPS = 5


def _parsed(codes: str) -> Colours:
    return np.array(list(bytes.fromhex(codes)), float).reshape(-1, 3)


def _fixed(codes: str, depths: int) -> Colours:
    return _parsed(codes)[:depths]


def _ramp(codes: str, depths: int) -> Colours:
    stops = _parsed(codes)
    steps = min(depths - 1, _RAMP_STEPS)
    # Counted from the deepest, which covers the most and so gets the end of the ramp.
    along = abs(np.arange(depths)[::-1] % (2 * steps) - steps) / steps
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(along, places, channel) for channel in stops.T], axis=1)


PALETTES: dict[str, Palette] = {
    DEFAULT_PALETTE: partial(
        _fixed,
        "241a70 8a2bb0 f8566e ffd23f 14a8b0 f4fbef 2f62e0 7ff0c8 0c8a4a "
        "d8f060 e0641c ffd9c2 c42348 ff9ff0 5a34c8 6cd8ff 1c6478",
    ),
    "ember": partial(_ramp, "4a0c20 9c1428 e4441c ff8c1a ffcb47 fff6d0"),
    "lagoon": partial(_ramp, "0c2468 0a58a4 0896b8 2cd0c0 a0f4d0 fcffe8"),
    "moss": partial(_ramp, "0a3c30 146c3c 3ca03c 94cc38 e0e858 fffcc8"),
    "orchid": partial(_ramp, "281868 5c28b0 a840d8 f06cd0 ffb0d0 fff0ec"),
    "porcelain": partial(_ramp, "f6f2e6 b4d0f0 6c9ce4 3464cc 1c389c 101c60"),
}

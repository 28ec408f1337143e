"""The colours of the chain. A palette gives one colour to each depth.

The default gives a depth the same colour in every chain, and its neighbouring depths stay apart
in 256 colours, in 16 and in none. The others spread a ramp over the depths that a chain has,
and shade the deepest circles like pearls, which parts them where they touch.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Swatches = NDArray[np.float64]  # depth by RGB, from 0 to 255


class ChainPalette(NamedTuple):
    colours: Callable[[int], Swatches]  # from the number of depths
    sheen: float  # how far the deepest circles fade to their parent's colour at the rim


BACKGROUND = (0, 0, 0)
DEFAULT_PALETTE = "dusk"

# Dark and light by turns, with the hue drifting so that blurred depths don't go grey.
_DUSK = (
    "241a70 8a2bb0 f8566e ffd23f f2681c fff6dc e0388c ffe96a 22a058 "
    "b4f880 0e94a8 c0f8ff 2450d8 6cd8ff 6030d0 f8c0ff b01c8c"
)

# A ramp is cut into no more steps than this, so that depths stay apart. Then it turns back.
_RAMP_STEPS = 5


def _parsed(codes: str) -> Swatches:
    return np.array(list(bytes.fromhex(codes)), float).reshape(-1, 3)


def _fixed(codes: str, depths: int) -> Swatches:
    return _parsed(codes)[:depths]


def _ramp(codes: str, depths: int) -> Swatches:
    stops = _parsed(codes)
    steps = min(depths - 1, _RAMP_STEPS)
    # Counted from the deepest, which covers the most and so gets the end of the ramp.
    along = abs(np.arange(depths)[::-1] % (2 * steps) - steps) / steps
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(along, places, channel) for channel in stops.T], axis=1)


PALETTES: dict[str, ChainPalette] = {
    DEFAULT_PALETTE: ChainPalette(partial(_fixed, _DUSK), 0),
    "ember": ChainPalette(partial(_ramp, "400a1c 841028 c42420 f05c14 ffa424 ffec8c"), 0.8),
    "lagoon": ChainPalette(partial(_ramp, "0a1c60 0a4498 0874b8 10acc4 48e0cc d0ffe8"), 0.8),
    "moss": ChainPalette(partial(_ramp, "084420 106830 28902c 58b434 a4d838 f4f880"), 0.8),
    "orchid": ChainPalette(partial(_ramp, "241460 4c209c 8430cc c844d4 fc78c4 ffd4dc"), 0.8),
    "porcelain": ChainPalette(partial(_ramp, "f6f2e6 b4d0f0 6c9ce4 3464cc 1c389c 101c60"), 0.8),
}

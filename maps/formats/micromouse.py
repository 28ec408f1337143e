"""A micromouse binary: a byte for each of 16 by 16 cells, column by column from the bottom left."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mazehall.maps import build
from mazehall.maps.formats import defaults
from mazehall.maps.formats.draft import Draft
from mazehall.maps.geometry import COMPASS

_SIDE = 16


def read(data: bytes) -> Draft | None:
    if len(data) != _SIDE * _SIDE or max(data) >= 16:
        return None
    columns = np.frombuffer(data, np.uint8).reshape(_SIDE, _SIDE)
    return replace(draft("micromouse-binary", columns), headers=None)


def draft(format: str, columns: NDArray[np.uint8]) -> Draft:
    """From wall bits (N=1, E=2, S=4, W=8), indexed [x, y] from the bottom left."""
    cells = np.rot90(columns)
    return Draft(
        format=format,
        edges=build.edges_from(cells >> side & 1 == 1 for side in map(int, COMPASS)),
        goals=np.zeros(cells.shape, np.bool_),
        choose=partial(defaults.for_micromouse, *columns.shape),
    )

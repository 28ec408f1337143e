"""The columns of a picture in which one wall shows, with the floor, the ceiling and any figures."""

from functools import partial
from typing import Any

import numpy as np

from mazehall.games.memo import Memo
from mazehall.games.perception.cone import Face, spans_of
from mazehall.games.picture import STRIP_BYTES, FlatPixels, Strip
from mazehall.games.views.wide.floor import backdrop
from mazehall.games.views.wide.stage import PieceKey, Stage, pieces
from mazehall.games.views.wide.walls import wall
from mazehall.maps.geometry import Edge


def _cut(
    stage: Stage, rays: int, face: Face, edge: Edge, dark: bool, ornament: bool, *figures: PieceKey
) -> list[Strip]:
    """Where these rays meet a wall. A nearer wall may hide the middle of it."""
    spans = [(stage.column(span.start), stage.column(span.stop)) for span in spans_of(rays)]
    keys = (wall, stage, face, edge, dark, ornament), *reversed(figures)
    return [
        Strip(start, partial(_drawn, stage, keys, start, stop))
        for start, stop in spans
        if start < stop
    ]


def _drawn(stage: Stage, keys: tuple[PieceKey, ...], start: int, stop: int) -> FlatPixels:
    colours = pieces[backdrop, stage].colours.copy()
    for key in keys:
        area, its_colours, solid = pieces[key]
        np.copyto(colours[area], its_colours, where=solid)
    return colours[:, start:stop]


# By the arguments of `_cut`, whose figures are those in front of the wall, the nearest first.
strips: Memo[tuple[Any, ...], list[Strip]] = Memo(
    lambda key: _cut(*key), lambda _, cut: STRIP_BYTES * len(cut), 24 << 20
)

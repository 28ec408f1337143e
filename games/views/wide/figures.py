"""The pieces of goals, things, treasure, players and the minotaur.

Those in the viewer's own cell look in from the bottom of the picture, and leave the way clear.
"""

from functools import lru_cache

import numpy as np

from mazehall.games.figure import Look, Paint
from mazehall.games.frame import Ink
from mazehall.games.perception.cone import Spot
from mazehall.games.picture import FlatPixels, flat_colours
from mazehall.games.theme import NIGHT
from mazehall.games.views.wide.floor import ground
from mazehall.games.views.wide.letters import letter
from mazehall.games.views.wide.shapes import Paints, mat_stencil, stencil
from mazehall.games.views.wide.stage import EYE, Piece, Stage
from mazehall.games.views.wide.surface import Floats

COMPANIONS = (0.31, 0.69, 0.1, 0.9, 0.82)  # where they stand across the picture
MAX_ABREAST = THINGS_PLACE = len(COMPANIONS) - 1

_FIXED = {
    Paint.BLACK: 0x08060C,
    Paint.SKIN: 0xFFD7AF,
    Paint.BONE: 0xEEE8D5,
    Paint.HIDE: 0x680808,
    Paint.FUR: 0xB81414,
    Paint.IRON: 0x6C6C6C,
    Paint.WOOD: 0xAF5F00,
    Paint.FIRE: 0xFFE020,
    Paint.WHITE: 0xFFFFFF,
}


def figure(
    stage: Stage, spot: Spot, look: Look, ink: Ink, initial: str, place: int, abreast: int
) -> Piece:
    """One of so many who stand abreast in a cell."""
    if spot.x or spot.y:
        aside, depth = stage.stance.locate(spot.x, spot.y)
        scale, gap = stage.upright / depth, 0.96 / max(abreast, 2)
        middle = (
            stage.width / 2 + (aside + (place - (abreast - 1) / 2) * gap) * stage.across / depth
        )
        height = max(look.shape.height * scale * min(1, 0.5 + gap), look.min_pixels)
        foot = stage.horizon + EYE * scale
    else:
        depth, height = 0, max(min(look.shape.height, 0.58) * stage.upright / 2, look.min_pixels)
        middle, foot = COMPANIONS[place] * stage.width, stage.height + 0.1 * height
    paints = _labelled(look, initial, round(height))
    top, left = round(foot) + 1 - len(paints), round(middle) - paints.shape[1] // 2
    paints = paints[max(-top, 0) : max(stage.height - top, 0)]
    paints = paints[:, max(-left, 0) : max(stage.width - left, 0)]
    return _piece(paints, max(top, 0), max(left, 0), _colours(ink, depth))


def mat(stage: Stage, spot: Spot, look: Look, ink: Ink) -> Piece:
    """What a figure lays on the floor of its cell."""
    _, x, y = ground(stage)
    across, along = np.where(stage.falls > 0, x - spot.x + 0.5, -1), spot.y - y + 0.5
    return _cropped(stage, spot, _sampled(mat_stencil(look), across, along), ink)


def fence(stage: Stage, spot: Spot, look: Look, ink: Ink, label: str) -> Piece:
    """A shape that stands along those sides of its cell that face the viewer."""
    x, y = np.subtract((spot.x, spot.y), stage.stance.eye)
    paints = np.zeros((stage.height, stage.width), np.uint8)
    for out, aside, outward, sideways in ((x, -y, stage.dx, -stage.dy), (y, x, stage.dy, stage.dx)):
        if abs(out) <= 0.5:
            continue
        with np.errstate(divide="ignore"):
            depth = ((out - np.sign(out) / 2) / outward).clip(-1, 99)
        across = np.where(depth > 0, (depth * sideways - aside) * np.sign(out) + 0.5, -1)
        if len(columns := np.flatnonzero((across >= 0) & (across < 1))):
            height = look.shape.height * stage.upright / depth[columns].mean()
            side = stencil(look, max(round(height), 1), label, (len(columns) + 1) // 2)
            down = 1 - (EYE - stage.falls * depth) / look.shape.height
            paints = np.where(paints, paints, _sampled(side, across, down))
    return _cropped(stage, spot, paints, ink)


def _sampled(paints: Paints, across: Floats, down: Floats) -> Paints:
    """At places that run from 0 to 1 in each direction. Outside those there is nothing."""
    rows, columns = paints.shape
    row, column = np.floor(down * rows).clip(-1, rows), np.floor(across * columns).clip(-1, columns)
    sampled: Paints = np.pad(paints, (0, 1))[row.astype(int), column.astype(int)]
    return sampled


def _cropped(stage: Stage, spot: Spot, paints: Paints, ink: Ink) -> Piece:
    rows, columns = paints.nonzero()
    top, left = rows.min(initial=stage.height), columns.min(initial=stage.width)
    paints = paints[top : rows.max(initial=0) + 1, left : columns.max(initial=0) + 1]
    return _piece(paints, top, left, _colours(ink, stage.stance.locate(spot.x, spot.y)[1]))


def _piece(paints: Paints, top: int, left: int, colours: FlatPixels) -> Piece:
    rows, columns = paints.shape
    area = np.s_[top : top + rows, left : left + columns]
    return Piece(area, colours[paints], paints != Paint.NONE)


@lru_cache(maxsize=1024)
def _labelled(look: Look, initial: str, height: int) -> Paints:
    """A figure with its outline, and its initial on its chest or, if it is small, over its head."""
    paints = np.pad(stencil(look, height, initial if look.shape.label else ""), 1)
    if height >= 5:
        solid = paints != Paint.NONE
        near = [np.roll(solid, shift, axis) for shift in (-1, 1) for axis in (0, 1)]
        paints[np.any(near, axis=0) & ~solid] = Paint.BLACK
    if look.shape.chest is None or not initial or height < 6:
        return paints
    if height >= 15:
        dots = letter(initial, max(1, round(height / 20)))
        top = 1 + round(look.shape.chest * height / 100 - len(dots) / 2)
        badge = dots * np.uint8(Paint.BLACK)
    else:
        badge = np.where(np.pad(letter(initial, 1), 1), Paint.GLINT, Paint.BLACK)
        paints, top = np.pad(paints, ((len(badge), 0), (0, 0))), 0
    left = (paints.shape[1] - len(badge) + 1) // 2
    under = paints[top : top + len(badge), left : left + len(badge)]
    np.copyto(under, badge, "unsafe", where=badge != Paint.NONE)
    return paints


@lru_cache(maxsize=1024)
def _colours(ink: Ink, depth: float) -> FlatPixels:
    own = np.array(_channels(ink.rgb))
    colours = np.zeros((len(Paint), 3))
    colours[[Paint.INK, Paint.SHADE, Paint.GLINT]] = own, own * 0.62, own * 0.55 + 255 * 0.45
    colours[list(_FIXED)] = [_channels(rgb) for rgb in _FIXED.values()]
    murk = min(max(depth - 3, 0) * 0.04, 0.25)
    colours[: Paint.FIRE] += (_channels(NIGHT.rgb) - colours[: Paint.FIRE]) * murk
    return flat_colours(colours.astype(np.uint8))


def _channels(rgb: int) -> list[int]:
    return list(rgb.to_bytes(3))

"""Puts a picture together from cached pieces, the farthest first.

A viewer has only a few stances, so each wall and figure is drawn just once for each place in view.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from mazehall.games.figure import Figure
from mazehall.games.frame import FlatPicture, Ink, Size
from mazehall.games.looks import GOAL
from mazehall.games.perception.cone import Spot
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.views.things.table import figure_of, look_of
from mazehall.games.views.wide.figures import MAX_ABREAST, THINGS_PLACE, fence, figure, mat
from mazehall.games.views.wide.floor import backdrop
from mazehall.games.views.wide.glide import Camera
from mazehall.games.views.wide.scenery import in_the_dark
from mazehall.games.views.wide.stage import Detail, Piece, Stage, pieces, stage_for
from mazehall.games.views.wide.themes import ROOFED, SCENERIES
from mazehall.games.views.wide.walls import wall
from mazehall.maps.geometry import Cell, Edge

MAX_SIZE = Size(200, 60)
GRAIN = Size(4, 2)  # a picture is cut from one whose size is a multiple of this, so that more share
BEACON = Ink(0x30D75F, 10)  # behind the goal's star: gold alone would pass for a torch


def draw(sight: Sight, camera: Camera, size: Size, detail: Detail) -> FlatPicture:
    columns, rows = min(size.columns, MAX_SIZE.columns), min(size.rows, MAX_SIZE.rows)
    whole = Size(columns + -columns % GRAIN.columns, rows + -rows % GRAIN.rows)
    scenery = (SCENERIES if sight.floor == 1 else ROOFED)[sight.theme]
    stage = stage_for(whole, camera.stance, in_the_dark(scenery) if sight.dark else scenery, detail)
    colours = pieces[backdrop, stage].colours.copy()
    for area, its_colours, solid in _pieces(stage, sight, camera):
        if solid is True:
            colours[area] = its_colours
        else:
            np.copyto(colours[area], its_colours, where=solid)
    left = (whole.columns - columns) // 2
    return FlatPicture(colours[2 * (whole.rows - rows) :, left : left + columns])


def _pieces(stage: Stage, sight: Sight, camera: Camera) -> Iterator[Piece]:
    crowds: dict[Cell, list[Figure]] = {}
    for one in sight.figures:
        crowds.setdefault(one.cell, []).append(one)
    for spot, cell, walls, goal, thing in reversed(sight.look(*camera)):
        x, y = cell
        for face, side, edge in walls:
            ornament = edge is Edge.WALL and (x + 2 * y + 3 * side) % 5 == 0
            yield pieces[wall, stage, face, edge, (x + y + side) % 2 == 0, ornament]
        if goal:
            yield pieces[mat, stage, spot, GOAL, BEACON]
            if spot.x or spot.y:
                yield pieces[figure, stage, spot, GOAL, BEACON, "", 0, 1]
        if thing:
            yield from _thing(stage, spot, thing)
        if cell in crowds:
            yield from _crowd(stage, spot, crowds[cell])


def _thing(stage: Stage, spot: Spot, thing: SeenThing) -> Iterator[Piece]:
    thing_look, look = look_of(thing), figure_of(thing)
    ink, letter = thing_look.ink, thing_look.letter
    if look.shape.mat:
        yield pieces[mat, stage, spot, look, ink]
    if not look.shape.parts:
        return
    if not (spot.x or spot.y):
        yield pieces[figure, stage, spot, look, ink, letter, THINGS_PLACE, 1]
    elif look.shape.fence:
        yield pieces[fence, stage, spot, look, ink, letter]
    else:
        yield pieces[figure, stage, spot, look, ink, letter, 0, 1]


def _crowd(stage: Stage, spot: Spot, crowd: Sequence[Figure]) -> Iterator[Piece]:
    for one in crowd:
        if not one.look.shape.parts:  # it lies flat
            yield pieces[mat, stage, spot, one.look, one.ink]
    standing = (one for one in crowd if one.look.shape.parts)
    shown = sorted(standing, key=lambda one: (-one.look.rank, one.name))[:MAX_ABREAST]
    for place, one in reversed(list(enumerate(shown))):
        yield pieces[figure, stage, spot, one.look, one.ink, one.initial, place, len(shown)]

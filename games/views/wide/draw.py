"""Puts a picture together from cached strips, one for each wall in view.

A viewer has only a few stances, so each wall and figure is drawn just once for each place in view.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from mazehall.games.figure import Figure
from mazehall.games.frame import Ink, Size
from mazehall.games.looks import GOAL
from mazehall.games.perception.cone import Spot, Stance
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.picture import Strip, StripPicture
from mazehall.games.views.things.table import figure_of, look_of
from mazehall.games.views.wide.figures import MAX_ABREAST, THINGS_PLACE, fence, figure, mat
from mazehall.games.views.wide.glide import Camera
from mazehall.games.views.wide.scenery import Scenery, in_the_dark
from mazehall.games.views.wide.stage import Detail, PieceKey, Stage, pieces, stage_for
from mazehall.games.views.wide.strips import strips
from mazehall.games.views.wide.themes import ROOFED, SCENERIES
from mazehall.maps.geometry import Cell, Edge

MAX_SIZE = Size(200, 60)
GRAIN = Size(4, 2)  # a picture is cut from one whose size is a multiple of this, so that more share
BEACON = Ink(0x30D75F, 10)  # behind the goal's star: gold alone would pass for a torch


def draw(sight: Sight, camera: Camera, size: Size, detail: Detail) -> StripPicture:
    scenery = (SCENERIES if sight.floor == 1 else ROOFED)[sight.theme]
    size, stage, shown = _staged(size, camera.stance, scenery, sight.dark, detail)
    crowds: dict[Cell, list[Figure]] = {}
    for one in sight.figures:
        crowds.setdefault(one.cell, []).append(one)
    cut: list[Strip] = []
    figures: list[tuple[PieceKey, int]] = []  # so far, and so nearer, each with its rays
    for spot, cell, walls, goal, thing in sight.look(*camera):
        if goal or thing or cell in crowds:
            for key in reversed(list(_contents(stage, spot, goal, thing, crowds.get(cell)))):
                figures.append((key, stage.rays(pieces[key].area[1])))
        x, y = cell
        for face, side, edge, rays in walls:
            dark = (x + y + side) % 2 == 0
            ornament = (x + 2 * y + 3 * side) % 5 == 0 and edge is Edge.WALL
            in_front = [key for key, its in figures if its & rays] if figures else ()
            cut += strips[stage, rays & shown, face, edge, dark, ornament, *in_front]
    cut.sort(key=attrgetter("left"))
    return StripPicture(cut, stage.height // 2 - size.rows, *size)


@lru_cache(maxsize=1024)
def _staged(
    size: Size, stance: Stance, scenery: Scenery, dark: bool, detail: Detail
) -> tuple[Size, Stage, int]:
    """The size that a picture gets, the stage whose bottom middle it is, and the rays in it."""
    columns, rows = min(size.columns, MAX_SIZE.columns), min(size.rows, MAX_SIZE.rows)
    whole = Size(columns + -columns % GRAIN.columns, rows + -rows % GRAIN.rows)
    scenery = in_the_dark(scenery) if dark else scenery
    stage, left = stage_for(whole, stance, scenery, detail), (whole.columns - columns) // 2
    return Size(columns, rows), stage, stage.rays(slice(left, left + columns))


def _contents(
    stage: Stage, spot: Spot, goal: bool, thing: SeenThing | None, crowd: list[Figure] | None
) -> Iterator[PieceKey]:
    """Of one cell, from back to front."""
    if goal:
        yield mat, stage, spot, GOAL, BEACON
        if spot.x or spot.y:
            yield figure, stage, spot, GOAL, BEACON, "", 0, 1
    if thing:
        yield from _thing(stage, spot, thing)
    if crowd:
        yield from _crowd(stage, spot, crowd)


def _thing(stage: Stage, spot: Spot, thing: SeenThing) -> Iterator[PieceKey]:
    thing_look, look = look_of(thing), figure_of(thing)
    ink, letter = thing_look.ink, thing_look.letter
    if look.shape.mat:
        yield mat, stage, spot, look, ink
    if not look.shape.parts:
        return
    if not (spot.x or spot.y):
        yield figure, stage, spot, look, ink, letter, THINGS_PLACE, 1
    elif look.shape.fence:
        yield fence, stage, spot, look, ink, letter
    else:
        yield figure, stage, spot, look, ink, letter, 0, 1


def _crowd(stage: Stage, spot: Spot, crowd: Sequence[Figure]) -> Iterator[PieceKey]:
    for one in crowd:
        if not one.look.shape.parts:  # it lies flat
            yield mat, stage, spot, one.look, one.ink
    standing = (one for one in crowd if one.look.shape.parts)
    shown = sorted(standing, key=lambda one: (-one.look.rank, one.name))[:MAX_ABREAST]
    for place, one in reversed(list(enumerate(shown))):
        yield figure, stage, spot, one.look, one.ink, one.initial, place, len(shown)

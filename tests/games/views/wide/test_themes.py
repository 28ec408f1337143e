"""What every theme must keep plain to see, on every kind of terminal."""

import itertools

import numpy as np
import pytest

from mazehall.games.engine.events import Stepped
from mazehall.games.engine.moves import Pose
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import Size
from mazehall.games.perception.cone import REACH, Stance
from mazehall.games.picture import Picture, rgb_of
from mazehall.games.views.wide.floor import backdrop
from mazehall.games.views.wide.glide import TURNING, Camera
from mazehall.games.views.wide.stage import Detail, Stage
from mazehall.games.views.wide.themes import SCENERIES
from mazehall.maps.geometry import Direction, Edge
from mazehall.maps.themes import THEMES
from mazehall.server.terminal import colours
from mazehall.server.terminal.cells import cells_of
from mazehall.server.terminal.petscii_cells import picture_cells
from mazehall.server.terminal.profile import Colours, Profile
from tests.games.views.wide.halls import USUAL, corridor, facing, hall, picture

every_theme = pytest.mark.parametrize("theme", THEMES)


def shown(rgb):
    """One colour, on each kind of terminal."""
    patch = Picture(np.tile(rgb, (2, 1, 1)))
    cells = [cells_of(patch, Profile(colours=kind)) for kind in Colours]
    return [*(np.ravel(cell).tolist() for cell in cells), picture_cells(patch)]


def differ_everywhere(one, other):
    return all(a != b for a, b in zip(shown(one), shown(other), strict=True))


def contrast(one, other):
    """In 256 colours. Neighbours on their ramp of greys are 0.04 apart at most."""
    lab = colours.oklab(colours.EXTENDED_RGB[colours.extended(np.array([one, other])) - 16])
    return np.linalg.norm(lab[0] - lab[1])


def test_the_sceneries_are_those_of_the_named_themes():
    assert tuple(SCENERIES) == THEMES


@pytest.mark.parametrize("part", ["wall_pattern", "floor_pattern", "ornament"])
def test_no_theme_is_another_in_new_colours(part):
    assert len({getattr(scenery, part) for scenery in SCENERIES.values()}) == len(THEMES)


def test_a_map_is_drawn_in_its_theme_and_in_stone_if_that_is_unknown():
    drawn = {
        theme: picture(corridor("#. . .#", theme=theme), facing(1))
        for theme in (*THEMES, "moon", "")
    }
    for one, other in itertools.combinations(THEMES, 2):
        assert (drawn[one] != drawn[other]).any(axis=2).mean() > 0.6
    assert np.array_equal(drawn["moon"], drawn["stone"])
    assert np.array_equal(drawn[""], drawn["stone"])


@every_theme
def test_each_shade_has_its_own_among_the_256_colours(theme):
    scenery = SCENERIES[theme]
    for ramp in (scenery.wall, scenery.floor, scenery.ceiling):
        assert len(set(colours.EXTENDED[ramp.colours])) == len(ramp.colours)


@every_theme
def test_light_walls_dark_walls_doors_and_floor_differ_on_every_terminal(theme):
    walled, with_door = corridor("#.#.#", theme=theme), corridor("#.D.#", theme=theme)
    light, dark, door = (
        picture(sight, facing(x), detail=Detail.PLAIN)
        for sight, x in ((walled, 1), (walled, 2), (with_door, 1))
    )
    walls, floor = (light[31, 40], dark[31, 40]), light[-1, 40]
    assert differ_everywhere(*walls)
    for wall, other in itertools.product(walls, (floor, door[31, 40])):
        assert differ_everywhere(wall, other)


@every_theme
def test_far_walls_stand_out_from_the_floor_and_the_ceiling(theme):
    for cells, first in itertools.product(range(2, REACH + 1), (1, 2)):
        plan = "#" + ". " * (cells + first - 1) + ".#"
        if (cells + first) % 5 == 0:
            continue  # that wall has an ornament
        column = picture(corridor(plan, theme=theme), facing(first), detail=Detail.PLAIN)[:, 40]
        top, foot = (
            next(row for row in rows if (column[row] != column[rows[0]]).any())
            for rows in (range(len(column)), range(18, len(column)))
        )
        assert contrast(column[top], column[top - 1]) > 0.06, cells
        assert contrast(column[foot], column[foot - 1]) > 0.06, cells


@every_theme
def test_a_hidden_passage_is_exactly_a_wall_until_it_is_used(theme):
    plan = ("#######", "#.H.H.#", "#H#H#H#", "#.H.H.#", "#H#H#H#", "#.H.H.#", "#######")
    secret = hall(*plan, theme=theme)
    walled = hall(*[line.replace("H", "#") for line in plan], theme=theme)
    for camera in [facing(x, 2, way) for x in (1, 2) for way in Direction]:
        assert np.array_equal(picture(secret, camera), picture(walled, camera))
    step = Stepped(0, (1, 1), Direction.EAST, Edge.HIDDEN)
    secret.follow(Actor(Pose((2, 1), Direction.EAST), last_step=step))
    archway, wall = (picture(sight, facing(1))[24, 40] for sight in (secret, walled))
    assert contrast(archway, rgb_of(SCENERIES[theme].wall.dimmed(1))) > 0.2
    assert (archway != wall).any()


@every_theme
@pytest.mark.parametrize("detail", [Detail.PLAIN, Detail.PATTERNED])
def test_an_ornament_shows_near_and_far(theme, detail):
    # Looking east, cell 10 ends in a wall with an ornament, and cell 8 in one without.
    for cells, least in ((0, 30), (5, 2)):
        plain, adorned = (
            picture(
                corridor("#" + ". " * (x - 1) + ".#", theme=theme), facing(x - cells), detail=detail
            )
            for x in (8, 10)
        )
        middle = np.s_[8:30, 25:55] if cells == 0 else np.s_[14:22, 37:43]
        assert (plain[middle] != adorned[middle]).any(axis=2).sum() >= least


@every_theme
def test_the_floor_and_the_sky_hold_still_through_a_turn(theme):
    """They are drawn alike whichever way the viewer faces, so a quarter turn must not show."""
    before, after = (
        backdrop(Stage(USUAL, Stance(turn=turn), SCENERIES[theme], Detail.PATTERNED)).colours
        for turn in (TURNING.turn, -TURNING.turn)
    )
    assert (before == after).mean() > 0.97
    assert len(set(colours.EXTENDED[before[-8:]].ravel())) > 1


@every_theme
@pytest.mark.parametrize("size", [Size(1, 1), Size(7, 30), Size(200, 3)])
def test_any_size_can_be_drawn(theme, size):
    sight = hall("#########", "#. . . .D", "#       #", "#. . .#. ", "#########", theme=theme)
    for detail, stance in itertools.product(Detail, (Stance(), TURNING)):
        with np.errstate(all="raise", under="ignore"):
            pixels = picture(sight, Camera(facing(1).pose, stance), size=size, detail=detail)
        assert pixels.shape == (2 * size.rows, size.columns, 3)


def test_a_foundrys_pipes_and_beams_leave_red_to_the_gates():
    pixels = picture(corridor("#. . .#", theme="foundry"), facing(1)).astype(int)
    red, green, blue = pixels[: len(pixels) // 3].transpose(2, 0, 1)
    assert (red - np.maximum(green, blue)).max() < 20
